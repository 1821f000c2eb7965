#include "handles.hpp"
#include "threads.hpp"

#include <quakemap/compiled.hpp>
#include <quakemap/core/detail/path_text.hpp>

using namespace quakemap;
using namespace quakemap::c;

qm_status quakemap::c::read_parse_options(const qm_parse_options* given, ParseOptions& options) {
  qm_parse_options in;
  if (const qm_status status = read_options(given, in); status != QM_OK) return status;
  options.recover = in.recover != 0;
  if (in.game != nullptr) options.game = parse_game(in.game);
  if ((in.game != nullptr && !options.game) || in.threads > 1024 || !(in.max_coordinate >= 0)) {
    return QM_OUT_OF_RANGE;
  }
  options.parallel_for = guarded_threads(in.threads);
  const auto set = [](auto& limit, auto value) { limit = value != 0 ? value : limit; };
  set(options.limits.max_file_size, in.max_file_size);
  set(options.limits.max_brush_faces, in.max_brush_faces);
  set(options.limits.max_patch_size, in.max_patch_size);
  set(options.limits.max_patch_triangles, in.max_patch_triangles);
  set(options.limits.max_nesting, in.max_nesting);
  set(options.limits.max_diagnostics, in.max_diagnostics);
  set(options.limits.max_coordinate, in.max_coordinate);
  set(options.limits.max_clipping_steps, in.max_clipping_steps);
  set(options.limits.max_patch_hulls, in.max_patch_hulls);
  return QM_OK;
}

namespace {

template <class Out, class T>
qm_status find_property(const qm_map* map, size_t entity, const char* key, Out* out,
                        std::optional<T> (Entity::*look_up)(std::string_view) const) {
  if (map == nullptr || key == nullptr || out == nullptr) return QM_NULL_ARGUMENT;
  if (entity >= map->map.entities().size()) return QM_OUT_OF_RANGE;
  const std::optional<T> value = (map->map.entities()[entity].*look_up)(key);
  if (value) *out = to_c(*value);
  return value ? QM_OK : QM_NOT_FOUND;
}

} // namespace

qm_status qm_map_load(const char* path, const qm_parse_options* options, qm_map** map,
                      qm_diagnostics** diagnostics) {
  return create(path, map, diagnostics, [&]() -> qm_status {
    ParseOptions parsing;
    if (const qm_status status = read_parse_options(options, parsing); status != QM_OK)
      return status;
    const std::string file = path;
    return deliver(compiled::load(detail::path_of(file), parsing), file, map, diagnostics, file,
                   folder_on_disk(file));
  });
}

qm_status qm_map_parse(const char* text, size_t length, const qm_parse_options* options,
                       qm_map** map, qm_diagnostics** diagnostics) {
  return create(text, map, diagnostics, [&]() -> qm_status {
    ParseOptions parsing;
    if (const qm_status status = read_parse_options(options, parsing); status != QM_OK)
      return status;
    qm_parse_options in;
    read_options(options, in);
    const std::string file = in.name != nullptr ? in.name : "<memory>";
    return deliver(compiled::parse(std::string_view(text, length), parsing), file, map, diagnostics,
                   file);
  });
}

void qm_map_free(qm_map* map) { delete map; }

qm_status qm_map_get_info(const qm_map* map, qm_map_info* out) {
  return get(map, out, [](const qm_map& m) {
    return qm_map_info{0,
                       to_string(m.map.dialect()).data(),
                       to_string(m.map.game()).data(),
                       m.map.entities().size(),
                       m.map.brushes().size(),
                       m.map.patches().size(),
                       to_c(m.map.bytes())};
  });
}

qm_status qm_map_get_entity(const qm_map* map, size_t entity, qm_entity* out) {
  return get(map, out, [=](const qm_map& m) -> std::optional<qm_entity> {
    if (entity >= m.map.entities().size()) return std::nullopt;
    const Entity item = m.map.entities()[entity];
    return qm_entity{0,
                     to_c(item.classname()),
                     item.line(),
                     item.properties().size(),
                     count_before(m.map.brushes(), entity),
                     item.brushes().size(),
                     count_before(m.map.patches(), entity),
                     item.patches().size()};
  });
}

qm_status qm_map_get_property(const qm_map* map, size_t entity, size_t property, qm_property* out) {
  return get(map, out, [=](const qm_map& m) -> std::optional<qm_property> {
    if (entity >= m.map.entities().size()) return std::nullopt;
    const PropertyRange all = m.map.entities()[entity].properties();
    if (property >= all.size()) return std::nullopt;
    return qm_property{0, to_c(all[property].key), to_c(all[property].value), all[property].line};
  });
}

qm_status qm_map_get_brush(const qm_map* map, size_t brush, qm_brush* out) {
  return get(map, out, [=](const qm_map& m) -> std::optional<qm_brush> {
    if (brush >= m.map.brushes().size()) return std::nullopt;
    const Brush item = m.map.brushes()[brush];
    return qm_brush{0, item.entity_index(), item.faces().size(), item.line()};
  });
}

qm_status qm_map_get_face(const qm_map* map, size_t brush, size_t face, qm_face* out) {
  return get(map, out, [=](const qm_map& m) -> std::optional<qm_face> {
    const BrushRange brushes = m.map.brushes();
    if (brush >= brushes.size() || face >= brushes[brush].faces().size()) return std::nullopt;
    const Face item = brushes[brush].faces()[face];
    const UvMap uv = item.uv_map();
    const SurfaceFlags flags = item.flags().value_or(SurfaceFlags{});
    return qm_face{0,
                   {to_c(item.plane().normal), item.plane().distance},
                   to_c(item.texture()),
                   to_c(uv.u_axis),
                   to_c(uv.v_axis),
                   uv.offset.x,
                   uv.offset.y,
                   uv.unit == UvUnit::repeats,
                   item.flags().has_value(),
                   flags.contents,
                   flags.surface,
                   flags.value,
                   item.line()};
  });
}

qm_status qm_map_get_patch(const qm_map* map, size_t patch, qm_patch* out) {
  static_assert(sizeof(ControlPoint) == 5 * sizeof(double));
  return get(map, out, [=](const qm_map& m) -> std::optional<qm_patch> {
    if (patch >= m.map.patches().size()) return std::nullopt;
    const Patch item = m.map.patches()[patch];
    const ControlGrid& grid = item.grid();
    return qm_patch{0,          item.entity_index(), to_c(item.texture()),
                    grid.width, grid.height,         as_array_of<double>(grid.points.data()),
                    item.line()};
  });
}

qm_status qm_map_find_value(const qm_map* map, size_t entity, const char* key, qm_string* out) {
  return find_property(map, entity, key, out, &Entity::value);
}

qm_status qm_map_find_number(const qm_map* map, size_t entity, const char* key, double* out) {
  return find_property(map, entity, key, out, &Entity::number);
}

qm_status qm_map_find_vector(const qm_map* map, size_t entity, const char* key, qm_vec3* out) {
  return find_property(map, entity, key, out, &Entity::vector);
}

qm_status qm_map_find_color(const qm_map* map, size_t entity, const char* key, qm_vec3* out) {
  return find_property(map, entity, key, out, &Entity::color);
}
