add_library(collision_scenes STATIC scenes.cpp)
target_link_libraries(collision_scenes PUBLIC test_support quakemap::compiled)
quakemap_own_target(collision_scenes)

quakemap_tests(collision SOURCES allocations.cpp brute_force.cpp hulls.cpp movers.cpp play.cpp shapes.cpp shots.cpp
               slide.cpp traces.cpp
               LINK collision_scenes)

find_package(Bullet MODULE QUIET)
find_library(BULLET_COLLISION_FLOAT64 BulletCollision-float64)
find_library(BULLET_MATH_FLOAT64 LinearMath-float64)
if(NOT BULLET_FOUND OR NOT BULLET_COLLISION_FLOAT64 OR NOT BULLET_MATH_FLOAT64)
  quakemap_left_out("Bullet is not installed, so traces are not compared with it")
  return()
endif()

# As an oracle Bullet needs doubles. It is timed with floats, as games use it.
target_sources(collision_tests PRIVATE bullet.cpp)
target_include_directories(collision_tests SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_compile_definitions(collision_tests PRIVATE BT_USE_DOUBLE_PRECISION)
target_link_libraries(collision_tests PRIVATE ${BULLET_COLLISION_FLOAT64} ${BULLET_MATH_FLOAT64})

quakemap_benchmark(collision SOURCES benchmark.cpp
                   LINK collision_scenes ${BULLET_COLLISION_LIBRARY} ${BULLET_MATH_LIBRARY})
if(TARGET collision_benchmark)
  target_include_directories(collision_benchmark SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
endif()
