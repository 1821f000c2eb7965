# quakemap::texture: WAD, WAL and images.
find_path(QUAKEMAP_STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb
          DOC "The folder with stb_image.h and stb_image_write.h")
if(NOT QUAKEMAP_STB_INCLUDE_DIR)
  quakemap_left_out("stb was not found, so quakemap::texture is left out")
  return()
endif()

add_library(quakemap_texture catalog.cpp image.cpp library.cpp)
target_include_directories(quakemap_texture SYSTEM PRIVATE ${QUAKEMAP_STB_INCLUDE_DIR})
target_link_libraries(quakemap_texture PUBLIC quakemap::files)
if(NOT MSVC)
  # stb's sums overflow on a damaged JPEG.
  set_source_files_properties(image.cpp PROPERTIES COMPILE_OPTIONS -fwrapv)
endif()
set_target_properties(quakemap_texture PROPERTIES UNITY_BUILD ON)
quakemap_library(texture)
