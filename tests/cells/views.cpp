// What a view draws.

#include "scenes.hpp"
#include "sight_oracle.hpp"
#include "support/allocations.hpp"
#include "support/test.hpp"

#include <quakemap/cells/view.hpp>
#include <quakemap/compiled.hpp>

#include <thread>

using namespace quakemap;
using namespace quakemap::test;

namespace {

std::size_t indices_in(const View& view) {
  std::size_t count = 0;
  for (const DrawRange& range : view.ranges()) count += range.index_count;
  return count;
}

bool sees_tile(const View& view, double column, double row) {
  return view.may_see({{-8, -8, -8}, {8, 8, 8}}, {middle_of(column, row)});
}

/// A corridor along X with `middle` at column 5.
FloorPlan corridor(char middle) {
  return {"###########", std::string("#@...") + middle + "...*#", "###########"};
}

} // namespace

TEST_CASE("no ray meets a culled triangle, in mazes that are straight, turned and rounded") {
  FloorPlan plan = maze(4, 6);
  plan[1][3] = '~';
  plan[3][3] = 'D';
  const std::string plain = plan_text(plan);
  for (const std::string& text : {plain, turned_text(plain, 6), turned_text(plain, 3)}) {
    const Level level = level_of(text, {.chunk_size = 512, .visibility = true});
    CHECK(fault_in(level) == no_fault);
    CHECK(fault_in_culling(level, must(compiled::build_visible_sets(level.cells())), 25) ==
          no_fault);
  }
}

TEST_CASE("a view culls what is round two corners, and what is behind it, in any space") {
  const Space space{
      .scale = 0.03125, .up = Axis::y, .forward = Axis::z, .handedness = Handedness::left};
  const Level level = level_of(plan_text({"#########", "#@......#", "#######.#", "#######.#",
                                          "#######.#", "#.......#", "#########"}),
                               {.space = space, .visibility = true});
  View view(level.cells());
  const std::size_t all = indices_in(view);
  const auto sees = [&](double column, double row) {
    return view.may_see(space.bounds({{-8, -8, -8}, {8, 8, 8}}),
                        {space.point(middle_of(column, row))});
  };
  CHECK(view.look_around(space.point(middle_of(3, 1))) == ViewStatus::culled);
  CHECK(indices_in(view) < all);
  CHECK((sees(1, 1) && sees(7, 1) && !sees(1, 5) && !sees(3, 3)));
  view.look(
      {space.point(middle_of(3, 1)), space.direction({-1, 0, 0}), space.direction({0, 0, 1})});
  CHECK((sees(1, 1) && !sees(7, 1)));
  CHECK(!view.may_see({}));

  // No screen shows these, so they look all round.
  const Vec3 west = space.direction({-1, 0, 0});
  const Vec3 up = space.direction({0, 0, 1});
  for (Frustum odd : {Frustum{{}, west, west},
                      {{}, {}, up},
                      {{}, west, up, 180},
                      {{}, west, up, 90, std::nan("")}}) {
    odd.eye = space.point(middle_of(3, 1));
    CHECK(view.look(odd) == ViewStatus::culled);
    CHECK((sees(7, 1) && !sees(1, 5)));
  }
}

TEST_CASE("a view that cannot cull sees everything, and says why") {
  const auto sight_of = [](const FloorPlan& plan, const LevelOptions& options, Vec3 eye) {
    const Level level = level_of(plan_text(plan), options);
    View view(level.cells());
    const ViewStatus sight = view.look({eye});
    std::size_t all = 0;
    for (const MeshBatch& batch : level.models()[0].mesh.batches) all += batch.indices.size();
    CHECK(indices_in(view) == all);
    CHECK(sees_tile(view, -50, 3));
    return sight;
  };
  const LevelOptions culling{.visibility = true};
  CHECK(sight_of(corridor('.'), {}, middle_of(1, 1)) == ViewStatus::not_built);
  CHECK(sight_of(corridor('.'), {.seal = true}, middle_of(1, 1)) == ViewStatus::not_built);
  CHECK(sight_of({"###", "#@.", "###"}, culling, middle_of(1, 1)) == ViewStatus::not_sealed);
  CHECK(sight_of(corridor('.'), culling, middle_of(0, 0)) == ViewStatus::eye_in_solid);
  CHECK(sight_of(corridor('.'), culling, middle_of(-1, 0)) == ViewStatus::eye_outside);
  CHECK(sight_of(corridor('.'), culling, {std::nan(""), 0, 0}) == ViewStatus::eye_outside);
}

TEST_CASE("water, fences and detail block nothing") {
  for (const char middle : {'~', 'W', 'd', '#'}) {
    const Cells cells = level_of(plan_text(corridor(middle)), {.visibility = true}).cells();
    View view(cells);
    view.look({middle_of(1, 1)});
    CHECK(sees_tile(view, 9, 1) == (middle != '#'));
    CHECK(must(compiled::build_visible_sets(cells)).may_see(middle_of(1, 1), middle_of(9, 1)) ==
          (middle != '#'));
  }
}

