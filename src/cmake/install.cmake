# The install: headers, the manual, the CMake package, pkg-config files, and CPack's
# tarball and .deb.

include(CMakePackageConfigHelpers)
install(DIRECTORY include/ TYPE INCLUDE)
install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC FILES_MATCHING REGEX "\\.(md|png|jpg|svg)$" PATTERN reference EXCLUDE)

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

include(${CMAKE_CURRENT_LIST_DIR}/pkg-config.cmake)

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
