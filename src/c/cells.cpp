// Sealing, views and stored visible sets.

#include "handles.hpp"
#include "threads.hpp"

#include <quakemap/cells/saved.hpp>
#include <quakemap/cells/view.hpp>
#include <quakemap/compiled.hpp>

using namespace quakemap;
using namespace quakemap::c;

static_assert(sizeof(qm_draw_range) == sizeof(DrawRange));
static_assert(QM_SEAL_REFUSED == static_cast<int>(SealStatus::refused) &&
              QM_REGION_SOLID == static_cast<int>(Region::solid) &&
              QM_VIEW_EYE_OUTSIDE == static_cast<int>(ViewStatus::eye_outside));

// NOLINTBEGIN(readability-identifier-naming): the C header names these.
struct qm_view {
  View view;
  size_t door_count;
};

struct qm_visible_sets {
  VisibleSets sets;
};
// NOLINTEND(readability-identifier-naming)

qm_status qm_level_get_cells(const qm_level* level, qm_cells* out) {
  return get(level, out, [](const qm_level& l) {
    const Cells cells = l.level.cells();
    qm_cells info{0, static_cast<int32_t>(cells.seal()), cells.doors().size(), QM_NONE, nullptr, 0};
    if (const Leak* leak = cells.leak()) {
      info.leak_entity = leak->entity;
      info.trail = as_array_of<qm_vec3>(leak->trail.data());
      info.trail_count = leak->trail.size();
    }
    return info;
  });
}

qm_status qm_level_get_door(const qm_level* level, size_t door, qm_door* out) {
  return get(level, out, [=](const qm_level& l) -> std::optional<qm_door> {
    const Door* item = item_at(l.level.cells().doors(), door);
    if (item == nullptr) return std::nullopt;
    return qm_door{0, index_or_none(item->model), item->map_entity, to_c(item->bounds)};
  });
}

qm_status qm_level_get_region(const qm_level* level, qm_vec3 point, int32_t* out) {
  if (level == nullptr || out == nullptr) return QM_NULL_ARGUMENT;
  *out = static_cast<int32_t>(level->level.cells().region_of(from_c(point)));
  return QM_OK;
}

qm_status qm_level_get_point_file(const qm_level* level, char* text, size_t capacity,
                                  size_t* length) {
  if (level == nullptr || length == nullptr) return QM_NULL_ARGUMENT;
  return guarded(
      [&] { return copy_out(level->level.cells().point_file(), text, capacity, length); });
}

qm_status qm_view_create(const qm_level* level, qm_view** view) {
  return create(level, view, nullptr, [&] {
    const Cells cells = level->level.cells();
    *view = new qm_view{View(cells), cells.doors().size()};
    return QM_OK;
  });
}

void qm_view_free(qm_view* view) { delete view; }

qm_status qm_view_set_closed(qm_view* view, size_t door, int32_t closed) {
  if (view == nullptr) return QM_NULL_ARGUMENT;
  if (door >= view->door_count) return QM_OUT_OF_RANGE;
  view->view.set_closed(door, closed != 0);
  return QM_OK;
}

qm_status qm_view_look(qm_view* view, const qm_frustum* frustum, qm_view_result* out) {
  if (frustum == nullptr) return QM_NULL_ARGUMENT;
  return get(view, out, [=](const qm_view& /*same*/) {
    const ViewStatus sight =
        view->view.look({from_c(frustum->eye), from_c(frustum->forward), from_c(frustum->up),
                         frustum->vertical_fov, frustum->aspect});
    const std::span<const DrawRange> ranges = view->view.ranges();
    return qm_view_result{0, static_cast<int32_t>(sight), as_array_of<qm_draw_range>(ranges.data()),
                          ranges.size()};
  });
}

qm_status qm_view_may_see(const qm_view* view, qm_bounds box, const qm_pose* pose, int32_t* out) {
  if (view == nullptr || out == nullptr) return QM_NULL_ARGUMENT;
  *out = int32_t{view->view.may_see(from_c(box), pose != nullptr ? from_c(*pose) : Pose())};
  return QM_OK;
}

qm_status qm_visible_sets_build(const qm_level* level, const qm_visible_sets_options* options,
                                qm_visible_sets** sets, qm_diagnostics** diagnostics) {
  return create(level, sets, diagnostics, [&]() -> qm_status {
    qm_visible_sets_options in;
    if (const qm_status status = read_options(options, in); status != QM_OK) return status;
    if (in.threads > 1024) return QM_OUT_OF_RANGE;
    VisibleSetOptions finding;
    finding.parallel_for = guarded_threads(in.threads);
    if (in.max_work != 0) finding.max_work = in.max_work;
    return deliver(compiled::build_visible_sets(level->level.cells(), finding), level->file, sets,
                   diagnostics);
  });
}

void qm_visible_sets_free(qm_visible_sets* sets) { delete sets; }

qm_status qm_visible_sets_may_see(const qm_visible_sets* sets, qm_bounds from, qm_bounds to,
                                  int32_t* out) {
  if (sets == nullptr || out == nullptr) return QM_NULL_ARGUMENT;
  *out = int32_t{sets->sets.may_see(from_c(from), from_c(to))};
  return QM_OK;
}

qm_status qm_visible_sets_encode(const qm_visible_sets* sets, char* bytes, size_t capacity,
                                 size_t* length) {
  if (sets == nullptr || length == nullptr) return QM_NULL_ARGUMENT;
  return guarded(
      [&] { return copy_out(encode_visible_sets(sets->sets), bytes, capacity, length); });
}

qm_status qm_visible_sets_decode(const qm_level* level, const char* bytes, size_t length,
                                 qm_visible_sets** sets, qm_diagnostics** diagnostics) {
  return create(level != nullptr ? bytes : nullptr, sets, diagnostics, [&] {
    return deliver(decode_visible_sets(level->level.cells(), {bytes, length}), "<sets>", sets,
                   diagnostics);
  });
}
