option(QUAKEMAP_UNITY_TESTS "Compile each test program as one file, which is much faster" ON)
set(QUAKEMAP_REFERENCE_FILES ${PROJECT_SOURCE_DIR}/../shared CACHE PATH
    "A folder with corpus/ and cases/ of real maps. Tests that need it are skipped without it")
set(QUAKEMAP_TEST_FILTER "" CACHE STRING "A Catch2 filter on the tests that ctest runs, as ~[slow]")

find_package(Python3 QUIET COMPONENTS Interpreter)
if(NOT Python3_FOUND)
  quakemap_left_out("Python is missing, so the tests written in it are left out")
endif()
quakemap_need(Catch2)
quakemap_need(nlohmann_json)
list(APPEND CMAKE_MODULE_PATH ${Catch2_DIR} ${Catch2_SOURCE_DIR}/contrib ${Catch2_SOURCE_DIR}/extras)
include(Catch)

# quakemap_test_target(TARGET): the settings for test code that is not timed. Optimising it fully
# takes far longer than running it.
function(quakemap_test_target target)
  quakemap_own_target(${target})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${QUAKEMAP_UNITY_TESTS}
                        UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MSVC}>>>:-O1>)
endfunction()

# Whether the filter can choose a test of the current folder. One that is a single tag cannot,
# unless some file there has that tag.
function(quakemap_filter_reaches_folder result)
  set(${result} TRUE PARENT_SCOPE)
  if(QUAKEMAP_TEST_FILTER MATCHES "^\\[([a-z]+)\\]$")
    set(tag ${CMAKE_MATCH_1})
    file(GLOB_RECURSE files *.cpp)
    foreach(file IN LISTS files)
      file(STRINGS ${file} tagged REGEX "\\[${tag}\\]")
      if(tagged)
        return()
      endif()
    endforeach()
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

add_subdirectory(support)

# A test skips by printing "SKIPPED because ...". The real maps are never required.
set(on_skipping SKIP_REGULAR_EXPRESSION "SKIPPED.because")
if(QUAKEMAP_REQUIRE_ALL)
  set(on_skipping SKIP_REGULAR_EXPRESSION "SKIPPED.because.the.folder.of.real.maps"
                  FAIL_REGULAR_EXPRESSION "SKIPPED.because")
endif()

# The Catch2 programs that the filter reaches. Their tests have the label `suite`.
add_custom_target(suites)

# quakemap_tests(NAME SOURCES file... [LINK target...]): the Catch2 program NAME_tests.
function(quakemap_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  add_executable(${name}_tests ${arg_SOURCES})
  target_link_libraries(${name}_tests PRIVATE test_main test_support ${arg_LINK})
  target_precompile_headers(${name}_tests REUSE_FROM test_headers)
  quakemap_test_target(${name}_tests)
  quakemap_filter_reaches_folder(reached)
  if(reached)
    add_dependencies(suites ${name}_tests)
    catch_discover_tests(${name}_tests TEST_PREFIX "${name}: " TEST_SPEC "${QUAKEMAP_TEST_FILTER}~[.]"
                         PROPERTIES ${on_skipping} LABELS suite)
  endif()
endfunction()

# quakemap_benchmark(NAME SOURCES file... [LINK target...]): the Google Benchmark program
# NAME_benchmark. See support/benchmark.hpp.
function(quakemap_benchmark name)
  if(QUAKEMAP_BUILD_BENCHMARKS)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
    add_executable(${name}_benchmark ${arg_SOURCES})
    target_link_libraries(${name}_benchmark PRIVATE benchmark_support ${arg_LINK})
    quakemap_own_target(${name}_benchmark)
  endif()
endfunction()

add_custom_target(fuzzers)

# quakemap_fuzzer(NAME SOURCES file... [LINK target...]): the libFuzzer program NAME_fuzzer.
function(quakemap_fuzzer name)
  if(QUAKEMAP_BUILD_FUZZERS)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
    add_executable(${name}_fuzzer ${arg_SOURCES})
    target_link_libraries(${name}_fuzzer PRIVATE test_support ${arg_LINK})
    target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers ${name}_fuzzer)
    quakemap_own_target(${name}_fuzzer)
  endif()
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
list(FILTER suites EXCLUDE REGEX "/support/CMakeLists.txt$")
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
