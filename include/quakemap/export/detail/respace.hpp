#pragma once

// From the Space that a level was built in to the one that a file format has.

#include <quakemap/collision/pose.hpp>
#include <quakemap/mesh/mesh.hpp>
#include <quakemap/mesh/space.hpp>

#include <array>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

namespace quakemap::detail {

constexpr Vec3 to_vec3(const std::array<float, 3>& v) { return {v[0], v[1], v[2]}; }

constexpr std::array<float, 3> to_floats(Vec3 v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

/// To right-handed and anticlockwise with Y up, at the same scale. It only swaps and negates
/// coordinates, so positions that were equal stay equal.
class Respace {
public:
  Respace(const Space& from, VDirection v_direction)
      : from_(axes_of(from)), to_(axes_of({.up = Axis::y})),
        mirrors_(from.handedness == Handedness::left),
        reverses_(from.winding == Winding::clockwise), flips_v_(from.v_direction != v_direction) {}

  [[nodiscard]] Vec3 vector(Vec3 v) const { return to_.to_world(from_.direction_to_model(v)); }

  [[nodiscard]] Pose pose(const Pose& pose) const {
    const auto axis = [&](Vec3 unit) {
      return vector(
          pose.direction_to_world(from_.direction_to_world(to_.direction_to_model(unit))));
    };
    return {vector(pose.origin), axis({1, 0, 0}), axis({0, 1, 0}), axis({0, 0, 1})};
  }

  [[nodiscard]] MeshVertex vertex(const MeshVertex& v) const {
    const auto tangent = to_floats(vector({v.tangent[0], v.tangent[1], v.tangent[2]}));
    return {to_floats(vector(to_vec3(v.position))),
            to_floats(vector(to_vec3(v.normal))),
            {tangent[0], tangent[1], tangent[2], mirrors_ ? -v.tangent[3] : v.tangent[3]},
            uv(v.uv)};
  }

  [[nodiscard]] std::array<float, 2> uv(std::array<float, 2> given) const {
    return {given[0], flips_v_ ? 1 - given[1] : given[1]};
  }

  [[nodiscard]] std::vector<std::uint32_t> indices(const MeshBatch& batch) const {
    std::vector<std::uint32_t> result = batch.indices;
    for (std::size_t i = 0; reverses_ && i < result.size(); i += 3) {
      std::swap(result[i + 1], result[i + 2]);
    }
    return result;
  }

private:
  static Pose axes_of(const Space& space) {
    return {{}, space.direction({1, 0, 0}), space.direction({0, 1, 0}), space.direction({0, 0, 1})};
  }

  Pose from_;
  Pose to_;
  bool mirrors_;
  bool reverses_;
  bool flips_v_;
};

/// The rotation of a pose that is not mirrored, as x, y, z and w. Each row below is the quaternion
/// scaled by four times one of its components, and the longest row is the most accurate (Shepperd
/// 1978).
inline std::array<double, 4> quaternion_of(const Pose& pose) {
  const Vec3 x = pose.x_axis;
  const Vec3 y = pose.y_axis;
  const Vec3 z = pose.z_axis;
  const std::array<std::array<double, 4>, 4> rows{
      {{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
       {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
       {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
       {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}}};
  std::size_t best = 3;
  for (std::size_t i = 0; i < 3; ++i) {
    if (rows[i][i] > rows[best][best]) best = i;
  }
  std::array<double, 4> q = rows[best];
  const double size = std::sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
  for (double& part : q) part /= size;
  return q;
}

} // namespace quakemap::detail
