#include "system.hpp"

#include <cstdlib>
#include <string_view>

#ifdef _WIN32
#include <fcntl.h>
#include <filesystem>
#include <io.h>
#include <windows.h>
#else
#include <csignal>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace dump_map {
namespace {

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

} // namespace

std::vector<std::string> start_up(int argc, [[maybe_unused]] char** argv) {
#ifdef _WIN32
  _setmode(_fileno(stdout), _O_BINARY);
  _setmode(_fileno(stderr), _O_BINARY);
  // What main() gets has lost every character outside the code page.
  wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &argc);
  std::vector<std::string> arguments;
  for (int i = 0; wide != nullptr && i < argc; ++i) {
    const std::u8string text = std::filesystem::path(wide[i]).u8string();
    arguments.emplace_back(text.begin(), text.end());
  }
  LocalFree(wide);
  return arguments;
#else
  return {argv, argv + argc};
#endif
}

bool errors_go_to_a_terminal() {
#ifdef _WIN32
  return _isatty(_fileno(stderr)) != 0;
#else
  return isatty(STDERR_FILENO) != 0;
#endif
}

bool errors_take_color() {
  return errors_go_to_a_terminal() && environment("NO_COLOR").empty() &&
         environment("TERM") != "dumb";
}

std::FILE* binary_input() {
#ifdef _WIN32
  _setmode(_fileno(stdin), _O_BINARY);
#endif
  return stdin;
}

std::optional<std::string_view> map_into_memory([[maybe_unused]] const std::string& path) {
#ifdef _WIN32
  return std::nullopt;
#else
  // Opening a pipe only to look at it would disturb its writer.
  struct stat status{};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  const int file = open(path.c_str(), O_RDONLY);
  if (file < 0) return std::nullopt;
  const std::size_t size = fstat(file, &status) == 0 ? static_cast<std::size_t>(status.st_size) : 0;
  const void* bytes = size == 0 ? MAP_FAILED : mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
  close(file);
  if (bytes == MAP_FAILED) return std::nullopt;
  static_cast<void>(std::signal(SIGBUS, [](int /*signal*/) {
    constexpr std::string_view message = "dump_map: the file changed while it was being read\n";
    [[maybe_unused]] const auto written = write(STDERR_FILENO, message.data(), message.size());
    _exit(2);
  }));
  return std::string_view(static_cast<const char*>(bytes), size);
#endif
}

} // namespace dump_map
