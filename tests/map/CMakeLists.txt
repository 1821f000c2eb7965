quakemap_tests(map SOURCES broken_files.cpp corpus.cpp dialects.cpp limits.cpp model.cpp oracle.cpp
                           saved_forms.cpp threads.cpp)
quakemap_fuzzer(map SOURCES fuzz.cpp oracle.cpp)
quakemap_benchmark(map SOURCES benchmark.cpp)
