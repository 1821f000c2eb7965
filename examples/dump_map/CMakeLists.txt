quakemap_need(CLI11)

add_executable(dump_map describe.cpp json.cpp main.cpp options.cpp output.cpp system.cpp)
target_link_libraries(dump_map PRIVATE quakemap::quakemap CLI11::CLI11 fmt::fmt Threads::Threads)
quakemap_own_target(dump_map)

if(QUAKEMAP_INSTALL)
  install(TARGETS dump_map)
endif()
