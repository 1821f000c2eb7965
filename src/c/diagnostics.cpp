#include "boundary.hpp"

#include <quakemap/core/report.hpp>
#include <quakemap/core/version.hpp>

#include <array>
#include <vector>

struct qm_diagnostics { // NOLINT(readability-identifier-naming): the C header names it.
  struct Item {
    quakemap::Diagnostic diagnostic;
    std::string message;
    std::string report;
    std::string file;
  };

  std::vector<Item> items;
};

qm_diagnostics* quakemap::c::make_diagnostics(std::span<const Diagnostic> diagnostics,
                                              std::string_view file) {
  auto list = std::make_unique<qm_diagnostics>();
  for (const Diagnostic& item : diagnostics) {
    list->items.push_back({item, printable(item.message), format_diagnostic(item, file),
                           printable(item.file.empty() ? file : item.file)});
  }
  return list.release();
}

using namespace quakemap;
using namespace quakemap::c;

const char* qm_version(void) { return version.data(); }

const char* qm_status_name(qm_status status) {
  constexpr std::array names{
      "ok",        "failed",        "null argument", "out of range", "bad struct size",
      "not found", "out of memory", "internal error"};
  const auto index = static_cast<size_t>(status);
  return index < names.size() ? names[index] : "unknown status";
}

size_t qm_diagnostics_count(const qm_diagnostics* list) {
  return list != nullptr ? list->items.size() : 0;
}

qm_status qm_diagnostics_get(const qm_diagnostics* list, size_t index, qm_diagnostic* out) {
  return get(list, out, [index](const qm_diagnostics& all) -> std::optional<qm_diagnostic> {
    if (index >= all.items.size()) return std::nullopt;
    const auto& [item, message, report, file] = all.items[index];
    return qm_diagnostic{0,
                         to_string(item.code).data(),
                         message.c_str(),
                         report.c_str(),
                         item.severity == Severity::error,
                         item.location.line,
                         item.location.column,
                         index_or_none(item.entity),
                         index_or_none(item.brush),
                         index_or_none(item.face),
                         file.c_str()};
  });
}

void qm_diagnostics_free(qm_diagnostics* list) { delete list; }
