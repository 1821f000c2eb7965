#include "files.hpp"
#include "threads.hpp"

#include <quakemap/compiled.hpp>

using namespace quakemap;
using namespace quakemap::c;

static_assert(sizeof(qm_vertex) == sizeof(MeshVertex) && sizeof(qm_plane) == sizeof(Plane));
static_assert(QM_CONTENTS_SKY == static_cast<int>(Contents::sky) &&
              QM_TRANSLUCENT == static_cast<int>(Transparency::translucent) &&
              QM_LIGHT_AMBIENT == static_cast<int>(LightKind::ambient) &&
              QM_FALLOFF_NONE == static_cast<int>(Falloff::none));

namespace {

qm_status read_level_options(const qm_level_options* given, LevelOptions& options,
                             const qm_level*& previous) {
  qm_level_options in;
  if (const qm_status status = read_options(given, in); status != QM_OK) return status;
  if (std::min(in.up, in.forward) < 0 || std::max(in.up, in.forward) > QM_AXIS_MINUS_Z)
    return QM_OUT_OF_RANGE;
  if (in.scale != 0) options.space.scale = in.scale;
  if (in.up != 0) options.space.up = static_cast<Axis>(in.up - 1);
  if (in.forward != 0) options.space.forward = static_cast<Axis>(in.forward - 1);
  if (in.left_handed != 0) options.space.handedness = Handedness::left;
  if (in.clockwise != 0) options.space.winding = Winding::clockwise;
  if (in.v_up != 0) options.space.v_direction = VDirection::up;
  if (in.textures != nullptr) {
    options.texture_header = in.textures->header;
    options.materials = in.textures->materials;
  }
  if (in.texture_size != nullptr) {
    options.texture_header = [in](std::string_view name) -> std::optional<TextureHeader> {
      TextureHeader header{};
      if (in.texture_size(in.user, std::string(name).c_str(), &header.width, &header.height) == 0)
        return std::nullopt;
      return header;
    };
  }
  if (in.game != nullptr) options.rules = in.game->rules;
  if (in.threads > 1024) return QM_OUT_OF_RANGE;
  options.parallel_for = guarded_threads(in.threads);
  previous = in.previous;
  options.local_links = in.local_links != 0;
  options.meshes = in.no_meshes == 0;
  options.collision = in.no_collision == 0;
  options.keep_hidden = in.keep_hidden != 0;
  options.keep_omitted_layers = in.keep_omitted_layers != 0;
  options.chunk_size = in.chunk_size;
  options.smoothing_angle = in.smoothing_angle;
  if (in.patch_error != 0) options.patch_error = in.patch_error;
  options.lightmap_uvs = in.lightmap_uvs != 0;
  if (in.page_size != 0) options.atlas.page_size = in.page_size;
  if (in.luxel_size != 0) options.atlas.luxel_size = in.luxel_size;
  if (in.max_luxels != 0) options.atlas.max_luxels = in.max_luxels;
  options.merge_faces = in.merge_faces != 0;
  options.seal = in.seal != 0;
  options.visibility = in.visibility != 0;
  if (in.max_cells != 0) options.max_cells = in.max_cells;
  return QM_OK;
}

std::optional<Hull> hull_at(const Level& level, size_t model, size_t hull) {
  const Model* owner = item_at(level.models(), model);
  if (owner == nullptr || hull >= owner->collider.hulls().size()) return std::nullopt;
  return owner->collider.hulls()[hull];
}

} // namespace

qm_status qm_level_build(const qm_map* map, const qm_level_options* options, qm_level** level,
                         qm_diagnostics** diagnostics) {
  return create(map, level, diagnostics, [&]() -> qm_status {
    LevelOptions building;
    const qm_level* previous = nullptr;
    if (const qm_status status = read_level_options(options, building, previous); status != QM_OK)
      return status;
    size_t sources = map->map.patches().size();
    for (const Brush brush : map->map.brushes()) sources += brush.faces().size();
    return deliver(previous != nullptr
                       ? compiled::rebuild_level(previous->level, map->map, building)
                       : compiled::build_level(map->map, building),
                   map->file, level, diagnostics, sources, map->file, map->folder);
  });
}

