quakemap_tests(core SOURCES diagnostics.cpp hierarchy.cpp plane.cpp storage.cpp)
