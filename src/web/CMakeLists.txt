# quakemap.wasm: the functions of the C API that the npm package calls. It has no JavaScript of
# Emscripten's, and lib/wasm/instance.ts supplies its imports.
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS lib/*.ts)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scripts})
set(exports _malloc _free)
foreach(script IN LISTS scripts)
  file(READ ${script} text)
  string(REGEX MATCHALL "c\\.qm_[a-z_]+" calls "${text}")
  list(TRANSFORM calls REPLACE "^c\\." "_")
  list(APPEND exports ${calls})
endforeach()
list(REMOVE_DUPLICATES exports)
list(JOIN exports "," exports)

# All but verbs.cpp is optimised for size alone.
file(GLOB small CONFIGURE_DEPENDS ../c/*.cpp ../texture/*.cpp)
list(FILTER small EXCLUDE REGEX "/(edits|reload|polyhedron)\\.cpp$")
list(APPEND small ../core/report.cpp ../files/files.cpp ../files/zip.cpp ../game/entity_classes.cpp
     ../game/materials.cpp ../game/rules.cpp wasm/host.cpp wasm/left_out.cpp)
add_library(quakemap_web_small OBJECT ${small})
set_target_properties(quakemap_web_small PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(quakemap_web_small SYSTEM PRIVATE ${QUAKEMAP_STB_INCLUDE_DIR})
target_compile_options(quakemap_web_small PRIVATE -Oz -fwrapv)
# With a fixed separator, fmt leaves out std::locale.
target_compile_definitions(quakemap_web_small PRIVATE QUAKEMAP_HAS_TEXTURE
                           FMT_STATIC_THOUSANDS_SEPARATOR=44)

add_executable(quakemap_web wasm/libc.cpp wasm/verbs.cpp)
# The linker keeps the first copy of an inline function, so the small copies come last.
target_link_libraries(quakemap_web PRIVATE $<TARGET_OBJECTS:quakemap_web_small>)
add_dependencies(quakemap_web quakemap_web_small)
set_target_properties(quakemap_web PROPERTIES OUTPUT_NAME quakemap SUFFIX .wasm)
target_include_directories(quakemap_web PRIVATE ..)
target_compile_options(quakemap_web PRIVATE -Os -fno-exceptions)
# The optimiser may add calls to the C library, so these must be machine code before it runs.
set_source_files_properties(wasm/libc.cpp PROPERTIES COMPILE_OPTIONS -fno-lto)
# Without -flto here, the linker still optimises our code as a whole, but Emscripten does not build
# its system libraries a second time. With -O1 it leaves wasm-opt to the `build` script.
target_link_options(quakemap_web PRIVATE -O1 --profiling-funcs --no-entry
                    -sEXPORTED_FUNCTIONS=${exports} -sSTACK_SIZE=1MB -sALLOW_MEMORY_GROWTH
                    -sMAXIMUM_MEMORY=2GB -sFILESYSTEM=0)

foreach(target IN ITEMS quakemap_web_small quakemap_web)
  quakemap_own_target(${target})
  target_link_libraries(${target} PRIVATE quakemap::headers fmt::fmt)
  target_compile_options(${target} PRIVATE -flto -msimd128 -msse2 -mbulk-memory
                         -mnontrapping-fptoint -fno-rtti)
endforeach()
