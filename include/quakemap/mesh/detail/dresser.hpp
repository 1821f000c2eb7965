#pragma once

// The dress stage: the points of skins and patches become vertices.

#include <quakemap/mesh/detail/plan.hpp>
#include <quakemap/mesh/detail/rounding.hpp>
#include <quakemap/mesh/detail/shading.hpp>
#include <quakemap/mesh/detail/skin.hpp>
#include <quakemap/mesh/mesh.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace quakemap::detail {

/// A skin's vertices, in the output space.
struct Dress {
  std::span<const MeshVertex> vertices; ///< One for each of the skin's points.
  std::span<const UvMap> uv_maps;       ///< One for each sheet, for a rebuild to compare.
};

/// Sets a vertex's normal and tangent.
QUAKEMAP_ALWAYS_INLINE void shade(MeshVertex& vertex, const Vec3& normal,
                                  const UvDirections& directions, const Rounding& rounding) {
  const Vec3 tangent = tangent_of(normal, directions.u);
  const bool points_down = dot(cross(normal, tangent), directions.v) > 0;
  const Float3 along = rounding.direction(tangent);
  vertex.normal = rounding.direction(normal);
  vertex.tangent = {along[0], along[1], along[2], points_down == rounding.mirrors() ? 1.0F : -1.0F};
}

class Dresser {
public:
  Dresser(const ShapePlan& plan, const Looks& looks, const Space& space)
      : plan_(plan), looks_(looks), rounding_(space, {}) {}

  /// `normals` is null if the brush is not smooth. `earlier` is null, or was made from the same
  /// skin and normals in the same space, and is returned if no texture has moved.
  std::shared_ptr<const Dress> operator()(std::uint32_t brush, const Skin& skin,
                                          const std::span<const Vec3>* normals,
                                          std::shared_ptr<const Dress> earlier,
                                          TableMemory& memory) {
    uv_maps_.clear();
    for (const Skin::Sheet& sheet : skin.sheets)
      uv_maps_.push_back(looks_.uv_of(brush, sheet.face));
    if (earlier &&
        std::equal(uv_maps_.begin(), uv_maps_.end(), earlier->uv_maps.begin(), is_same_map)) {
      return earlier;
    }
    const Rounding rounding = rounding_.about(plan_.pivot_of(brush));
    const std::span<MeshVertex> vertices = memory.make<MeshVertex>(skin.points.size());
    for (std::size_t index = 0; index < skin.sheets.size(); ++index) {
      const Skin::Sheet& sheet = skin.sheets[index];
      const UvMap uv = uv_maps_[index];
      const UvDirections directions = uv_directions(uv, sheet.normal);
      MeshVertex flat;
      shade(flat, sheet.normal, directions, rounding);
      for (std::uint32_t i = sheet.points.first; i < sheet.points.last; ++i) {
        const Vec3 point = skin.points[i];
        vertices[i] = {rounding.point(point), flat.normal, flat.tangent, rounding.uv(uv(point))};
      }
      for (std::uint32_t i = sheet.points.first; normals != nullptr && i < sheet.points.last; ++i) {
        shade(vertices[i], (*normals)[i], directions, rounding);
      }
    }
    return memory.keep(Dress{vertices, memory.copy(uv_maps_)});
  }

private:
  /// Compares bit for bit, since even the sign of a zero affects the vertices.
  static bool is_same_map(const UvMap& a, const UvMap& b) {
    using Bits = std::array<std::uint64_t, 8>;
    const auto bits_of = [](const UvMap& map) {
      return std::bit_cast<Bits>(std::array{map.u_axis.x, map.u_axis.y, map.u_axis.z, map.v_axis.x,
                                            map.v_axis.y, map.v_axis.z, map.offset.x,
                                            map.offset.y});
    };
    const Bits of_a = bits_of(a);
    const Bits of_b = bits_of(b);
    std::uint64_t difference = 0;
    for (std::size_t i = 0; i < of_a.size(); ++i) difference |= of_a[i] ^ of_b[i];
    return difference == 0;
  }

  const ShapePlan& plan_;
  const Looks& looks_;
  Rounding rounding_;
  Array<UvMap> uv_maps_;
};

inline Triangle triangle_of(const MeshPatch& patch, std::size_t index) {
  return {patch.indices[3 * index], patch.indices[3 * index + 1], patch.indices[3 * index + 2]};
}

/// Converts a patch's vertices. A vertex without a normal takes that of its first triangle.
inline std::vector<MeshVertex> dress_patch(const MeshPatch& patch, const Rounding& rounding) {
  const std::vector<UvDirections> directions = uv_directions(patch);
  std::vector<MeshVertex> vertices(patch.vertices.size());
  std::vector<bool> done(patch.vertices.size());
  for (std::size_t i = 0; i < patch.indices.size() / 3; ++i) {
    const Triangle triangle = triangle_of(patch, i);
    const auto at = [&](std::size_t corner) { return patch.vertices[triangle[corner]].position; };
    for (const std::uint32_t index : triangle) {
      if (done[index]) continue;
      const SurfaceVertex& given = patch.vertices[index];
      const Vec3 normal =
          has_direction(given.normal) ? given.normal : cross(at(1) - at(0), at(2) - at(0));
      done[index] = has_direction(normal);
      shade(vertices[index], done[index] ? normalized(normal) : Vec3{0, 0, 1}, directions[index],
            rounding);
      vertices[index].position = rounding.point(given.position);
      vertices[index].uv = rounding.uv(given.uv);
    }
  }
  return vertices;
}

} // namespace quakemap::detail
