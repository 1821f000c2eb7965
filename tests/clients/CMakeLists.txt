# Programs and scripts written against a release, and maps that it wrote. They show that later
# releases keep working, so they are never edited: a new release adds a folder.

option(QUAKEMAP_TEST_CLIENTS "Build the C++ clients, each of which compiles a whole layer" ON)
set(first ${CMAKE_CURRENT_SOURCE_DIR}/0.1)
set(maps ${PROJECT_SOURCE_DIR}/maps)

add_test(NAME "clients:none is edited"
         COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/unchanged.cmake)

# client(NAME OUTPUT ARGUMENT...): NAME.cpp must print what matches OUTPUT.
function(client name output)
  if(NOT QUAKEMAP_TEST_CLIENTS)
    return()
  endif()
  add_executable(${name} ${first}/${name}.cpp)
  target_link_libraries(${name} PRIVATE quakemap::quakemap $<TARGET_NAME_IF_EXISTS:quakemap::texture>)
  target_compile_options(${name} PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MSVC}>>>:-O0>)
  quakemap_own_target(${name})
  add_test(NAME "clients:${name}" COMMAND ${name} ${ARGN})
  set_tests_properties("clients:${name}" PROPERTIES PASS_REGULAR_EXPRESSION "^${output}$")
endfunction()

client(lint_targets "8: killtarget \"nobody\"\n" ${first}/dangling.map)
client(rename_textures "faces changed: 152\npatches changed: 0\n"
       ${maps}/courtyard.map renamed.map PLANKS=marble ashlar=brick)
if(TARGET quakemap::texture)
  client(load_level "textures: 10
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

if(TARGET quakemap::c)
  add_executable(c_engine ${first}/c_engine.c)
  target_link_libraries(c_engine PRIVATE quakemap::c)
  set_target_properties(c_engine PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
  quakemap_own_target(c_engine)
  add_test(NAME "clients:c_engine" COMMAND c_engine ${maps}/courtyard.map ${maps}/dialects/quake3.map)
endif()

if(Python3_FOUND AND TARGET quakemap::export AND TARGET quakemap::import AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME "clients:dump_map's flags and keys, and the maps it wrote"
           COMMAND Python3::Interpreter ${first}/dump_map_interface.py $<TARGET_FILE:dump_map> ${maps})
endif()
