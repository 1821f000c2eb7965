option(QUAKEMAP_UNITY_TESTS "Compile each test program as one file, which is much faster" ON)
set(QUAKEMAP_REFERENCE_FILES ${PROJECT_SOURCE_DIR}/../shared CACHE PATH
    "A folder with corpus/ and cases/ of real maps. Tests that need it are skipped without it")

quakemap_need(Catch2)
quakemap_need(nlohmann_json)
list(APPEND CMAKE_MODULE_PATH ${Catch2_DIR} ${Catch2_SOURCE_DIR}/contrib ${Catch2_SOURCE_DIR}/extras)
include(Catch)

add_subdirectory(support)

# quakemap_tests(NAME SOURCES file... [LINK target...]): the Catch2 program NAME_tests.
function(quakemap_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  add_executable(${name}_tests ${arg_SOURCES})
  target_link_libraries(${name}_tests PRIVATE test_main test_support ${arg_LINK})
  set_target_properties(${name}_tests PROPERTIES UNITY_BUILD ${QUAKEMAP_UNITY_TESTS}
                        UNITY_BUILD_BATCH_SIZE 0)
  quakemap_own_target(${name}_tests)
  # Catch2's macros take far longer to optimise fully than the tests take to run.
  target_compile_options(${name}_tests PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MSVC}>>>:-O1>)
  set(skipped SKIP_REGULAR_EXPRESSION "SKIPPED.because")
  catch_discover_tests(${name}_tests TEST_PREFIX "${name}: " TEST_SPEC "~[slow]~[.]" PROPERTIES ${skipped})
  catch_discover_tests(${name}_tests TEST_PREFIX "${name}: " TEST_SPEC "[slow]"
                       PROPERTIES ${skipped} LABELS slow)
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

# quakemap_fuzzer(NAME SOURCES file... [LINK target...]): the libFuzzer program NAME_fuzzer.
function(quakemap_fuzzer name)
  if(QUAKEMAP_BUILD_FUZZERS)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
    add_executable(${name}_fuzzer ${arg_SOURCES})
    target_link_libraries(${name}_fuzzer PRIVATE test_support ${arg_LINK})
    target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
    quakemap_own_target(${name}_fuzzer)
  endif()
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
list(FILTER suites EXCLUDE REGEX "/support/CMakeLists.txt$")
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
