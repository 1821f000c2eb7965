add_library(test_support STATIC files.cpp invariants.cpp)
target_include_directories(test_support PUBLIC ..)
target_link_libraries(test_support PUBLIC quakemap::quakemap fmt::fmt Threads::Threads)
list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
set_source_files_properties(files.cpp PROPERTIES COMPILE_DEFINITIONS
  "EMULATOR=\"${emulator}\";SAMPLES=\"${PROJECT_SOURCE_DIR}/maps\";REFERENCE=\"${QUAKEMAP_REFERENCE_FILES}\";PROGRAMS=\"${PROJECT_BINARY_DIR}/bin\"")
quakemap_own_target(test_support)

# Catch2 is one header in version 2, and a library from 3 on.
get_target_property(catch_type Catch2::Catch2 TYPE)
if(NOT catch_type STREQUAL "INTERFACE_LIBRARY")
  add_library(test_main INTERFACE)
  target_link_libraries(test_main INTERFACE Catch2::Catch2WithMain)
else()
  add_library(test_main STATIC main.cpp)
  target_link_libraries(test_main PUBLIC Catch2::Catch2)
  target_compile_options(test_main PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
  target_compile_features(test_main PUBLIC cxx_std_20)
endif()

# What every suite would otherwise parse again.
add_library(test_headers OBJECT precompiled.cpp)
target_link_libraries(test_headers PRIVATE test_support Catch2::Catch2)
target_precompile_headers(test_headers PRIVATE precompiled.hpp)
quakemap_test_target(test_headers)

if(QUAKEMAP_BUILD_BENCHMARKS)
  quakemap_need(benchmark)
  add_library(benchmark_support STATIC benchmark.cpp)
  target_link_libraries(benchmark_support PUBLIC benchmark::benchmark test_support)
  quakemap_own_target(benchmark_support)
endif()

# For tests that include files/zip.hpp.
add_library(test_zip INTERFACE)
get_target_property(reads_zip quakemap_files QUAKEMAP_READS_ZIP)
if(reads_zip)
  target_compile_definitions(test_zip INTERFACE QUAKEMAP_READS_ZIP)
endif()
