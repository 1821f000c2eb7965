#pragma once

// Polyhedra and triangles to a Collider.

#include <quakemap/collision/collider.hpp>
#include <quakemap/geometry/polyhedron.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace quakemap {

/// The space that a collider is built in: the map's point P becomes pose.to_world(P * scale).
struct ColliderOptions {
  /// Units per map unit, above zero. The queries' tolerances follow it.
  double scale = 1;
  /// Its axes say where the map's axes point, and its origin can move a pivot to zero.
  Pose pose{};
};

/// What fills a hull, and the numbers by which a hit names it.
struct HullSource {
  Contents contents = Contents::solid;
  std::uint32_t map_entity = 0;
  std::uint32_t brush = 0; ///< Or patch.
};

/// Collects the hulls of one model. It copies all that it is given, which is in map space.
class ColliderBuilder {
public:
  explicit ColliderBuilder(const ColliderOptions& options = {}) : options_(options) {}

  /// Adds `solid`, which was built from `planes`. `textures` runs parallel to `planes`, or is
  /// empty. Returns false, and adds nothing, if the solid is empty, a plane is missing or the
  /// options are not valid.
  bool add_hull(const Polyhedron& solid, std::span<const Plane> planes,
                const HullSource& source = {}, std::span<const std::string_view> textures = {}) {
    if (solid.empty() || solid.polygons()[solid.polygons().size() - 1].face() >= planes.size() ||
        !begin_hull(solid.vertices(), source)) {
      return false;
    }
    bool axial = true;
    for (const Polygon polygon : solid.polygons()) {
      const std::size_t face = polygon.face();
      const Plane plane = normalized(planes[face]);
      const Vec3 normal = options_.pose.direction_to_world(plane.normal);
      add_plane({normal, plane.distance * options_.scale + dot(normal, options_.pose.origin)}, face,
                face < textures.size() ? textures[face] : std::string_view());
      axial &= detail::is_axial(normal);
    }
    add_edges(solid);
    if (axial) store_.hulls.back().shape = detail::HullShape::box;
    return true;
  }

  /// Adds a triangle that blocks from both sides. `number` is what a hit gives as its face.
  /// Returns false, and adds nothing, if it has no area or is not finite.
  bool add_triangle(Vec3 a, Vec3 b, Vec3 c, const HullSource& source = {},
                    std::string_view texture = {}, std::uint32_t number = 0) {
    if (!detail::is_usable(a) || !detail::is_usable(b) || !detail::is_usable(c)) return false;
    const Vec3 across = cross(b - a, c - a);
    if (length(across) <= 1e-12 * length(b - a) * length(c - a)) return false;
    if (!begin_hull(std::array{a, b, c}, source)) return false;

    detail::HullRecord& hull = store_.hulls.back();
    const std::span<const Vec3> corners = hull.points.of(store_.points);
    const auto add_side = [&](Vec3 outwards, Vec3 point) {
      const Vec3 normal = options_.pose.direction_to_world(normalized(outwards));
      add_plane({normal, dot(normal, point)}, number, texture);
    };
    add_side(across, corners[0]);
    add_side(-across, corners[0]);
    add_side(cross(b - a, across), corners[0]);
    add_side(cross(c - b, across), corners[1]);
    add_side(cross(a - c, across), corners[2]);
    store_.edges.insert(store_.edges.end(), {{0, 2}, {0, 3}, {0, 4}, {1, 2}, {1, 3}, {1, 4}});
    hull.edges.last = size_of(store_.edges);
    hull.shape = detail::HullShape::triangle;
    return true;
  }

  /// Builds the hierarchy, and leaves the builder empty.
  [[nodiscard]] Collider build() {
    std::vector<Bounds> boxes;
    std::vector<Contents> contents;
    for (const detail::HullRecord& hull : store_.hulls) {
      boxes.push_back(hull.bounds);
      contents.push_back(hull.contents);
    }
    store_.tree = detail::HullTree(boxes, contents);
    if (has_valid_options()) {
      store_.scale = options_.scale;
      store_.up = options_.pose.z_axis;
    }
    texture_numbers_.clear();
    Collider collider;
    collider.store_ = std::make_shared<const detail::HullStore>(std::exchange(store_, {}));
    return collider;
  }

private:
  template <class T> static std::uint32_t size_of(const std::vector<T>& items) {
    return static_cast<std::uint32_t>(items.size());
  }

  [[nodiscard]] bool has_valid_options() const {
    return detail::is_usable(options_.pose.to_world(Vec3{1, 1, 1} * options_.scale)) &&
           options_.scale > 0;
  }

  bool begin_hull(std::span<const Vec3> corners, const HullSource& source) {
    if (!has_valid_options()) return false;
    detail::HullRecord& hull = store_.hulls.emplace_back(detail::HullRecord{
        .points = {size_of(store_.points), size_of(store_.points) + detail::count_of(corners)},
        .planes = {size_of(store_.planes), size_of(store_.planes)},
        .edges = {size_of(store_.edges)},
        .contents = source.contents,
        .entity = source.map_entity,
        .brush = source.brush});
    for (const Vec3 corner : corners) {
      hull.bounds.add(store_.points.emplace_back(options_.pose.to_world(corner * options_.scale)));
    }
    return true;
  }

  void add_plane(const Plane& plane, std::size_t face, std::string_view texture) {
    store_.sides.push_back({static_cast<std::uint32_t>(face), number_of(texture)});
    store_.planes.push_back(plane);
    ++store_.hulls.back().planes.last;
  }

  std::uint32_t number_of(std::string_view texture) {
    if (!store_.sides.empty() && store_.textures[store_.sides.back().texture] == texture) {
      return store_.sides.back().texture;
    }
    const auto known = texture_numbers_.find(texture);
    if (known != texture_numbers_.end()) return known->second;
    texture_numbers_.emplace(texture, size_of(store_.textures));
    store_.textures.emplace_back(texture);
    return size_of(store_.textures) - 1;
  }

  /// Two polygons share each edge, so sorting by its ends brings them together.
  void add_edges(const Polyhedron& solid) {
    half_edges_.clear();
    std::uint32_t plane = 0;
    for (const Polygon polygon : solid.polygons()) {
      std::uint64_t from = polygon.indices().back();
      for (const std::uint64_t to : polygon.indices()) {
        half_edges_.emplace_back((std::min(from, to) << 32U) | std::max(from, to), plane);
        from = to;
      }
      ++plane;
    }
    std::sort(half_edges_.begin(), half_edges_.end());
    for (std::size_t i = 0; i + 1 < half_edges_.size(); i += 2) {
      store_.edges.push_back({half_edges_[i].second, half_edges_[i + 1].second});
    }
    store_.hulls.back().edges.last = size_of(store_.edges);
  }

  ColliderOptions options_;
  detail::HullStore store_;
  std::map<std::string, std::uint32_t, std::less<>> texture_numbers_;
  std::vector<std::pair<std::uint64_t, std::uint32_t>> half_edges_;
};

} // namespace quakemap
