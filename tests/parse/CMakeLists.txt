quakemap_tests(parse SOURCES numbers.cpp reader.cpp strings.cpp vectors.cpp)
