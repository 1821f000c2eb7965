# Programs and scripts written against a release, and files that it wrote. They show that later
# releases keep working, so they are never edited: a new release adds a folder.

option(QUAKEMAP_TEST_CLIENTS "Build the C++ clients, each of which compiles a whole layer" ON)
set(first ${CMAKE_CURRENT_SOURCE_DIR}/0.1)
set(second ${CMAKE_CURRENT_SOURCE_DIR}/0.2)
set(maps ${PROJECT_SOURCE_DIR}/maps)

add_test(NAME "clients:none is edited"
         COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/unchanged.cmake)

# client(SOURCE OUTPUT ARGUMENT...): the program must print what matches OUTPUT.
function(client source output)
  if(NOT QUAKEMAP_TEST_CLIENTS)
    return()
  endif()
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE quakemap::quakemap $<TARGET_NAME_IF_EXISTS:quakemap::texture>)
  target_compile_options(${name} PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MSVC}>>>:-O0>)
  quakemap_own_target(${name})
  add_test(NAME "clients:${name}" COMMAND ${name} ${ARGN})
  set_tests_properties("clients:${name}" PROPERTIES PASS_REGULAR_EXPRESSION "^${output}$")
endfunction()

client(0.1/lint_targets.cpp "8: killtarget \"nobody\"\n" ${first}/dangling.map)
client(0.1/rename_textures.cpp "faces changed: 152\npatches changed: 0\n"
       ${maps}/courtyard.map renamed.map PLANKS=marble ashlar=brick)
if(TARGET quakemap::texture)
  client(0.1/load_level.cpp "textures: 10
textures found: 10
models: 3
brush hulls: 188
brush area: 14831 m2
entities: 15
links: 1
link targets: 1
lights: 13
point lights: 11
player start: 825 75 1050 cm
player lands: 825 75 1050 cm
floor: paving
on ground: yes
" ${maps}/courtyard.map)
endif()

client(0.2/shooter.cpp "done\n" ${second})
if(TARGET shooter)
  target_link_libraries(shooter PRIVATE quakemap::compiled quakemap::game Threads::Threads)
endif()

# c_client(SOURCE ARGUMENT...): the C99 program must succeed.
function(c_client source)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE quakemap::c)
  set_target_properties(${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
  quakemap_own_target(${name})
  add_test(NAME "clients:${name}" COMMAND ${name} ${ARGN})
endfunction()

if(TARGET quakemap::c)
  c_client(0.1/c_engine.c ${maps}/courtyard.map ${maps}/dialects/quake3.map)
  c_client(0.2/c_saved.c ${second}/halls.map ${second}/written/halls.bake ${second}/written/halls.sets)
endif()

if(Python3_FOUND AND TARGET quakemap::export AND TARGET quakemap::import AND NOT CMAKE_CROSSCOMPILING)
  foreach(release IN ITEMS 0.1 0.2)
    add_test(NAME "clients:dump_map's flags and keys of ${release}"
             COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/${release}/dump_map_interface.py
                     $<TARGET_FILE:dump_map> ${maps})
  endforeach()
endif()
