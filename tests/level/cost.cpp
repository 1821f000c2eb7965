// Small maps that ask for much work. Benchmarks time them; here they must be right or be refused.

#include "scenes.hpp"
#include "skin_oracle.hpp"
#include "support/test.hpp"

#include <quakemap/compiled.hpp>
#include <quakemap/core/threads.hpp>

#include <cmath>
#include <numbers>

using namespace quakemap;
using namespace quakemap::test;

TEST_CASE("wedges that share a point off the grid give a closed cone, for little work") {
  const Map map =
      must(compiled::parse(spire_text(140), {.limits = {.max_clipping_steps = 1U << 22U}}));
  const Level level = must(compiled::build_level(map));
  CHECK(SkinOracle(map, {}).fault_in(level) == no_fault);
  const double base = 70 * 800 * 800 * std::sin(2 * std::numbers::pi / 140);
  CHECK(near(volume_of(level.models()[0].mesh) / (base * 400.1 / 3), 1, 1e-6));
}

TEST_CASE("a pile of copies costs no more than an ordinary brush each") {
  std::string brushes;
  for (int i = 0; i < 3000; ++i) {
    brushes += box_text({0, 0, 0}, {64, 64, 64}, {i == 2999 ? "last" : "stone"});
  }
  const Level level = must(try_level(world_text(brushes), {}, {}, {.max_clipping_steps = 0}));
  REQUIRE(level.models()[0].mesh.batches.size() == 1);
  CHECK(level.textures()[level.models()[0].mesh.batches[0].texture].name == "last");
  CHECK(level.models()[0].mesh.batches[0].sources.size() == 12);
  CHECK(level.models()[0].collider.hulls().size() == 3000);
}

TEST_CASE("crossing bars past the limit are refused, with the limit and a brush named",
          "[threads]") {
  const std::string lonely = box_text({-64, -64, 0}, {-32, -32, 8});
  const std::string text = world_text(lonely + lattice_brushes(80));
  const Limits limits{.max_clipping_steps = 100'000};
  const Result<Level> refused = try_level(text, {}, {}, limits);
  REQUIRE(!refused);
  const Diagnostic& error = refused.diagnostics().back();
  CHECK(error.code == Code::limit_exceeded);
  CHECK(error.message.find("max_clipping_steps (100000)") != std::string::npos);
  CHECK(error.message.find("40 others") != std::string::npos);
  CHECK(error.brush > 0);
  CHECK(error.location.line == 3 + 8 * *error.brush);

  const Result<Level> threaded = try_level(text, {.parallel_for = standard_threads(3)}, {}, limits);
  CHECK(summary(threaded.diagnostics()) == summary(refused.diagnostics()));
  const Level whole =
      must(compiled::rebuild_level(level_of(world_text()), must(compiled::parse(text))));
  CHECK(volume_of(whole.models()[0].mesh) == 32 * 32 * 8 + (80 * 640 - 40 * 40 * 8) * 64);
  const Result<Level> rebuilt =
      compiled::rebuild_level(whole, must(compiled::parse(text, {.limits = limits})));
  CHECK(summary(rebuilt.diagnostics()) == summary(refused.diagnostics()));
  CHECK(try_level(text, {.keep_hidden = true}, {}, limits));
}

TEST_CASE("the hulls of all patches together have a limit") {
  const std::string text = world_text(patch_text({0, 0, 0}, "a") + patch_text({0, 0, 64}, "a"));
  const std::size_t hulls = level_of(text).models()[0].collider.hulls().size();
  CHECK(try_level(text, {}, {}, {.max_patch_hulls = hulls}));
  CHECK(try_level(text, {.collision = false}, {}, {.max_patch_hulls = 0}));
  const Result<Level> refused = try_level(text, {}, {}, {.max_patch_hulls = hulls - 1});
  REQUIRE(!refused);
  CHECK(refused.diagnostics().back().message.find("max_patch_hulls") != std::string::npos);
  CHECK(refused.diagnostics().back().location.line ==
        must(compiled::parse(text)).patches()[1].line());
}
