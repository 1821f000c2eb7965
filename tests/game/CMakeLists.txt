quakemap_tests(game SOURCES classes.cpp command.cpp config.cpp lint.cpp materials.cpp
                            model_expression.cpp prefabs.cpp rules_file.cpp
               LINK quakemap::game nlohmann_json::nlohmann_json)
add_dependencies(game_tests dump_map)
target_compile_definitions(game_tests PRIVATE QUAKEMAP_READS_ENT=$<TARGET_EXISTS:pugixml::pugixml>)
quakemap_benchmark(game SOURCES benchmark.cpp LINK quakemap::game)
quakemap_fuzzer(classes SOURCES fuzz_classes.cpp LINK quakemap::game)
quakemap_fuzzer(rules SOURCES fuzz_rules.cpp LINK quakemap::game)
quakemap_fuzzer(scripts SOURCES fuzz_scripts.cpp LINK quakemap::game)
quakemap_fuzzer(prefabs SOURCES fuzz_prefabs.cpp LINK quakemap::game)
