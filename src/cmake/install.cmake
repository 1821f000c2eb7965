# The install: headers, the CMake package, pkg-config files, and CPack's tarball and .deb.

include(CMakePackageConfigHelpers)
install(DIRECTORY include/ TYPE INCLUDE)
install(FILES LICENSE README.md TYPE DOC)

# Each folder's libraries are exported on their own, so that a user of the core never needs a
# component's dependencies.
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/quakemap)
get_property(parts GLOBAL PROPERTY QUAKEMAP_PARTS)
list(REMOVE_DUPLICATES parts)
set(QUAKEMAP_LOAD_PARTS)
foreach(part IN LISTS parts)
  install(EXPORT quakemap-${part} NAMESPACE quakemap:: FILE quakemap-${part}-targets.cmake
          DESTINATION ${config_folder})
  get_property(needs GLOBAL PROPERTY QUAKEMAP_NEEDS_${part})
  list(JOIN needs " " needs)
  string(APPEND QUAKEMAP_LOAD_PARTS "quakemap_load_part(${part} ${needs})\n")
endforeach()
configure_package_config_file(${CMAKE_CURRENT_LIST_DIR}/quakemap-config.cmake.in
                              quakemap-config.cmake INSTALL_DESTINATION ${config_folder})
write_basic_package_version_file(quakemap-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/quakemap-config.cmake
              ${PROJECT_BINARY_DIR}/quakemap-config-version.cmake DESTINATION ${config_folder})

function(quakemap_pkg_config name description libraries private_libraries requires)
  set(folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
  file(RELATIVE_PATH to_headers ${folder} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/quakemap.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

if(TARGET quakemap::quakemap)
  quakemap_pkg_config(quakemap "${PROJECT_DESCRIPTION} (C++20)" "-lquakemap -lquakemap_compiled" ""
                      fmt)
else()
  quakemap_pkg_config(quakemap "${PROJECT_DESCRIPTION} (C++20)" "" "" "")
endif()
if(TARGET quakemap::c)
  set(static_needs "-lquakemap_game -lquakemap_files -lquakemap -lquakemap_compiled -lfmt")
  if(TARGET quakemap::texture)
    string(PREPEND static_needs "-lquakemap_texture ")
  endif()
  if(TARGET pugixml::pugixml)
    string(APPEND static_needs " -lpugixml")
  endif()
  get_target_property(reads_zip quakemap_files QUAKEMAP_READS_ZIP)
  if(reads_zip)
    string(APPEND static_needs " -lminizip -lz")
  endif()
  quakemap_pkg_config(quakemap-c "${PROJECT_DESCRIPTION} (C99)" -lquakemap_c
                      "${static_needs} -lstdc++ -lm -pthread" "")
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  find_program(QUAKEMAP_SHLIBDEPS dpkg-shlibdeps)
  if(QUAKEMAP_SHLIBDEPS AND NOT CMAKE_CROSSCOMPILING)
    list(APPEND CPACK_GENERATOR DEB)
  endif()
  set(CPACK_PACKAGE_CONTACT "The quakemap authors")
  set(CPACK_PACKAGE_VENDOR "The quakemap authors")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libfmt-dev)
  include(CPack)
endif()
