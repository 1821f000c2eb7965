#pragma once

// The flat arrays behind a Collider.

#include <quakemap/collision/contents.hpp>
#include <quakemap/collision/detail/hull_tree.hpp>
#include <quakemap/core/bounds.hpp>
#include <quakemap/core/detail/slice.hpp>
#include <quakemap/core/plane.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace quakemap::detail {

/// Whether queries can square and add such coordinates without overflow. False for NaN.
inline bool is_usable(Vec3 a) { return exponent_of(component_sum(a)) < 160; }

enum class HullShape : std::uint8_t { box, polyhedron, triangle };

struct HullRecord {
  Bounds bounds{};
  Slice points{};
  Slice planes{};
  Slice edges{};
  Contents contents = Contents::none;
  std::uint32_t entity = 0;
  std::uint32_t brush = 0;
  HullShape shape = HullShape::polyhedron;
};

/// The two planes of a hull that meet in an edge, counted from the hull's first.
struct HullEdge {
  std::uint32_t left;
  std::uint32_t right;
};

struct HullSide {
  std::uint32_t face;
  std::uint32_t texture;
};

struct HullStore {
  std::vector<HullRecord> hulls;
  std::vector<Vec3> points;
  std::vector<Plane> planes;
  std::vector<HullSide> sides; ///< One for each plane.
  std::vector<HullEdge> edges;
  std::vector<std::string> textures;
  HullTree tree;
  double scale = 1;
  Vec3 up{0, 0, 1};
  /// The radius of a capsule's collider, whose one hull is everything within this distance of the
  /// segment between its two points. Zero for other colliders.
  double rounding = 0;
};

} // namespace quakemap::detail
