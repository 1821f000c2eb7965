# quakemap::files: folders, PAK, ZIP, memory and callbacks.
add_library(quakemap_files disk.cpp files.cpp zip.cpp)
target_link_libraries(quakemap_files PUBLIC quakemap::headers)
set_target_properties(quakemap_files PROPERTIES UNITY_BUILD ON)
quakemap_library(files)

find_path(QUAKEMAP_MINIZIP_INCLUDE_DIR unzip.h PATH_SUFFIXES minizip
          DOC "The folder with minizip's unzip.h")
find_library(QUAKEMAP_MINIZIP_LIBRARY minizip DOC "minizip, from zlib")
find_package(ZLIB QUIET)
if(QUAKEMAP_MINIZIP_INCLUDE_DIR AND QUAKEMAP_MINIZIP_LIBRARY AND ZLIB_FOUND)
  target_include_directories(quakemap_files SYSTEM PRIVATE ${QUAKEMAP_MINIZIP_INCLUDE_DIR}
                             ${ZLIB_INCLUDE_DIRS})
  target_link_libraries(quakemap_files PRIVATE ${QUAKEMAP_MINIZIP_LIBRARY} ${ZLIB_LIBRARIES})
  target_compile_definitions(quakemap_files PRIVATE QUAKEMAP_HAS_MINIZIP)
  set_target_properties(quakemap_files PROPERTIES QUAKEMAP_READS_ZIP ON)
else()
  quakemap_left_out("minizip or zlib was not found, so PK3 and PK4 files are not read")
endif()
