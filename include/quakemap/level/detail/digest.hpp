#pragma once

// Fingerprints of what a level holds, free of all that shifts between two saves of the same
// content: indices, lines, and the order of keys, hulls and triangles.

#include <quakemap/core/detail/sort.hpp>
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
  /// 0 and -0 hash alike.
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

/// Each number has its own odd factor, so the products can be summed in parallel and mixed once.
inline std::uint64_t digest_of(const MeshVertex& vertex) {
  std::uint64_t sum = 0;
  std::uint64_t factor = 0x9E3779B97F4A7C15U;
  for (const std::uint32_t bits : std::bit_cast<std::array<std::uint32_t, 12>>(vertex)) {
    // Floats often differ only in their high bits, and 0 and -0 must hash alike.
    sum += (bits << 1U == 0 ? 0 : bits ^ (bits >> 16U)) * factor;
    factor *= 0xD6E8FEB86659FD93U;
  }
  return Digest(sum).value();
}

inline std::uint64_t digest_of(const MeshBatch& batch, const LevelTexture& texture, bool in_order) {
  const Digest look(folded_name(texture.name), static_cast<std::uint64_t>(texture.transparency),
                    texture.liquid, texture.sky, texture.two_sided);
  std::vector<std::uint64_t> corners;
  corners.reserve(batch.vertices.size());
  for (const MeshVertex& vertex : batch.vertices) corners.push_back(digest_of(vertex));
  std::uint64_t sum = 0;
  for (std::size_t i = 0; i < batch.indices.size(); i += 3) {
    const auto edge = [&](std::size_t from, std::size_t to) {
      return corners[batch.indices[i + from]] *
             (std::rotl(corners[batch.indices[i + to]], 32) | 1U);
    };
    sum += Digest(look.value() + edge(0, 1) + edge(1, 2) + edge(2, 0)).value();
    if (in_order) sum = Digest(sum).value();
  }
  return sum;
}

/// Lightmap UVs shift with edits elsewhere in the level, so they count for a model but not for its
/// entity.
inline std::uint64_t lightmap_digest_of(const MeshBatch& batch) {
  std::uint64_t sum = 0;
  for (std::size_t i = 0; i < batch.lightmap_uvs.size(); ++i) {
    sum += Digest(digest_of(batch.vertices[i]), batch.lightmap_uvs[i], batch.lightmap_page).value();
  }
  return sum;
}

/// A hull's vertices fix its shape. Rounded normals are enough to tell which side has which
/// texture.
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

struct ModelDigest {
  std::uint64_t shape = 0;
  std::uint64_t lightmap = 0;
  std::vector<std::uint64_t> chunks{}; ///< With their lightmap UVs.
};

inline ModelDigest digest_of(const Model& model, const Level& level) {
  ModelDigest digest{.chunks = std::vector<std::uint64_t>(model.mesh.chunks.size())};
  const bool in_order = order_counts(model, level);
  const auto add = [in_order](std::uint64_t& sum, std::uint64_t part) {
    sum = in_order ? Digest(sum + part).value() : sum + part;
  };
  for (const MeshBatch& batch : model.mesh.batches) {
    const std::uint64_t shape = digest_of(batch, level.textures()[batch.texture], in_order);
    const std::uint64_t lightmap = lightmap_digest_of(batch);
    add(digest.shape, shape);
    digest.lightmap += lightmap;
    add(digest.chunks[batch.chunk], shape + lightmap);
  }
  for (const Hull hull : model.collider.hulls()) digest.shape += digest_of(hull);
  digest.shape = Digest(digest.shape, model.bounds.min, model.bounds.max).value();
  return digest;
}

struct EntityDigest {
  std::string_view classname;
  std::string_view name; ///< Worldspawn, of which there is one, goes by its classname.
  std::uint64_t keys;    ///< All keys except those for position and rotation.
  std::uint64_t position;
  std::uint64_t model; ///< 0 without one.
  std::uint64_t all;
  std::vector<std::uint64_t> chunks; ///< Its model's.
};

inline EntityDigest digest_of(const LevelEntity& entity, const Level& level) {
  const PropertyRange range = entity.source.properties();
  // Repeats of one key keep their order, since the last one counts.
  std::vector<std::pair<std::string_view, std::size_t>> sorted(range.size());
  for (std::size_t i = 0; i < range.size(); ++i) sorted[i] = {range[i].key, i};
  detail::sort(sorted.begin(), sorted.end());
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
  ModelDigest model =
      entity.model ? digest_of(level.models()[*entity.model], level) : ModelDigest{};
  return {classname,
          classname == "worldspawn" ? classname : name_of_entity(entity.source, level.map().game()),
          keys.value(),
          position,
          model.shape + model.lightmap,
          Digest(keys.value(), placing.value(), position, model.shape).value(),
          std::move(model.chunks)};
}

} // namespace quakemap::detail
