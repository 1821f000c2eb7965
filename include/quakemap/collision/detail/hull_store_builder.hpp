#pragma once

#include <quakemap/collision/collider.hpp>
#include <quakemap/collision/collider_input.hpp>
#include <quakemap/core/detail/name_table.hpp>
#include <quakemap/geometry/detail/box.hpp>
#include <quakemap/geometry/detail/solid.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// How much a store will hold.
struct HullCounts {
  std::size_t hulls = 0;
  std::size_t points = 0;
  std::size_t planes = 0;
  std::size_t edges = 0;

  void add(const Solid& solid) {
    *this = {hulls + 1, points + solid.corners.size(), planes + solid.faces.size(),
             edges + solid.steps.size() / 2};
  }

  void add_triangles(std::size_t count) {
    *this = {hulls + count, points + 3 * count, planes + 5 * count, edges + 6 * count};
  }
};

/// ColliderBuilder's work, on the solids that a level's meshes are also made from.
class HullStoreBuilder {
public:
  explicit HullStoreBuilder(const ColliderOptions& options)
      : options_(options), valid_(is_usable(options.pose.to_world(Vec3{1, 1, 1} * options.scale)) &&
                                  options.scale > 0) {}

  void reserve(const HullCounts& counts) {
    store_.hulls.reserve(counts.hulls);
    store_.points.reserve(counts.points);
    store_.planes.reserve(counts.planes);
    store_.sides.reserve(counts.planes);
    store_.edges.reserve(counts.edges);
  }

  /// `texture_of(index)` names the texture on one of `planes`, which the solid was built from.
  template <class TextureOf>
  bool add_hull(const Solid& solid, std::span<const Plane> planes, const HullSource& source,
                const TextureOf& texture_of) {
    if (!valid_) return false;
    HullRecord& hull = begin_hull(source);
    for (const Corner& corner : solid.corners) add_point(hull, corner.position);
    bool axial = true;
    for (std::uint32_t i = 0; i < solid.faces.size(); ++i) {
      const Solid::Face& face = solid.faces[i];
      const Plane& given = planes[face.index];
      const Plane plane = box_side(given.normal) == not_a_side ? normalized(given) : given;
      const Vec3 normal = options_.pose.direction_to_world(plane.normal);
      add_plane(hull, {normal, plane.distance * options_.scale + dot(normal, options_.pose.origin)},
                face.index, texture_of(face.index));
      axial &= is_axial(normal);
      for (const Solid::Step& step : face.ring.of(solid.steps)) {
        if (i < step.across) store_.edges.push_back({i, step.across});
      }
    }
    hull.edges.last = count_of(store_.edges);
    if (axial) hull.shape = HullShape::box;
    return true;
  }

  bool add_triangle(Vec3 a, Vec3 b, Vec3 c, const HullSource& source, std::string_view texture,
                    std::uint32_t number) {
    if (!is_usable(a) || !is_usable(b) || !is_usable(c)) return false;
    const Vec3 across = cross(b - a, c - a);
    if (length(across) <= 1e-12 * length(b - a) * length(c - a)) return false;
    if (!valid_) return false;

    HullRecord& hull = begin_hull(source);
    for (const Vec3 corner : {a, b, c}) add_point(hull, corner);
    const std::span<const Vec3> corners = hull.points.of(store_.points);
    const auto add_side = [&](Vec3 outwards, Vec3 point) {
      const Vec3 normal = options_.pose.direction_to_world(normalized(outwards));
      add_plane(hull, {normal, dot(normal, point)}, number, texture);
    };
    add_side(across, corners[0]);
    add_side(-across, corners[0]);
    add_side(cross(b - a, across), corners[0]);
    add_side(cross(c - b, across), corners[1]);
    add_side(cross(a - c, across), corners[2]);
    store_.edges.insert(store_.edges.end(), {{0, 2}, {0, 3}, {0, 4}, {1, 2}, {1, 3}, {1, 4}});
    hull.edges.last = count_of(store_.edges);
    hull.shape = HullShape::triangle;
    return true;
  }

  Collider build() {
    std::vector<Bounds> boxes;
    std::vector<Contents> contents;
    boxes.reserve(store_.hulls.size());
    contents.reserve(store_.hulls.size());
    for (const HullRecord& hull : store_.hulls) {
      boxes.push_back(hull.bounds);
      contents.push_back(hull.contents);
    }
    store_.tree = HullTree(boxes, contents);
    if (valid_) {
      store_.scale = options_.scale;
      store_.up = options_.pose.z_axis;
    }
    store_.textures = textures_.take_names();
    return Collider(std::make_shared<const HullStore>(std::exchange(store_, {})));
  }

private:
  HullRecord& begin_hull(const HullSource& source) {
    return store_.hulls.emplace_back(HullRecord{.points = {count_of(store_.points)},
                                                .planes = {count_of(store_.planes)},
                                                .edges = {count_of(store_.edges)},
                                                .contents = source.contents,
                                                .entity = source.map_entity,
                                                .brush = source.brush});
  }

  QUAKEMAP_ALWAYS_INLINE void add_point(HullRecord& hull, Vec3 in_map) {
    hull.bounds.add(store_.points.emplace_back(options_.pose.to_world(in_map * options_.scale)));
    hull.points.last = count_of(store_.points);
  }

  QUAKEMAP_ALWAYS_INLINE void add_plane(HullRecord& hull, const Plane& plane, std::uint32_t face,
                                        std::string_view texture) {
    store_.sides.push_back({face, textures_.index_of(texture)});
    store_.planes.push_back(plane);
    hull.planes.last = count_of(store_.planes);
  }

  ColliderOptions options_;
  bool valid_;
  HullStore store_;
  NameTable textures_;
};

} // namespace quakemap::detail
