#include "handles.hpp"

#include <quakemap/compiled.hpp>

#include <vector>

using namespace quakemap;
using namespace quakemap::c;

struct qm_world { // NOLINT(readability-identifier-naming): the C header names it.
  Level level;
  std::vector<PosedCollider> models;
};

namespace {

qm_trace describe_trace(const Level& level, const Trace& trace) {
  const Hit hit = trace.hit.value_or(Hit{});
  return {0,
          trace.fraction,
          to_c(trace.position),
          trace.hit.has_value(),
          hit.started_inside,
          to_c(hit.normal),
          static_cast<uint32_t>(hit.contents),
          hit.model,
          hit.hull,
          hit.map_entity,
          hit.brush,
          hit.face,
          to_c(hit.texture),
          to_c(trace.hit ? level.tag_of(hit) : "")};
}

} // namespace

qm_status qm_world_create(const qm_level* level, qm_world** world) {
  return create(level, world, nullptr, [&] {
    *world = new qm_world{level->level, level->level.colliders()};
    return QM_OK;
  });
}

void qm_world_free(qm_world* world) { delete world; }

qm_status qm_world_set_pose(qm_world* world, size_t model, const qm_pose* pose) {
  if (world == nullptr) return QM_NULL_ARGUMENT;
  if (model >= world->models.size()) return QM_OUT_OF_RANGE;
  world->models[model] = {};
  if (pose == nullptr) return QM_OK;
  world->models[model] = {
      &world->level.models()[model].collider,
      {from_c(pose->origin), from_c(pose->x_axis), from_c(pose->y_axis), from_c(pose->z_axis)}};
  return QM_OK;
}

qm_status qm_world_trace_ray(const qm_world* world, qm_vec3 start, qm_vec3 end, uint32_t mask,
                             qm_trace* out) {
  return get(world, out, [&](const qm_world& w) {
    return describe_trace(
        w.level, compiled::trace_ray(w.models, from_c(start), from_c(end), Contents{mask}));
  });
}

qm_status qm_world_trace_box(const qm_world* world, qm_bounds box, qm_vec3 start, qm_vec3 end,
                             uint32_t mask, qm_trace* out) {
  return get(world, out, [&](const qm_world& w) {
    return describe_trace(w.level, compiled::trace_box(w.models, from_c(box), from_c(start),
                                                       from_c(end), Contents{mask}));
  });
}

qm_status qm_world_point_contents(const qm_world* world, qm_vec3 point, uint32_t* out) {
  if (world == nullptr || out == nullptr) return QM_NULL_ARGUMENT;
  *out = static_cast<uint32_t>(compiled::point_contents(world->models, from_c(point)));
  return QM_OK;
}

qm_status qm_world_box_contents(const qm_world* world, qm_bounds box, qm_vec3 position,
                                uint32_t* out) {
  if (world == nullptr || out == nullptr) return QM_NULL_ARGUMENT;
  *out =
      static_cast<uint32_t>(compiled::box_contents(world->models, from_c(box), from_c(position)));
  return QM_OK;
}

qm_status qm_world_slide_box(const qm_world* world, qm_bounds box, qm_vec3 start, qm_vec3 velocity,
                             double seconds, uint32_t mask, qm_slide* out) {
  return get(world, out, [&](const qm_world& w) {
    const Slide slide = compiled::slide_box(w.models, from_c(box), from_c(start), from_c(velocity),
                                            seconds, {.mask = Contents{mask}});
    return qm_slide{0,
                    to_c(slide.position),
                    to_c(slide.velocity),
                    slide.ground.has_value(),
                    slide.stuck,
                    to_c(slide.ground.value_or(Hit{}).normal),
                    slide.ground ? slide.ground->model : QM_NONE,
                    slide.obstacle ? slide.obstacle->model : QM_NONE};
  });
}
