# For builds that cannot link Debian's libraries: the dependencies as headers alone, from a folder
# that holds nothing else.

set(headers ${CMAKE_BINARY_DIR}/dependencies)
file(MAKE_DIRECTORY ${headers})
foreach(name IN ITEMS fmt fast_float CLI catch2 nlohmann stb tiny_gltf.h)
  file(CREATE_LINK /usr/include/${name} ${headers}/${name} SYMBOLIC)
endforeach()

foreach(target IN ITEMS fmt::fmt FastFloat::fast_float CLI11::CLI11 Catch2::Catch2
                        nlohmann_json::nlohmann_json)
  add_library(${target} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${target} INTERFACE ${headers})
endforeach()
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)
set(Catch2_DIR /usr/lib/cmake/Catch2)
set(QUAKEMAP_STB_INCLUDE_DIR ${headers}/stb CACHE PATH "")
set(QUAKEMAP_TINYGLTF_INCLUDE_DIR ${headers} CACHE PATH "")

set(CMAKE_FIND_ROOT_PATH ${headers})
foreach(kind IN ITEMS LIBRARY INCLUDE PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
