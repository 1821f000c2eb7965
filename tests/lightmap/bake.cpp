// The bake's options, its failures, and the light grid.

#include "rooms.hpp"

#include <quakemap/core/threads.hpp>
#include <quakemap/lightmap/grid.hpp>

using namespace quakemap;
using namespace quakemap::test;

namespace {

std::string busy_text() {
  return yard_text(
             {{"_sunlight", "100"}, {"_sun_mangle", "20 -50 0"}, {"_dirt", "1"}, {"_bounce", "2"}},
             box_text({40, 40, 0}, {90, 200, 100})) +
         lamp_text({{"style", "1"}}) +
         entity_text("func_door", {{"_shadow", "1"}}, box_text({-90, -90, 0}, {-40, 0, 64}));
}

Code failure_of(const Level& level, const BakeOptions& options) {
  const Result<BakedLight> result = compiled::bake(level, options);
  REQUIRE(!result);
  return result.diagnostics().back().code;
}

} // namespace

TEST_CASE("a bake is the same on any number of threads", "[threads]") {
  // The floor is large enough to be shared out.
  const std::string ground =
      box_text({-256, -256, -16}, {256, 256, 0}) + box_text({40, 40, 0}, {90, 200, 100});
  const Lit alone(world_text(ground, {{"_sunlight", "99"}, {"_dirt", "1"}, {"_bounce", "2"}}) +
                      lamp_text({{"style", "1"}}),
                  {.grid_spacing = 64}, {}, {.atlas = {.luxel_size = 5}});
  std::vector<double> told;
  const auto progress = [&told](double done) {
    told.push_back(done);
    return true;
  };
  const bool is_same =
      alone.light == must(compiled::bake(alone.level, {.grid_spacing = 64,
                                                       .parallel_for = standard_threads(3),
                                                       .progress = progress}));
  CHECK(is_same);
  CHECK(told.size() > 10);
  CHECK(std::ranges::is_sorted(told));
  CHECK(told.front() == 0);
  CHECK(told.back() == 1);
}

TEST_CASE("light is the same in every output space, and far from the origin") {
  const Lit plain(busy_text(), {.grid_spacing = 128}, {}, {.atlas = {.luxel_size = 32}});
  const Space space{1.0 / 32,
                    Axis::y,
                    Axis::z,
                    GENERATE(Handedness::right, Handedness::left),
                    GENERATE(Winding::anticlockwise, Winding::clockwise),
                    VDirection::up};
  const Lit other(busy_text(), {.grid_spacing = 128}, {},
                  {.space = space, .atlas = {.luxel_size = 32}});
  for (const Vec3 point : {Vec3{}, Vec3{-200, 100, 0}, Vec3{112, 160, 0}, Vec3{-64, -32, 64}}) {
    CHECK(near(other.at(point), plain.at(point), 3));
    CHECK(near(other.at(point, {0, 0, 1}, 1), plain.at(point, {0, 0, 1}, 1), 1.1));
  }
  const LightSample air = light_at(other.light, space.point({-100, 100, 50})).value();
  CHECK(near(air.direction,
             space.direction(light_at(plain.light, {-100, 100, 50}).value().direction), 0.02));

  const Lit far(world_text(box_text({500000, 0, -16}, {500256, 256, 0})) +
                entity_text("light", {{"origin", "500128 128 129"}}));
  CHECK(far.at({500128, 128, 0}) == about(86));
}

TEST_CASE("progress can cancel a bake") {
  const Level level = level_of(busy_text(), Lit::with_uvs());
  const double until = GENERATE(0.0, 0.2, 0.7);
  int refusals = 0;
  CHECK(failure_of(level, {.progress = [&](double done) {
                     return done < until || ++refusals < 0;
                   }}) == Code::cancelled);
  CHECK(refusals == 1);
}

