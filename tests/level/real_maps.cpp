#include "collision/separating_axes.hpp"
#include "scenes.hpp"
#include "support/dice.hpp"
#include "support/test.hpp"

#include <quakemap/compiled.hpp>

#include <set>

using namespace quakemap;
using namespace quakemap::test;

namespace {

Level level_in(const std::filesystem::path& path, const LevelOptions& options = {}) {
  return must(make_level(must(compiled::load(path)), options));
}

constexpr Bounds quake_player{{-16, -16, -24}, {16, 16, 32}};

/// Where the game puts players and what they pick up, if a player fits there.
std::vector<Vec3> free_places(const Level& level, const ColliderSet& world) {
  std::vector<Vec3> places;
  for (const LevelEntity& entity : level.entities()) {
    const std::string_view name = entity.source.classname();
    if (!name.starts_with("info_player") && !name.starts_with("item_") &&
        !name.starts_with("weapon_")) {
      continue;
    }
    const Vec3 place = entity.pose.origin + Vec3{0, 0, name.starts_with("info") ? 0.0 : 24.0};
    if (!compiled::trace_box(world, quake_player, place, place).hit) places.push_back(place);
  }
  return places;
}

/// Runs and jumps at random. It counts the steps that end in a solid, by separating axes, or that
/// end outside the level.
class Wanderer {
public:
  Wanderer(const std::vector<PosedCollider>& world, Bounds level) : world_(world), level_(level) {
    for (PlainHull& hull : plain_hulls(world)) {
      if (has_any(hull.contents, Contents::blocks_player)) hulls_.push_back(std::move(hull));
    }
  }

  void wander(Vec3 from, int count) {
    Slide player{from};
    Vec3 wish;
    for (int i = 0; i < count; ++i, ++steps) {
      if (i == 0 || dice_.below(40) == 0)
        wish = normalized(Vec3{dice_.real(1), dice_.real(1), 0}) * 320;
      const double seconds = 0.02 + dice_.real(0.015);
      const bool jumps = player.ground && dice_.below(30) == 0;
      wish.z = jumps ? 270 : std::min(player.velocity.z, 270.0) - 800 * seconds;
      const Vec3 before = player.position;
      player = compiled::slide_box(world_, quake_player, before, wish, seconds);
      distance += length(player.position - before);
      in_solid += player.stuck || is_in_solid(player.position);
      Bounds both = level_;
      both.add(player.position);
      outside += both != level_;
    }
  }

  int steps = 0;
  int in_solid = 0;
  int outside = 0;
  double distance = 0;

private:
  bool is_in_solid(Vec3 position) {
    constexpr Vec3 reach{160, 160, 160};
    if (!centre_ || length(position - *centre_) > 120) {
      centre_ = position;
      nearby_.clear();
      for (const PlainHull& hull : hulls_) {
        if (touch(hull.bounds, {position - reach, position + reach})) nearby_.push_back(&hull);
      }
    }
    // The depth that trace_box() documents as touching.
    const Vec3 half = quake_player.size() * 0.5 - Vec3{1, 1, 1} / 1024;
    const Vec3 middle = position + quake_player.center();
    return std::any_of(nearby_.begin(), nearby_.end(), [&](const PlainHull* hull) {
      return touch(hull->bounds, {middle - half, middle + half}) &&
             hull->first_overlap(middle, half, {});
    });
  }

  static bool touch(const Bounds& a, const Bounds& b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
           a.min.z <= b.max.z && b.min.z <= a.max.z;
  }

