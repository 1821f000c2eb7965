// The models of a world, and moving them.

#include "query.hpp"

#include <quakemap/collision/shape_collider.hpp>
#include <quakemap/compiled.hpp>

using namespace quakemap;
using namespace quakemap::c;

qm_status qm_pose_turned(qm_vec3 origin, qm_vec3 axis, double degrees, qm_pose* out) {
  if (out == nullptr) return QM_NULL_ARGUMENT;
  *out = to_c(turned_pose(from_c(origin), from_c(axis), degrees));
  return QM_OK;
}

qm_status qm_world_create(const qm_level* level, qm_world** world) {
  return create(level, world, nullptr, [&] {
    auto made = std::make_unique<qm_world>(qm_world{level->level, level->level.colliders()});
    made->bodies.reserve(64);
    *world = made.release();
    return QM_OK;
  });
}

void qm_world_free(qm_world* world) { delete world; }

qm_status qm_world_add_shape(qm_world* world, const qm_shape* shape, uint32_t contents,
                             size_t* model) {
  if (world == nullptr || shape == nullptr || model == nullptr) return QM_NULL_ARGUMENT;
  return guarded([&] {
    // Models that are out of the world now still know its scale.
    const Collider made =
        make_collider(from_c(*shape), world->level.colliders(), Contents{contents});
    if (made.empty()) return QM_OUT_OF_RANGE;
    world->shapes.resize(world->models.size() + 1 - world->level.models().size());
    world->shapes.back() = made;
    world->models.emplace_back();
    *model = world->models.size() - 1;
    return QM_OK;
  });
}

qm_status qm_world_get_pose(const qm_world* world, size_t model, qm_pose* out) {
  if (world == nullptr || out == nullptr) return QM_NULL_ARGUMENT;
  if (model >= world->models.size()) return QM_OUT_OF_RANGE;
  if (world->models[model].collider == nullptr) return QM_NOT_FOUND;
  *out = to_c(world->models[model].pose);
  return QM_OK;
}

qm_status qm_world_set_pose(qm_world* world, size_t model, const qm_pose* pose) {
  if (world == nullptr) return QM_NULL_ARGUMENT;
  if (model >= world->models.size()) return QM_OUT_OF_RANGE;
  world->models[model] = {};
  if (pose != nullptr) world->models[model] = {&world->collider_of(model), from_c(*pose)};
  return QM_OK;
}

qm_status qm_world_move_model(qm_world* world, size_t model, const qm_pose* pose, qm_body* bodies,
                              size_t body_count, qm_move* out) {
  if (world == nullptr || pose == nullptr || out == nullptr ||
      (bodies == nullptr && body_count > 0)) {
    return QM_NULL_ARGUMENT;
  }
  if (!has_valid_size(*out)) return QM_BAD_SIZE;
  return guarded([&]() -> qm_status {
    world->bodies.clear();
    for (const qm_body& body : std::span(bodies, body_count)) {
      Query query;
      if (const qm_status status = read_options(body.query, query.in); status != QM_OK)
        return status;
      world->bodies.push_back({from_c(body.shape), from_c(body.position), body.yaw,
                               query.own_model(), query.slide_options()});
    }
    const Move move = compiled::move_model(world->models, model, from_c(*pose), world->bodies);
    if (!move.moved && !move.blocker) return QM_OUT_OF_RANGE;
    for (size_t i = 0; i < body_count; ++i) {
      bodies[i].position = to_c(world->bodies[i].position);
      bodies[i].yaw = world->bodies[i].yaw;
    }
    write_struct(move.moved
                     ? qm_move{0, 1, QM_NONE, QM_NONE, {}}
                     : qm_move{0, 0, move.body, move.blocker->model, to_c(move.blocker->normal)},
                 out);
    return QM_OK;
  });
}
