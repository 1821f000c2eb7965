#pragma once

// Lightmap UVs for meshes from build_mesh(). For a level, set LevelOptions::lightmap_uvs instead.

#include <quakemap/core/result.hpp>
#include <quakemap/mesh/atlas.hpp>
#include <quakemap/mesh/detail/atlas_builder.hpp>

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace quakemap {

/// Generates lightmap UVs by packing all triangles of `meshes` onto shared lightmap pages. It fills
/// in each batch's `lightmap_uvs` and `lightmap_page`. Vertices are split at seams and batches by
/// page; the triangles stay the same. `space` must be the Space that the meshes were built in. For
/// a Level, set LevelOptions::lightmap_uvs instead.
///
/// The call fails, and leaves the meshes unchanged, if `options` or `space` is not valid or the
/// pages would exceed AtlasOptions::max_luxels.
inline Result<Atlas> build_atlas(std::span<Mesh> meshes, const AtlasOptions& options = {},
                                 const Space& space = {}) {
  std::string problem = space.valid() ? detail::misuse(options) : "the space is not valid";
  if (!problem.empty()) {
    return {std::nullopt, {detail::make_error(Code::invalid_argument, std::move(problem))}};
  }
  std::vector<Mesh*> all;
  for (Mesh& mesh : meshes) all.push_back(&mesh);
  std::vector<Diagnostic> diagnostics;
  const auto rules = [&](std::uint32_t, std::uint32_t) {
    return detail::LuxelRule{options.luxel_size};
  };
  const auto report = [&](Diagnostic diagnostic, std::uint32_t source) {
    diagnostic.message += " (source " + std::to_string(source) + ")";
    diagnostics.push_back(std::move(diagnostic));
  };
  std::optional<Atlas> atlas = detail::AtlasBuilder(options, space, rules, report).build(all);
  if (!atlas) return {std::nullopt, std::move(diagnostics)};
  return {*std::move(atlas), std::move(diagnostics)};
}

} // namespace quakemap
