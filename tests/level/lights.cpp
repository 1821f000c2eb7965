#include "scenes.hpp"
#include "support/test.hpp"

using namespace quakemap;
using namespace quakemap::test;

namespace {

/// The entity named "below" is 64 units under the origin.
Light light_with(Keys keys, Game game = Game::quake, std::string_view classname = "light") {
  const Level level =
      level_of(entity_text(classname, keys) +
                   entity_text("info_null", {{"targetname", "below"}, {"origin", "0 0 -64"}}),
               {}, game);
  REQUIRE(level.lights().size() == 1);
  return level.lights()[0];
}

/// In Quake's units, on a floor straight below.
double light_at_depth(const Light& light, double depth) {
  return 255 * illumination(light, {0, 0, -depth}, {0, 0, 1}).x;
}

} // namespace

TEST_CASE("a Quake light fades as its keys say") {
  CHECK(near(light_at_depth(light_with({}), 100), 200, 1e-9));
  CHECK(light_at_depth(light_with({}), 301) == 0);
  CHECK(near(light_at_depth(light_with({{"light", "200"}, {"wait", "2"}}), 50), 100, 1e-9));
  CHECK(near(light_at_depth(light_with({{"light", "-80"}}), 20), -60, 1e-9));
  CHECK(near(light_at_depth(light_with({{"delay", "1"}}), 256), 150, 1e-9));
  CHECK(near(light_at_depth(light_with({{"delay", "2"}}), 256), 75, 1e-9));
  CHECK(near(light_at_depth(light_with({{"delay", "3"}}), 9000), 300, 1e-9));
  CHECK(illumination(light_with({}), {0, 0, -10}, {0, 0, -1}) == Vec3{});
  CHECK(light_with({{"_color", "255 0 51"}}, Game::quake, "light_globe").color == Vec3{1, 0, 0.2});
  CHECK(light_with({{"style", "6"}}).style == 6);
  CHECK(level_of(entity_text("lightning")).lights().empty());
}

TEST_CASE("a target or a mangle makes a spot") {
  CHECK(light_with({{"angle", "90"}}).kind == LightKind::point);
  const Light spot = light_with({{"target", "below"}, {"angle", "90"}, {"_softangle", "30"}});
  CHECK(spot.kind == LightKind::spot);
  CHECK(spot.direction == Vec3{0, 0, -1});
  CHECK(Vec2{spot.inner_angle, spot.outer_angle} == Vec2{15, 45});
  CHECK(illumination(spot, {9, 0, -10}, {0, 0, 1}).x > 0);
  CHECK(illumination(spot, {11, 0, -10}, {0, 0, 1}).x == 0);
  CHECK(light_with({{"mangle", "0 -90 0"}}).outer_angle == 20);
  CHECK(light_with({{"target", "below"}, {"_cone", "25"}}, Game::quake2).outer_angle == 25);
  CHECK(near(light_with({{"target", "below"}, {"radius", "48"}}, Game::quake3).outer_angle, 45,
             1e-9));
  CHECK(light_with({{"target", "below"}, {"angle", "50"}}, Game::quake2).outer_angle == 25);
  CHECK(light_with({{"target", "below"}}, Game::quake2).outer_angle == 10);
  CHECK(light_with({{"target", "below"}, {"_softangle", "0"}}).inner_angle == 20);
  CHECK(light_with({{"target", "below"}, {"_sun", "1"}}).kind == LightKind::sun);
}

TEST_CASE("keys that make a Quake light something else") {
  CHECK(level_of(entity_text("light", {{"_surface", "*lava1"}})).lights().empty());
  CHECK(light_with({{"_sunlight2", "1"}}).kind == LightKind::sky);
  CHECK(light_with({{"_sunlight3", "1"}}).direction == Vec3{0, 0, 1});
  const Light sun = light_with({{"_sun", "1"}, {"origin", "0 300 400"}});
  CHECK(sun.kind == LightKind::sun);
  CHECK(near(sun.direction, {0, -0.6, -0.8}, 1e-15));
  CHECK(near(light_with({{"_falloff", "100"}, {"wait", "9"}}).range, 100, 1e-9));
  CHECK(light_with({{"delay", "inverse2"}}).falloff == Falloff::inverse_square);
  CHECK(light_with({{"_sunlight", "9"}, {"_sun_angle", "90 0"}}, Game::quake, "worldspawn")
            .direction == Vec3{0, 1, 0});
}

