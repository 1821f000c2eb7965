# An overlay port, which builds the checkout that it is in.
get_filename_component(SOURCE_PATH "${CMAKE_CURRENT_LIST_DIR}/../../../.." ABSOLUTE)

# A dependency that happens to be installed must not switch a feature on.
set(left_out)
macro(unless_feature feature)
  if(NOT "${feature}" IN_LIST FEATURES)
    list(APPEND left_out ${ARGN})
  endif()
endmacro()
unless_feature(texture -DQUAKEMAP_STB_INCLUDE_DIR=OFF)
unless_feature(export -DQUAKEMAP_TINYGLTF_INCLUDE_DIR=OFF)
unless_feature(import -DCMAKE_DISABLE_FIND_PACKAGE_pugixml=ON)
unless_feature(zip -DQUAKEMAP_MINIZIP_LIBRARY=OFF)
vcpkg_check_features(OUT_FEATURE_OPTIONS options FEATURES c QUAKEMAP_BUILD_C_API)
string(COMPARE EQUAL "${VCPKG_LIBRARY_LINKAGE}" static is_static)

vcpkg_cmake_configure(
  SOURCE_PATH "${SOURCE_PATH}"
  OPTIONS ${options} ${left_out} -DQUAKEMAP_STATIC_C_API=${is_static} -DQUAKEMAP_BUILD_EXAMPLES=OFF
          -DQUAKEMAP_BUILD_TESTS=OFF
  MAYBE_UNUSED_VARIABLES QUAKEMAP_STATIC_C_API)
vcpkg_cmake_install()
vcpkg_cmake_config_fixup(CONFIG_PATH lib/cmake/quakemap)
vcpkg_fixup_pkgconfig()

file(REMOVE_RECURSE "${CURRENT_PACKAGES_DIR}/debug/include" "${CURRENT_PACKAGES_DIR}/debug/share"
     "${CURRENT_PACKAGES_DIR}/share/doc")
vcpkg_install_copyright(FILE_LIST "${SOURCE_PATH}/LICENSE")
