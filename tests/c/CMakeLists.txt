if(NOT TARGET quakemap::c)
  return()
endif()

# Python cannot load a library that needs a sanitizer's runtime, or one for another system.
if(Python3_FOUND AND NOT QUAKEMAP_STATIC_C_API AND NOT CMAKE_CROSSCOMPILING
   AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  add_test(NAME "c:the C API from Python's ctypes"
           COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/binding.py $<TARGET_FILE:quakemap_c>
                   ${PROJECT_SOURCE_DIR}/maps/dialects/quake.map)
endif()