  const std::vector<PosedCollider>& world_;
  Bounds level_;
  Dice dice_{1996};
  std::vector<PlainHull> hulls_;
  std::optional<Vec3> centre_;
  std::vector<const PlainHull*> nearby_;
};

/// Each walk is a thousand steps.
void wander_real_levels(std::size_t walks) {
  const char* file =
      GENERATE("corpus/quake/id__e1m1.map", "corpus/quake-valve220/librequake__e2m4.map");
  INFO(file);
  const Level level = level_in(reference_file(file), {.meshes = false});
  std::vector<PosedCollider> world = level.colliders();
  // Every other door stands ajar, turned and lifted.
  for (std::size_t i = 0; i < world.size(); i += 2) {
    if (level.entities()[level.models()[i].entity].source.classname() != "func_door") continue;
    world[i].pose = turned_pose(world[i].pose.origin + Vec3{0, 0, 8}, {0, 0, 1}, 35);
  }
  const std::vector<Vec3> places = free_places(level, world);
  REQUIRE(places.size() > 20);
  Wanderer wanderer(world, level.models()[0].bounds);
  for (std::size_t i = 0; i < walks; ++i) wanderer.wander(places[i % places.size()], 1000);
  CHECK(wanderer.distance > 3.0 * wanderer.steps);
  CHECK(wanderer.in_solid == 0);
  CHECK(wanderer.outside == 0);
}

} // namespace

TEST_CASE("the sample level builds without a warning") {
  const Result<Level> level = make_level(must(compiled::load(sample("courtyard.map"))));
  CHECK(summary(level.diagnostics()).empty());
  CHECK(fault_in(*level).empty());
  CHECK(level->entities().size() == 15);
  CHECK(level->models().size() == 3);
  CHECK(level->groups().size() == 2);
  CHECK(level->lights().size() == 13);
  const Link link = level->find("trigger_multiple")->links[0];
  CHECK(&level->entities()[link.targets[0]] == level->find("func_door"));
}

TEST_CASE("every dialect puts the door and the player in the same place") {
  for (const std::filesystem::path& path : files_in(sample("dialects"))) {
    INFO(path.string());
    const Level level = level_in(path);
    CHECK(fault_in(level).empty());
    CHECK(level.player_start()->pose.origin == Vec3{32, 16, 40});
    const LevelEntity& door = *level.find("func_door");
    const Bounds bounds = level.models()[*door.model].bounds;
    CHECK(door.pose.to_world(bounds.min) == Vec3{0, 64, 0});
    CHECK(door.pose.to_world(bounds.max) == Vec3{32, 72, 64});
  }
}

TEST_CASE("case 27: a door with an origin brush") {
  NEEDS_REFERENCE_FILES();
  const Level level = level_in(reference_file("cases/27-origin-brush.map"));
  REQUIRE(level.entities().size() == 2);
  CHECK(level.entities()[1].pose.origin == Vec3{256, 132, 48});
  const Model& door = level.models()[1];
  const Bounds span{{0, -4, -48}, {64, 4, 48}};
  REQUIRE(door.collider.hulls().size() == 1);
  CHECK(door.collider.hulls()[0].bounds() == span);
  CHECK(door.collider.hulls()[0].points().size() == 8);
  REQUIRE(door.mesh.batches.size() == 1);
  std::set<std::array<float, 3>> corners;
  for (const MeshVertex& vertex : door.mesh.batches[0].vertices) corners.insert(vertex.position);
  CHECK(corners.size() == 8);
  CHECK(door.mesh.bounds == span);
  CHECK(volume_of(door.mesh) == 49152);
}

TEST_CASE("case 28: an omitted layer") {
  NEEDS_REFERENCE_FILES();
  const Level level = level_in(reference_file("cases/28-omitted-layer.map"));
  REQUIRE(level.entities().size() == 2);
  CHECK(level.entities()[1].pose.origin == Vec3{256, 0, 64});
  REQUIRE(level.groups().size() == 1);
  CHECK(level.groups()[0].name == "Final");
  REQUIRE(level.models().size() == 1);
  CHECK(level.models()[0].collider.hulls().size() == 2);
  CHECK(volume_of(level.models()[0].mesh) == 65536);
}

TEST_CASE("random steps among a real level's posed models end in no solid", "[slow]") {
  NEEDS_REFERENCE_FILES();
  wander_real_levels(50);
}

// This takes a minute, so it runs only by name: level_tests [million]
TEST_CASE("a million steps among a real level's posed models end in no solid", "[.][million]") {
  NEEDS_REFERENCE_FILES();
  wander_real_levels(1000);
}