TEST_CASE("Quake II and Quake III scale a colour up") {
  CHECK(light_with({{"_color", "0.5 0.25 0"}}).color == Vec3{0.5, 0.25, 0});
  CHECK(light_with({{"_color", "0.5 0.25 0"}}, Game::quake2).color == Vec3{1, 0.5, 0});
  CHECK(light_with({{"_color", "0.5 0.25 0"}}, Game::quake3).color == Vec3{1, 0.5, 0});
  CHECK(light_with({{"_color", "0.5 0.25 0"}, {"spawnflags", "32"}}, Game::quake3).color.x == 0.5);
  CHECK(
      near(255 * light_with({{"light", "0"}, {"scale", "2"}}, Game::quake3).brightness, 600, 1e-9));
}

TEST_CASE("Half-Life's lights") {
  // 100 * 100 * 100 / 10 / (50 * 50)
  CHECK(near(light_at_depth(light_with({{"_light", "255 255 255 100"}}, Game::half_life), 50), 40,
             1e-9));
  CHECK(light_with({{"_sky", "1"}}, Game::half_life, "light_spot").kind == LightKind::sun);
  const Light spot =
      light_with({{"_light", "255 51 0 510"}, {"pitch", "-90"}, {"_cone", "15"}, {"_cone2", "45"}},
                 Game::half_life, "light_spot");
  CHECK(spot.color == Vec3{1, 0.2, 0});
  CHECK(spot.brightness == 2);
  CHECK(spot.direction == Vec3{0, 0, -1});
  CHECK(Vec2{spot.inner_angle, spot.outer_angle} == Vec2{15, 45});
  const Light sun = light_with({{"angles", "-30 90 0"}}, Game::half_life, "light_environment");
  CHECK(sun.kind == LightKind::sun);
  CHECK(near(sun.direction, {0, std::sqrt(0.75), -0.5}, 1e-15));
}

TEST_CASE("Half-Life's spots and suns aim at a target, or by their angle") {
  const auto aimed = [](Keys keys, std::string_view classname) {
    return light_with(keys, Game::half_life, classname);
  };
  CHECK(aimed({{"target", "below"}}, "light").kind == LightKind::spot);
  CHECK(aimed({{"target", "below"}, {"pitch", "40"}}, "light_spot").direction == Vec3{0, 0, -1});
  CHECK(aimed({{"angle", "-1"}}, "light_spot").direction == Vec3{0, 0, 1});
  CHECK(aimed({{"angle", "-2"}}, "light_spot").direction == Vec3{0, 0, -1});
  CHECK(light_with({{"angle", "-2"}}, Game::quake, "light_spot").kind == LightKind::spot);
  CHECK(light_with({{"target", "below"}, {"_sun", "1"}}, Game::quake3).kind == LightKind::sun);
  CHECK(level_of(entity_text("light_shadow") + entity_text("light_bounce"), {}, Game::half_life)
            .lights()
            .empty());
}

TEST_CASE("Doom 3's lights") {
  const Light box = light_with({{"light_radius", "100 400 50"},
                                {"light_center", "8 0 0"},
                                {"angle", "90"},
                                {"_color", "2 1 0"}},
                               Game::doom3);
  CHECK(box.range == 400);
  CHECK(box.position == Vec3{0, 8, 0});
  CHECK(box.color * box.brightness == Vec3{2, 1, 0});
  const Light beam =
      light_with({{"light_target", "0 0 -50"}, {"light_right", "50 0 0"}}, Game::doom3);
  const Light moon = light_with({{"parallel", "1"}, {"light_center", "0 9 0"}}, Game::doom3);
  CHECK(moon.kind == LightKind::sun);
  CHECK(moon.direction == Vec3{0, -1, 0});
  CHECK(light_with({{"origin", "1 1 1"}, {"light_origin", "5 6 7"}}, Game::doom3).position ==
        Vec3{5, 6, 7});
  CHECK(beam.direction == Vec3{0, 0, -1});
  CHECK(near(beam.outer_angle, 45, 1e-9));
}

TEST_CASE("worldspawn gives the sun and the sky and ambient light") {
  CHECK(level_of(world_text()).lights().empty());
  const Level level = level_of(world_text({}, {{"_sunlight", "255"},
                                               {"_sunlight_mangle", "90 0 0"},
                                               {"_sunlight2", "510"},
                                               {"_sunlight2_color", "0 0 1"},
                                               {"_minlight", "51"}}));
  REQUIRE(level.lights().size() == 3);
  CHECK(illumination(level.lights()[0], {}, {0, -1, 0}) == Vec3{1, 1, 1});
  CHECK(illumination(level.lights()[1], {}, {0, 0, 1}) == Vec3{0, 0, 2});
  CHECK(illumination(level.lights()[1], {}, {0, 0, -1}) == Vec3{});
  CHECK(illumination(level.lights()[2], {}, {0, 0, -1}) == Vec3{0.2, 0.2, 0.2});
}
