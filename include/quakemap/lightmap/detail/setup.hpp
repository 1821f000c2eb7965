#pragma once

// The inputs of a bake, and their hash, which shows whether a saved bake is stale.

#include <quakemap/lightmap/detail/sources.hpp>

#include <bit>

namespace quakemap::detail {

/// A bake's inputs. The tracer and the sources' tree are left unbuilt, as is_stale() needs neither.
struct BakeSetup {
  BakeSetup(const Level& level, const BakeOptions& options)
      : reporter(level.map()), styles(store_of(level).lighting), paints(options),
        scene(SceneBuilder(level, styles, paints, reporter).build()) {
    SourceBuilder builder(level, options, scene, styles, paints);
    sources = builder.build();
    has_too_many_lights = builder.is_full();
  }

  LevelReporter reporter;
  StyleTable styles;
  PaintBox paints;
  Scene scene;
  Sources sources;
  bool has_too_many_lights = false;
};

/// A quick hash of many floats and indices.
class BulkDigest {
public:
  void add(std::uint32_t word) { value_ = (std::rotl(value_, 23) ^ word) * 0x9E3779B97F4A7C15U; }
  void add(float number) { add(std::bit_cast<std::uint32_t>(number)); }
  void add(Vec3f vector) { add(std::array{vector.x, vector.y, vector.z}); }

  template <class Item, std::size_t N> void add(const std::array<Item, N>& items) {
    for (const Item& item : items) add(item);
  }

  [[nodiscard]] std::uint64_t value() const { return value_; }

private:
  std::uint64_t value_ = 1;
};

inline std::uint64_t digest_of_surfaces(const Level& level, const Scene& scene) {
  BulkDigest digest;
  for (const TracedTriangle& triangle : scene.triangles) {
    digest.add(triangle.corners);
    digest.add(triangle.kind);
  }
  for (const SceneFace& face : scene.faces) {
    digest.add(std::array{face.triangles.last, face.keys, std::uint32_t{face.exposure.two_sided},
                          std::uint32_t{face.exposure.takes_dirt}});
    digest.add(std::array{face.reflects, face.minlight, face.glow, Vec3f{face.opacity}});
    if (face.paint == nullptr) continue;
    const std::size_t first = std::size_t{3} * (face.triangles.first - face.batch_start);
    for (std::size_t i = first; i < first + std::size_t{3} * face.triangles.size(); ++i) {
      digest.add(face.batch->vertices[face.batch->indices[i]].uv);
    }
  }
  for (const Model& model : level.models()) {
    for (const MeshBatch& batch : model.mesh.batches) {
      digest.add(batch.lightmap_page);
      for (const MeshVertex& vertex : batch.vertices) digest.add(vertex.normal);
      for (const auto& uv : batch.lightmap_uvs) digest.add(uv);
    }
  }
  for (const AtlasPage& page : level.atlas().pages) digest.add(std::array{page.width, page.height});
  return digest.value();
}

/// Hashes a bake's inputs, leaving out what cannot affect light, such as monsters, comments and
/// line endings.
inline std::uint64_t bake_fingerprint(const Level& level, const BakeOptions& options,
                                      const BakeSetup& setup) {
  const Space& space = level.space();
  Digest digest(digest_of_surfaces(level, setup.scene), setup.paints.digest(), setup.scene.origin,
                static_cast<std::uint64_t>(level.map().game()),
                std::uint64_t{options.supersampling}, std::uint64_t{options.draft},
                Vec3{options.grid_spacing}, space.point({1, 2, 3}));
  const auto add_keys = [&digest](Entity entity) {
    for (const Property property : entity.properties()) {
      if (!property.key.starts_with("_tb_"))
        digest.add(Digest(property.key, property.value).value());
    }
  };
  if (const LevelEntity* world = level.find("worldspawn")) add_keys(world->source);
  for (const EntityLight& keys : setup.scene.keys) {
    add_keys(level.map().entities()[keys.entity]);
    digest.add(keys.center.value_or(Vec3{}));
  }
  std::size_t last = no_index;
  for (const Lamp& lamp : store_of(level).lighting.lamps) {
    if (std::exchange(last, lamp.entity) != lamp.entity)
      add_keys(level.entities()[lamp.entity].source);
  }
  for (const PointSource& source : setup.sources.points) {
    digest.add(Digest(widen(source.position), widen(source.direction), widen(source.color),
                      Vec3{source.intensity, source.reach})
                   .value());
  }
  for (const SkySource& sky : setup.sources.skies) {
    digest.add(Digest(widen(sky.light), widen(sky.ways.front()), widen(sky.ways.back()),
                      std::uint64_t{sky.texture})
                   .value());
  }
  return digest.value();
}

} // namespace quakemap::detail
