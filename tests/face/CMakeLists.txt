quakemap_tests(face SOURCES blocks.cpp faces.cpp projections.cpp)
quakemap_fuzzer(face SOURCES fuzz.cpp)
