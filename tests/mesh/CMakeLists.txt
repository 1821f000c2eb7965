add_library(mesh_scenes STATIC scene.cpp)
target_link_libraries(mesh_scenes PUBLIC test_support quakemap::compiled)
quakemap_own_target(mesh_scenes)

quakemap_tests(mesh SOURCES buffers.cpp hiding.cpp real_maps.cpp stray_input.cpp watertight.cpp
               LINK mesh_scenes)
quakemap_benchmark(mesh SOURCES benchmark.cpp LINK mesh_scenes)
quakemap_fuzzer(mesh SOURCES fuzz.cpp LINK mesh_scenes)

if(QUAKEMAP_BUILD_BENCHMARKS)
  add_executable(mesh_survey survey.cpp)
  target_link_libraries(mesh_survey PRIVATE mesh_scenes)
  quakemap_own_target(mesh_survey)
endif()
