#pragma once

// Checks on build_mesh()'s arguments.

#include <quakemap/core/detail/float.hpp>
#include <quakemap/geometry/detail/predicates.hpp>
#include <quakemap/mesh/input.hpp>

#include <string>

namespace quakemap::detail {

inline bool is_valid(const MeshPatch& patch) {
  bool valid = patch.indices.size() % 3 == 0;
  for (const std::uint32_t index : patch.indices) valid &= index < patch.vertices.size();
  for (const SurfaceVertex& vertex : patch.vertices) {
    valid &= is_within(vertex.position, world_extent);
  }
  return valid;
}

/// What the caller got wrong, or nothing.
inline std::string misuse(const MeshInput& input, const MeshOptions& options) {
  if (!options.space.valid()) {
    return "the space needs a scale from 1e-9 to 1e9, and up and forward at right angles";
  }
  if (!is_finite(options.chunk_size) || options.chunk_size < 0) {
    return "chunk_size must be finite and not below zero";
  }
  if (!is_within(input.pivot, world_extent)) return "the pivot must lie within 2^30 of the origin";
  for (std::size_t i = 0; i < input.brushes.size(); ++i) {
    if (input.brushes[i].faces.size() != input.brushes[i].planes.size()) {
      return "brush " + std::to_string(i) + " needs as many faces as planes";
    }
  }
  for (std::size_t i = 0; i < input.patches.size(); ++i) {
    if (!is_valid(input.patches[i])) {
      return "patch " + std::to_string(i) +
             " needs three valid indices for each triangle, and positions within 2^30 of the "
             "origin";
    }
  }
  return {};
}

} // namespace quakemap::detail
