quakemap_tests(game SOURCES classes.cpp command.cpp lint.cpp rules_file.cpp
               LINK quakemap::game nlohmann_json::nlohmann_json)
add_dependencies(game_tests dump_map)
quakemap_fuzzer(classes SOURCES fuzz_classes.cpp LINK quakemap::game)
quakemap_fuzzer(rules SOURCES fuzz_rules.cpp LINK quakemap::game)
