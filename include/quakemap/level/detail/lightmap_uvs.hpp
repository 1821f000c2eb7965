#pragma once

// The stage of a level's build that gives its meshes lightmap UVs.

#include <quakemap/level/detail/level_store.hpp>
#include <quakemap/level/detail/reporter.hpp>
#include <quakemap/mesh/detail/atlas_builder.hpp>

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// The luxel size for an entity's own brushes, from the keys of ericw-tools and q3map2. As in those
/// tools, the caller's size overrides a size set on worldspawn, but a scale factor there applies.
inline double read_luxel_size(Entity entity, double usual, LevelReporter& reporter) {
  const auto first_of = [&](std::initializer_list<std::string_view> keys, double otherwise) {
    for (const std::string_view key : keys) {
      const double value = reporter.number(entity, key).value_or(0);
      if (value > 0) return value;
    }
    return otherwise;
  };
  const double size =
      entity.classname() == "worldspawn"
          ? usual
          : first_of({"_world_units_per_luxel", "_lightmapsamplesize", "_samplesize"}, usual);
  const double scale = first_of({"_lmscale", "lightmapscale", "_lightmapscale", "_ls"}, 1);
  return lesser(greater(size * scale, least_luxel_size), greatest_luxel_size);
}

/// Fills in `store.atlas`, and rewrites the batches of all its models.
inline void add_lightmap_uvs(LevelStore& store, const AtlasOptions& options,
                             LevelReporter& reporter) {
  std::vector<double> sizes(store.map.entities().size());
  const auto rules = [&](std::uint32_t texture, std::uint32_t source) {
    if (store.textures[texture].sky) return LuxelRule{};
    const Entity entity = store.source_of(source).entity;
    double& size = sizes[entity.index()];
    if (size == 0) size = read_luxel_size(entity, options.luxel_size, reporter);
    return LuxelRule{size, store.textures[texture].liquid};
  };
  const auto report = [&](Diagnostic diagnostic, std::uint32_t source) {
    const TriangleSource made = store.source_of(source);
    diagnostic =
        located(std::move(diagnostic), store.map.text(),
                made.brush ? made.brush->source().location : made.patch->source().location);
    diagnostic.entity = static_cast<std::uint32_t>(made.entity.index());
    if (made.brush) diagnostic.brush = static_cast<std::uint32_t>(made.brush->index());
    reporter.add(std::move(diagnostic));
  };
  std::vector<Mesh*> meshes;
  meshes.reserve(store.models.size());
  for (Model& model : store.models) meshes.push_back(&model.mesh);
  store.atlas = AtlasBuilder(options, store.space, rules, report).build(meshes).value_or(Atlas{});
}

} // namespace quakemap::detail
