find_package(SDL2 CONFIG QUIET)
find_package(OpenGL QUIET)
if(NOT TARGET SDL2::SDL2 OR NOT TARGET OpenGL::GL OR NOT TARGET quakemap::texture)
  quakemap_left_out("SDL2, OpenGL or quakemap::texture is missing, so walk is left out")
  return()
endif()
quakemap_need(CLI11)

add_executable(walk baker.cpp camera.cpp game.cpp lightmaps.cpp loader.cpp machinery.cpp main.cpp
               mover.cpp renderer.cpp window.cpp)
target_link_libraries(walk PRIVATE quakemap::quakemap quakemap::compiled quakemap::texture
                                   quakemap::game CLI11::CLI11 fmt::fmt SDL2::SDL2 OpenGL::GL
                                   Threads::Threads)
target_compile_definitions(walk PRIVATE SDL_MAIN_HANDLED GL_GLEXT_PROTOTYPES GL_SILENCE_DEPRECATION)
set_target_properties(walk PROPERTIES UNITY_BUILD ON)
quakemap_own_target(walk)
