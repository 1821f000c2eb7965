add_executable(generate main.cpp)
target_link_libraries(generate PRIVATE quakemap::quakemap)
quakemap_own_target(generate)
