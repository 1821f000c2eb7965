#pragma once

// From a hit back to the face or patch in the map.

#include <quakemap/collision/hit.hpp>
#include <quakemap/level/detail/level_store.hpp>
#include <quakemap/level/hit_surface.hpp>

#include <algorithm>
#include <optional>

namespace quakemap::detail {

/// How many of the map's brushes or patches come before those of an entity.
template <class Range> std::size_t count_before(const Range& all, std::size_t entity) {
  std::size_t low = 0;
  for (std::size_t high = all.size(); low < high;) {
    const std::size_t middle = low + (high - low) / 2;
    if (all[middle].entity_index() < entity) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

/// The pivot of a map entity's model. Hit::model cannot be used, since it indexes whatever
/// colliders the trace was given.
inline Vec3 pivot_of(const LevelStore& store, std::size_t map_entity) {
  const auto found = std::partition_point(
      store.entities.begin(), store.entities.end(),
      [map_entity](const LevelEntity& entity) { return entity.source.index() < map_entity; });
  const bool has_own =
      found != store.entities.end() && found->source.index() == map_entity && found->model;
  return has_own ? store.pivots[*found->model] : Vec3{};
}

inline Vec2 uv_in_triangle(const Surface& surface, std::size_t triangle, Vec3 point) {
  const SurfaceVertex& a = surface.vertices[surface.indices[3 * triangle]];
  const SurfaceVertex& b = surface.vertices[surface.indices[3 * triangle + 1]];
  const SurfaceVertex& c = surface.vertices[surface.indices[3 * triangle + 2]];
  const Vec3 normal = cross(b.position - a.position, c.position - a.position);
  const Vec3 across = cross(point - a.position, normal) / dot(normal, normal);
  return a.uv + (b.uv - a.uv) * -dot(across, c.position - a.position) +
         (c.uv - a.uv) * dot(across, b.position - a.position);
}

/// HitSurface::tag alone, which is much cheaper than the rest.
inline std::string_view tag_of(const LevelStore& store, const Hit& hit) {
  if (hit.map_entity >= store.map.entities().size()) return {};
  if (!hit.is_triangle) return store.tags.find(hit.map_entity, hit.brush, hit.face);
  const std::size_t brushes = store.map.entities()[hit.map_entity].brushes().size();
  return store.tags.find(hit.map_entity, brushes + hit.brush, 0);
}

inline std::optional<HitSurface> surface_of(const LevelStore& store, const Hit& hit) {
  const Map& map = store.map;
  if (hit.map_entity >= map.entities().size()) return std::nullopt;
  const Entity entity = map.entities()[hit.map_entity];
  if (hit.brush >= (hit.is_triangle ? entity.patches().size() : entity.brushes().size()))
    return std::nullopt;
  const std::size_t part =
      hit.brush + (hit.is_triangle ? count_before(map.patches(), hit.map_entity)
                                   : count_before(map.brushes(), hit.map_entity));
  const std::size_t faces = hit.is_triangle ? store.surfaces[part].indices.size() / 3
                                            : entity.brushes()[hit.brush].faces().size();
  if (hit.face >= faces) return std::nullopt;

  const std::size_t source =
      hit.is_triangle ? store.first_sources.back() + part : store.first_sources[part] + hit.face;
  const auto [contents, texture] = store.meanings[source];
  HitSurface surface{store.source_of(static_cast<std::uint32_t>(source)), contents,
                     tag_of(store, hit)};
  if (texture != no_index) surface.texture = texture;
  const Vec3 point = store.space.point_in_map(hit.point) + pivot_of(store, hit.map_entity);
  if (hit.is_triangle) {
    surface.uv = uv_in_triangle(store.surfaces[part], hit.face, point);
  } else {
    const UvMap uv = surface.source.face->uv_map();
    const LevelTexture image = surface.texture ? store.textures[texture] : LevelTexture{};
    surface.uv = uv(point);
    if (uv.unit == UvUnit::texels)
      surface.uv = {surface.uv.x / image.width, surface.uv.y / image.height};
  }
  surface.uv = store.space.uv(surface.uv);
  return surface;
}

} // namespace quakemap::detail
