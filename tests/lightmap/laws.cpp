// Quake's rules, each against its formula.

#include "rooms.hpp"

using namespace quakemap;
using namespace quakemap::test;

namespace {

/// On the floor, 160 units from the lamp, at a cosine of 0.8.
constexpr Vec3 aside{96, 0, 0};

double beside_lamp(Keys keys, Keys world = {}) {
  return Lit(room_text(world) + lamp_text(keys)).at(aside);
}

} // namespace

TEST_CASE("each delay has its falloff") {
  const double half = 0.5 * 0.9;
  CHECK(beside_lamp({}) == byte_of(140 * half));
  CHECK(beside_lamp({{"wait", "0.5"}}, {{"_dist", "3"}}) == byte_of(60 * half));
  CHECK(beside_lamp({{"delay", "1"}}) == byte_of(240 * half));
  CHECK(beside_lamp({{"delay", "2"}}) == byte_of(192 * half));
  CHECK(beside_lamp({{"delay", "3"}}) == byte_of(300 * half));
  CHECK(beside_lamp({{"delay", "4"}}) == byte_of(150));
  CHECK(beside_lamp({{"delay", "5"}}) == byte_of(300 * 16 / 81.0 * half));
  CHECK(beside_lamp({{"_falloff", "640"}}) == byte_of(225 * half));
  CHECK(beside_lamp({{"_anglescale", "1"}}) == byte_of(140 * 0.4));
  CHECK(Lit(room_text() + lamp_text({}, "lightning")).at(aside) == byte_of(140 * half));
}

TEST_CASE("a light with a value out of range takes the default") {
  const double plain = beside_lamp({});
  CHECK(beside_lamp({{"delay", "-1"}}) == plain);
  CHECK(beside_lamp({{"delay", "6"}}) == plain);
  CHECK(beside_lamp({{"_anglescale", "2"}}) == plain);
  CHECK(beside_lamp({{"_deviance", "2"}, {"_samples", "0"}, {"delay", "2"}}) ==
        beside_lamp({{"_deviance", "2"}, {"delay", "2"}}));
}

TEST_CASE("a light that is only for the game, or has no strength, bakes nothing") {
  const auto added_by = [](Keys keys) {
    return Lit(room_text() + lamp_text() + lamp_text(keys)).at(aside) - beside_lamp({});
  };
  CHECK(added_by({}) > 60);
  CHECK(added_by({{"_nostaticlight", "1"}}) == about(0));
  CHECK(added_by({{"_switchableshadow_target", "door"}}) == about(0));
  CHECK(added_by({{"light", "0"}, {"_falloff", "640"}}) == about(0));
}

TEST_CASE("copies of a light share its strength, unless it is linear") {
  CHECK(near(beside_lamp({{"delay", "2"}, {"_deviance", "4"}}), 86, 2));
  CHECK(near(beside_lamp({{"_deviance", "2"}, {"_samples", "3"}}), 3 * 63, 3));
}

TEST_CASE("a spot fades between its cones, linearly in the cosine") {
  CHECK(beside_lamp({{"mangle", "0 -90 0"}}) == 0);
  CHECK(beside_lamp({{"mangle", "0 -90 0"}, {"angle", "80"}}) == byte_of(63));
  const double share = (0.8 - 0.5) / (std::sqrt(0.75) - 0.5);
  CHECK(beside_lamp({{"mangle", "0 -90 0"}, {"angle", "120"}, {"_softangle", "60"}}) ==
        byte_of(63 * share));
  const Lit reaching(room_text({{"_spotlightautofalloff", "1"}}) +
                     lamp_text({{"target", "a"}, {"angle", "90"}}) +
                     entity_text("info_null", {{"targetname", "a"}, {"origin", "0 0 1"}}));
  CHECK(reaching.at({}) == byte_of(75));
}

TEST_CASE("minlight is a floor, which negative lights undercut") {
  CHECK(beside_lamp({}, {{"_minlight", "60"}}) == byte_of(63));
  CHECK(beside_lamp({}, {{"_minlight", "160"}}) == about(80));
  CHECK(beside_lamp({}, {{"_minlight", "60"}, {"_addmin", "1"}}) == byte_of(93));
  CHECK(beside_lamp({{"light", "-200"}}, {{"_minlight", "100"}}) == byte_of(50 - 18));
  CHECK(beside_lamp({{"light", "-900"}}, {{"_minlight", "100"}}) == 0);
  const Lit mottled(room_text({{"_minlight", "60"}, {"_minlight_mottle", "1"}}));
  CHECK(mottled.at({}) != mottled.at(aside));
  CHECK(near(mottled.at({}), 42, 12.5));
}

