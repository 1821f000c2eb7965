# quakemap_own_target(TARGET): the settings for code that this project compiles. None of them
# reaches a user's code.
function(quakemap_own_target target)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF
                        COMPILE_WARNING_AS_ERROR ${QUAKEMAP_WARNINGS_AS_ERRORS})
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "EXECUTABLE")
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  endif()
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /utf-8)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wshadow)
  endif()
endfunction()

# quakemap_library(NAME): makes the target quakemap_NAME known as quakemap::NAME, and installs it.
function(quakemap_library name)
  set(target quakemap_${name})
  add_library(quakemap::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  get_target_property(type ${target} TYPE)
  if(NOT type STREQUAL "INTERFACE_LIBRARY")
    quakemap_own_target(${target})
    set_target_properties(${target} PROPERTIES VERSION ${PROJECT_VERSION}
                          SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
                          POSITION_INDEPENDENT_CODE ON WINDOWS_EXPORT_ALL_SYMBOLS ON
                          RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    # A parent project builds only what it links, and the C API if it asks for that.
    if(NOT PROJECT_IS_TOP_LEVEL AND NOT QUAKEMAP_INSTALL AND NOT name STREQUAL "c")
      set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
  endif()
  if(QUAKEMAP_INSTALL)
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME part)
    install(TARGETS ${target} EXPORT quakemap-${part})
    set_property(GLOBAL APPEND PROPERTY QUAKEMAP_PARTS ${part})
  endif()
endfunction()

# quakemap_installed_needs(PACKAGE): once installed, this folder's libraries need that package.
function(quakemap_installed_needs package)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME part)
  set_property(GLOBAL APPEND PROPERTY QUAKEMAP_NEEDS_${part} ${package})
endfunction()
