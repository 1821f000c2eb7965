if(NOT TARGET quakemap::c)
  return()
endif()

add_executable(c_tests api.c)
target_link_libraries(c_tests PRIVATE quakemap::c)
set_target_properties(c_tests PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
quakemap_own_target(c_tests)
add_test(NAME "c:the C API from C" COMMAND c_tests ${PROJECT_SOURCE_DIR}/maps/courtyard.map
                                                   ${PROJECT_SOURCE_DIR}/maps/dialects/quake3.map)

# Python cannot load a library that needs a sanitizer's runtime, or one for another system.
find_package(Python3 QUIET COMPONENTS Interpreter)
if(Python3_FOUND AND NOT QUAKEMAP_STATIC_C_API AND NOT CMAKE_CROSSCOMPILING
   AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  add_test(NAME "c:the C API from Python's ctypes"
           COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/binding.py $<TARGET_FILE:quakemap_c>
                   ${PROJECT_SOURCE_DIR}/maps/dialects/quake.map)
endif()
