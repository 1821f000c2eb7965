quakemap_tests(compiled SOURCES verbs.cpp LINK quakemap::compiled)
