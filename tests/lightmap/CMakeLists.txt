quakemap_tests(lightmap SOURCES bake.cpp games.cpp laws.cpp reference.cpp saved.cpp shadows.cpp tracer.cpp
               LINK level_scenes)

find_package(embree 3 QUIET)
if(embree_FOUND)
  quakemap_benchmark(lightmap SOURCES benchmark.cpp LINK level_scenes embree)
elseif(QUAKEMAP_BUILD_BENCHMARKS)
  quakemap_left_out("Embree 3 is not installed, so baking is not timed")
endif()
