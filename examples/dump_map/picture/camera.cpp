#include "camera.hpp"

#include <algorithm>

namespace dump_map {
namespace {

/// A side-scroller is an upright slab, which shows little from above.
bool is_side_on(const Scene& scene) {
  quakemap::Bounds all;
  for (const auto& triangle : scene.triangles) {
    for (const Vec3& corner : triangle.corners) all.add(corner);
  }
  return !all.empty() && 2 * all.size().y < std::min(all.size().x, all.size().z);
}

} // namespace

Camera::Camera(Vec3 eye, Vec3 forward, Vec2 size, bool parallel)
    : eye_(eye), forward_(normalized(forward)), right_(normalized(cross(forward, {0, 0, 1}))),
      center_(size * 0.5), parallel_(parallel) {
  if (right_ == Vec3{}) right_ = {0, -1, 0};
  down_ = cross(forward_, right_);
}

Camera::Camera(const Viewpoint& viewpoint, Vec2 size)
    : Camera(viewpoint.eye, viewpoint.forward, size, false) {
  pitch_ = 2 / std::max(size.x, size.y);
  center_.y = size.y * 0.6;
}

Camera::Camera(const Scene& scene, const std::vector<bool>& shown, Vec2 size)
    : Camera({}, {0.45, 0.8, -1.1}, size, true) {
  if (is_side_on(scene)) {
    *this = Camera({}, {0.15, 1, -0.2}, size, true);
    frame(scene, shown);
    return;
  }
  frame(scene, shown);
  for (const Vec3 forward :
       {Vec3{-0.45, 0.8, -1.1}, Vec3{0.8, 0.45, -1.1}, Vec3{-0.8, 0.45, -1.1}}) {
    Camera other({}, forward, size, true);
    other.frame(scene, shown);
    if (other.pitch_ < pitch_ * 0.95) *this = other;
  }
}

std::optional<std::array<Vec2, 2>> Camera::project(Vec3 from, Vec3 to) const {
  constexpr double nearest = 1;
  const auto depth = [this](Vec3 point) { return parallel_ ? 1 : dot(point - eye_, forward_); };
  if (std::max(depth(from), depth(to)) < nearest) return std::nullopt;
  const auto pixel_of = [&](Vec3 end, Vec3 other) {
    if (depth(end) < nearest)
      end += (other - end) * ((nearest - depth(end)) / (depth(other) - depth(end)));
    return center_ +
           Vec2{dot(end - eye_, right_), dot(end - eye_, down_)} * (1 / (pitch_ * depth(end)));
  };
  return std::array{pixel_of(from, to), pixel_of(to, from)};
}

void Camera::frame(const Scene& scene, const std::vector<bool>& shown) {
  quakemap::Bounds view;
  for (std::size_t i = 0; i < shown.size(); ++i) {
    if (!shown[i] || dot(scene.triangles[i].area_vector(), forward_) >= 0) continue;
    for (const Vec3& corner : scene.triangles[i].corners) {
      view.add(Vec3{dot(corner, right_), dot(corner, down_), dot(corner, forward_)});
    }
  }
  for (const Vec3& point : scene.trail) {
    view.add(Vec3{dot(point, right_), dot(point, down_), dot(point, forward_)});
  }
  if (view.empty()) return;
  constexpr double margin = 1.08;
  pitch_ = margin * std::max(view.size().x / center_.x, view.size().y / center_.y) / 2;
  eye_ = right_ * view.center().x + down_ * view.center().y + forward_ * (view.min.z - 1);
}

} // namespace dump_map
