#pragma once

#include <quakemap/mesh/detail/polygon_cutter.hpp>

#include <cstdint>
#include <span>

namespace quakemap::detail {

inline std::size_t dominant_axis(Vec3 normal) {
  const double largest = largest_component(normal);
  if (std::fabs(normal.x) == largest) return 0;
  return std::fabs(normal.y) == largest ? 1 : 2;
}

/// A plane, with what makes an axial one quick to test.
struct Splitter {
  explicit Splitter(const GridPlane& exact) : plane(&exact), side(box_side(exact.normal)) {}

  const GridPlane* plane;
  std::uint32_t side; ///< box_side() of its normal.

  [[nodiscard]] bool is_axial() const { return side != not_a_side; }
  [[nodiscard]] std::size_t axis() const { return side / 2; }
  [[nodiscard]] bool faces_up() const { return side % 2 != 0; }
  /// The plane's coordinate on its axis, if it is axial.
  [[nodiscard]] double at() const { return faces_up() ? plane->distance : -plane->distance; }
};

/// A PolygonCutter for recursion, which frees the latest polygons first.
class PolygonStack : public PolygonCutter {
public:
  struct Mark {
    std::size_t vertices;
    std::size_t steps;
  };

  [[nodiscard]] Mark mark() const { return {vertices.size(), steps.size()}; }

  void pop_to(Mark earlier) {
    vertices.end_at(vertices.begin() + earlier.vertices);
    steps.end_at(steps.begin() + earlier.steps);
  }

  /// Adds a step to the ring that is being made.
  void push(const ExactVertex& vertex, const GridPlane* edge) {
    steps.push_back({count_of(vertices), edge});
    vertices.push_back(vertex);
  }

  Fragment add_copy(const Fragment& polygon, const PolygonCutter& owner) {
    const std::uint32_t first = count_of(steps);
    for (const RingStep& step : polygon.ring.of(owner.steps)) {
      push(owner.vertices[step.vertex], step.edge);
    }
    return {polygon.plane, {first, count_of(steps)}, polygon.bounds};
  }

  template <class Visit> void for_each_corner(const Fragment& polygon, const Visit& visit) const {
    for (const RingStep& step : polygon.ring.of(steps))
      visit(vertices[step.vertex].corner.position);
  }

  [[nodiscard]] double area_of(const Fragment& polygon) const {
    const Vec3 first = vertices[steps[polygon.ring.first].vertex].corner.position;
    Vec3 before;
    Vec3 sum;
    for_each_corner(polygon, [&](Vec3 corner) {
      sum += cross(before, corner - first);
      before = corner - first;
    });
    return length(sum) / 2;
  }

  /// classify(), but by the polygon's bounds where they are enough.
  Sides sides_of(const Fragment& polygon, const Splitter& splitter) {
    if (splitter.is_axial()) {
      const bool above = polygon.bounds.min[splitter.axis()] >= splitter.at();
      const bool below = polygon.bounds.max[splitter.axis()] <= splitter.at();
      if (above != below && !is_same_either_way(*polygon.plane, *splitter.plane)) {
        return {above != splitter.faces_up(), above == splitter.faces_up()};
      }
    }
    return classify(polygon, *splitter.plane);
  }
};

} // namespace quakemap::detail
