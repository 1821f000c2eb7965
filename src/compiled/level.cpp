#include <quakemap/cells/build_sets.hpp>
#include <quakemap/compiled.hpp>
#include <quakemap/level/build.hpp>
#include <quakemap/level/compare.hpp>
#include <quakemap/mesh/build.hpp>

namespace quakemap::compiled {

Result<Mesh> build_mesh(const MeshInput& input, const MeshOptions& options) {
  return quakemap::build_mesh(input, options);
}

Result<Level> build_level(const Map& map, const LevelOptions& options) {
  return quakemap::build_level(map, options);
}

Result<Level> rebuild_level(const Level& previous, const Map& map, const LevelOptions& options) {
  return quakemap::rebuild_level(previous, map, options);
}

Result<VisibleSets> build_visible_sets(const Cells& cells, const VisibleSetOptions& options) {
  return quakemap::build_visible_sets(cells, options);
}

LevelChanges compare_levels(const Level& before, const Level& after) {
  return quakemap::compare_levels(before, after);
}

} // namespace quakemap::compiled
