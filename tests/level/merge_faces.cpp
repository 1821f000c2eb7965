#include "scenes.hpp"
#include "support/dice.hpp"
#include "support/test.hpp"

#include <quakemap/compiled.hpp>

#include <algorithm>
#include <map>

using namespace quakemap;
using namespace quakemap::test;

namespace {

const LevelOptions merging{.merge_faces = true};

Vec3 position_of(const MeshBatch& batch, std::size_t corner) {
  const auto [x, y, z] = batch.vertices[batch.indices[corner]].position;
  return {x, y, z};
}

std::size_t world_triangles(const Level& level) {
  std::size_t count = 0;
  for (const MeshBatch& batch : level.models()[0].mesh.batches) count += batch.sources.size();
  return count;
}

/// Of the edges that are used more often one way than the other. A T-junction adds to it.
double open_length(const Mesh& mesh) {
  using Point = std::array<float, 3>;
  std::map<std::pair<Point, Point>, int> balance;
  for (const MeshBatch& batch : mesh.batches) {
    for (std::size_t i = 0; i < batch.indices.size(); ++i) {
      const Point from = batch.vertices[batch.indices[i]].position;
      const Point to = batch.vertices[batch.indices[i % 3 == 2 ? i - 2 : i + 1]].position;
      balance[std::minmax(from, to)] += from < to ? 1 : -1;
    }
  }
  double sum = 0;
  for (const auto& [ends, count] : balance) {
    const auto& [a, b] = ends;
    sum += std::abs(count) * length(Vec3{a[0], a[1], a[2]} - Vec3{b[0], b[1], b[2]});
  }
  return sum;
}

/// The furthest that a triangle's centre is from the face that it names.
double worst_source(const Level& level) {
  double worst = 0;
  for (const MeshBatch& batch : level.models()[0].mesh.batches) {
    for (std::size_t i = 0; i < batch.sources.size(); ++i) {
      const TriangleSource source = level.source_of(batch.sources[i]);
      if (!source.face) continue;
      const Vec3 center = (position_of(batch, 3 * i) + position_of(batch, 3 * i + 1) +
                           position_of(batch, 3 * i + 2)) /
                          3;
      for (const Face face : source.brush->faces()) {
        const Plane plane = normalized(face.plane());
        const double height = dot(plane.normal, center) - plane.distance;
        worst = std::max(worst, face.index() == source.face->index() ? std::fabs(height) : height);
      }
    }
  }
  return worst;
}

void check_merged(const Map& map, LevelOptions options) {
  const Level plain = must(compiled::build_level(map, options));
  if (plain.models().empty()) return;
  options.merge_faces = true;
  const Level merged = must(compiled::build_level(map, options));
  CHECK(fault_in(merged) == no_fault);
  CHECK(world_triangles(merged) <= world_triangles(plain));
  CHECK(worst_source(merged) <= worst_source(plain) + 0.02);
  for (std::size_t i = 0; i < plain.models().size(); ++i) {
    const Mesh& before = plain.models()[i].mesh;
    const Mesh& after = merged.models()[i].mesh;
    CHECK(near(area_of(after), area_of(before), 1e-5 * area_of(before)));
    CHECK(open_length(after) <= open_length(before) * (1 + 1e-5));
  }
}

std::string tile_at(double x, double y, const Coat& coat = {}) {
  return box_text({x * 64, y * 64, 0}, {x * 64 + 64, y * 64 + 64, 16}, coat);
}

} // namespace

TEST_CASE("a floor of 64 tiles becomes one box") {
  std::string tiles;
  for (int x = 0; x < 8; ++x) {
    for (int y = 0; y < 8; ++y) tiles += tile_at(x, y);
  }
  CHECK(world_triangles(level_of(world_text(tiles))) == 320);
  const Level level = level_of(world_text(tiles), merging);
  CHECK(world_triangles(level) == 12);
  CHECK(open_length(level.models()[0].mesh) == 0);
  CHECK(volume_of(level.models()[0].mesh) == 512 * 512 * 16);
  CHECK(worst_source(level) < 1e-9);
}

TEST_CASE("faces merge only if they look and mean the same") {
  const auto triangles_with = [](const std::string& second, const std::string& entities = {}) {
    return world_triangles(level_of(world_text(tile_at(0, 0) + second) + entities, merging));
  };
  const auto realigned = [](std::string_view numbers) {
    std::string text = tile_at(1, 0);
    return text.replace(text.rfind("0 0 0 1 1"), 9, numbers);
  };
  CHECK(triangles_with(tile_at(1, 0)) == 12);
  CHECK(triangles_with(realigned("128 -64 0 1 1")) == 12);
  // The tops stay apart, so the long sides keep a point where they meet.
  CHECK(triangles_with(tile_at(1, 0, {.top = "moss"})) == 16);
  CHECK(triangles_with(realigned("8 0 0 1 1")) == 16);
  CHECK(triangles_with(realigned("0 0 0 1 2")) == 16);
  CHECK(triangles_with(realigned("0 0 0 1 1 0 1 300")) == 16);
  CHECK(triangles_with({}, entity_text("func_group", {{"_tb_id", "1"}}, tile_at(1, 0))) == 12);
  CHECK(triangles_with({}, entity_text("func_group", {{"_minlight", "9"}}, tile_at(1, 0))) == 20);
  CHECK(triangles_with({}, entity_text("func_group", {{"_phong", "1"}}, tile_at(1, 0))) == 20);
}

TEST_CASE("random tiles and blocks stay closed when merged") {
  Dice dice(15);
  for (int round = 0; round < 30; ++round) {
    CAPTURE(round);
    std::string brushes;
    for (int i = 0; i < 40; ++i) {
      const Vec3 corner{dice.whole(3) * 32, dice.whole(3) * 32, dice.whole(1) * 32};
      brushes +=
          box_text(corner, corner + Vec3{64, 32, 32}, {dice.below(4) == 0 ? "moss" : "stone"});
    }
    check_merged(must(compiled::parse(world_text(brushes))), {});
  }
}

TEST_CASE("merging keeps a real map's area, and opens nothing", "[slow]") {
  NEEDS_REFERENCE_FILES();
  for (const std::filesystem::path& path : files_in(reference_file("corpus"))) {
    INFO(path.string());
    check_merged(must(compiled::load(path, {.recover = true})), {.collision = false, .seal = true});
  }
}
