#pragma once

// Fingerprints of what a level holds, free of all that shifts between two saves of the same
// content: indices, lines, and the order of keys, hulls and triangles.

#include <quakemap/core/detail/texture_name.hpp>
#include <quakemap/level/detail/links.hpp>
#include <quakemap/level/level.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// A 64-bit hash of a sequence. Sum the values of several where their order must not count.
class Digest {
public:
  template <class... Parts> explicit Digest(const Parts&... parts) { (add(parts), ...); }

  /// Stirs with the finaliser of SplitMix64 (Steele, Lea and Flood 2014).
  void add(std::uint64_t word) {
    value_ += word + 0x9E3779B97F4A7C15U;
    value_ = (value_ ^ (value_ >> 30U)) * 0xBF58476D1CE4E5B9U;
    value_ = (value_ ^ (value_ >> 27U)) * 0x94D049BB133111EBU;
    value_ ^= value_ >> 31U;
  }

  void add(std::string_view text) {
    add(text.size());
    for (const char letter : text) add(static_cast<unsigned char>(letter));
  }

  void add(Vec3 vector) {
    for (std::size_t axis = 0; axis < 3; ++axis) add_number(vector[axis]);
  }

  template <std::size_t N> void add(const std::array<float, N>& numbers) {
    for (const float number : numbers) add_number(number);
  }

  [[nodiscard]] std::uint64_t value() const { return value_; }

private:
  /// Both zeros are one number.
  void add_number(double number) {
    const auto bits = std::bit_cast<std::uint64_t>(number);
    add(bits << 1U == 0 ? 0 : bits);
  }

  std::uint64_t value_ = 0;
};

/// A View's ranges count the world's batches and triangles, so with visibility their order is part
/// of the content.
inline bool order_counts(const Model& model, const Level& level) {
  return !storage_of(level.cells()).runs.empty() &&
         level.entities()[model.entity].source.classname() == "worldspawn";
}

inline std::uint64_t digest_of(const MeshBatch& batch, const LevelTexture& texture, bool in_order) {
  const Digest look(folded_name(texture.name), static_cast<std::uint64_t>(texture.transparency),
                    texture.liquid, texture.sky, texture.two_sided);
  std::vector<std::uint64_t> corners;
  corners.reserve(batch.vertices.size());
  for (const MeshVertex& vertex : batch.vertices) {
    corners.push_back(Digest(vertex.position, vertex.normal, vertex.tangent, vertex.uv).value());
  }
  std::uint64_t sum = 0;
  for (std::size_t i = 0; i < batch.indices.size(); i += 3) {
    const auto corner = [&](std::size_t n) { return corners[batch.indices[i + n % 3]]; };
    for (std::size_t n = 0; n < 3; ++n) {
      sum += Digest(look.value(), corner(n), corner(n + 1), corner(n + 2)).value();
    }
    if (in_order) sum = Digest(sum).value();
  }
  return sum;
}

/// Its corners fix its shape. Rounded normals are enough to tell which side has which texture.
inline std::uint64_t digest_of(Hull hull) {
  std::uint64_t sum = 0;
  for (const Vec3 point : hull.points()) sum += Digest(point).value();
  for (std::size_t i = 0; i < hull.planes().size(); ++i) {
    const Vec3 n = hull.planes()[i].normal;
    const std::array side{static_cast<float>(n.x), static_cast<float>(n.y),
                          static_cast<float>(n.z)};
    sum += Digest(side, hull.texture(i)).value();
  }
  return Digest(sum, static_cast<std::uint64_t>(hull.contents())).value();
}

inline std::uint64_t digest_of(const Model& model, const Level& level) {
  std::uint64_t sum = 0;
  const bool in_order = order_counts(model, level);
  for (const MeshBatch& batch : model.mesh.batches) {
    sum += digest_of(batch, level.textures()[batch.texture], in_order);
    if (in_order) sum = Digest(sum).value();
  }
  for (const Hull hull : model.collider.hulls()) sum += digest_of(hull);
  return Digest(sum, model.bounds.min, model.bounds.max).value();
}

/// They move with edits elsewhere in the level, so they count for a model but not for its entity.
inline std::uint64_t lightmap_digest_of(const Mesh& mesh) {
  std::uint64_t sum = 0;
  for (const MeshBatch& batch : mesh.batches) {
    for (std::size_t i = 0; i < batch.lightmap_uvs.size(); ++i) {
      sum += Digest(batch.vertices[i].position, batch.vertices[i].normal, batch.lightmap_uvs[i],
                    batch.lightmap_page)
                 .value();
    }
  }
  return sum;
}

struct EntityDigest {
  std::string_view classname;
  std::string_view name; ///< Worldspawn, of which there is one, goes by its classname.
  std::uint64_t keys;    ///< All but those that place it.
  std::uint64_t position;
  std::uint64_t model; ///< 0 without one.
  std::uint64_t all;
};

inline EntityDigest digest_of(const LevelEntity& entity, const Level& level) {
  const PropertyRange range = entity.source.properties();
  // Repeats of one key keep their order, since the last one counts.
  std::vector<std::pair<std::string_view, std::size_t>> sorted(range.size());
  for (std::size_t i = 0; i < range.size(); ++i) sorted[i] = {range[i].key, i};
  std::sort(sorted.begin(), sorted.end());
  Digest keys;
  Digest placing;
  for (const auto& [key, index] : sorted) {
    if (key.starts_with("_tb_")) continue;
    const bool places = key == "origin" || key == "angle" || key == "angles" || key == "mangle" ||
                        key == "rotation";
    (places ? placing : keys).add(Digest(key, range[index].value).value());
  }
  const std::string_view classname = entity.source.classname();
  const std::uint64_t position = Digest(entity.pose.origin).value();
  const std::uint64_t model = entity.model ? digest_of(level.models()[*entity.model], level) : 0;
  return {classname,
          classname == "worldspawn" ? classname : name_of_entity(entity.source, level.map().game()),
          keys.value(),
          position,
          entity.model ? model + lightmap_digest_of(level.models()[*entity.model].mesh) : 0,
          Digest(keys.value(), placing.value(), position, model).value()};
}

} // namespace quakemap::detail
