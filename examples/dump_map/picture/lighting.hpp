#pragma once

// The light that reaches a surface. As in Quake it multiplies the texture as stored, with no gamma.

#include "scene.hpp"
#include "tracer.hpp"

#include <cstdint>
#include <vector>

namespace dump_map {

constexpr Vec3 tinted(Vec3 color, Vec3 light) {
  return {color.x * light.x, color.y * light.y, color.z * light.z};
}

struct SurfacePoint {
  Vec3 position; ///< Just clear of the surface.
  Vec3 face_normal;
  Vec3 normal; ///< Smoothed.
};

/// What a point sees of its surroundings.
struct Exposure {
  Vec3 light;      ///< From the sky and from sunlit surfaces.
  double open = 0; ///< The fraction of directions with no surface close by.

  void add(const Exposure& other, double weight) {
    light += other.light * weight;
    open += other.open * weight;
  }
};

class Lighting {
public:
  /// A look is a ray that samples the surroundings. This many cover all directions, and then
  /// repeat.
  static constexpr unsigned look_count = 32;

  /// For each light, the triangle that last shadowed it. It usually shadows the next pixel too.
  using Blockers = std::vector<std::uint32_t>;

  /// `fill` is light that is added everywhere, so that unlit corners can be made out.
  Lighting(const Scene& scene, const Tracer& tracer, double fill);

  /// Returns the light from suns, point lights and spots, with their shadows.
  [[nodiscard]] Vec3 direct(const SurfacePoint& point, Blockers& blockers) const;

  [[nodiscard]] Exposure look(const SurfacePoint& point, unsigned index) const;

  /// Returns the diffuse light, given the mean of many looks.
  [[nodiscard]] Vec3 diffuse(const SurfacePoint& point, Exposure exposure) const;

private:
  static constexpr std::size_t cells_across = 16;

  [[nodiscard]] std::size_t cell_along(Vec3 position, std::size_t axis) const;
  void add_to_cells(std::uint32_t light);
  [[nodiscard]] Vec3 reflected_sun(const Ray& ray, const Hit& hit) const;
  [[nodiscard]] bool stops_light(const Hit& hit) const;
  [[nodiscard]] bool reaches(const quakemap::Light& light, Vec3 position,
                             std::uint32_t& blocker) const;

  const Scene& scene_;
  const Tracer& tracer_;
  double fill_;
  Vec3 sky_;
  Vec3 ambient_;
  const quakemap::Light* sun_ = nullptr; ///< The brightest sun, the only one whose light bounces.
  std::vector<Vec2> looks_;
  std::vector<std::vector<std::uint32_t>> cells_; ///< The lights that may reach each cell.
};

} // namespace dump_map
