# quakemap::headers: reading and geometry, with nothing to link.
add_library(quakemap_headers INTERFACE)
target_compile_features(quakemap_headers INTERFACE cxx_std_20)
target_include_directories(quakemap_headers INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
quakemap_library(headers)

include(CheckCXXSourceCompiles)
block()
  set(CMAKE_CXX_STANDARD 20)
  check_cxx_source_compiles("#include <charconv>
    int main() { return __cpp_lib_to_chars == 0; }" QUAKEMAP_HAS_FROM_CHARS)
endblock()
if(NOT QUAKEMAP_HAS_FROM_CHARS)
  quakemap_need(FastFloat)
  quakemap_installed_needs(FastFloat)
  target_link_libraries(quakemap_headers INTERFACE FastFloat::fast_float)
endif()

if(QUAKEMAP_HEADERS_ONLY)
  return()
endif()

# quakemap::quakemap: the headers, and all that needs only fmt.
quakemap_need(fmt)
quakemap_installed_needs(fmt)
add_library(quakemap_quakemap core/report.cpp write/number.cpp write/save_file.cpp)
set_target_properties(quakemap_quakemap PROPERTIES OUTPUT_NAME quakemap)
target_link_libraries(quakemap_quakemap PUBLIC quakemap::headers PRIVATE fmt::fmt)
quakemap_library(quakemap)

# The optional components.
foreach(layer IN ITEMS compiled files texture export import game c)
  add_subdirectory(${layer})
endforeach()

if(QUAKEMAP_BUILD_WEB)
  add_subdirectory(web)
endif()
