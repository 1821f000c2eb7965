add_library(write_oracles STATIC conversion_oracle.cpp edit_oracle.cpp)
target_link_libraries(write_oracles PUBLIC test_support)
quakemap_test_target(write_oracles)

quakemap_tests(write SOURCES building.cpp converting.cpp editing.cpp groups.cpp saving.cpp
               LINK write_oracles)
if(QUAKEMAP_BUILD_EXAMPLES)
  target_compile_definitions(write_tests PRIVATE HAS_EXAMPLES)
  add_dependencies(write_tests dump_map generate)
endif()
quakemap_benchmark(write SOURCES benchmark.cpp)
quakemap_fuzzer(write SOURCES fuzz.cpp LINK write_oracles)
