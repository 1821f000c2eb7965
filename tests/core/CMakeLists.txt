quakemap_tests(core SOURCES diagnostics.cpp plane.cpp storage.cpp)
