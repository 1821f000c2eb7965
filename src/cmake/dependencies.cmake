# Every dependency: the target that shows it is present, and the version to fetch where it is not.

include(FetchContent)

# quakemap_need(NAME): uses the parent project's target, else an installed package, else fetches.
function(quakemap_need name)
  #                target                    repository           tag
  set(fmt           fmt::fmt                  fmtlib/fmt           9.1.0)
  set(FastFloat     FastFloat::fast_float     fastfloat/fast_float v3.9.0)
  set(CLI11         CLI11::CLI11              CLIUtils/CLI11       v2.1.2)
  set(Catch2        Catch2::Catch2            catchorg/Catch2      v2.13.10)
  set(nlohmann_json nlohmann_json::nlohmann_json nlohmann/json     v3.11.2)
  set(benchmark     benchmark::benchmark      google/benchmark     v1.7.1)

  list(GET ${name} 0 target)
  list(GET ${name} 1 repository)
  list(GET ${name} 2 tag)
  if(NOT TARGET ${target})
    find_package(${name} CONFIG QUIET GLOBAL)
  endif()
  if(TARGET ${target})
    return()
  endif()

  message(STATUS "quakemap: ${name} is not installed, so fetching ${repository} ${tag}")
  set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
  set(CMAKE_POLICY_VERSION_MINIMUM 3.5)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  set(BENCHMARK_ENABLE_TESTING OFF)
  set(BENCHMARK_ENABLE_INSTALL OFF)
  set(FMT_INSTALL ${QUAKEMAP_INSTALL})
  FetchContent_Declare(${name} GIT_REPOSITORY https://github.com/${repository}.git GIT_TAG ${tag}
                       GIT_SHALLOW ON SYSTEM)
  FetchContent_MakeAvailable(${name})
endfunction()

# quakemap_left_out(REASON): says that an optional part or test is not built, or fails if all are
# required.
function(quakemap_left_out reason)
  if(QUAKEMAP_REQUIRE_ALL)
    message(SEND_ERROR "quakemap: ${reason}, and QUAKEMAP_REQUIRE_ALL is on")
  else()
    message(STATUS "quakemap: ${reason}")
  endif()
endfunction()
