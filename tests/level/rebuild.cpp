// A level is the same bytes however it came about: fresh or rebuilt, on one thread or several.

#include "scenes.hpp"
#include "support/dice.hpp"
#include "support/test.hpp"

#include <quakemap/compiled.hpp>
#include <quakemap/core/threads.hpp>
#include <quakemap/write/edits.hpp>
#include <quakemap/write/shapes.hpp>

#include <algorithm>
#include <array>
#include <set>
#include <thread>

using namespace quakemap;
using namespace quakemap::test;

namespace {

template <class Items> void append_bytes(std::string& bytes, const Items& items) {
  for (const std::byte byte : std::as_bytes(std::span(items))) bytes += static_cast<char>(byte);
  bytes += '|';
}

/// All that the stages make of a map.
std::string bytes_of(const Result<Level>& built) {
  std::string bytes = summary(built.diagnostics());
  if (!built) return bytes + built.diagnostics().back().message;
  for (const Model& model : built->models()) {
    append_bytes(bytes, model.mesh.chunks);
    for (const MeshBatch& batch : model.mesh.batches) {
      bytes += built->textures()[batch.texture].name;
      append_bytes(bytes, batch.vertices);
      append_bytes(bytes, batch.indices);
      append_bytes(bytes, batch.sources);
      append_bytes(bytes, batch.lightmap_uvs);
    }
    for (const Hull hull : model.collider.hulls()) {
      append_bytes(bytes, hull.points());
      append_bytes(bytes, hull.planes());
      append_bytes(bytes, std::array{hull.map_entity(), hull.brush()});
    }
  }
  return bytes;
}

/// What a mapper might do between two saves.
Map randomly_edited(const Map& map, Dice& dice) {
  Edits edits(map);
  const auto any_brush = [&] { return map.brushes()[dice.below(map.brushes().size())]; };
  for (std::size_t count = 1 + dice.below(3); count > 0; --count) {
    const Brush brush = any_brush();
    const Entity owner = map.entities()[brush.entity_index()];
    const Face face = brush.faces()[dice.below(brush.faces().size())];
    const Vec3 near_it = face.definition().points.value_or(std::array<Vec3, 3>{})[0];
    const std::array names{"clip", "*water", "skip", "sky1", "{fence", "plaster"};
    switch (dice.below(9)) {
    case 0: edits.remove(brush); break;
    case 1: edits.transform(brush, translation(dice.whole_point(2) * 8)); break;
    case 2: edits.transform(brush, translation(dice.real_point(0.002))); break;
    case 3:
      edits.add(owner,
                must(make_box({near_it - Vec3{24, 24, 24}, near_it + Vec3{8, 8, 8}}, "added")));
      break;
    case 4: edits.set_texture(face, names[dice.below(names.size())]); break;
    case 5: {
      Alignment shifted = face.alignment();
      shifted.offset.x += 3;
      edits.set_alignment(face, shifted);
      break;
    }
    case 6: edits.set_property(owner, "_phong", owner.value("_phong") == "1" ? "0" : "1"); break;
    case 7: edits.add(owner, definition_of(brush)); break;
    default:
      edits.add(map.entities()[any_brush().entity_index()], definition_of(brush));
      edits.remove(brush);
    }
  }
  return must(apply_edits(edits));
}

void check_rebuilds(Map map, const LevelOptions& options, std::uint64_t seed, int saves) {
  Dice dice(seed);
  Level level =
      must(compiled::rebuild_level(must(compiled::build_level(map, options)), map, options));
  for (int save = 0; save < saves; ++save) {
    CAPTURE(seed, save);
    map = randomly_edited(map, dice);
    const Result<Level> rebuilt = compiled::rebuild_level(level, map, options);
    const bool is_same = bytes_of(rebuilt) == bytes_of(compiled::build_level(map, options));
    REQUIRE(is_same);
    level = must(rebuilt);
  }
}

std::vector<LevelOptions> option_sets() {
  return {{},
          {.space = {.scale = 1.0 / 32, .up = Axis::y}, .chunk_size = 256, .smoothing_angle = 50},
          {.keep_hidden = true, .smoothing_angle = 50},
          {.lightmap_uvs = true, .seal = true, .merge_faces = true}};
}

/// Runs the tasks from last to first.
void backwards(std::size_t count, const std::function<void(std::size_t)>& task) {
  while (count > 0) task(--count);
}

std::string tiles_text(int side) {
  std::string brushes;
  for (int x = 0; x < side; ++x) {
    for (int y = 0; y < side; ++y) {
      const Vec3 corner{x * 64.0, y * 64.0, 0};
      brushes += box_text(corner, corner + Vec3{64, 64, 16.0 + (x * y) % 3});
    }
  }
  return brushes;
}

} // namespace

TEST_CASE("a rebuilt sample is a fresh one, bit for bit") {
  std::uint64_t seed = 1;
  for (const LevelOptions& options : option_sets()) {
    check_rebuilds(must(compiled::load(sample("courtyard.map"))), options, seed++, 12);
  }
}

TEST_CASE("a rebuilt real map is a fresh one, bit for bit", "[slow]") {
  NEEDS_REFERENCE_FILES();
  std::uint64_t seed = 100;
  for (const char* name : {"quake/id__e1m1.map", "quake-valve220/nzp__wahnsinn.map",
                           "quake-valve220/librequake__lqdm10.map"}) {
    INFO(name);
    const Map map = must(compiled::load(reference_file(std::string("corpus/") + name)));
    for (const LevelOptions& options : option_sets()) check_rebuilds(map, options, seed++, 20);
  }
}

