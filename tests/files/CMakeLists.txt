quakemap_tests(files SOURCES sources.cpp LINK quakemap::files test_zip)
quakemap_fuzzer(files SOURCES fuzz.cpp LINK quakemap::files)
