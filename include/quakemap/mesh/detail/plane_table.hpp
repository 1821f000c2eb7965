#pragma once

#include <quakemap/geometry/detail/predicates.hpp>
#include <quakemap/mesh/detail/skin.hpp>

#include <bit>
#include <cmath>
#include <cstdint>
#include <vector>

namespace quakemap::detail {

/// The top `bits` bits of a well-mixed key.
constexpr std::size_t hash_slot(std::uint64_t key, int bits) {
  return static_cast<std::size_t>(((key ^ (key >> 29U)) * 0x9E3779B97F4A7C15U) >> (64 - bits));
}

/// Numbers a model's planes. Planes 2k and 2k + 1 are the same one, facing opposite ways.
class PlaneTable {
public:
  /// intern() may be called `capacity` times.
  explicit PlaneTable(std::size_t capacity)
      : bits_(static_cast<int>(std::bit_width(capacity + capacity / 2 + 1))),
        slots_(std::size_t{1} << bits_, no_index) {}

  /// The same number for every multiple of a plane, or `no_index` if it is degenerate.
  std::uint32_t intern(const Plane& plane) {
    const Vec3 n = plane.normal;
    const double size = largest_component(n);
    const int exponent = exponent_of(size);
    if (exponent < -900 || exponent > 900 || !is_finite(component_sum(n)) ||
        !is_finite(plane.distance)) {
      return no_index;
    }
    const double lead_of_two = std::fabs(n.y) == size ? n.y : n.z;
    const double lead = std::fabs(n.x) == size ? n.x : lead_of_two;
    // Correctly rounded quotients are equal for exact multiples. Adding zero turns -0 into 0.
    const auto part = [lead](double value) { return divide(value, lead) + rounded(0); };
    const double reach = 8 * world_extent * size;
    const Plane key{{part(n.x), part(n.y), part(n.z)},
                    part(lesser(reach, greater(-reach, plane.distance)))};

    std::uint64_t hash = 0;
    for (const double number : {key.normal.x, key.normal.y, key.normal.z, key.distance}) {
      hash = std::rotl(hash * 0xD6E8FEB86659FD93U, 23) ^ std::bit_cast<std::uint64_t>(number);
    }
    std::size_t slot = hash_slot(hash, bits_);
    while (slots_[slot] != no_index && keys_[slots_[slot]] != key) {
      slot = (slot + 1) & (slots_.size() - 1);
    }
    if (slots_[slot] == no_index) {
      slots_[slot] = count_of(keys_);
      keys_.push_back(key);
      const double sign = lead < 0 ? -1 : 1;
      append(is_axial(n) ? key : Plane{n * sign, plane.distance * sign});
    }
    return 2 * slots_[slot] + std::uint32_t{lead < 0};
  }

  /// A new number for a sound plane. No intern() may follow.
  std::uint32_t append(const Plane& plane) {
    planes_.push_back(to_grid(plane));
    planes_.push_back(to_grid({-plane.normal, -plane.distance}));
    return count_of(planes_) - 2;
  }

  const GridPlane& operator[](std::uint32_t plane) const { return planes_[plane]; }

  [[nodiscard]] Plane unit(std::uint32_t plane) const {
    return normalized(Plane{planes_[plane].normal, planes_[plane].distance});
  }

  [[nodiscard]] std::uint32_t size() const { return count_of(planes_); }

private:
  int bits_;
  std::vector<std::uint32_t> slots_;
  std::vector<Plane> keys_;
  std::vector<GridPlane> planes_;
};

} // namespace quakemap::detail
