# quakemap::compiled: the functions of <quakemap/compiled.hpp>.
add_library(quakemap_compiled collision.cpp level.cpp lightmap.cpp map.cpp)
target_link_libraries(quakemap_compiled PUBLIC quakemap::headers)
quakemap_library(compiled)
set_target_properties(quakemap_compiled PROPERTIES VISIBILITY_INLINES_HIDDEN ON)

# MSVC refuses to optimise beside the run-time checks of its debug builds.
option(QUAKEMAP_OPTIMIZE_IN_DEBUG "Optimise quakemap::compiled in debug builds too" ON)
if(QUAKEMAP_OPTIMIZE_IN_DEBUG AND NOT MSVC)
  target_compile_options(quakemap_compiled PRIVATE $<$<OR:$<CONFIG:Debug>,$<CONFIG:>>:-O2>)
endif()
