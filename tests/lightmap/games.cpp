// The laws of the other games.

#include "rooms.hpp"

using namespace quakemap;
using namespace quakemap::test;

TEST_CASE("a Quake II face glows by its flags, or by those of its texture") {
  const auto ceiling = [](std::string_view flags, const LevelOptions& building = {}) {
    const std::string panel =
        box_text({-8, -8, 0}, {8, 8, 14}, {.flags = flags, .top = "e1u1/lamp"});
    return Lit(room_text({{"_bounce", "0"}}, panel), with_image(plain_image({255, 0, 255, 255})),
               Game::quake2, building);
  };
  const double exact = 0.65 * 20000 * 256 / (240 * 240);
  const Lit flagged = ceiling("0 1 20000");
  CHECK(flagged.color({0, 0, 256}, {0, 0, -1}).x == byte_of(exact));
  CHECK(near(flagged.color({0, 0, 14}), {255, 0, 255}, 0.1));
  const TextureLookup header = [](std::string_view name) {
    return TextureHeader{64, 64, 0, name == "e1u1/lamp" ? 1U : 0U, 20000};
  };
  CHECK(ceiling("", {.texture_header = header}).color({0, 0, 256}, {0, 0, -1}).x == byte_of(exact));
}

TEST_CASE("a Quake II light is twice as strong as Quake's, and bounces unasked") {
  CHECK(Lit(room_text({{"_bounce", "0"}}) + lamp_text(), {}, Game::quake2).at({}) == about(172));
  CHECK(Lit(room_text() + lamp_text(), {}, Game::quake2).at({}) > 190);
}

TEST_CASE("a Half-Life light fades by the inverse square") {
  const auto stored = [](double light) { return 255 * std::pow(2 * light / 255, 0.55); };
  const Lit lit(room_text({{"_bounce", "0"}}) + lamp_text({{"_light", "255 255 255 200"}}), {},
                Game::half_life);
  CHECK(lit.at({96, 0, 0}) == byte_of(stored(200 * 200 * 200 / 10.0 * 0.8 / (160 * 160))));

  // A ceiling of 512 by 512 fills 0.555 of the view from 256 below its middle.
  const Lit glowing(world_text(room_walls({"lamp"}), {{"_bounce", "0"}}) +
                        entity_text("info_texlights", {{"lamp", "255 255 255 100"}}),
                    {}, Game::half_life);
  CHECK(glowing.at({}) == about(stored(55.5), 4));
}

TEST_CASE("a Quake III light fades by the inverse square, or linearly") {
  const auto aside = [](Keys keys) {
    return Lit(room_text() + lamp_text(keys) +
                   entity_text("info_null", {{"targetname", "a"}, {"origin", "0 0 1"}}),
               {}, Game::quake3)
        .at({96, 0, 0});
  };
  const double exact = 2 * 7500 * 300 * 0.8 / (160 * 160);
  CHECK(aside({}) == byte_of(exact));
  CHECK(aside({{"spawnflags", "1"}}) == byte_of(2 * (300 * 0.9375 - 160)));
  CHECK(aside({{"target", "a"}}) == 0);
  CHECK(aside({{"target", "a"}, {"radius", "96"}}) == byte_of(exact / 2));
}

TEST_CASE("a Doom 3 light fills its radius") {
  const Lit lit(room_text() + lamp_text({{"light_radius", "256 256 256"}}), {}, Game::doom3);
  CHECK(lit.at({}) == byte_of(255 * 0.5 * 0.5));
}
