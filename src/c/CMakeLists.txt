# quakemap::c: the C API. Shared by default, so that a C program need not link the C++ runtime and
# a binding has something to load.
option(QUAKEMAP_BUILD_C_API "Build quakemap::c" ${PROJECT_IS_TOP_LEVEL})
option(QUAKEMAP_STATIC_C_API "Build quakemap::c as a static library" OFF)
if(NOT QUAKEMAP_BUILD_C_API)
  return()
endif()

find_package(Threads REQUIRED)
if(QUAKEMAP_STATIC_C_API)
  add_library(quakemap_c STATIC)
  quakemap_installed_needs(Threads)
else()
  add_library(quakemap_c SHARED)
  target_compile_definitions(quakemap_c PRIVATE QM_EXPORTS)
endif()
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
target_sources(quakemap_c PRIVATE ${sources})
target_include_directories(quakemap_c INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(quakemap_c PRIVATE quakemap::quakemap quakemap::compiled quakemap::game
                                         Threads::Threads)
if(TARGET quakemap::texture)
  target_link_libraries(quakemap_c PRIVATE quakemap::texture)
  target_compile_definitions(quakemap_c PRIVATE QUAKEMAP_HAS_TEXTURE)
endif()
quakemap_library(c)
set_target_properties(quakemap_c PROPERTIES UNITY_BUILD ON CXX_VISIBILITY_PRESET hidden
                      VISIBILITY_INLINES_HIDDEN ON WINDOWS_EXPORT_ALL_SYMBOLS OFF)
