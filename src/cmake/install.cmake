include(CMakePackageConfigHelpers)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/quakemap)
get_property(QUAKEMAP_PACKAGES GLOBAL PROPERTY QUAKEMAP_PACKAGES)
configure_package_config_file(${CMAKE_CURRENT_LIST_DIR}/quakemap-config.cmake.in
                              quakemap-config.cmake INSTALL_DESTINATION ${config_folder})
write_basic_package_version_file(quakemap-config-version.cmake COMPATIBILITY AnyNewerVersion)

install(DIRECTORY include/ TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
install(EXPORT quakemap NAMESPACE quakemap:: FILE quakemap-targets.cmake DESTINATION ${config_folder})
install(FILES ${PROJECT_BINARY_DIR}/quakemap-config.cmake
              ${PROJECT_BINARY_DIR}/quakemap-config-version.cmake DESTINATION ${config_folder})
