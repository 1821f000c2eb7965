// Traces, overlaps and slides.

#include "query.hpp"

#include <quakemap/compiled.hpp>

using namespace quakemap;
using namespace quakemap::c;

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
          hit.map_entity == detail::no_index ? QM_NONE : hit.map_entity,
          hit.brush,
          hit.face,
          to_c(hit.texture),
          to_c(trace.hit ? detail::tag_of(store_of(level), hit) : ""),
          to_c(hit.point),
          hit.depth,
          hit.is_triangle};
}

qm_slide describe_slide(const Level& level, const Slide& slide) {
  return {0,
          to_c(slide.position),
          to_c(slide.velocity),
          slide.ground.has_value(),
          slide.stuck,
          to_c(slide.ground ? slide.ground->normal : Vec3{}),
          slide.ground ? slide.ground->model : QM_NONE,
          slide.obstacle ? slide.obstacle->model : QM_NONE,
          to_c(slide.obstacle ? slide.obstacle->normal : Vec3{}),
          to_c(slide.ground ? detail::tag_of(store_of(level), *slide.ground) : "")};
}

/// Runs `ask(models, query)`, where the models are those that the query may meet.
template <class Ask> qm_status ask_world(const qm_world* world, const qm_query* given, Ask ask) {
  if (world == nullptr) return QM_NULL_ARGUMENT;
  Query query;
  if (const qm_status status = read_options(given, query.in); status != QM_OK) return status;
  const ColliderSet models =
      ColliderSet(world->models).without(query.own_model().value_or(QM_NONE));
  return guarded([&]() -> qm_status {
    return ask(query.in.filter != nullptr ? models.where(query) : models, query);
  });
}

/// Item `index` of a caller's array, whose first item has the size of each.
void write_item(qm_trace value, qm_trace* items, size_t index) {
  value.size = items->size;
  std::memcpy(reinterpret_cast<char*>(items) + index * value.size, &value,
              std::min(value.size, sizeof value));
}

} // namespace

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
    return describe_slide(w.level,
                          compiled::slide_box(w.models, from_c(box), from_c(start),
                                              from_c(velocity), seconds, {.mask = Contents{mask}}));
  });
}

qm_status qm_world_trace_shape(const qm_world* world, const qm_shape* shape, qm_vec3 start,
                               qm_vec3 end, const qm_query* query, qm_trace* out) {
  return ask_world(world, query, [&](const ColliderSet& models, const Query& q) {
    return get(world, out, [&](const qm_world& w) {
      return describe_trace(
          w.level,
          shape == nullptr
              ? compiled::trace_ray(models, from_c(start), from_c(end), q.mask_or(Contents::solid))
              : compiled::trace_shape(models, from_c(*shape), from_c(start), from_c(end),
                                      q.mask_or(Contents::blocks_player)));
    });
  });
}

qm_status qm_world_crossings(const qm_world* world, qm_vec3 start, qm_vec3 end,
                             const qm_query* query, qm_trace* entries, qm_trace* exits,
                             size_t capacity, size_t* count) {
  if (count == nullptr) return QM_NULL_ARGUMENT;
  *count = 0;
  for (const qm_trace* items : {entries, exits}) {
    if (items != nullptr && capacity > 0 && !has_valid_size(*items)) return QM_BAD_SIZE;
  }
  return ask_world(world, query, [&](const ColliderSet& models, const Query& q) {
    const auto note = [&](const Crossing& crossing) {
      const size_t index = (*count)++;
      if (index >= capacity) return true;
      if (entries != nullptr)
        write_item(describe_trace(world->level, crossing.entry), entries, index);
      if (exits != nullptr) write_item(describe_trace(world->level, crossing.exit), exits, index);
      return true;
    };
    compiled::for_each_crossing(models, from_c(start), from_c(end), q.mask_or(Contents::solid),
                                note);
    return *count > capacity && (entries != nullptr || exits != nullptr) ? QM_OUT_OF_RANGE : QM_OK;
  });
}

qm_status qm_world_overlaps(const qm_world* world, const qm_shape* shape, qm_vec3 position,
                            const qm_query* query, qm_overlap* out, size_t capacity,
                            size_t* count) {
  if (shape == nullptr || count == nullptr) return QM_NULL_ARGUMENT;
  *count = 0;
  return ask_world(world, query, [&](const ColliderSet& models, const Query& q) {
    const auto note = [&](size_t model, Hull hull) {
      const size_t index = (*count)++;
      if (out == nullptr || index >= capacity) return;
      const Model* owner = item_at(world->level.models(), model);
      out[index] = {model, hull.index(), owner != nullptr ? owner->entity : QM_NONE,
                    static_cast<uint32_t>(hull.contents())};
    };
    compiled::for_each_overlap(models, from_c(*shape), from_c(position), q.mask_or(Contents::all),
                               note);
    return *count > capacity && out != nullptr ? QM_OUT_OF_RANGE : QM_OK;
  });
}

qm_status qm_world_slide_shape(const qm_world* world, const qm_shape* shape, qm_vec3 start,
                               qm_vec3 velocity, double seconds, const qm_query* query,
                               qm_slide* out) {
  if (shape == nullptr) return QM_NULL_ARGUMENT;
  return ask_world(world, query, [&](const ColliderSet& models, const Query& q) {
    return get(world, out, [&](const qm_world& w) {
      return describe_slide(w.level,
                            compiled::slide_shape(models, from_c(*shape), from_c(start),
                                                  from_c(velocity), seconds, q.slide_options()));
    });
  });
}

qm_status qm_level_get_hit_surface(const qm_level* level, const qm_trace* trace,
                                   qm_hit_surface* out) {
  if (level == nullptr || trace == nullptr || out == nullptr) return QM_NULL_ARGUMENT;
  if (trace->size < offsetof(qm_trace, is_triangle) + sizeof trace->is_triangle ||
      !has_valid_size(*out))
    return QM_BAD_SIZE;
  const std::optional<HitSurface> surface =
      level->level.surface_of({.map_entity = trace->map_entity,
                               .brush = trace->brush,
                               .face = trace->face,
                               .is_triangle = trace->is_triangle != 0,
                               .point = from_c(trace->point)});
  if (trace->hit == 0 || !surface) return QM_NOT_FOUND;
  write_struct(qm_hit_surface{0, static_cast<uint32_t>(surface->contents),
                              index_or_none(surface->texture), surface->uv.x, surface->uv.y,
                              surface->source.line},
               out);
  return QM_OK;
}
