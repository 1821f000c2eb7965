#pragma once

#include <quakemap/mesh/atlas.hpp>
#include <quakemap/mesh/detail/chart_raster.hpp>
#include <quakemap/mesh/detail/chart_surface.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace quakemap::detail {

/// Finds the point of a mesh that belongs to a point of a page, in or near a chart.
class SurfaceWalker {
public:
  SurfaceWalker(const Atlas& atlas, const Mesh& mesh, double inset)
      : atlas_(atlas), mesh_(mesh), inset_(greater(inset, 0)) {}

  /// Fills in all of `luxel` but its x and y. It starts from the nearest of `triangles`, which are
  /// of one chart.
  void find(std::span<const std::uint32_t> triangles, Vec2 on_page, Luxel& luxel) {
    // Most points lie well inside the same triangle as the previous point.
    if (latest_ != no_index) {
      const Shape& shape = shape_of(latest_);
      const Vec3 point = shape.at(on_page);
      if (shape.depth(point) > inset_) return shape.describe(point, luxel);
    }
    latest_ = nearest_on_page(triangles, on_page);
    const Shape& shape = shape_of(latest_);
    Step step{latest_, shape.at(on_page)};
    const double depth = shape.depth(step.point);
    if (depth < 0) step = walk(step);
    if (depth < inset_ && inset_ > 0) step.point = off_borders(step);
    shape_of(step.triangle).describe(step.point, luxel);
  }

private:
  /// It bounds the work among very many small triangles.
  static constexpr std::size_t longest_walk = 64;

  /// A triangle in space. Edge i runs from corner i to the next.
  struct Shape {
    std::uint32_t triangle = no_index;
    const ChartTriangle* charted = nullptr;
    std::array<Vec3, 3> corners;
    std::array<Vec3, 3> normals;
    std::array<Vec3, 3> inward;    ///< For each edge, a unit vector across it, in the plane.
    std::array<double, 3> heights; ///< For each edge, how far the third corner is from it.
    Vec3 face_normal;
    Vec3 right; ///< One luxel along a row of the page.
    Vec3 down;
    bool smooth = false;

    [[nodiscard]] Vec3 at(Vec2 on_page) const {
      const Vec2 offset = on_page - charted->corners[0];
      return corners[0] + right * offset.x + down * offset.y;
    }

    void describe(Vec3 point, Luxel& luxel) const {
      luxel.position = point;
      luxel.normal = smooth ? normal_at(point) : normals[0];
      luxel.face_normal = face_normal;
      luxel.batch = charted->batch;
      luxel.triangle = charted->triangle;
    }

    [[nodiscard]] double depth(Vec3 point, std::uint32_t edge) const {
      return dot(point - corners[edge], inward[edge]);
    }

    /// How far a point of the plane is inside the nearest edge's line.
    [[nodiscard]] double depth(Vec3 point) const {
      return lesser(depth(point, 0), lesser(depth(point, 1), depth(point, 2)));
    }

    [[nodiscard]] Vec3 nearest(Vec3 point, std::uint32_t edge) const {
      const Vec3 side = corners[next_corner(edge)] - corners[edge];
      const double along = dot(point - corners[edge], side) / dot(side, side);
      return corners[edge] + side * lesser(greater(along, 0), 1);
    }

    [[nodiscard]] Vec3 normal_at(Vec3 point) const {
      Vec3 sum;
      for (std::uint32_t edge = 0; edge < 3; ++edge) {
        sum += normals[(edge + 2) % 3] * (greater(depth(point, edge), 0) / heights[edge]);
      }
      return dot(sum, sum) > 1e-12 ? normalized(sum) : face_normal;
    }
  };

  /// A point in the plane of a triangle.
  struct Step {
    std::uint32_t triangle;
    Vec3 point;
  };

  /// The result is valid until the next call.
  const Shape& shape_of(std::uint32_t index) {
    Shape& shape = shapes_[index % shapes_.size()];
    if (shape.triangle != index) measure(index, shape);
    return shape;
  }

  void measure(std::uint32_t index, Shape& shape) const {
    const ChartTriangle& triangle = atlas_.triangles[index];
    shape.triangle = index;
    shape.charted = &triangle;
    const auto vertex = [&](std::size_t corner) -> const MeshVertex& {
      return corner_of(mesh_.batches[triangle.batch], triangle.triangle, corner);
    };
    for (std::size_t i = 0; i < 3; ++i) {
      shape.corners[i] = vector_of(vertex(i).position);
      shape.normals[i] = vector_of(vertex(i).normal);
    }
    shape.smooth = shape.normals[0] != shape.normals[1] || shape.normals[0] != shape.normals[2];
    shape.face_normal = face_normal(vertex(0), vertex(1), vertex(2));
    const Vec3 ab = shape.corners[1] - shape.corners[0];
    const Vec3 ac = shape.corners[2] - shape.corners[0];
    for (std::uint32_t i = 0; i < 3; ++i) {
      const Vec3 side = shape.corners[next_corner(i)] - shape.corners[i];
      const Vec3 inward = cross(cross(ab, ac), side);
      shape.inward[i] = inward * (1 / greater(length(inward), 1e-150));
      shape.heights[i] = greater(shape.depth(shape.corners[(i + 2) % 3], i), 1e-100);
    }
    const Vec2 s = triangle.corners[1] - triangle.corners[0];
    const Vec2 t = triangle.corners[2] - triangle.corners[0];
    const double scale = is_sliver(triangle.corners) ? 0 : 1 / cross_2d(s, t);
    shape.right = (ab * t.y - ac * s.y) * scale;
    shape.down = (ac * s.x - ab * t.x) * scale;
  }

