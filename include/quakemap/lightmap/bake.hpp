#pragma once

// Bakes a level's lights into lightmaps, by the rules of its game's light compiler.

#include <quakemap/core/result.hpp>
#include <quakemap/level/level.hpp>
#include <quakemap/lightmap/baked_light.hpp>
#include <quakemap/lightmap/detail/baker.hpp>
#include <quakemap/lightmap/options.hpp>

#include <optional>
#include <utility>

namespace quakemap {
namespace detail {

inline std::optional<Diagnostic> find_misuse(const Level& level, const BakeOptions& options) {
  if (options.supersampling < 1 || options.supersampling > 4) {
    return make_error(Code::invalid_argument, "BakeOptions::supersampling must be from 1 to 4");
  }
  const double spacing = options.grid_spacing;
  if (!is_finite(spacing) || (spacing != 0 && (spacing < 1 || spacing > 65536))) {
    return make_error(Code::invalid_argument,
                      "BakeOptions::grid_spacing must be 0, or from 1 to 65536");
  }
  for (const Model& model : level.models()) {
    for (const MeshBatch& batch : model.mesh.batches) {
      if (!batch.lightmap_uvs.empty() || level.textures()[batch.texture].sky) continue;
      return make_error(Code::invalid_argument,
                        "to be baked, a level must be built with LevelOptions::lightmap_uvs");
    }
  }
  return std::nullopt;
}

inline bool has_too_many_samples(const Level& level, const BakeOptions& options,
                                 const Bounds& bounds) {
  const Vec3 grid = GridBaker::size_over(bounds, options.grid_spacing);
  double count = grid.x * grid.y * grid.z;
  for (const AtlasPage& page : level.atlas().pages) {
    count += static_cast<double>(page.width) * page.height * options.supersampling *
             options.supersampling;
  }
  return count > lesser(static_cast<double>(options.max_samples), 4e9);
}

} // namespace detail

/// Bakes the lightmaps, and optionally a light grid, of a level that was built with
/// LevelOptions::lightmap_uvs. The same level and options always produce the same result.
///
/// Fails with `invalid-argument` if the level has no lightmap UVs or an option is out of range,
/// with `limit-exceeded`, or with `cancelled`. A level without any light comes out evenly bright,
/// with the warning `no-lights`.
inline Result<BakedLight> bake(const Level& level, const BakeOptions& options = {}) {
  using namespace detail;
  if (std::optional<Diagnostic> misuse = find_misuse(level, options))
    return {std::nullopt, {*std::move(misuse)}};
  BakeSetup setup(level, options);
  if (has_too_many_samples(level, options, setup.scene.bounds)) {
    setup.reporter.add(limit_error("the number of samples for lightmaps and light grid",
                                   "max_samples", options.max_samples));
  } else if (setup.has_too_many_lights) {
    setup.reporter.add(limit_error("the number of lights, with all their copies,", "max_lights",
                                   options.max_lights));
  }
  if (setup.reporter.failed()) return {std::nullopt, setup.reporter.take()};

  Baker baker(level, options, setup);
  std::optional<BakedLight> light = baker.bake();
  if (!light) return {std::nullopt, {make_error(Code::cancelled, "the bake was cancelled")}};
  if (baker.is_dark() && !light->pages.empty()) {
    setup.reporter.add(
        make_warning(Code::no_lights, "the level has no light, so it is left evenly bright"));
  }
  return {*std::move(light), setup.reporter.take()};
}

/// Returns whether a bake is out of date for this level and these options. That is so if the
/// surfaces, lightmap UVs, light keys, texture images or options differ from those that `light` was
/// baked from. Edits that cannot affect lighting, such as moving a monster, do not make a bake
/// stale. No rays are traced.
[[nodiscard]] inline bool is_stale(const BakedLight& light, const Level& level,
                                   const BakeOptions& options = {}) {
  return light.fingerprint !=
         detail::bake_fingerprint(level, options, detail::BakeSetup(level, options));
}

} // namespace quakemap
