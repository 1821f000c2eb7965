// shooter FOLDER: a game's start and one of each thing that it does in a frame, as written against
// release 0.2.

#include <quakemap/cells/view.hpp>
#include <quakemap/compiled.hpp>
#include <quakemap/core/report.hpp>
#include <quakemap/core/threads.hpp>
#include <quakemap/game/entity_classes.hpp>
#include <quakemap/game/lint.hpp>
#include <quakemap/game/rules_file.hpp>
#include <quakemap/level/lint_placement.hpp>
#include <quakemap/lightmap/grid.hpp>

#include <cstdlib>
#include <iostream>

using namespace quakemap;

namespace {

template <class T> T must(Result<T> result) {
  std::cerr << format_diagnostics(result.diagnostics(), "halls.map");
  if (!result) std::exit(1);
  return *std::move(result);
}

void expect(bool holds, const char* what) {
  if (!holds) std::cout << "wrong: " << what << '\n';
}

void check_entities(const Level& level) {
  const EntityClasses classes = must(parse_entity_classes(
      "@SolidClass = func_door [ targetname(target_source) speed(integer) : \"Speed\" : 100 ]",
      "game.fgd"));
  const TypedEntity gate = classes.typed(level.entities()[level.find_named("gate")[0]].source);
  expect(gate.integer("speed").value == 100, "the door has its class's speed");
  expect(gate.integer("speed").state == ValueState::missing, "the map gives no speed");
  expect(!lint_entities(level.map(), classes).empty(), "the other classes are unknown");
  expect(lint_placement(level).empty(), "all entities stand inside");
}

void check_light(const Level& level) {
  const BakedLight light = must(compiled::bake(level, {.grid_spacing = 64}));
  expect(lightmap_images(light).size() == level.atlas().pages.size(), "each page has an image");
  expect(light.styles.size() == 2 && light.styles[1].name == "lamp", "the lamp can be switched");
  const float both_on[] = {1, 1};
  const LightSample dark = light_at(light, {128, 320, 32}).value();
  const LightSample lit = light_at(light, {128, 320, 32}, both_on).value();
  expect(lit.color[0] > dark.color[0] + 0.25F && lit.direction.z > 0, "the lamp shines down");
}

void check_culling(const Level& level) {
  expect(level.cells().seal() == SealStatus::sealed, "the level is sealed");
  expect(level.cells().region_of({64, 192, 64}) == Region::solid, "a wall parts the halls");
  View view(level.cells());
  expect(view.look({.eye = {64, 64, 54}}) == ViewStatus::culled, "the view culls");
  expect(!view.ranges().empty(), "there is something to draw");
  expect(!view.may_see({{0, 300, 0}, {32, 332, 56}}), "the other hall is hidden");
}

void check_play(const Level& level) {
  std::vector<PosedCollider> world = level.colliders();
  const Capsule player{{0, 0, -8}, {0, 0, 16}, 16};
  const Slide fall = compiled::slide_shape(world, player, {576, 320, 60}, {0, 0, -100}, 1);
  expect(fall.ground.has_value(), "the player lands on the lift");

  const std::size_t lift = level.find("func_plat")->model.value();
  Body body{player, fall.position};
  Pose raised = world[lift].pose;
  raised.origin.z += 32;
  expect(compiled::move_model(world, lift, raised, body).moved, "the lift rises");
  expect(body.position.z > fall.position.z + 31, "the player rides along");
  raised.origin.z += 64;
  expect(compiled::move_model(world, lift, raised, body).blocker.has_value(), "the roof crushes");

  std::string tags;
  compiled::for_each_crossing(world, {64, 64, 64}, {640, 64, -8}, Contents::solid,
                              [&](const Crossing& crossing) {
                                tags.append(level.surface_of(*crossing.entry.hit)->tag).append(" ");
                                return true;
                              });
  expect(tags == "tinkle thud ", "a shot passes the glass and meets the floor");
}

} // namespace

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const std::filesystem::path folder = argv[1];
  const Map map = must(compiled::load(folder / "halls.map"));
  LevelOptions options;
  options.rules = must(load_rules(folder / "halls.rules")).rules;
  options.lightmap_uvs = options.visibility = options.merge_faces = true;
  options.parallel_for = standard_threads(2);
  const Level level = must(compiled::build_level(map, options));
  check_entities(level);
  check_light(level);
  check_culling(level);
  check_play(level);

  const Level again = must(compiled::rebuild_level(level, map, options));
  expect(compiled::compare_levels(level, again).chunks.at(0).empty(), "a rebuild keeps the chunks");
  std::cout << "done\n";
}
