// The callbacks of the C API, as JavaScript supplies them. An import has a place in the function
// table only once its address is taken, and these give out those addresses.

#include <cstddef>
#include <cstdint>

extern "C" {

[[clang::import_module("host"), clang::import_name("progress")]] std::int32_t
host_progress(void* user, double done);
[[clang::import_module("host"), clang::import_name("read")]] const char*
host_read(void* user, const char* name, std::size_t* length);

[[clang::export_name("progress_callback")]] decltype(&host_progress) progress_callback() {
  return host_progress;
}

[[clang::export_name("read_callback")]] decltype(&host_read) read_callback() { return host_read; }
}
