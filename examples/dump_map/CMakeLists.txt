quakemap_need(CLI11)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(dump_map ${sources})
target_link_libraries(dump_map PRIVATE quakemap::quakemap quakemap::compiled quakemap::game
                                       CLI11::CLI11 fmt::fmt Threads::Threads)
quakemap_own_target(dump_map)

# Files that include the same headers compile as one, which halves the time.
file(GLOB picture picture/*.cpp)
set_target_properties(dump_map PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
set_source_files_properties(${picture} build_level.cpp check_level.cpp export_level.cpp game_files.cpp
                            game_sources.cpp level_json.cpp progress.cpp sealing.cpp textures.cpp
                            PROPERTIES UNITY_GROUP level)
set_source_files_properties(describe.cpp json.cpp main.cpp output.cpp system.cpp
                            PROPERTIES UNITY_GROUP text)

foreach(component IN ITEMS texture export import)
  if(TARGET quakemap::${component})
    string(TOUPPER ${component} name)
    target_link_libraries(dump_map PRIVATE quakemap::${component})
    target_compile_definitions(dump_map PRIVATE DUMP_MAP_HAS_${name})
  endif()
endforeach()

if(QUAKEMAP_INSTALL)
  install(TARGETS dump_map)
endif()
