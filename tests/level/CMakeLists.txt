add_library(level_scenes STATIC scenes.cpp skin_oracle.cpp)
target_link_libraries(level_scenes PUBLIC test_support quakemap::compiled)
quakemap_own_target(level_scenes)

quakemap_tests(level SOURCES conversion.cpp cost.cpp entities.cpp lightmap_uvs.cpp lights.cpp models.cpp own_game.cpp
               merge_faces.cpp real_maps.cpp rebuild.cpp reload.cpp rules.cpp shots.cpp
               LINK level_scenes)
quakemap_tests(corpus SOURCES corpus.cpp LINK level_scenes)
if(TARGET walk)
  target_sources(level_tests PRIVATE walk.cpp)
  add_dependencies(level_tests walk)
endif()
quakemap_benchmark(level SOURCES benchmark.cpp LINK level_scenes)
quakemap_benchmark(stage SOURCES stage_benchmark.cpp LINK quakemap::compiled)
quakemap_fuzzer(level SOURCES fuzz.cpp LINK level_scenes)
