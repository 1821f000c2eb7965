add_subdirectory(dump_map)