TEST_CASE("range, gamma and the caps shape the sum") {
  CHECK(beside_lamp({}, {{"_range", "1"}}) == byte_of(126));
  CHECK(beside_lamp({}, {{"_gamma", "2"}}) == byte_of(std::sqrt(63 * 255.0)));
  CHECK(beside_lamp({}, {{"_maxlight", "40"}}) == byte_of(40));
  const Lit bright(room_text() + lamp_text({{"light", "2128"}, {"_color", "1 0.5 0.25"}}));
  CHECK(near(bright.color({}), {255, 127, 63}, 0.1));
  const auto most = std::ranges::max(bright.light.pages[0].luxels);
  CHECK(most[0] == about(2002 * 0.5 / 128, 0.01));
}

TEST_CASE("a group or a model has its own minlight, saturation and channels") {
  const auto on_block = [](std::string_view classname, Keys keys, Keys lamp = {}) {
    return Lit(room_text() + lamp_text(lamp) +
               entity_text(classname, keys, box_text({-32, -32, 0}, {32, 32, 16})))
        .color({0, 0, 16});
  };
  for (const std::string_view classname : {"func_group", "func_wall"}) {
    CHECK(near(on_block(classname, {}), {94, 94, 94}, 0.1));
    CHECK(near(on_block(classname, {{"_minlight", "240"}, {"_mincolor", "1 0 0"}}), {120, 94, 94},
               0.1));
    CHECK(near(on_block(classname, {{"_minlight", "240"}, {"_minlight_exclude", "STONE"}}),
               {94, 94, 94}, 0.1));
    CHECK(on_block(classname, {{"_lightignore", "1"}}) == Vec3{});
    CHECK(near(on_block(classname, {{"_lightcolorscale", "0"}}, {{"_color", "1 0 0"}}),
               {94, 94, 94}, 0.1));
    CHECK(on_block(classname, {{"_object_channel_mask", "2"}}) == Vec3{});
    CHECK(near(on_block(classname, {{"_object_channel_mask", "2"}}, {{"_light_channel_mask", "2"}}),
               {94, 94, 94}, 0.1));
  }
}

TEST_CASE("a sun shines where the sky is seen") {
  const std::string roof = box_text({-64, -64, 200}, {64, 64, 216});
  const Lit upright(yard_text({{"_sunlight", "200"}}, roof));
  CHECK(upright.at({}) == 0);
  CHECK(upright.at(aside) == about(100));
  CHECK(upright.at({256, 0, 64}, {-1, 0, 0}) == about(50));
  for (const Vec3 under_edge : {Vec3{64, 0, 0}, Vec3{-64, 0, 0}, Vec3{0, 64, 0}})
    CHECK(upright.at(under_edge) > 99);

  const Lit slanting(yard_text({{"_sunlight", "200"}, {"_sun_mangle", "0 -60 0"}}, roof));
  CHECK(slanting.at({}) == byte_of(50 + 50 * std::sqrt(0.75)));
  CHECK(slanting.at(aside) == 0);
  const Lit soft(yard_text(
      {{"_sunlight", "200"}, {"_sun_mangle", "0 -60 0"}, {"_sunlight_penumbra", "10"}}, roof));
  CHECK(near(soft.at({48, 0, 0}), 46, 20));

  CHECK(Lit(room_text({{"_sunlight", "200"}})).at({}) == 0);
  CHECK(Lit(world_text(box_text({-64, -64, -16}, {64, 64, 0}), {{"_sunlight", "200"}})).at({}) ==
        about(100));
  const auto through = [](std::string_view sky) {
    return Lit(yard_text() +
               lamp_text({{"_sun", "1"}, {"mangle", "0 -90 0"}, {"_suntexture", sky}}))
        .at({});
  };
  CHECK(through("SKY1") == about(150));
  CHECK(through("sky2") == 0);
}

TEST_CASE("a dome is 65 suns") {
  const std::string ground = box_text({-64, -64, -16}, {64, 64, 0});
  double sum = 1;
  for (const double degrees : {9, 27, 45, 63})
    sum += 8 + 8 * std::sin(degrees * std::numbers::pi / 180);
  CHECK(Lit(world_text(ground, {{"_sunlight2", "260"}})).at({}) == byte_of(2 * sum));
  CHECK(Lit(world_text(ground, {{"_sunlight3", "260"}})).at({0, 0, -16}, {0, 0, -1}) ==
        byte_of(2 * sum));
}

TEST_CASE("dirt darkens corners") {
  const Keys even{{"delay", "3"}, {"_anglescale", "0"}};
  const Lit dirty(room_text({{"_dirt", "1"}}) + lamp_text(even));
  // Next to one wall, of 48 rays that are cut at 128 units.
  double sum = 0;
  for (int i = 0; i < 48; ++i) {
    const int turn = i / 3;
    const double rate = std::sin((i % 3 + 0.5) * 88 / 3 * std::numbers::pi / 180) *
                        std::cos(turn * std::numbers::pi / 8);
    sum += rate > 16 / 128.0 ? 16 / rate : 128;
  }
  const double open = sum / 48 / 128;
  const Vec3 corner{240, 0, 0};
  CHECK(dirty.at({}) == about(150));
  CHECK(dirty.at(corner) == byte_of(150 * open));
  CHECK(Lit(room_text({{"_dirt", "1"}, {"_dirtscale", "2"}, {"_dirtgain", "2"}}) + lamp_text(even))
            .at(corner) == byte_of(150 * (1 - 2 * (1 - open) * (1 - open))));
  CHECK(Lit(room_text({{"_dirt", "1"}, {"_minlight", "300"}})).at(corner) == byte_of(150 * open));
  CHECK(
      Lit(room_text({{"_dirt", "1"}}) + lamp_text({{"delay", "4"}, {"_dirt", "-1"}})).at(corner) ==
      about(150));
  CHECK(Lit(room_text({{"_dirt", "1"}}) + lamp_text(even), {.draft = true}).at(corner) ==
        about(150));
}

