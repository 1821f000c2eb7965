#include "support/fuzz.hpp"

#include "support/invariants.hpp"

#include <quakemap/geometry/build.hpp>

#include <array>
#include <cstring>
#include <vector>

namespace {

using namespace quakemap;

/// Raw doubles are nearly always nonsense, so most inputs pick small integers, at some scale and
/// with some noise, where planes meet exactly or almost.
std::vector<Plane> planes_from(std::string_view bytes) {
  std::vector<Plane> planes;
  const auto mode = static_cast<unsigned char>(bytes[0]);
  bytes.remove_prefix(1);
  if (mode == 255) {
    for (; bytes.size() >= sizeof(Plane); bytes.remove_prefix(sizeof(Plane))) {
      std::array<double, 4> n{};
      std::memcpy(n.data(), bytes.data(), sizeof n);
      planes.push_back({{n[0], n[1], n[2]}, n[3]});
    }
    return planes;
  }
  constexpr std::array<double, 4> scales{1, 0.001, 64, 0.1};
  constexpr std::array<double, 8> noises{0, 0, 1e-15, 1e-12, 1e-9, 1e-7, 1e-5, 1e-3};
  const Vec3 shift = (mode & 32U) != 0 ? Vec3{1e6, -3e5, 77.7} : Vec3{};
  for (; bytes.size() >= 6; bytes.remove_prefix(6)) {
    const auto at = [bytes](std::size_t i) {
      return static_cast<double>(static_cast<signed char>(bytes[i]));
    };
    const auto small = [&at](std::size_t i) { return std::trunc(at(i) / 24); };
    const Vec3 normal = Vec3{small(0), small(1), small(2)} +
                        Vec3{at(4), at(5), at(4) - at(5)} * noises[(mode >> 2U) & 7U];
    planes.push_back({normal, std::trunc(at(3) / 8) * scales[mode & 3U] + dot(normal, shift)});
  }
  return planes;
}

} // namespace

std::string check_input(std::string_view bytes) {
  if (bytes.empty()) return {};
  const std::vector<Plane> planes = planes_from(bytes);
  const auto solid = build_polyhedron(planes);
  if (!solid) return solid.diagnostics().empty() ? "a brush vanished without a word" : "";
  return test::broken_invariant(*solid, planes);
}
