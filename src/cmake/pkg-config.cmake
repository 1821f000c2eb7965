# A pkg-config file for the core, and one for each optional component that is built.

# quakemap_pkg_config(NAME DESCRIPTION [STATIC] [LIBS flag...] [REQUIRES package...]
#                     [INNER flag...])
# INNER is what only the component's own code links. Its users need that too if it is STATIC.
function(quakemap_pkg_config name description)
  cmake_parse_arguments(PARSE_ARGV 2 arg STATIC "" "LIBS;REQUIRES;INNER")
  if(arg_STATIC)
    list(APPEND arg_LIBS ${arg_INNER})
  else()
    list(JOIN arg_INNER " " private_libraries)
  endif()
  list(JOIN arg_LIBS " " libraries)
  list(JOIN arg_REQUIRES ", " requires)
  file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
       ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/quakemap.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

block()
  if(NOT TARGET quakemap::quakemap)
    quakemap_pkg_config(quakemap "${PROJECT_DESCRIPTION} (C++20)")
    return()
  endif()

  set(static STATIC)
  if(BUILD_SHARED_LIBS)
    set(static)
  endif()
  get_target_property(reads_zip quakemap_files QUAKEMAP_READS_ZIP)
  set(zip)
  if(reads_zip)
    set(zip -lminizip -lz)
  endif()
  set(xml)
  if(TARGET pugixml::pugixml)
    set(xml -lpugixml)
  endif()

  quakemap_pkg_config(quakemap "${PROJECT_DESCRIPTION} (C++20)"
                      LIBS -lquakemap -lquakemap_compiled REQUIRES fmt)
  quakemap_pkg_config(quakemap-files "Folders, PAK and PK3 archives for quakemap" ${static}
                      LIBS -lquakemap_files REQUIRES quakemap INNER ${zip})
  quakemap_pkg_config(quakemap-game "Rules, entity classes, shaders and prefabs for quakemap"
                      ${static} LIBS -lquakemap_game REQUIRES quakemap-files INNER ${xml})
  set(texture)
  if(TARGET quakemap::texture)
    set(texture -lquakemap_texture)
    quakemap_pkg_config(quakemap-texture "WADs and images for quakemap"
                        LIBS ${texture} REQUIRES quakemap-files)
  endif()
  if(TARGET quakemap::export)
    set(gltf)
    if(QUAKEMAP_TINYGLTF_LIBRARY)
      set(gltf -ltinygltf)
    endif()
    quakemap_pkg_config(quakemap-export "glTF and OBJ export for quakemap" ${static}
                        LIBS -lquakemap_export REQUIRES quakemap-texture INNER ${gltf})
  endif()
  if(TARGET quakemap::import)
    quakemap_pkg_config(quakemap-import "X-Moto and BZFlag levels for quakemap" ${static}
                        LIBS -lquakemap_import REQUIRES quakemap INNER ${xml} -lpolyclipping)
  endif()
  if(TARGET quakemap::c)
    set(static)
    if(QUAKEMAP_STATIC_C_API)
      set(static STATIC)
    endif()
    quakemap_pkg_config(quakemap-c "${PROJECT_DESCRIPTION} (C99)" ${static} LIBS -lquakemap_c
                        INNER ${texture} -lquakemap_game -lquakemap_files -lquakemap
                              -lquakemap_compiled -lfmt ${xml} ${zip} -lstdc++ -lm -pthread)
  endif()
endblock()
