#pragma once

// Texture alignment, and the UVs that it produces.

#include <quakemap/core/detail/angle.hpp>
#include <quakemap/core/plane.hpp>
#include <quakemap/core/uv_map.hpp>
#include <quakemap/core/vector.hpp>

#include <array>
#include <cmath>
#include <cstdint>

namespace quakemap {

/// How a texture is projected on to a face.
enum class Projection : std::uint8_t {
  axial = 0,    ///< Quake's "Standard": along the world axis nearest to the normal.
  valve220 = 1, ///< Valve220: the face has its own U and V axes.
  matrix = 2,   ///< Radiant's and Doom 3's brush primitives. UVs are in repeats.
  quark = 3,    ///< QuArK's `//TX1` and `//TX2`, decoded to two axes as for valve220.
};

/// A face's texture alignment as written. Each projection uses some of the fields.
struct Alignment {
  Projection projection = Projection::axial; ///< Decides which other fields apply.
  Vec2 offset{}; ///< The texture's shift, in texels. Unused by Projection::matrix.
  /// The texture's rotation, in degrees. Projection::axial applies it; in Projection::valve220 it
  /// is only editor state.
  double rotation = 0;
  Vec2 scale{1, 1}; ///< Map units per texel, where 0 means 1. Unused by Projection::matrix.
  /// The U axis of Projection::valve220 and Projection::quark. It need not have unit length or lie
  /// in the face's plane.
  Vec3 u_axis{};
  /// The V axis of Projection::valve220 and Projection::quark. It need not have unit length or lie
  /// in the face's plane.
  Vec3 v_axis{};
  std::array<Vec3, 2> matrix{}; ///< The two rows of the texture matrix, for Projection::matrix.

  friend constexpr bool operator==(const Alignment&, const Alignment&) = default;
};

/// How the axial projection chooses its axis when a face's normal is almost exactly between two
/// world axes.
enum class AxialTies : std::uint8_t {
  exact = 0,      ///< As in TrenchBroom and id's compilers: the larger component wins.
  netradiant = 1, ///< As in NetRadiant: in the order Z, X, Y, a later axis must win by 0.0001.
};

namespace detail {

/// The axis that the axial projection looks along. Ties go to Z, then X, then Y; the margin keeps
/// rounding from breaking them.
inline std::size_t dominant_axis(Vec3 normal, AxialTies ties) {
  const double margin = (ties == AxialTies::netradiant ? 1e-4 : 1e-12) * length(normal);
  std::size_t best = 2;
  for (std::size_t axis = 0; axis < 2; ++axis) {
    if (std::fabs(normal[axis]) > std::fabs(normal[best]) + margin) best = axis;
  }
  return best;
}

/// The two directions in a plane that a texture matrix is applied to.
inline std::array<Vec3, 2> matrix_basis(Vec3 normal) {
  Vec3 n = normalized(normal);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (std::fabs(n[axis]) < 1e-6) n[axis] = 0;
  }
  const double h = std::sqrt(n.x * n.x + n.y * n.y);
  if (h == 0) return {{{0, 1, 0}, {n.z, 0, 0}}};
  return {{{-n.y / h, n.x / h, 0}, {n.z * n.x / h, n.z * n.y / h, -h}}};
}

/// A scale so small that dividing by it could overflow counts as zero, which means one.
inline double effective_scale(double scale) { return std::fabs(scale) < 1e-100 ? 1 : scale; }

} // namespace detail

/// Returns the function from a point in map space to its UV, for a face with this alignment and
/// normal. The normal need not have unit length.
inline UvMap uv_map(const Alignment& alignment, Vec3 normal, AxialTies ties = AxialTies::exact) {
  if (alignment.projection == Projection::matrix) {
    const auto [x, y] = detail::matrix_basis(normal);
    const auto [s, t] = alignment.matrix;
    return {x * s.x + y * s.y, x * t.x + y * t.y, {s.z, t.z}, UvUnit::repeats};
  }
  Vec3 u = alignment.u_axis;
  Vec3 v = alignment.v_axis;
  if (alignment.projection == Projection::axial) {
    const std::size_t along = detail::dominant_axis(normal, ties);
    const std::size_t a = along == 0 ? 1 : 0;
    const std::size_t b = along == 2 ? 1 : 2;
    const Vec2 turn = detail::direction_of(alignment.rotation);
    u = v = {};
    u[a] = turn.x;
    u[b] = turn.y;
    v[a] = turn.y;
    v[b] = -turn.x;
  }
  return {u / detail::effective_scale(alignment.scale.x),
          v / detail::effective_scale(alignment.scale.y), alignment.offset, UvUnit::texels};
}

} // namespace quakemap
