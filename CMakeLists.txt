cmake_minimum_required(VERSION 3.25)

file(STRINGS include/quakemap/core/version.hpp version_line REGEX "version = ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(quakemap VERSION ${version} LANGUAGES CXX
        DESCRIPTION "Reads Quake .map files for game engines")

option(QUAKEMAP_HEADERS_ONLY "Define only quakemap::headers, which has no dependencies" OFF)
option(QUAKEMAP_BUILD_EXAMPLES "Build dump_map and the other examples" ${PROJECT_IS_TOP_LEVEL})
option(QUAKEMAP_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(QUAKEMAP_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(QUAKEMAP_BUILD_FUZZERS "Build the libFuzzer targets (Clang only)" OFF)
option(QUAKEMAP_BUILD_WEB "Build the WebAssembly module of the npm package (Emscripten only)" OFF)
option(QUAKEMAP_INSTALL "Add install rules" ${PROJECT_IS_TOP_LEVEL})
option(QUAKEMAP_WARNINGS_AS_ERRORS "Fail on any warning in quakemap's own code" OFF)
option(QUAKEMAP_REQUIRE_ALL "Fail where a missing dependency would leave a part or a test out" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(GNUInstallDirs)
if(PROJECT_IS_TOP_LEVEL AND BUILD_SHARED_LIBS AND NOT DEFINED CMAKE_INSTALL_RPATH)
  # An install finds its own libraries wherever it is moved.
  file(RELATIVE_PATH libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set(here "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>")
  set(CMAKE_INSTALL_RPATH ${here} ${here}/${libraries})
endif()
include(src/cmake/dependencies.cmake)
include(src/cmake/targets.cmake)

add_subdirectory(src)

if(NOT QUAKEMAP_HEADERS_ONLY AND (QUAKEMAP_BUILD_EXAMPLES OR QUAKEMAP_BUILD_TESTS))
  enable_language(C)
  find_package(Threads REQUIRED)
  add_subdirectory(examples)
  if(QUAKEMAP_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
  endif()
endif()

if(QUAKEMAP_INSTALL)
  include(src/cmake/install.cmake)
endif()
