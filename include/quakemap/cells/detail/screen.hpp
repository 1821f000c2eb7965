#pragma once

// Projects an opening to a conservative bounding rectangle on the screen.

#include <quakemap/cells/detail/cluster_graph.hpp>
#include <quakemap/mesh/detail/boxes.hpp>

#include <array>
#include <cmath>
#include <cstdint>
#include <span>

namespace quakemap::detail {

/// A rectangle, stored as its greatest -x, -y, x and y on a screen that spans -1 to 1. Floats
/// suffice, because ClusterGraph::margin is far wider than their rounding error.
struct ScreenRect {
  std::array<float, 4> reach{-2, -2, -2, -2};

  [[nodiscard]] bool empty() const {
    const float width = reach[0] + reach[2];
    const float height = reach[1] + reach[3];
    return (width < height ? width : height) < 0;
  }

  [[nodiscard]] ScreenRect within(const ScreenRect& other) const {
    ScreenRect both;
    for (std::size_t i = 0; i < 4; ++i) {
      both.reach[i] = reach[i] < other.reach[i] ? reach[i] : other.reach[i];
    }
    return both;
  }

  /// Returns whether it grew.
  bool add(const ScreenRect& other) {
    float growth = 0;
    for (std::size_t i = 0; i < 4; ++i) {
      const float larger = reach[i] > other.reach[i] ? reach[i] : other.reach[i];
      growth += larger - reach[i];
      reach[i] = larger;
    }
    return growth > 0;
  }
};

inline constexpr ScreenRect whole_screen{{1, 1, 1, 1}};

/// A view frustum in map space, with no near or far plane.
class Pyramid {
public:
  /// `z` is the unit vector along its axis. `x` and `y` are divided by the slopes of its sides, so
  /// that x/z and y/z are within +-1 inside it.
  Pyramid(Vec3 eye, Vec3 x, Vec3 y, Vec3 z, double margin)
      : eye_(eye), x_(x), y_(y), z_(z), margin_(margin),
        pad_{margin * (length(x) + 1), margin * (length(y) + 1)},
        near_(tip / length({1 / length(x), 1 / length(y), 1})) {}

  [[nodiscard]] Vec3 eye() const { return eye_; }

  /// False only if the box is wholly beyond one of its sides.
  [[nodiscard]] bool may_meet(const Bounds& box) const {
    const Vec3 center = box.center() - eye_;
    const Vec3 half = box.size() / 2;
    const auto reaches = [&](Vec3 n) {
      return dot(n, center) + component_sum({n.x * half.x, n.y * half.y, n.z * half.z}) >= 0;
    };
    return reaches(z_ - x_) && reaches(z_ + x_) && reaches(z_ - y_) && reaches(z_ + y_);
  }

  /// Whether an opening is so close to the eye that it may fill the screen.
  [[nodiscard]] bool is_close(const Opening& opening, double eye_height) const {
    const double close = 2 * (tip + margin_);
    return std::fabs(eye_height) < close && gap_between(opening.bounds, {eye_, eye_}) < close;
  }

  [[nodiscard]] ScreenRect outline_of(const ClusterGraph& graph, const Opening& opening) const {
    Reach reach{far_off, far_off, far_off, far_off};
    const std::span<const Vec3> corners = graph.corners_of(opening);
    Vec3 from = local(corners.back());
    for (const Vec3 corner : corners) {
      const Vec3 to = local(corner);
      if ((from.z < near_) != (to.z < near_)) {
        const Vec3 crossing = from + (to - from) * ((near_ - from.z) / (to.z - from.z));
        add_point(reach, {crossing.x, crossing.y, near_});
      }
      if (to.z >= near_) add_point(reach, to);
      from = to;
    }
    return rect_of(reach);
  }

protected:
  using Reach = std::array<double, 4>;

  /// Openings are clipped at a depth where the whole cross-section is within this distance of the
  /// eye.
  static constexpr double tip = 0.05;
  static constexpr double far_off = -1e30;

  static ScreenRect rect_of(const Reach& reach) {
    ScreenRect rect;
    for (std::size_t i = 0; i < 4; ++i) rect.reach[i] = static_cast<float>(reach[i]);
    return rect;
  }

  [[nodiscard]] double near_depth() const { return near_; }
  [[nodiscard]] Vec2 pad() const { return pad_; }

private:
  [[nodiscard]] Vec3 local(Vec3 point) const {
    const Vec3 offset = point - eye_;
    return {dot(offset, x_), dot(offset, y_), dot(offset, z_)};
  }

  void add_point(Reach& reach, Vec3 point) const {
    const double scale = 1 / point.z;
    const Reach own{pad_.x - point.x, pad_.y - point.y, pad_.x + point.x, pad_.y + point.y};
    for (std::size_t i = 0; i < 4; ++i) reach[i] = greater(reach[i], own[i] * scale);
  }

  Vec3 eye_;
  Vec3 x_;
  Vec3 y_;
  Vec3 z_;
  double margin_;
  Vec2 pad_;    ///< What the margin can add to x and y, for a point on the screen.
  double near_; ///< The depth at which openings are clipped.
};

/// The pyramid through one of the six sides of a cube round the eye. Most openings are axial, and
/// here their bounds give their outlines at once.
template <std::size_t Side> class CubeSide : public Pyramid {
public:
  CubeSide(Vec3 eye, double margin)
      : Pyramid(eye, along(u, 1), along(v, 1), along(w, sign), margin) {}

  [[nodiscard]] ScreenRect outline_of(const ClusterGraph& graph, const Opening& opening) const {
    const Vec3 low = opening.bounds.min - eye();
    const Vec3 high = opening.bounds.max - eye();
    const double furthest = sign > 0 ? high[w] : -low[w];
    const Reach sides{pad().x - low[u], pad().y - low[v], pad().x + high[u], pad().y + high[v]};
    const double least = lesser(lesser(sides[0], sides[1]), lesser(sides[2], sides[3]));
    if (lesser(furthest - near_depth(), furthest + least) < 0) return {};
    if (!opening.axial) return Pyramid::outline_of(graph, opening);
    const double far_scale = 1 / furthest;
    const double near_scale = 1 / greater(sign > 0 ? low[w] : -high[w], near_depth());
    Reach reach{};
    for (std::size_t i = 0; i < 4; ++i)
      reach[i] = greater(sides[i] * far_scale, sides[i] * near_scale);
    return rect_of(reach);
  }

private:
  static constexpr std::size_t w = Side / 2;
  static constexpr std::size_t u = (w + 1) % 3;
  static constexpr std::size_t v = (w + 2) % 3;
  static constexpr double sign = Side % 2 == 0 ? -1 : 1;

  static Vec3 along(std::size_t axis, double size) {
    Vec3 vector;
    vector[axis] = size;
    return vector;
  }
};

} // namespace quakemap::detail
