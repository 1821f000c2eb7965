# Someone else's project. .ci/checks/7-consumers and .ci/portability build it.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES C CXX)

if(QUAKEMAP_SOURCE)
  add_subdirectory(${QUAKEMAP_SOURCE} quakemap EXCLUDE_FROM_ALL)
elseif(QUAKEMAP_GIT)
  include(FetchContent)
  FetchContent_Declare(quakemap GIT_REPOSITORY ${QUAKEMAP_GIT} GIT_TAG ${QUAKEMAP_COMMIT})
  FetchContent_MakeAvailable(quakemap)
else()
  find_package(quakemap REQUIRED COMPONENTS ${QUAKEMAP_COMPONENTS})
endif()
if(TARGET dump_map OR TARGET test_support OR CMAKE_BUILD_TYPE)
  message(FATAL_ERROR "As a subproject, quakemap must add no examples, tests or global settings")
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE quakemap::quakemap)

if(TARGET quakemap::c)
  add_executable(c_consumer ../../clients/0.1/c_engine.c)
  target_link_libraries(c_consumer PRIVATE quakemap::c)
endif()
