#pragma once

#include "scene.hpp"
#include "tracer.hpp"

#include <array>
#include <optional>
#include <vector>

namespace dump_map {

/// Turns pixel positions into rays.
class Camera {
public:
  /// What a player sees: 90 degrees along the longer side of the picture. The horizon is set a
  /// little low, to show less floor without tilting the walls.
  Camera(const Viewpoint& viewpoint, Vec2 size);
  /// From above, without perspective, and from the side that shows these triangles largest.
  Camera(const Scene& scene, const std::vector<bool>& shown, Vec2 size);

  /// `pixel` counts from the top left corner.
  [[nodiscard]] Ray ray(Vec2 pixel) const {
    const Vec3 offset = (right_ * (pixel.x - center_.x) + down_ * (pixel.y - center_.y)) * pitch_;
    return parallel_ ? Ray{eye_ + offset, forward_} : Ray{eye_, normalized(forward_ + offset)};
  }

  /// The pixels at the ends of the part of a segment that is in front of the camera, if any is.
  [[nodiscard]] std::optional<std::array<Vec2, 2>> project(Vec3 from, Vec3 to) const;

private:
  Camera(Vec3 eye, Vec3 forward, Vec2 size, bool parallel);

  void frame(const Scene& scene, const std::vector<bool>& shown);

  Vec3 eye_;
  Vec3 forward_;
  Vec3 right_;
  Vec3 down_;
  Vec2 center_;      ///< The pixel that lies straight ahead.
  double pitch_ = 1; ///< The distance between pixels.
  bool parallel_;
};

} // namespace dump_map
