#pragma once

// Things to collide with, for the tests and the benchmark.

#include "support/dice.hpp"

#include <quakemap/collision/collider_builder.hpp>
#include <quakemap/collision/shape_collider.hpp>
#include <quakemap/collision/slide.hpp>
#include <quakemap/compiled.hpp>

#include <cstdint>
#include <filesystem>
#include <vector>

namespace quakemap::test {

inline constexpr Bounds player{{-16, -16, -24}, {16, 16, 32}};
inline constexpr Capsule round_player{{0, 0, -8}, {0, 0, 16}, 16};
inline constexpr const char* e1m1 = "corpus/quake/id__e1m1.map";
inline constexpr const char* e2m4 = "corpus/quake-valve220/librequake__e2m4.map";

using Planes = std::vector<Plane>;

/// In the order -x +x -y +y -z +z.
Planes block(Vec3 min, Vec3 max);
/// The part of `planes` below the plane through `point`.
Planes cut(Planes planes, Vec3 normal, Vec3 point);

void add_brush(ColliderBuilder& builder, const Planes& planes, const HullSource& source = {});
/// Solid brushes, numbered in order.
Collider collider_of(const std::vector<Planes>& brushes, const ColliderOptions& options = {});
/// Blocks, wedges, slivers and triangles of several contents, within about 400 units of zero.
Collider clutter(Dice& dice, std::size_t count);

/// A map's brushes, but for triggers and illusions, and the places of its players and items.
struct Arena {
  struct Solid {
    Polyhedron polyhedron;
    Planes planes;
    std::vector<std::string_view> textures;
    HullSource source;
  };

  explicit Arena(const std::filesystem::path& path);
  [[nodiscard]] ColliderBuilder builder() const;

  std::shared_ptr<const void> text;
  std::vector<Solid> solids;
  Collider collider;
  std::vector<Vec3> places; ///< The player fits at each.
};

struct Way {
  Vec3 start;
  Vec3 end;
};

/// Ways of this length in any direction, from where the player fits.
std::vector<Way> ways_through(const Arena& arena, std::size_t count, double distance);

} // namespace quakemap::test
