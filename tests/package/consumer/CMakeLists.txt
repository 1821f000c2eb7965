# Someone else's project. .ci/checks/7-consumers builds it.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

if(QUAKEMAP_SOURCE)
  add_subdirectory(${QUAKEMAP_SOURCE} quakemap EXCLUDE_FROM_ALL)
  if(TARGET dump_map OR TARGET test_support)
    message(FATAL_ERROR "As a subproject, quakemap must define no examples or tests")
  endif()
else()
  find_package(quakemap REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE quakemap::quakemap)