  /// Whether it is too thin on the page to say which way the page's axes run in space.
  static bool is_sliver(const FlatTriangle& flat) {
    return area_of(flat) <= 1e-7 * FlatBounds().add(flat).longer_side();
  }

  [[nodiscard]] std::uint32_t nearest_on_page(std::span<const std::uint32_t> triangles,
                                              Vec2 point) const {
    if (triangles.size() == 1) return triangles[0];
    for (const std::uint32_t triangle : triangles) {
      const auto& [a, b, c] = atlas_.triangles[triangle].corners;
      const double ab = cross_2d(b - a, point - a);
      const double bc = cross_2d(c - b, point - b);
      const double ca = cross_2d(a - c, point - c);
      const bool inside = (ab >= 0 && bc >= 0 && ca >= 0) || (ab <= 0 && bc <= 0 && ca <= 0);
      if (inside && std::fabs(ab + bc + ca) > 1e-3) return triangle;
    }
    std::uint32_t best = triangles[0];
    double least = 1e300;
    for (const std::uint32_t triangle : triangles) {
      const FlatTriangle& flat = atlas_.triangles[triangle].corners;
      // The walk crosses slivers, and need not start from one.
      const double penalty = area_of(flat) < 1e-3 ? 1e-3 : 0;
      for (std::uint32_t edge = 0; edge < 3; ++edge) {
        const Vec2 side = flat[next_corner(edge)] - flat[edge];
        const Vec2 offset = point - flat[edge];
        const double along = dot_2d(offset, side) / greater(dot_2d(side, side), 1e-100);
        const Vec2 gap = offset - side * lesser(greater(along, 0), 1);
        if (dot_2d(gap, gap) + penalty >= least) continue;
        least = dot_2d(gap, gap) + penalty;
        best = triangle;
      }
    }
    return best;
  }

  [[nodiscard]] bool visited(std::uint32_t triangle) const {
    return std::any_of(trail_.begin(), trail_.end(),
                       [&](const Step& step) { return step.triangle == triangle; });
  }

  /// Goes towards a point outside its triangle, across edges that bring it no further away.
  Step walk(Step start) {
    Step best = start;
    double least = 1e300;
    trail_.assign(1, start);
    for (std::size_t i = 0; i < trail_.size() && i < longest_walk; ++i) {
      const Step step = trail_[i];
      const Shape& shape = shape_of(step.triangle);
      if (shape.depth(step.point) >= 0) return step;
      std::array<double, 3> gaps{};
      for (std::uint32_t edge = 0; edge < 3; ++edge) {
        const Vec3 nearest = shape.nearest(step.point, edge);
        gaps[edge] = dot(nearest - step.point, nearest - step.point);
        if (gaps[edge] >= least) continue;
        least = gaps[edge];
        best = {step.triangle, nearest};
      }
      for (std::uint32_t edge = 0; edge < 3; ++edge) {
        const std::uint32_t next = atlas_.triangles[step.triangle].neighbours[edge];
        if (next == ChartTriangle::none || gaps[edge] > least * 1.001 || visited(next)) continue;
        trail_.push_back({next, hinged(step, edge)});
      }
    }
    return best;
  }

  /// The point, rotated about an edge into the plane of the triangle beyond.
  Vec3 hinged(Step step, std::uint32_t edge) {
    const Shape& shape = shape_of(step.triangle);
    const double depth = shape.depth(step.point, edge);
    const Vec3 foot = step.point - shape.inward[edge] * depth;
    const Vec3 end = shape.corners[next_corner(edge)];
    const Shape& next = shape_of(atlas_.triangles[step.triangle].neighbours[edge]);
    const auto back = std::find(next.corners.begin(), next.corners.end() - 1, end);
    return foot - next.inward[static_cast<std::size_t>(back - next.corners.begin())] * depth;
  }

  /// Pushes a point of the surface away from each border within the inset.
  Vec3 off_borders(Step start) {
    Vec3 point = start.point;
    trail_.assign(1, start);
    for (std::size_t i = 0; i < trail_.size() && i < longest_walk; ++i) {
      const std::uint32_t triangle = trail_[i].triangle;
      const Shape& shape = shape_of(triangle);
      for (std::uint32_t edge = 0; edge < 3; ++edge) {
        if (std::fabs(shape.depth(start.point, edge)) > inset_) continue;
        const Vec3 gap = shape.nearest(start.point, edge) - start.point;
        if (dot(gap, gap) > inset_ * inset_) continue;
        const std::uint32_t next = atlas_.triangles[triangle].neighbours[edge];
        if (next == ChartTriangle::none) {
          point += shape.inward[edge] *
                   lesser(greater(inset_ - shape.depth(point, edge), 0), 2 * inset_);
        } else if (!visited(next)) {
          trail_.push_back({next, {}});
        }
      }
    }
    return point;
  }

  const Atlas& atlas_;
  const Mesh& mesh_;
  double inset_;
  std::uint32_t latest_ = no_index;
  std::array<Shape, 32> shapes_; ///< The triangles last looked at.
  std::vector<Step> trail_;
};

} // namespace quakemap::detail
