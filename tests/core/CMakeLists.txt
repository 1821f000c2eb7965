quakemap_tests(core SOURCES angle.cpp diagnostics.cpp hierarchy.cpp plane.cpp sort.cpp storage.cpp)
