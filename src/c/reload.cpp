// Noticing a save, and what it changed.

#include "handles.hpp"

#include <quakemap/compiled.hpp>
#include <quakemap/core/detail/path_text.hpp>
#include <quakemap/level/watch.hpp>

#include <vector>

using namespace quakemap;
using namespace quakemap::c;

struct qm_watcher { // NOLINT(readability-identifier-naming): the C header names it.
  MapWatcher watcher;
  std::string file; ///< For reports.
};

namespace {

void list_changes(const Changes& changes, bool of_models, std::vector<qm_change>& list) {
  for (const Match match : changes.kept)
    list.push_back({QM_KEPT, of_models, match.before, match.after});
  for (const Match match : changes.changed)
    list.push_back({QM_CHANGED, of_models, match.before, match.after});
  for (const size_t after : changes.added) list.push_back({QM_ADDED, of_models, QM_NONE, after});
  for (const size_t before : changes.removed)
    list.push_back({QM_REMOVED, of_models, before, QM_NONE});
}

} // namespace

qm_status qm_watcher_create(const char* path, const qm_parse_options* options,
                            double settle_seconds, qm_watcher** watcher) {
  return create(path, watcher, nullptr, [&]() -> qm_status {
    WatchOptions watching;
    if (const qm_status status = read_parse_options(options, watching.parse); status != QM_OK)
      return status;
    if (!(settle_seconds >= 0 && settle_seconds <= 3600)) return QM_OUT_OF_RANGE;
    if (settle_seconds > 0) {
      watching.settle_time = std::chrono::round<std::chrono::milliseconds>(
          std::chrono::duration<double>(settle_seconds));
    }
    *watcher = new qm_watcher{MapWatcher(detail::path_of(path), watching), path};
    return QM_OK;
  });
}

void qm_watcher_free(qm_watcher* watcher) { delete watcher; }

qm_status qm_watcher_poll(qm_watcher* watcher, qm_map** map, qm_diagnostics** diagnostics) {
  return create(watcher, map, diagnostics, [&]() -> qm_status {
    if (!watcher->watcher.changed()) return QM_NOT_FOUND;
    return deliver(watcher->watcher.load(), watcher->file, map, diagnostics, watcher->file,
                   folder_on_disk(watcher->file));
  });
}

qm_status qm_level_compare(const qm_level* before, const qm_level* after, qm_change* out,
                           size_t capacity, size_t* count) {
  if (before == nullptr || after == nullptr || count == nullptr) return QM_NULL_ARGUMENT;
  return guarded([&] {
    const LevelChanges changes = compiled::compare_levels(before->level, after->level);
    std::vector<qm_change> list;
    list_changes(changes.entities, false, list);
    list_changes(changes.models, true, list);
    return copy_out(list, out, capacity, count);
  });
}
