# Fails if a file differs from its sum in SHA256SUMS.
file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/SHA256SUMS lines)
foreach(line IN LISTS lines)
  string(SUBSTRING "${line}" 66 -1 name)
  file(SHA256 ${CMAKE_CURRENT_LIST_DIR}/${name} sum)
  if(NOT line MATCHES "^${sum}")
    message(SEND_ERROR "${name} stands for a release's users, and must not be edited")
  endif()
endforeach()
