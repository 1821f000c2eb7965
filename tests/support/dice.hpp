#pragma once

#include <quakemap/collision/pose.hpp>
#include <quakemap/core/vector.hpp>

#include <cstdint>
#include <random>

namespace quakemap::test {

/// The same numbers with every standard library, which its distributions do not promise.
class Dice {
public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t bits() { return engine_(); }
  std::size_t below(std::size_t count) { return static_cast<std::size_t>(bits() % count); }

  /// A whole number from -reach to reach.
  double whole(int reach) {
    return static_cast<double>(below(2 * static_cast<std::size_t>(reach) + 1)) - reach;
  }
  double real(double reach) { return (static_cast<double>(bits() >> 11U) * 0x1p-52 - 1) * reach; }

  Vec3 whole_point(int reach) { return {whole(reach), whole(reach), whole(reach)}; }
  Vec3 real_point(double reach) { return {real(reach), real(reach), real(reach)}; }

  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(bits() >> 11U) * 0x1p-53;
  }
  Vec3 within(double r) { return {between(-r, r), between(-r, r), between(-r, r)}; }
  Vec3 direction() { return normalized(within(1)); }

  Pose pose(double reach) {
    const Vec3 origin = within(reach);
    const Vec3 axis = direction();
    return turned_pose(origin, axis, between(0, 360));
  }

private:
  std::mt19937_64 engine_;
};

} // namespace quakemap::test
