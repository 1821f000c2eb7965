# The native side of the comparisons with other platforms. The other tests here are run by `run`.
add_executable(level_bytes EXCLUDE_FROM_ALL level_bytes.cpp)
target_link_libraries(level_bytes PRIVATE quakemap::compiled)
quakemap_own_target(level_bytes)
