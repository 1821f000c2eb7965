add_library(cells_scenes STATIC scenes.cpp sight_oracle.cpp)
target_link_libraries(cells_scenes PUBLIC level_scenes)
quakemap_test_target(cells_scenes)

quakemap_tests(cells SOURCES leaks.cpp outside.cpp real_maps.cpp sets.cpp views.cpp LINK cells_scenes)
quakemap_fuzzer(compilers SOURCES fuzz.cpp LINK cells_scenes)
quakemap_benchmark(cells SOURCES benchmark.cpp LINK cells_scenes)

if(TARGET dump_map AND TARGET quakemap::export)
  target_sources(cells_tests PRIVATE command.cpp)
  target_link_libraries(cells_tests PRIVATE nlohmann_json::nlohmann_json)
  add_dependencies(cells_tests dump_map)
endif()
