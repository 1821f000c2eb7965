quakemap_tests(dump_map SOURCES command_line.cpp LINK nlohmann_json::nlohmann_json)
add_dependencies(dump_map_tests dump_map)
