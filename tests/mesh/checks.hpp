#pragma once

#include "scene.hpp"
#include "support/test.hpp"

#include <cstdint>
#include <map>

namespace quakemap::test {

/// The facts of a scene's mesh, which must be closed and have no flat triangle.
inline MeshFacts closed_facts(const Scene& scene, const MeshOptions& options = {}) {
  const MeshFacts facts = facts_of(must(scene.mesh(options)));
  REQUIRE(facts.open_edges == 0);
  REQUIRE(facts.flat == 0);
  return facts;
}

/// The position of corner `i` of a triangle.
inline Vec3 corner_of(const MeshBatch& batch, std::size_t triangle, std::size_t i) {
  return vec(batch.vertices.at(batch.indices.at(3 * triangle + i)).position);
}

inline std::map<std::uint32_t, double> areas_by_source(const Mesh& mesh) {
  std::map<std::uint32_t, double> areas;
  for (const MeshBatch& batch : mesh.batches) {
    for (std::size_t i = 0; i < batch.sources.size(); ++i) {
      const Vec3 a = corner_of(batch, i, 0);
      areas[batch.sources[i]] +=
          length(cross(corner_of(batch, i, 1) - a, corner_of(batch, i, 2) - a)) / 2;
    }
  }
  return areas;
}

} // namespace quakemap::test
