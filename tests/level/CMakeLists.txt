add_library(level_scenes STATIC scenes.cpp skin_oracle.cpp)
target_link_libraries(level_scenes PUBLIC test_support quakemap::compiled)
quakemap_own_target(level_scenes)

quakemap_tests(level SOURCES conversion.cpp entities.cpp lightmap_uvs.cpp lights.cpp models.cpp own_game.cpp
               real_maps.cpp reload.cpp rules.cpp shots.cpp
               LINK level_scenes)
quakemap_tests(corpus SOURCES corpus.cpp LINK level_scenes)
if(TARGET walk)
  target_sources(level_tests PRIVATE walk.cpp)
  add_dependencies(level_tests walk)
endif()
quakemap_benchmark(level SOURCES benchmark.cpp LINK level_scenes)
quakemap_fuzzer(level SOURCES fuzz.cpp LINK level_scenes)
