#pragma once

#include <quakemap/core/detail/stage.hpp>
#include <quakemap/geometry/detail/intersector.hpp>
#include <quakemap/geometry/detail/solid.hpp>

#include <array>
#include <cmath>
#include <cstdint>
#include <memory>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// What a brush's planes enclose.
struct SolvedBrush {
  std::span<const Plane> planes{};
  /// The solid with exact topology, which may have tiny edges. Null if there is no solid, and
  /// `diagnostics` then says why.
  std::shared_ptr<const Solid> exact{};
  /// The solid with tiny edges collapsed, as build_polyhedron() returns it. Usually the same object
  /// as `exact`.
  std::shared_ptr<const Solid> welded{};
  std::vector<Diagnostic> diagnostics{};
};

/// The simplest multiple of a plane, so that the same plane defined by different points has the
/// same numbers.
inline Plane in_lowest_terms(const Plane& plane) {
  if (box_side(plane.normal) != not_a_side) return plane;
  const GridPlane grid = to_grid(plane);
  double divisor = 1;
  if (is_axial(grid.normal)) {
    divisor = largest_component(grid.normal);
  } else if (grid.grain >= 0x1p-40 && std::fabs(grid.distance) < 0x1p52 * grid.grain) {
    std::int64_t common = 0;
    for (const double part : {grid.normal.x, grid.normal.y, grid.normal.z, grid.distance}) {
      if (common != 1) common = std::gcd(common, static_cast<std::int64_t>(part / grid.grain));
    }
    divisor = static_cast<double>(common);
  }
  if (divisor == 1) return {grid.normal, grid.distance};
  const auto part = [divisor](double value) { return divide(value, divisor); };
  return {{part(grid.normal.x), part(grid.normal.y), part(grid.normal.z)}, part(grid.distance)};
}

/// Solves one brush after another, with the steps and diagnostics of PolyhedronBuilder.
class SolidBuilder {
public:
  explicit SolidBuilder(const Limits& limits) : limits_(limits) {}

  SolvedBrush solve(std::span<const Plane> planes, TableMemory& memory) {
    SolvedBrush solved{planes};
    if (intersector_.begin(planes.size(), limits_)) {
      if (build_box(planes, weld_tolerance, coordinate_limit(limits_), shell_)) {
        solved.exact = solved.welded = keep_box(planes, memory);
      } else {
        intersect(solved, memory);
      }
    }
    solved.diagnostics = std::move(intersector_.diagnostics);
    return solved;
  }

private:
  std::shared_ptr<const Solid> keep_box(std::span<const Plane> planes, TableMemory& memory) {
    std::array<Solid::Face, 6> faces;
    BoxSides sides{};
    for (std::uint32_t i = 0; i < 6; ++i) {
      const Plane& plane = planes[i];
      const bool whole =
          static_cast<double>(static_cast<std::int64_t>(plane.distance)) == plane.distance;
      faces[i] = {whole ? GridPlane{plane.normal + Vec3{}, plane.distance + 0, 1} : to_grid(plane),
                  i,
                  box_side(planes[i].normal),
                  {4 * i, 4 * i + 4}};
      sides[faces[i].side] = i;
    }
    std::array<Corner, 8> corners;
    for (std::uint32_t i = 0; i < 8; ++i) {
      corners[i] = meet_axial(faces[sides[i & 1U]].plane, faces[sides[2 + (i >> 1U & 1U)]].plane,
                              faces[sides[4 + (i >> 2U)]].plane);
    }
    // For each side, the sides across the edges of its quad in build_box().
    static constexpr std::array<BoxSides, 6> across{
        {{2, 5, 3, 4}, {4, 3, 5, 2}, {4, 1, 5, 0}, {0, 5, 1, 4}, {0, 3, 1, 2}, {2, 1, 3, 0}}};
    std::array<Solid::Step, 24> steps{};
    for (std::size_t i = 0; i < steps.size(); ++i) {
      steps[i] = {shell_.indices[i], sides[across[faces[i / 4].side][i % 4]]};
    }
    const Bounds bounds{corners[0].position, corners[7].position};
    return memory.keep(
        Solid{memory.copy(corners), memory.copy(faces), memory.copy(steps), bounds, bounds});
  }

  void intersect(SolvedBrush& solved, TableMemory& memory) {
    planes_.clear();
    for (const Plane& plane : solved.planes) planes_.push_back(in_lowest_terms(plane));
    if (!intersector_.clip(planes_.view(), shell_)) return;
    intersector_.clipper().extract_corners(shell_.vertices.size(), corners_);
    std::shared_ptr<const Solid> exact = keep_shell(memory);
    if (!intersector_.finish(shell_, coordinate_limit(limits_))) return;
    solved.exact = solved.welded = std::move(exact);
    if (shell_.vertices.size() == corners_.size()) return;
    corners_.clear();
    for (const Vec3 vertex : shell_.vertices) corners_.push_back({vertex, weld_tolerance, 0});
    solved.welded = keep_shell(memory);
  }

  std::shared_ptr<const Solid> keep_shell(TableMemory& memory) {
    faces_.clear();
    for (const Shell::Polygon& polygon : shell_.polygons) {
      const GridPlane& plane = intersector_.planes()[polygon.face];
      faces_.push_back({plane,
                        polygon.face,
                        box_side(plane.normal),
                        {polygon.first, polygon.first + polygon.count}});
    }
    Solid solid{
        memory.copy(corners_), memory.copy(faces_), memory.copy(pairer_.steps_of(shell_)), {}, {}};
    measure(solid);
    return memory.keep(solid);
  }

  /// Exact bounds let brushes that only touch along an edge be told apart by comparing numbers.
  static void measure(Solid& solid) {
    double slack = 0;
    double grain = 1;
    for (const Corner& corner : solid.corners) {
      solid.bounds.add(corner.position);
      slack = greater(slack, corner.slack);
      grain = lesser(grain, corner.grain);
    }
    // If the grain is coarse, a coordinate this close to an integer is exactly that integer.
    const auto bound = [&](double found, double outwards) {
      const double whole = std::floor(found + 0.5);
      return 2 * slack < grain && std::fabs(found - whole) <= slack ? whole
                                                                    : found + outwards * slack;
    };
    for (std::size_t axis = 0; axis < 3; ++axis) {
      solid.sure_bounds.min[axis] = bound(solid.bounds.min[axis], -1);
      solid.sure_bounds.max[axis] = bound(solid.bounds.max[axis], 1);
    }
    for (const Solid::Face& face : solid.faces) {
      if (face.side == not_a_side) continue;
      if (face.side % 2 == 0) {
        solid.sure_bounds.min[face.side / 2] = -face.plane.distance;
      } else {
        solid.sure_bounds.max[face.side / 2] = face.plane.distance;
      }
    }
  }

  Limits limits_;
  Intersector intersector_;
  EdgePairer pairer_;
  Shell shell_;
  Array<Plane> planes_;
  Array<Corner> corners_;
  Array<Solid::Face> faces_;
};

} // namespace quakemap::detail
