// Usage: lint_targets MAP - lists dangling targets, and exits with 1 if there are any.
#include <quakemap/core/report.hpp>
#include <quakemap/level/build.hpp>
#include <quakemap/map/load.hpp>

#include <cstddef>
#include <exception>
#include <iostream>
#include <string_view>

namespace {

namespace qm = quakemap;

// Prints why a call failed. The warnings of one that worked are not this tool's business.
template <class T> bool succeeded(const qm::Result<T>& result, std::string_view path) {
  if (!result) std::cerr << qm::format_diagnostics(result.diagnostics(), path);
  return static_cast<bool>(result);
}

// Returns how many it printed.
std::size_t print_dangling(const qm::LevelEntity& entity) {
  std::size_t count = 0;
  for (const qm::Link& link : entity.links) {
    if (!link.targets.empty()) continue;
    std::cout << link.line << ": " << qm::printable(link.key) << " \"" << qm::printable(link.name)
              << "\"\n";
    ++count;
  }
  return count;
}

} // namespace

int main(int argc, char** argv) try {
  if (argc != 2) {
    std::cerr << "usage: lint_targets MAP\n";
    return 2;
  }
  const char* path = argv[1];
  const auto map = qm::load(path);
  if (!succeeded(map, path)) return 2;

  const auto level = qm::build_level(*map, {.meshes = false, .collision = false});
  if (!succeeded(level, path)) return 2;

  std::size_t count = 0;
  for (const qm::LevelEntity& entity : level->entities()) count += print_dangling(entity);
  return count == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "lint_targets: " << error.what() << '\n';
  return 2;
}