TEST_CASE("a closed door or area portal hides what is behind it, and not itself") {
  const std::string sheet = box_text({660, 128, 0}, {700, 256, 128}, {"common/areaportal"});
  const std::string hatch =
      box_text({128, 128, 90}, {1280, 256, 100}, {"common/nodraw", {}, "editor/visportal"});
  for (const auto& [text, game] : {std::pair{plan_text(corridor('D')), Game::quake},
                                   {plan_text(corridor('P')), Game::quake2},
                                   {plan_text(corridor('.'), sheet), Game::quake3}}) {
    const Level level = level_of(text, {.visibility = true}, game);
    REQUIRE(level.cells().doors().size() == 1);
    const Door door = level.cells().doors()[0];
    CHECK(door.model.has_value() == (game == Game::quake));
    View view(level.cells());
    for (const bool closed : {false, true, false}) {
      view.set_closed(0, closed);
      view.look({middle_of(1, 1)});
      CHECK(sees_tile(view, 9, 1) == !closed);
      CHECK(view.may_see(door.bounds));
    }
    view.set_closed(0, true);
    view.set_closed(7, true);
    view.look_around(door.bounds.center());
    CHECK((sees_tile(view, 1, 1) && sees_tile(view, 9, 1)));
  }

  // Of Doom 3's portal brush only the one face counts.
  View view(level_of(plan_text(corridor('.'), hatch), {.visibility = true}, Game::doom3).cells());
  view.set_closed(0, true);
  view.look_around(middle_of(1, 1));
  CHECK(view.may_see({{900, 200, 95}, {901, 201, 96}}));
  CHECK(!view.may_see({{900, 200, 110}, {901, 201, 111}}));
}

TEST_CASE("a double door closes with both leaves, and a brush entity in the open is no door") {
  const Level level = level_of(
      plan_text({"###########", "#@...D....#", "#....D.D..#", "#....#....#", "###########"}),
      {.visibility = true});
  REQUIRE(level.cells().doors().size() == 2);
  View view(level.cells());
  for (const std::size_t leaf : {0U, 1U}) {
    view.set_closed(leaf, true);
    view.look_around(middle_of(1, 2));
    CHECK(sees_tile(view, 9, 1) == (leaf == 0));
  }
}

TEST_CASE("sorting triangles for views keeps the lightmap charts on them") {
  const Level level = level_of(plan_text(maze(2, 1)), {.lightmap_uvs = true, .visibility = true});
  REQUIRE(!level.atlas().triangles.empty());
  for (const Chart& chart : level.atlas().charts) {
    const AtlasPage page = level.atlas().pages[chart.page];
    for (const detail::ChartTriangle& triangle :
         std::span(level.atlas().triangles).subspan(chart.first_triangle, chart.triangle_count)) {
      const MeshBatch& batch = level.models()[0].mesh.batches[triangle.batch];
      for (std::size_t i = 0; i < 3; ++i) {
        const auto [u, v] =
            batch.lightmap_uvs[batch.indices[3 * std::size_t{triangle.triangle} + i]];
        CHECK(near(Vec2{double{u} * page.width - 0.5, double{v} * page.height - 0.5},
                   triangle.corners[i], 0.01));
      }
    }
  }
}

TEST_CASE("a world whose triangles are sorted anew does not count as kept") {
  FloorPlan plan = maze(3, 5);
  const Level before = level_of(plan_text(plan), {.visibility = true});
  CHECK(compiled::compare_levels(before, level_of(plan_text(plan), {.visibility = true}))
            .models.empty());
  plan[1][3] = plan[3][1] = 'D';
  const Level after = level_of(plan_text(plan), {.visibility = true});
  REQUIRE(after.models()[0].mesh != before.models()[0].mesh);
  CHECK(compiled::compare_levels(before, after).models.changed.size() == 1);
}

TEST_CASE("views do not allocate, and threads may each have one", "[threads]") {
  const Cells cells = level_of(plan_text(maze(4, 7)), {.visibility = true}).cells();
  const VisibleSets sets = must(compiled::build_visible_sets(cells));
  const auto look_about = [&](std::size_t& sum, std::size_t& allocations) {
    View view(cells);
    Dice dice(8);
    const std::size_t before = allocation_count;
    for (int i = 0; i < 100; ++i) {
      const Vec3 eye = middle_of(dice.between(0, 8), dice.between(0, 8));
      view.look({eye, dice.direction()});
      sum += indices_in(view) + std::size_t{sees_tile(view, 3, 3)} +
             std::size_t{sets.may_see(eye, middle_of(1, 1))};
      view.look_around(eye);
      view.look_around(eye, sets);
    }
    allocations = allocation_count - before;
  };
  std::array<std::size_t, 2> sums{};
  std::array<std::size_t, 2> allocations{};
  std::thread other([&] { look_about(sums[0], allocations[0]); });
  look_about(sums[1], allocations[1]);
  other.join();
  CHECK(allocation_count > 0);
  CHECK(allocations[0] + allocations[1] == 0);
  CHECK(sums[0] == sums[1]);
}
