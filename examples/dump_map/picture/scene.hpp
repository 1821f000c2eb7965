#pragma once

// A level as the renderer wants it: one list of triangles, in map units with Z up.

#include "mipmap.hpp"

#include <quakemap/cells/view.hpp>
#include <quakemap/core/bounds.hpp>
#include <quakemap/export/images.hpp>
#include <quakemap/level/level.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace dump_map {

using quakemap::Vec2;
using quakemap::Vec3;

enum class Finish : std::uint8_t { opaque, masked, translucent, sky };

struct Paint {
  const Mipmap* texture;
  Finish finish = Finish::opaque;
  double opacity = 1;
  double glow = 0; ///< Light of its own. Quake never darkens a liquid.
};

/// A value across a triangle, from those at its corners and the weights of the second and third.
template <class T> T interpolate(const std::array<T, 3>& corners, Vec2 weights) {
  return corners[0] + (corners[1] - corners[0]) * weights.x + (corners[2] - corners[0]) * weights.y;
}

struct Triangle {
  std::array<Vec3, 3> corners; ///< Anticlockwise from the front.
  std::array<Vec3, 3> normals;
  std::array<Vec2, 3> uvs;
  std::uint32_t paint;
  bool casts_shadow;
  const quakemap::Image* lightmap = nullptr;
  std::array<Vec2, 3> lightmap_uvs{};
  bool culled = false; ///< It is not in the visible set, and so is drawn grey.

  /// Along its normal, and twice as long as its area.
  [[nodiscard]] Vec3 area_vector() const {
    return cross(corners[1] - corners[0], corners[2] - corners[0]);
  }
};

struct Viewpoint {
  Vec3 eye;
  Vec3 forward; ///< Zero to look where the view is most open.
};

struct Scene {
  std::vector<Triangle> triangles;
  std::vector<Paint> paints;
  std::vector<quakemap::Light> lights;
  std::vector<Vec3> entities; ///< Where the point entities stand.
  std::optional<Viewpoint> start;
  quakemap::Bounds bounds;
  bool baked = false;      ///< Whether lightmaps stand in for all other light.
  bool sealed = false;     ///< Whether the outside has been removed.
  std::vector<Vec3> trail; ///< A leak's trail, drawn over everything else.
  std::vector<Vec3> marks; ///< Points drawn as dots over everything else.

  [[nodiscard]] const Paint& paint_of(std::uint32_t triangle) const {
    return paints[triangles[triangle].paint];
  }
};

/// The level must be in the default Space. The scene refers to `textures`, and to `lightmaps`,
/// of which there is none or one for each of the level's pages. `view` may be null.
Scene make_scene(const quakemap::Level& level, const quakemap::LevelImages<Mipmap>& textures,
                 std::span<const quakemap::Image> lightmaps, const quakemap::View* view);

} // namespace dump_map
