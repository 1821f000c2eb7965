target_sources(quakemap_quakemap PRIVATE number.cpp save_file.cpp)
