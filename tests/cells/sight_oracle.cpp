#include "sight_oracle.hpp"

#include "scenes.hpp"

#include <quakemap/cells/view.hpp>
#include <quakemap/compiled.hpp>
#include <quakemap/core/detail/hierarchy.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <stdexcept>
#include <vector>

namespace quakemap::test {
namespace {

constexpr std::size_t rays_per_eye = 24;

const Model& world_of(const Level& level) {
  return level.models()[level.find("worldspawn")->model.value()];
}

std::string text_of(Vec3 v) { return fmt::format("{} {} {}", v.x, v.y, v.z); }

struct Met {
  double distance;
  std::uint32_t batch;
  std::uint32_t first_index;
};

class Triangles {
public:
  explicit Triangles(const Level& level) : world_(world_of(level)) {
    std::vector<Bounds> boxes;
    for (std::uint32_t b = 0; b < world_.mesh.batches.size(); ++b) {
      for (std::uint32_t i = 0; i < world_.mesh.batches[b].indices.size(); i += 3) {
        const std::array<Vec3, 3> corners = corners_of(all_.emplace_back(Met{0, b, i}));
        boxes.emplace_back();
        for (const Vec3 corner : corners) boxes.back().add(corner);
      }
    }
    tree_ = detail::HierarchyBuilder(boxes, {.leaf_size = 4}).build();
    boxes_ = tree_.node_bounds(boxes);
  }

  /// Those that a ray meets from either side, the nearest first, until it is in a solid brush.
  [[nodiscard]] std::vector<Met> along(Vec3 eye, Vec3 direction) const {
    constexpr double furthest = 1e5;
    const Trace trace = compiled::trace_ray(world_.collider, eye, eye + direction * furthest);
    std::vector<Met> found;
    if (trace.fraction == 0 || all_.empty()) return found;
    search(0, eye, direction, trace.hit ? length(trace.hit->point - eye) : furthest, found);
    std::ranges::sort(found, {}, &Met::distance);
    return found;
  }

private:
  /// How far behind its brush's plane a triangle may lie, after welding and rounding.
  static constexpr double drift = 0.002;

  [[nodiscard]] std::array<Vec3, 3> corners_of(const Met& triangle) const {
    const MeshBatch& batch = world_.mesh.batches[triangle.batch];
    std::array<Vec3, 3> corners;
    for (std::size_t i = 0; i < 3; ++i) {
      const auto [x, y, z] = batch.vertices[batch.indices[triangle.first_index + i]].position;
      corners[i] = {x, y, z};
    }
    return corners;
  }

  void search(std::uint32_t node, Vec3 eye, Vec3 direction, double reach,
              std::vector<Met>& found) const {
    double enters = 0;
    double leaves = reach + drift;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const double a = (boxes_[node].min[axis] - 1e-6 - eye[axis]) / direction[axis];
      const double b = (boxes_[node].max[axis] + 1e-6 - eye[axis]) / direction[axis];
      enters = std::max(enters, std::min(a, b));
      leaves = std::min(leaves, std::max(a, b));
    }
    if (enters > leaves) return;
    if (!tree_.nodes[node].is_leaf()) {
      search(node + 1, eye, direction, reach, found);
      search(tree_.nodes[node].second, eye, direction, reach, found);
      return;
    }
    for (const std::uint32_t index : tree_.nodes[node].boxes.of(tree_.order)) {
      const auto [a, b, c] = corners_of(all_[index]);
      const std::array turns{dot(cross(a - eye, b - eye), direction),
                             dot(cross(b - eye, c - eye), direction),
                             dot(cross(c - eye, a - eye), direction)};
      if (std::ranges::min(turns) <= 0 && std::ranges::max(turns) >= 0) continue;
      const Vec3 normal = cross(b - a, c - a);
      const double distance = dot(a - eye, normal) / dot(direction, normal);
      const double limit = dot(direction, normal) < 0 ? reach + drift : reach;
      if (distance > 0 && distance <= limit)
        found.push_back({distance, all_[index].batch, all_[index].first_index});
    }
  }

  const Model& world_;
  std::vector<Met> all_;
  detail::Hierarchy tree_;
  std::vector<Bounds> boxes_;
};

bool draws(const View& view, const Met& triangle) {
  return std::ranges::any_of(view.ranges(), [&](const DrawRange& range) {
    return range.batch == triangle.batch &&
           triangle.first_index - range.first_index < range.index_count;
  });
}

/// Near a triangle, since a level may fill little of its bounds.
Vec3 point_before_a_wall(const Mesh& mesh, Dice& dice, double distance) {
  const MeshBatch& batch = mesh.batches[dice.below(mesh.batches.size())];
  const std::size_t first = 3 * dice.below(batch.sources.size());
  std::array<Vec3, 3> corners;
  for (std::size_t i = 0; i < 3; ++i) {
    const auto [x, y, z] = batch.vertices[batch.indices[first + i]].position;
    corners[i] = {x, y, z};
  }
  const auto [a, b, c] = corners;
  return a + (b - a) * dice.between(0, 0.5) + (c - a) * dice.between(0, 0.5) +
         normalized(cross(b - a, c - a)) * distance;
}

} // namespace

