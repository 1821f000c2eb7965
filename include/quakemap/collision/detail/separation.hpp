#pragma once

// The distance between two convex sets, after Gilbert, Johnson and Keerthi (1988).

#include <quakemap/core/vector.hpp>

#include <array>
#include <cstddef>

namespace quakemap::detail {

/// A point of the hull, and the vector from there to a point of the moving shape.
struct Tie {
  Vec3 foot{};
  Vec3 step{};
};

/// Up to three ties, and the blend of them whose step is shortest.
class Simplex {
public:
  [[nodiscard]] const Tie& shortest() const { return shortest_; }

  /// Adds `a`, and drops the ties that the shortest blend does not need. Returns false, and changes
  /// nothing, if the blend is no shorter than before.
  bool add(const Tie& a) {
    const Simplex old = *this;
    offer({a}, 1, a);
    for (std::size_t i = 0; i < old.count_; ++i) {
      offer_line(a, old.ties_[i]);
      for (std::size_t j = 0; j < i; ++j) offer_triangle(a, old.ties_[i], old.ties_[j]);
    }
    return square_ < old.square_;
  }

private:
  void offer(const std::array<Tie, 3>& ties, std::size_t count, const Tie& blend) {
    const double square = dot(blend.step, blend.step);
    if (square >= square_) return;
    ties_ = ties;
    count_ = count;
    shortest_ = blend;
    square_ = square;
  }

  void offer_line(const Tie& a, const Tie& b) {
    const Vec3 along = b.step - a.step;
    const double ahead = -dot(a.step, along);
    if (ahead <= 0 || ahead >= dot(along, along)) return;
    const double share = ahead / dot(along, along);
    offer({a, b}, 2, {a.foot + (b.foot - a.foot) * share, a.step + along * share});
  }

  void offer_triangle(const Tie& a, const Tie& b, const Tie& c) {
    const Vec3 to_b = b.step - a.step;
    const Vec3 to_c = c.step - a.step;
    const Vec3 normal = cross(to_b, to_c);
    const double area = dot(normal, normal);
    // The normal of a sliver is mostly rounding error, and its sides are as good.
    if (area <= 1e-18 * dot(to_b, to_b) * dot(to_c, to_c)) return;
    const double of_b = dot(cross(to_c, a.step), normal);
    const double of_c = dot(cross(a.step, to_b), normal);
    if (of_b <= 0 || of_c <= 0 || of_b + of_c >= area) return;
    offer({a, b, c}, 3,
          {a.foot + ((b.foot - a.foot) * of_b + (c.foot - a.foot) * of_c) / area,
           normal * (dot(normal, a.step) / area)});
  }

  std::array<Tie, 3> ties_{};
  std::size_t count_ = 0;
  Tie shortest_{};
  double square_ = 1e300;
};

struct Separation {
  Vec3 normal{}; ///< Unit length, away from the hull.
  /// The width of the empty slab across `normal`. Rounding can only make it narrower than the true
  /// distance, so nothing that trusts it passes through a hull. Not above zero if they overlap.
  double gap = -1e300;
  Vec3 foot{}; ///< The hull's nearest point.
};

/// `extreme(normal)` is the support function: it returns the tie whose step has the least component
/// along `normal`. The search begins along the unit vector `guess`, and ends within `tolerance`.
template <class Extreme> Separation separate(const Extreme& extreme, Vec3 guess, double tolerance) {
  constexpr int most_rounds = 48; // Brushes take two to six.
  Separation best{guess};
  Simplex simplex;
  Vec3 normal = guess;
  double distance = 1e150;
  for (int round = 0; round < most_rounds && distance > tolerance; ++round) {
    const Tie tie = extreme(normal);
    if (const double gap = dot(normal, tie.step); gap > best.gap) best = {normal, gap};
    if (distance - best.gap <= tolerance || !simplex.add(tie)) break;
    distance = length(simplex.shortest().step);
    normal = normalized(simplex.shortest().step);
  }
  best.foot = simplex.shortest().foot;
  return best;
}

} // namespace quakemap::detail