TEST_CASE("a surface light is a copy on each piece of its faces") {
  const auto under = [](Vec3 min, Vec3 max) {
    const std::string panel = box_text(min, max, {.top = "glow"});
    return Lit(room_text({}, panel) +
               lamp_text(
                   {{"_surface", "GLOW"}, {"delay", "3"}, {"light", "20"}, {"_anglescale", "0"}}))
        .at({0, 0, 256}, {0, 0, -1});
  };
  CHECK(under({8, 8, 0}, {72, 72, 8}) == about(10));
  CHECK(under({-4, 8, 0}, {72, 72, 8}) == about(10));
  CHECK(under({-32, -32, 0}, {32, 32, 8}) == about(40));
  CHECK(under({-256, 8, 0}, {256, 72, 8}) == about(60));
}

TEST_CASE("bounce gathers what the other faces reflect") {
  // In a room that is evenly lit, and larger than 128 units, the integral is pi.
  const auto lit = [](Keys keys, const BakeOptions& options = {}) {
    return Lit(room_text(keys) +
                   lamp_text({{"delay", "3"}, {"light", "100"}, {"_anglescale", "0"}}),
               options)
        .color({});
  };
  const double gain = 0.5 * std::numbers::pi * 127 / 255;
  CHECK(lit({{"_bounce", "1"}}).y == byte_of(50 * (1 + gain)));
  CHECK(lit({{"_bounce", "1"}, {"_bouncescale", "2"}}).y == byte_of(50 * (1 + 2 * gain)));
  CHECK(near(lit({{"_bounce", "2"}}).y, 50 * (1 + gain + 0.85 * gain * gain), 3));
  const Vec3 red = lit({{"_bounce", "1"}, {"_bouncecolorscale", "1"}},
                       with_image(plain_image({255, 0, 0, 255})));
  CHECK(red.x == byte_of(50 * (1 + std::numbers::pi / 2)));
  CHECK(red.y == about(50));
}

TEST_CASE("each style and each switched name has a layer") {
  const Lit lit(room_text() + lamp_text() + lamp_text({{"style", "5"}, {"light", "200"}}) +
                lamp_text({{"targetname", "a"}, {"light", "150"}, {"spawnflags", "1"}}) +
                lamp_text({{"targetname", "b"}, {"light", "140"}}));
  CHECK(lit.light.styles == std::vector<LightStyle>{{0}, {5}, {32, "a", false}, {33, "b", true}});
  CHECK(lit.at({}) == about(86));
  CHECK(lit.at({}, {0, 0, 1}, 5) == about(36));
  CHECK(lit.at({}, {0, 0, 1}, 32) == about(11));
  // The ceiling's middle is the nearest to the lamps.
  CHECK(std::ranges::max(lightmap_images(lit.light)[0].rgba, {},
                         [](std::uint8_t byte) { return byte % 255; }) == 87 + 37 + 7);
}

TEST_CASE("a light projects its texture upright") {
  const Image quarters{2, 2, {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 0, 0, 0, 255}};
  const Lit lit(room_text() + lamp_text({{"_project_texture", "a"},
                                         {"_project_mangle", "0 0 0"},
                                         {"_project_fov", "60"},
                                         {"delay", "3"},
                                         {"light", "100"},
                                         {"_anglescale", "0"}}),
                with_image(quarters));
  CHECK(near(lit.color({256, 64, 192}, {-1, 0, 0}), {100, 0, 0}, 0.1));
  CHECK(near(lit.color({256, -64, 192}, {-1, 0, 0}), {0, 100, 0}, 0.1));
  CHECK(near(lit.color({256, 64, 64}, {-1, 0, 0}), {0, 0, 100}, 0.1));
  CHECK(lit.color({256, 192, 192}, {-1, 0, 0}) == Vec3{});
}

TEST_CASE("_phong shades round an edge") {
  const auto by_edge = [](std::string_view angle) {
    return Lit(room_text({{"_anglescale", "1"}}) + lamp_text({{"delay", "3"}}) +
               entity_text("func_detail", {{"_phong_angle", angle}},
                           box_text({-32, -32, 0}, {32, 32, 16})))
        .at({16, 0, 16});
  };
  CHECK(by_edge("0") > 145);
  CHECK(by_edge("100") < 135);
}
