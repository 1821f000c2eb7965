// Stored visible sets.

#include "scenes.hpp"
#include "sight_oracle.hpp"
#include "support/test.hpp"

#include <quakemap/cells/saved.hpp>
#include <quakemap/compiled.hpp>
#include <quakemap/core/threads.hpp>
#include <quakemap/lightmap/saved.hpp>

using namespace quakemap;
using namespace quakemap::test;

namespace {

/// The frozen sample was saved for this plan.
FloorPlan winding() {
  return {"#########", "#@......#", "#######.#", "#######.#", "#.......#",
          "#.#######", "#.#######", "#.......#", "#########"};
}

Level level_with_cells(const FloorPlan& plan) {
  return level_of(plan_text(plan), {.visibility = true});
}

std::size_t pairs_in(const VisibleSets& sets) {
  std::size_t count = 0;
  for (const std::uint64_t word : storage_of(sets).words)
    count += static_cast<std::size_t>(std::popcount(word));
  return count;
}

} // namespace

TEST_CASE("sets tell points and boxes that cannot see each other, and doubt the rest") {
  const VisibleSets sets = must(compiled::build_visible_sets(level_with_cells(winding()).cells()));
  CHECK(sets.may_see(middle_of(1, 1), middle_of(7, 1)));
  CHECK(!sets.may_see(middle_of(1, 1), middle_of(7, 7)));
  CHECK(!sets.may_see(middle_of(7, 7), middle_of(1, 1)));
  const Bounds start{middle_of(1, 1), middle_of(2, 1)};
  CHECK(!sets.may_see(start, {middle_of(1, 7), middle_of(7, 7)}));
  CHECK(sets.may_see(start, {middle_of(7, 1), middle_of(7, 7)}));
  for (const Vec3 lost : {middle_of(0, 0), middle_of(-5, 0), Vec3{std::nan(""), 0, 0}}) {
    CHECK(sets.may_see(lost, middle_of(7, 7)));
    CHECK(sets.may_see(middle_of(7, 7), lost));
  }
}

TEST_CASE("sets need visibility, and in a leaking level allow all") {
  CHECK(!compiled::build_visible_sets(level_of(plan_text(winding())).cells()));
  CHECK(!compiled::build_visible_sets(level_of(plan_text(winding()), {.seal = true}).cells()));
  FloorPlan plan = winding();
  plan[1][0] = '.';
  CHECK(must(compiled::build_visible_sets(level_with_cells(plan).cells()))
            .may_see(middle_of(1, 1), middle_of(7, 7)));
}

TEST_CASE("past the work limit sets stay correct and get looser, on any threads", "[threads]") {
  const Level level = level_with_cells(maze(5, 9));
  const VisibleSets full = must(compiled::build_visible_sets(level.cells()));
  for (const std::uint64_t work : {0U, 300U}) {
    const Result<VisibleSets> loose = compiled::build_visible_sets(level.cells(), {work});
    CHECK(summary(loose.diagnostics()) == "limit-exceeded@0");
    CHECK(fault_in_culling(level, *loose, 10) == no_fault);
    CHECK((work == 0 ? storage_of(*loose).count == 0 : pairs_in(*loose) > pairs_in(full)));
    CHECK(encode_visible_sets(*loose) == encode_visible_sets(must(compiled::build_visible_sets(
                                             level.cells(), {work, standard_threads(3)}))));
  }
  CHECK(encode_visible_sets(full) == encode_visible_sets(must(compiled::build_visible_sets(
                                         level.cells(), {.parallel_for = standard_threads(3)}))));
}

TEST_CASE("the ray oracle notices sets that are too tight") {
  const Level level = level_with_cells(maze(4, 9));
  const auto rows =
      std::make_shared<detail::BitRows>(storage_of(level.cells()).graph.clusters.size());
  for (std::size_t i = 0; i < rows->count; ++i) detail::set_bit((*rows)[i], i);
  CHECK(fault_in_culling(level, {level.cells(), rows}, 20) != no_fault);
}

TEST_CASE("saved sets load for the same walls, alone or with a bake, and never when damaged") {
  const Cells cells = level_with_cells(winding()).cells();
  const std::string bytes = encode_visible_sets(must(compiled::build_visible_sets(cells)));
  FloorPlan plan = winding();
  plan[7][7] = '*';
  CHECK(encode_visible_sets(must(decode_visible_sets(level_with_cells(plan).cells(), bytes))) ==
        bytes);
  plan[2][1] = plan[3][1] = '.';
  CHECK(summary(decode_visible_sets(level_with_cells(plan).cells(), bytes).diagnostics()) ==
        "stale-visible-sets@0");
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    std::string damaged = bytes;
    damaged[i] ^= 4;
    CHECK(summary(decode_visible_sets(cells, damaged).diagnostics()) == "bad-visible-sets@0");
    CHECK(!decode_visible_sets(cells, bytes.substr(0, i)));
  }

  REQUIRE(storage_of(cells).graph.clusters.size() % 64 != 0);
  std::string past_the_end = bytes.substr(0, bytes.size() - 8);
  past_the_end.back() = '\x80';
  detail::append_word(past_the_end, detail::checksum_of(past_the_end));
  CHECK(summary(decode_visible_sets(cells, past_the_end).diagnostics()) == "bad-visible-sets@0");

  BakedLight light =
      must(compiled::bake(level_of(plan_text({"###", "#*#", "###"}), {.lightmap_uvs = true})));
  light.visible_sets = bytes;
  CHECK(must(decode_bake(encode_bake(light))).visible_sets == bytes);
}
