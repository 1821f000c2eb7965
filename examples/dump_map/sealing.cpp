#include "sealing.hpp"

#include "output.hpp"

#include <quakemap/core/save_file.hpp>

#include <filesystem>
#include <string>
#include <system_error>

namespace dump_map {

using namespace quakemap;

std::vector<Diagnostic> asked_for(std::vector<Diagnostic> diagnostics, const Options& options) {
  if (options.seal) return diagnostics;
  std::erase_if(diagnostics, [](const Diagnostic& item) {
    return (item.code >= Code::leak && item.code <= Code::no_occupant) ||
           (item.code == Code::limit_exceeded && item.severity == Severity::warning);
  });
  return diagnostics;
}

bool save_point_file(const Level& level, const Options& options) {
  if (options.point_file.empty()) return true;
  const std::filesystem::path path = path_of(options.point_file);
  if (level.cells().leak() != nullptr) {
    const auto saved = save_file(path, level.cells().point_file());
    report(saved.diagnostics(), options.point_file);
    return static_cast<bool>(saved);
  }
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error) || std::filesystem::remove(path, error))
    return true;
  report_error(Code::file_error, "cannot remove this old trail: " + error.message(),
               options.point_file);
  return false;
}

} // namespace dump_map
