#pragma once

// What all sweeps share: their tolerances, and the clipping of a path plane by plane.

#include <quakemap/core/plane.hpp>

#include <cstdint>
#include <optional>

namespace quakemap::detail {

// All in map units.

/// The gap at which a shape stops, so that rounding its position to floats leaves it outside.
inline constexpr double contact_gap = 1.0 / 128;
/// A shape that starts no deeper than this in a hull only touches it.
inline constexpr double touch_depth = 1.0 / 1024;
/// More than the rounding error of a distance to a plane, at the largest default coordinates.
inline constexpr double distance_noise = 1e-6;
/// The least radius or half side. A shape with no thickness would slip between two flush hulls.
inline constexpr double least_thickness = 2 * touch_depth;

/// A point, box or capsule whose centre moves from `start` to `start + delta`, in world space.
struct Motion {
  enum class Form : std::uint8_t { point, box, capsule };

  Form form = Form::point;
  Vec3 start{};
  Vec3 delta{};
  Vec3 half{}; ///< From the centre to a box's highest corner, or to the centre of a capsule's top.
  double radius = 0;
};

/// Where a sweep meets a hull, in the hull's space.
struct Contact {
  double entry = 0;    ///< The fraction of the way at which the hull is entered.
  double fraction = 0; ///< The fraction at which to stop, which for a shape is a little earlier.
  Vec3 normal{};
  double depth = 0; ///< Along `normal`, if inside.
  bool inside = false;
  bool on_edge = false; ///< No face is hit squarely, so a flush neighbour may have a better normal.
  std::optional<Vec3> point{}; ///< The contact point of a sphere or capsule.
};

/// Clips a path, from fraction 0 to `reach`, to the part behind every plane that it is given.
class Passage {
public:
  explicit Passage(double reach) : exit_(reach) {}

  /// Clips the path by one plane. The path starts `height` above the plane and rises by `rise`, and
  /// counts as behind the plane where it is below `level`. Returns false if nothing is left.
  bool cut(Vec3 normal, double height, double rise, double level) {
    if (height > height_) {
      height_ = height;
      nearest_ = normal;
    }
    const double above = height - level;
    if (above >= 0) {
      if (above + rise >= 0) return false;
      const double entry = above / -rise;
      if (entry > entry_) {
        entry_ = entry;
        entered_ = {normal, height, rise};
        on_edge_ = false;
      } else if (entry == entry_ && dot(normal, entered_.normal) < 0.9999) {
        on_edge_ = true;
      }
    } else if (above + rise > 0) {
      exit_ = lesser(exit_, -above / rise);
    }
    return entry_ <= exit_;
  }

  /// cut() for a shape. A shape that touches a plane may move along it but no deeper, which lets it
  /// glide over seams.
  bool cut_for_shape(Vec3 normal, double height, double rise, double scale) {
    const double touch = touch_depth * scale;
    // The rounding allowance shrinks with depth, so that many small moves cannot add up to entering
    // the hull.
    const double noise = distance_noise * scale * (height > -touch / 2 ? 1 : 1e-5);
    return cut(normal, height, rise, (height > -touch ? lesser(height, 0) : 0) - noise);
  }

  [[nodiscard]] bool began_inside() const { return entry_ < 0; }

  /// Where to stop, `gap` before the plane that is crossed last.
  [[nodiscard]] Contact contact(double gap) const {
    if (began_inside()) return {.normal = nearest_, .depth = greater(-height_, 0), .inside = true};
    const double stop = (entered_.height - gap) / -entered_.rise;
    return {.entry = entry_,
            .fraction = lesser(greater(stop, 0), 1),
            .normal = entered_.normal,
            .on_edge = on_edge_};
  }

private:
  struct Entrance {
    Vec3 normal{};
    double height = 0;
    double rise = 0;
  };

  double entry_ = -1;
  double exit_;
  Entrance entered_{};
  bool on_edge_ = false;
  double height_ = -1e300;
  Vec3 nearest_{};
};

/// The bevel plane of an edge: the blend of its two planes that is parallel to `axis`, if the edge
/// is on the hull's silhouette along that axis. The whole hull is behind any such blend, however
/// short the edge.
inline std::optional<Plane> bevel_of(const Plane& left, const Plane& right, Vec3 axis) {
  const double left_slope = dot(left.normal, axis);
  const double right_slope = dot(right.normal, axis);
  if (left_slope * right_slope > -1e-30) return std::nullopt;
  const double a = std::fabs(right_slope);
  const double b = std::fabs(left_slope);
  const Plane bevel{left.normal * a + right.normal * b, left.distance * a + right.distance * b};
  // Planes that are all but opposite leave only their rounding errors.
  if (component_sum(bevel.normal) < 1e-7 * (a + b)) return std::nullopt;
  return normalized(bevel);
}

} // namespace quakemap::detail
