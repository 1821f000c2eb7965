# quakemap::import: X-Moto levels and BZFlag worlds.
if(NOT TARGET pugixml::pugixml)
  find_package(pugixml CONFIG QUIET GLOBAL)
endif()
find_path(QUAKEMAP_CLIPPER_INCLUDE_DIR clipper.hpp PATH_SUFFIXES polyclipping
          DOC "The folder with Clipper 6's clipper.hpp")
find_library(QUAKEMAP_CLIPPER_LIBRARY polyclipping DOC "Clipper 6")
if(NOT TARGET pugixml::pugixml OR NOT QUAKEMAP_CLIPPER_INCLUDE_DIR OR NOT QUAKEMAP_CLIPPER_LIBRARY)
  quakemap_left_out("pugixml or Clipper was not found, so quakemap::import is left out")
  return()
endif()

add_library(quakemap_import convert.cpp files.cpp fill_outline.cpp xmoto_reader.cpp)
target_include_directories(quakemap_import SYSTEM PRIVATE ${QUAKEMAP_CLIPPER_INCLUDE_DIR})
target_link_libraries(quakemap_import PUBLIC quakemap::quakemap
                      PRIVATE pugixml::pugixml ${QUAKEMAP_CLIPPER_LIBRARY})
set_target_properties(quakemap_import PROPERTIES UNITY_BUILD ON)
quakemap_installed_needs(pugixml)
quakemap_library(import)