Vec3 random_eye(const Level& level, Dice& dice) {
  const Cells cells = level.cells();
  const detail::ClusterGraph& graph = storage_of(cells).graph;
  for (int tries = 0; tries < 10000; ++tries) {
    const std::size_t kind = dice.below(3);
    Vec3 eye = point_before_a_wall(world_of(level).mesh, dice,
                                   kind == 0 ? dice.between(0.002, 0.01) : dice.between(1, 200));
    if (kind == 1 && !graph.openings.empty()) {
      const auto corners = graph.corners_of(graph.openings[dice.below(graph.openings.size())]);
      const Vec3 middle = detail::mean_of(corners);
      eye = middle + (corners[dice.below(corners.size())] - middle) * dice.between(0, 1) +
            dice.within(0.005);
    }
    if (cells.region_of(eye) == Region::inside) return eye;
  }
  throw std::runtime_error("no triangle faces the inside");
}

std::string fault_in_removal(const Level& whole, const Level& sealed, std::size_t eyes) {
  const Triangles before(whole);
  const Triangles after(sealed);
  Dice dice(1);
  std::size_t met = 0;
  for (std::size_t i = 0; i < eyes; ++i) {
    const Vec3 eye = random_eye(sealed, dice);
    for (std::size_t ray = 0; ray < rays_per_eye; ++ray) {
      const Vec3 direction = dice.direction();
      const std::vector<Met> wanted = before.along(eye, direction);
      const std::vector<Met> found = after.along(eye, direction);
      met += wanted.size();
      if (!std::ranges::equal(wanted, found, {}, &Met::distance, &Met::distance)) {
        return fmt::format("from {} along {}, a ray meets {} triangles and not {}", text_of(eye),
                           text_of(direction), found.size(), wanted.size());
      }
    }
  }
  return met > eyes ? "" : "the rays meet next to nothing";
}

std::string fault_in_culling(const Level& level, const VisibleSets& sets, std::size_t eyes) {
  const Triangles triangles(level);
  View round(level.cells());
  View stored = round;
  View framed = round;
  Dice dice(2);
  std::size_t met = 0;
  for (std::size_t i = 0; i < eyes; ++i) {
    const Vec3 eye = random_eye(level, dice);
    if (round.look_around(eye) != ViewStatus::culled ||
        stored.look_around(eye, sets) != ViewStatus::culled) {
      return "an eye inside culls nothing at " + text_of(eye);
    }
    for (std::size_t ray = 0; ray < rays_per_eye; ++ray) {
      const Vec3 direction = dice.direction();
      // The ray is within 35 degrees of the axis.
      framed.look({eye, direction + dice.within(0.33), dice.direction(), dice.between(71, 170),
                   dice.between(1, 2)});
      for (const Met& triangle : triangles.along(eye, direction)) {
        ++met;
        const Vec3 point = eye + direction * triangle.distance;
        const std::array<std::pair<const char*, bool>, 6> checks{
            {{"a frustum", draws(framed, triangle)},
             {"a look round", draws(round, triangle)},
             {"a stored set", draws(stored, triangle)},
             {"a frustum's box test", framed.may_see({point, point})},
             {"a look round's box test", round.may_see({point, point})},
             {"the sets' point test", sets.may_see(eye, point)}}};
        for (const auto& [method, passes] : checks) {
          if (!passes)
            return fmt::format("from {}, {} culls {}", text_of(eye), method, text_of(point));
        }
      }
    }
  }
  return met > eyes ? "" : "the rays meet next to nothing";
}

std::string fault_in_trail(const Level& level) {
  const Cells cells = level.cells();
  if (cells.leak() == nullptr) return "there is no leak";
  const std::vector<Vec3>& trail = cells.leak()->trail;
  if (trail.size() < 2 ||
      trail[0] != level.entities()[cells.leak()->entity].source.vector("origin")) {
    return "the trail does not start at its entity";
  }
  Bounds walls;
  for (const Hull hull : world_of(level).collider.hulls()) {
    if (hull.map_entity() != 0 || !has_any(hull.contents(), Contents::solid)) continue;
    walls.add(hull.bounds());
    for (std::size_t i = 1; i < trail.size(); ++i) {
      if (comes_within(0, hull, trail[i - 1], trail[i]))
        return "the trail touches a wall after " + text_of(trail[i - 1]);
    }
  }
  return detail::boxes_meet(walls, {trail.back(), trail.back()}) ? "the trail ends within the world"
                                                                 : "";
}

} // namespace quakemap::test
