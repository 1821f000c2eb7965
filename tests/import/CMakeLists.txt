if(NOT TARGET quakemap::import)
  return()
endif()

quakemap_tests(import SOURCES bad_input.cpp bzw.cpp real_levels.cpp sections.cpp xmoto.cpp
               LINK quakemap::import)
add_dependencies(import_tests dump_map)
quakemap_fuzzer(bzw SOURCES fuzz_bzw.cpp LINK quakemap::import)
quakemap_fuzzer(xmoto SOURCES fuzz_xmoto.cpp LINK quakemap::import)
quakemap_benchmark(import SOURCES benchmark.cpp LINK quakemap::import)