void qm_level_free(qm_level* level) { delete level; }

qm_status qm_level_get_info(const qm_level* level, qm_level_info* out) {
  return get(level, out, [](const qm_level& l) {
    const LevelEntity* start = l.level.player_start();
    return qm_level_info{0,
                         l.level.entities().size(),
                         l.level.models().size(),
                         l.level.textures().size(),
                         l.level.lights().size(),
                         start != nullptr ? static_cast<size_t>(start - l.level.entities().data())
                                          : QM_NONE,
                         l.level.atlas().pages.size(),
                         l.level.atlas().charts.size(),
                         l.level.groups().size()};
  });
}

qm_status qm_level_get_entity(const qm_level* level, size_t entity, qm_level_entity* out) {
  return get(level, out, [=](const qm_level& l) -> std::optional<qm_level_entity> {
    const LevelEntity* item = item_at(l.level.entities(), entity);
    if (item == nullptr) return std::nullopt;
    return qm_level_entity{0,
                           item->source.index(),
                           to_c(item->source.classname()),
                           to_c(item->pose),
                           to_c(item->direction),
                           index_or_none(item->model),
                           item->links.size(),
                           index_or_none(item->group)};
  });
}

qm_status qm_level_get_link(const qm_level* level, size_t entity, size_t link, qm_link* out) {
  return get(level, out, [=](const qm_level& l) -> std::optional<qm_link> {
    const LevelEntity* owner = item_at(l.level.entities(), entity);
    const Link* item = owner != nullptr ? item_at(owner->links, link) : nullptr;
    if (item == nullptr) return std::nullopt;
    return qm_link{0, to_c(item->key), to_c(item->name), item->targets.data(),
                   item->targets.size()};
  });
}

qm_status qm_level_get_model(const qm_level* level, size_t model, qm_model* out) {
  return get(level, out, [=](const qm_level& l) -> std::optional<qm_model> {
    const Model* item = item_at(l.level.models(), model);
    if (item == nullptr) return std::nullopt;
    return qm_model{0, item->entity, to_c(item->bounds), item->mesh.batches.size(),
                    item->collider.hulls().size()};
  });
}

qm_status qm_level_get_batch(const qm_level* level, size_t model, size_t batch, qm_batch* out) {
  return get(level, out, [=](const qm_level& l) -> std::optional<qm_batch> {
    const Model* owner = item_at(l.level.models(), model);
    const MeshBatch* item = owner != nullptr ? item_at(owner->mesh.batches, batch) : nullptr;
    if (item == nullptr) return std::nullopt;
    return qm_batch{0,
                    item->texture,
                    as_array_of<qm_vertex>(item->vertices.data()),
                    item->vertices.size(),
                    item->indices.data(),
                    item->indices.size(),
                    item->sources.data(),
                    to_c(item->bounds),
                    item->lightmap_uvs.empty() ? nullptr
                                               : as_array_of<float>(item->lightmap_uvs.data()),
                    item->lightmap_page};
  });
}

qm_status qm_level_get_source(const qm_level* level, uint32_t source, qm_source* out) {
  return get(level, out, [=](const qm_level& l) -> std::optional<qm_source> {
    if (source >= l.source_count) return std::nullopt;
    const TriangleSource item = l.level.source_of(source);
    const Map& map = l.level.map();
    qm_source result{0,         item.entity.index(),       QM_NONE, QM_NONE, QM_NONE,
                     item.line, to_c(l.level.tag_of(item))};
    if (item.brush) result.brush = count_before(map.brushes(), result.entity) + item.brush->index();
    if (item.face) result.face = item.face->index();
    if (item.patch) result.patch = count_before(map.patches(), result.entity) + item.patch->index();
    return result;
  });
}