TEST_CASE("a bake refuses what it cannot do") {
  const Level level = level_of(room_text() + lamp_text({{"_deviance", "8"}, {"_samples", "1000"}}),
                               Lit::with_uvs());
  CHECK(failure_of(level_of(room_text()), {}) == Code::invalid_argument);
  CHECK(failure_of(level, {.supersampling = 0}) == Code::invalid_argument);
  CHECK(failure_of(level, {.grid_spacing = -1}) == Code::invalid_argument);
  CHECK(failure_of(level, {.supersampling = 4, .max_samples = 50000}) == Code::limit_exceeded);
  CHECK(failure_of(level, {.grid_spacing = 1}) == Code::limit_exceeded);
  CHECK(failure_of(level, {.max_lights = 999}) == Code::limit_exceeded);
  const std::string sea = world_text(box_text({-1e6, -1e6, -64}, {1e6, 1e6, 0}, {"sky1"})) +
                          lamp_text({{"_surface", "sky1"}});
  CHECK(failure_of(level_of(sea, Lit::with_uvs()), {.max_lights = 5000}) == Code::limit_exceeded);
}

TEST_CASE("a level without lights is evenly bright, with a warning") {
  CHECK(summary(compiled::bake(level_of(room_text(), Lit::with_uvs())).diagnostics()) ==
        "no-lights@0");
  const Lit lit(room_text(), {.grid_spacing = 128});
  CHECK(lit.at({}) == about(128));
  CHECK(light_at(lit.light, {}).value().color[0] == about(1));
  CHECK(Lit(world_text(), {.grid_spacing = 64}).light.pages.empty());
  CHECK(Lit(lamp_text()).light.pages.empty());
}

TEST_CASE("absurd keys give finite light") {
  const std::string_view value = GENERATE("1e9", "-1e9", "1e-9");
  for (const std::string_view key :
       {"light", "wait", "_falloff", "_deviance", "angle", "_gamma", "_range", "_dirtdepth",
        "_dirtgain", "_bouncescale", "_sunlight"}) {
    INFO(key << ' ' << value);
    const Lit lit(yard_text({{"_dirt", "1"}, {"_bounce", "3"}, {key, value}}) +
                      lamp_text({{"delay", "2"}, {key, value}}) +
                      lamp_text({{"mangle", "0 0 0"}, {"light", "1e9"}, {key, value}}),
                  {.grid_spacing = 256}, {}, {.atlas = {.luxel_size = 128}});
    CHECK(std::ranges::all_of(lit.light.pages[0].luxels, [](const LightColor& color) {
      return color[0] >= 0 && color[0] < 1e20F;
    }));
    CHECK(light_at(lit.light, {}).value().color[0] < 1e20F);
  }
}

TEST_CASE("the grid gives the light in the air, and where it comes from") {
  const Lit lit(room_text() + lamp_text() + lamp_text({{"targetname", "a"}, {"spawnflags", "1"}}),
                {.grid_spacing = 32});
  const LightSample air = light_at(lit.light, {128, 0, 129}).value();
  CHECK(air.color[0] * 128 == about(86, 2));
  CHECK(near(air.direction, {-1, 0, 0}, 0.02));
  CHECK(air.focus > 0.95);
  CHECK(light_at(lit.light, {128, 0, 129}, std::array{1.0F, 0.5F}).value().color[0] ==
        about(1.5 * air.color[0]));
  CHECK(light_at(lit.light, {1e30, 0, 0}).has_value());
  CHECK(!light_at(Lit(room_text() + lamp_text()).light, {}));
  CHECK(light_at(Lit(room_text({{"_minlight", "64"}}), {.grid_spacing = 64}).light, {0, 0, 9})
            .value()
            .focus == 0);
}

TEST_CASE("the grid's light stays on its side of a wall") {
  const double x = GENERATE(0.0, 20.0, 50.0);
  const Lit lit(room_text({}, box_text({x, -256, 0}, {x + 8, 256, 256})) +
                    entity_text("light", {{"origin", "-128 0 64"}, {"delay", "3"}}),
                {.grid_spacing = 64});
  CHECK(light_at(lit.light, {x - 4, 0, 4}).value().color[0] * 128 == about(150, 1));
  CHECK(light_at(lit.light, {x + 12, 0, 4}).value().color[0] * 128 < 1);
}
