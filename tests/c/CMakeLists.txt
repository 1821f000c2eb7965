if(NOT TARGET quakemap::c)
  return()
endif()

add_executable(c_own_game own_game.c)
target_link_libraries(c_own_game PRIVATE quakemap::c)
set_target_properties(c_own_game PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
quakemap_own_target(c_own_game)
set(lantern ${PROJECT_SOURCE_DIR}/maps/lantern)
add_test(NAME "c:a game's rules and classes"
         COMMAND c_own_game ${lantern}/garden.map ${lantern}/GameConfig.rules ${lantern}/lantern.fgd)

if(TARGET quakemap::texture)
  add_executable(c_files files.c)
  target_link_libraries(c_files PRIVATE quakemap::c)
  set_target_properties(c_files PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
  quakemap_own_target(c_files)
  add_test(NAME "c:a game's files" COMMAND c_files ${lantern}/garden.map ${lantern}/GameConfig.cfg)
endif()

add_executable(c_light light.c)
target_link_libraries(c_light PRIVATE quakemap::c)
set_target_properties(c_light PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
quakemap_own_target(c_light)
add_test(NAME "c:lightmap UVs and the bake" COMMAND c_light)

add_executable(c_cells cells.c)
target_link_libraries(c_cells PRIVATE quakemap::c)
set_target_properties(c_cells PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
quakemap_own_target(c_cells)
add_test(NAME "c:sealing and visibility"
         COMMAND c_cells ${PROJECT_SOURCE_DIR}/maps/courtyard.map ${PROJECT_SOURCE_DIR}/maps/dialects/quake.map)

add_executable(c_play play.c)
target_link_libraries(c_play PRIVATE quakemap::c)
set_target_properties(c_play PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
quakemap_own_target(c_play)
add_test(NAME "c:playing, editing and reloading" COMMAND c_play ${CMAKE_CURRENT_BINARY_DIR}/play.map)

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