TEST_CASE("a rebuild may come from any level, with any options") {
  const Map courtyard = must(compiled::load(sample("courtyard.map")));
  const Map other = must(compiled::parse(world_text(tiles_text(3))));
  std::vector<LevelOptions> all = option_sets();
  all.push_back({.meshes = false});
  const Level plain = must(compiled::build_level(other));
  for (const LevelOptions& then : all) {
    const Level earlier = must(compiled::rebuild_level(plain, courtyard, then));
    const std::string before = bytes_of({earlier, {}});
    for (const LevelOptions& now : all) {
      for (const Map& map : {courtyard, other}) {
        const bool is_same = bytes_of(compiled::rebuild_level(earlier, map, now)) ==
                             bytes_of(compiled::build_level(map, now));
        CHECK(is_same);
      }
    }
    const bool is_untouched = bytes_of({earlier, {}}) == before;
    CHECK(is_untouched);
  }
}

TEST_CASE("a rebuild sees a texture's new size and a lower limit") {
  const std::string text = world_text(box_text({0, 0, 0}, {64, 64, 512}));
  const Map map = must(compiled::parse(text));
  const Level first = must(compiled::rebuild_level(level_of(text), map));
  const LevelOptions wider{
      .texture_header = [](std::string_view) { return TextureHeader{128, 32}; }};
  const Level second = must(compiled::rebuild_level(first, map, wider));
  CHECK(second.models()[0].mesh == level_of(text, wider).models()[0].mesh);
  CHECK(second.models()[0].mesh != first.models()[0].mesh);

  const std::string wedge = "{\n( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) a 0 0 0 1 1\n"
                            "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) a 0 0 0 1 1\n"
                            "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) a 0 0 0 1 1\n"
                            "( 0 0 8 ) ( 0 8 0 ) ( 1 0 7.99 ) a 0 0 0 1 1\n}\n";
  const Level whole =
      must(compiled::rebuild_level(first, must(compiled::parse(world_text(wedge)))));
  const Map limited = must(compiled::parse(world_text(wedge), {.limits = {.max_coordinate = 100}}));
  CHECK(whole.models()[0].collider.hulls().size() == 1);
  CHECK(must(compiled::rebuild_level(whole, limited)).models()[0].collider.empty());
}

TEST_CASE("a level is the same bytes on any number of threads", "[threads]") {
  const Map courtyard = must(compiled::load(sample("courtyard.map")));
  const Map tiles = must(compiled::parse(world_text(tiles_text(16))));
  for (LevelOptions options : option_sets()) {
    for (const Map& map : {courtyard, tiles}) {
      options.parallel_for = {};
      const std::string alone = bytes_of(compiled::build_level(map, options));
      for (const ParallelFor& threads : {ParallelFor(backwards), standard_threads(4)}) {
        options.parallel_for = threads;
        const bool is_same = bytes_of(compiled::build_level(map, options)) == alone;
        CHECK(is_same);
      }
    }
  }
  check_rebuilds(tiles, {.smoothing_angle = 30, .parallel_for = standard_threads(3)}, 7, 4);
}

TEST_CASE("threads may rebuild from one level, and ask for textures only where they were called",
          "[threads]") {
  const Map map = must(compiled::parse(world_text(tiles_text(12))));
  const Level shared = must(compiled::rebuild_level(must(compiled::build_level(map)), map));
  Dice dice(3);
  const Map edited = randomly_edited(map, dice);
  std::array<std::string, 2> results;
  std::array<std::set<std::thread::id>, 2> askers;
  const auto rebuild = [&](std::size_t i) {
    const auto header = [&askers, i](std::string_view) {
      askers[i].insert(std::this_thread::get_id());
      return std::optional<TextureHeader>();
    };
    results[i] = bytes_of(compiled::rebuild_level(
        shared, edited, {.texture_header = header, .parallel_for = standard_threads(2)}));
  };
  std::thread other(rebuild, 1);
  rebuild(0);
  other.join();
  const bool are_fresh =
      results[0] == results[1] && results[0] == bytes_of(compiled::build_level(edited));
  CHECK(are_fresh);
  CHECK(askers[0] == std::set{std::this_thread::get_id()});
}

TEST_CASE("an edit changes only the chunks that it is in") {
  const auto row_of = [](std::initializer_list<std::pair<double, std::string_view>> boxes) {
    std::string brushes;
    for (const auto& [x, texture] : boxes)
      brushes += box_text({x, 8, 8}, {x + 32, 40, 40}, {texture});
    return level_of(world_text(brushes) +
                        entity_text("func_door", {}, box_text({8, 8, 300}, {40, 40, 340})),
                    {.chunk_size = 256});
  };
  const Level before = row_of({{8, "a"}, {264, "b"}, {300, "a"}, {520, "a"}, {776, "a"}});
  // The textures' numbers swap, and so do the batches of the second chunk.
  const Level after = row_of({{264, "b"}, {300, "a"}, {520, "c"}, {776, "a"}, {1032, "a"}});
  const LevelChanges changes = compiled::compare_levels(before, after);
  REQUIRE(changes.chunks.size() == 2);
  CHECK(changes.chunks[0].kept == std::vector<Match>{{1, 0}, {3, 2}});
  CHECK(changes.chunks[0].changed == std::vector<Match>{{2, 1}});
  CHECK(changes.chunks[0].added == std::vector<std::size_t>{3});
  CHECK(changes.chunks[0].removed == std::vector<std::size_t>{0});
  CHECK(changes.chunks[1].kept == std::vector<Match>{{0, 0}});
  CHECK(changes.chunks[1].empty());

  const LevelChanges grown = compiled::compare_levels(level_of(world_text()), before);
  CHECK(grown.chunks[0].added.size() == 4);
  CHECK(grown.chunks[1].added == std::vector<std::size_t>{0});
}
