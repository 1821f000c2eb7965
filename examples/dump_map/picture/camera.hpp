#pragma once

#include "scene.hpp"
#include "tracer.hpp"

#include <vector>

namespace dump_map {

/// Turns places in a picture into rays.
class Camera {
public:
  /// What a player sees: 90 degrees along the longer side of the picture.
  Camera(const Viewpoint& viewpoint, Vec2 size);
  /// From above and to the south-west, without perspective, framing the triangles that are shown.
  Camera(const Scene& scene, const std::vector<bool>& shown, Vec2 size);

  /// `pixel` counts from the top left corner.
  [[nodiscard]] Ray ray(Vec2 pixel) const {
    const Vec3 offset =
        (right_ * (pixel.x - size_.x / 2) + down_ * (pixel.y - size_.y / 2)) * pitch_;
    return parallel_ ? Ray{eye_ + offset, forward_} : Ray{eye_, normalized(forward_ + offset)};
  }

private:
  Camera(Vec3 eye, Vec3 forward, Vec2 size, bool parallel);

  Vec3 eye_;
  Vec3 forward_;
  Vec3 right_;
  Vec3 down_;
  Vec2 size_;
  double pitch_ = 1; ///< From one pixel to the next.
  bool parallel_;
};

} // namespace dump_map
