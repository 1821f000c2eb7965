if(TARGET quakemap::export)
  quakemap_tests(export SOURCES glb.cpp obj.cpp command.cpp
                 LINK level_scenes quakemap::export nlohmann_json::nlohmann_json)
  target_compile_definitions(export_tests PRIVATE AWKWARD_MAP="${CMAKE_CURRENT_SOURCE_DIR}/awkward.map")
  add_dependencies(export_tests dump_map)
endif()
