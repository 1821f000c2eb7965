if(NOT TARGET quakemap::c)
  return()
endif()

# quakemap_c_test(NAME TITLE argument...): builds NAME.c as C99, and runs it with the arguments.
function(quakemap_c_test name title)
  add_executable(c_${name} ${name}.c)
  target_link_libraries(c_${name} PRIVATE quakemap::c)
  set_target_properties(c_${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
  quakemap_own_target(c_${name})
  add_test(NAME "c:${title}" COMMAND c_${name} ${ARGN})
endfunction()

set(maps ${PROJECT_SOURCE_DIR}/maps)
set(lantern ${maps}/lantern)
quakemap_c_test(cells "sealing and visibility" ${maps}/courtyard.map ${maps}/dialects/quake.map)
quakemap_c_test(light "lightmap UVs and the bake")
quakemap_c_test(own_game "a game's rules and classes"
                ${lantern}/garden.map ${lantern}/GameConfig.rules ${lantern}/lantern.fgd)
quakemap_c_test(play "playing, editing and reloading" ${CMAKE_CURRENT_BINARY_DIR}/play.map)
if(TARGET quakemap::texture)
  quakemap_c_test(files "a game's files" ${lantern}/garden.map ${lantern}/GameConfig.cfg)
endif()

# A DLL keeps its own `new`.
if(NOT WIN32 AND TARGET quakemap::texture)
  quakemap_tests(c SOURCES arguments.cpp out_of_memory.cpp LINK quakemap::c cells_scenes)
endif()

# Python cannot load a library that needs a sanitizer's runtime, or one for another system.
if(Python3_FOUND AND NOT QUAKEMAP_STATIC_C_API AND NOT CMAKE_CROSSCOMPILING
   AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  add_test(NAME "c:the C API from Python's ctypes"
           COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/binding.py $<TARGET_FILE:quakemap_c>
                   ${PROJECT_SOURCE_DIR}/maps/dialects/quake.map)
  add_test(NAME "c:the Python example plays and edits"
           COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/examples/python/play.py
                   $<TARGET_FILE:quakemap_c> ${PROJECT_SOURCE_DIR}/maps/courtyard.map
                   ${CMAKE_CURRENT_BINARY_DIR}/lit.map)
  set_tests_properties("c:the Python example plays and edits" PROPERTIES PASS_REGULAR_EXPRESSION
    "^touched trigger_multiple\nran to -176 720 72\nshot [a-z]+\nsaved a light there\n$")
endif()
