// Real maps, beside what ericw-tools makes of them.

#include "scenes.hpp"
#include "sight_oracle.hpp"
#include "support/test.hpp"

#include <quakemap/cells/view.hpp>
#include <quakemap/compiled.hpp>

#include <map>

using namespace quakemap;
using namespace quakemap::test;

namespace {

Map corpus_map(const std::string& name) {
  return must(compiled::load(reference_file("corpus/" + name), {.recover = true}));
}

double area_of(const Mesh& mesh, const DrawRange& range) {
  const MeshBatch& batch = mesh.batches[range.batch];
  const auto corner = [&](std::size_t i) {
    const auto [x, y, z] = batch.vertices[batch.indices[range.first_index + i]].position;
    return Vec3{x, y, z};
  };
  double area = 0;
  for (std::size_t i = 0; i < range.index_count; i += 3) {
    area += length(cross(corner(i + 1) - corner(i), corner(i + 2) - corner(i))) / 2;
  }
  return area;
}

} // namespace

TEST_CASE("the verdict and the area kept are qbsp's", "[slow]") {
  NEEDS_REFERENCE_FILES();
  int compared = 0;
  for (const auto& row : read_table(reference_file("compilers/sealing.tsv"))) {
    const std::map<std::string, SealStatus> verdicts{{"sealed", SealStatus::sealed},
                                                     {"leaks", SealStatus::leaking},
                                                     {"no-occupant", SealStatus::unoccupied}};
    if (!verdicts.contains(row[2])) continue;
    INFO(row[0]);
    // qbsp knows nothing of layers. It is the editor that leaves them out.
    const Level level = must(compiled::build_level(
        corpus_map(row[0]), {.collision = false, .keep_omitted_layers = true, .seal = true}));
    CHECK(level.cells().seal() == verdicts.at(row[2]));
    ++compared;
    if (row[2] != "sealed") continue;
    const Mesh& mesh = level.models()[0].mesh;
    double solid = 0;
    const View everything(level.cells());
    for (const DrawRange& range : everything.ranges()) {
      const LevelTexture& texture = level.textures()[mesh.batches[range.batch].texture];
      if (!texture.sky && !texture.liquid) solid += area_of(mesh, range);
    }
    CHECK(near(solid / std::stod(row[8]), 1, row[0].starts_with("quake/id__") ? 0.001 : 0.02));
  }
  CHECK(compared >= 65);
}

TEST_CASE("in every sealed map, rays meet the same triangles, and none that is culled", "[slow]") {
  NEEDS_REFERENCE_FILES();
  int sealed = 0;
  for (const std::filesystem::path& path : files_in(reference_file("corpus"))) {
    INFO(path.string());
    const Map map = must(compiled::load(path, {.recover = true}));
    const Level level = must(compiled::build_level(map, {.visibility = true}));
    if (level.cells().seal() != SealStatus::sealed) continue;
    ++sealed;
    CHECK(fault_in_removal(must(compiled::build_level(map)), level, 150) == no_fault);
    CHECK(fault_in_culling(level, must(compiled::build_visible_sets(level.cells())), 150) ==
          no_fault);
  }
  CHECK(sealed >= 85);
}

TEST_CASE("a hole drilled out of a real level is always found", "[slow]") {
  NEEDS_REFERENCE_FILES();
  Dice dice(15);
  for (const char* name : {"quake/id__e1m1.map", "quake/id__e1m7.map", "quake/id__end.map"}) {
    const Level level = must(compiled::build_level(corpus_map(name), {.seal = true}));
    for (int hole = 0; hole < 10; ++hole) {
      const Vec3 from = level.player_start()->pose.origin;
      const Vec3 to = from + dice.direction() * 20000;
      INFO(name << " towards " << to);
      const Level holed = level_of(drilled_text(level, from, to), {.meshes = false, .seal = true});
      REQUIRE(fault_in_trail(holed) == no_fault);
      CHECK(holed.cells().leak()->trail.size() <= 12);
    }
  }
}

TEST_CASE("a look round keeps less than full vis does", "[slow]") {
  NEEDS_REFERENCE_FILES();
  std::map<std::string, std::vector<std::vector<std::string>>> maps;
  for (const auto& row : read_table(reference_file("compilers/vis-points.tsv")))
    maps[row[0]].push_back(row);
  CHECK(maps.size() >= 3);
  for (const auto& [name, rows] : maps) {
    INFO(name);
    const Level level = must(compiled::build_level(corpus_map(name), {.visibility = true}));
    const Mesh& mesh = level.models()[0].mesh;
    View view(level.cells());
    double ours = 0;
    double theirs = 0;
    for (const auto& row : rows) {
      CHECK(view.look_around({std::stod(row[1]), std::stod(row[2]), std::stod(row[3])}) ==
            ViewStatus::culled);
      for (const DrawRange& range : view.ranges()) ours += area_of(mesh, range);
      theirs += std::stod(row[4]);
    }
    CHECK(ours / test::area_of(mesh) < theirs);
  }
}