qm_status qm_level_get_texture(const qm_level* level, size_t texture, qm_texture* out) {
  return get(level, out, [=](const qm_level& l) -> std::optional<qm_texture> {
    const LevelTexture* item = item_at(l.level.textures(), texture);
    if (item == nullptr) return std::nullopt;
    return qm_texture{0,
                      to_c(item->name),
                      item->width,
                      item->height,
                      static_cast<int32_t>(item->transparency),
                      item->liquid,
                      item->sky,
                      item->two_sided};
  });
}

qm_status qm_level_get_light(const qm_level* level, size_t light, qm_light* out) {
  return get(level, out, [=](const qm_level& l) -> std::optional<qm_light> {
    const Light* item = item_at(l.level.lights(), light);
    if (item == nullptr) return std::nullopt;
    return qm_light{0,
                    static_cast<int32_t>(item->kind),
                    static_cast<int32_t>(item->falloff),
                    item->entity,
                    to_c(item->position),
                    to_c(item->direction),
                    to_c(item->color),
                    item->brightness,
                    item->range,
                    item->inner_angle,
                    item->outer_angle,
                    item->style};
  });
}

qm_status qm_level_get_hull(const qm_level* level, size_t model, size_t hull, qm_hull* out) {
  return get(level, out, [=](const qm_level& l) -> std::optional<qm_hull> {
    const std::optional<Hull> item = hull_at(l.level, model, hull);
    if (!item) return std::nullopt;
    return qm_hull{0,
                   as_array_of<qm_vec3>(item->points().data()),
                   item->points().size(),
                   as_array_of<qm_plane>(item->planes().data()),
                   item->planes().size(),
                   static_cast<uint32_t>(item->contents()),
                   to_c(item->bounds()),
                   item->map_entity(),
                   item->is_triangle()};
  });
}

qm_status qm_level_get_hull_texture(const qm_level* level, size_t model, size_t hull, size_t plane,
                                    qm_string* out) {
  if (level == nullptr || out == nullptr) return QM_NULL_ARGUMENT;
  const std::optional<Hull> item = hull_at(level->level, model, hull);
  if (!item || plane >= item->planes().size()) return QM_OUT_OF_RANGE;
  *out = to_c(item->texture(plane));
  return QM_OK;
}

qm_status qm_level_get_group(const qm_level* level, size_t group, qm_group* out) {
  return get(level, out, [=](const qm_level& l) -> std::optional<qm_group> {
    const Group* item = item_at(l.level.groups(), group);
    if (item == nullptr) return std::nullopt;
    return qm_group{0, item->source.index(), to_c(item->name), item->is_layer,
                    index_or_none(item->parent)};
  });
}

qm_status qm_level_get_map(const qm_level* level, qm_map** map) {
  return create(level, map, nullptr, [&] {
    *map = new qm_map{level->level.map(), level->file, level->folder};
    return QM_OK;
  });
}

qm_status qm_level_find_named(const qm_level* level, const char* name, qm_link* out) {
  if (name == nullptr) return QM_NULL_ARGUMENT;
  return get(level, out, [=](const qm_level& l) {
    const std::span<const size_t> found = l.level.find_named(name);
    return qm_link{0, to_c(""), to_c(""), found.data(), found.size()};
  });
}

qm_status qm_level_point_from_map(const qm_level* level, qm_vec3 point, qm_vec3* out) {
  if (level == nullptr || out == nullptr) return QM_NULL_ARGUMENT;
  *out = to_c(level->level.space().point(from_c(point)));
  return QM_OK;
}

qm_status qm_level_point_in_map(const qm_level* level, qm_vec3 point, qm_vec3* out) {
  if (level == nullptr || out == nullptr) return QM_NULL_ARGUMENT;
  *out = to_c(level->level.space().point_in_map(from_c(point)));
  return QM_OK;
}
