# quakemap::export: glTF and OBJ.
find_path(QUAKEMAP_TINYGLTF_INCLUDE_DIR tiny_gltf.h DOC "The folder with tiny_gltf.h")
find_library(QUAKEMAP_TINYGLTF_LIBRARY tinygltf DOC "Optional: without it, the header is compiled")
if(NOT QUAKEMAP_TINYGLTF_INCLUDE_DIR OR NOT TARGET quakemap::texture)
  quakemap_left_out("tinygltf or stb was not found, so quakemap::export is left out")
  return()
endif()

add_library(quakemap_export glb.cpp obj.cpp save.cpp)
target_include_directories(quakemap_export SYSTEM PRIVATE ${QUAKEMAP_TINYGLTF_INCLUDE_DIR})
target_link_libraries(quakemap_export PUBLIC quakemap::quakemap quakemap::texture PRIVATE fmt::fmt)
if(QUAKEMAP_TINYGLTF_LIBRARY)
  target_link_libraries(quakemap_export PRIVATE ${QUAKEMAP_TINYGLTF_LIBRARY})
else()
  set_property(SOURCE glb.cpp PROPERTY COMPILE_DEFINITIONS
               TINYGLTF_IMPLEMENTATION TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)
endif()
set_target_properties(quakemap_export PROPERTIES UNITY_BUILD ON)
quakemap_library(export)
