// What stops light, and where none may leak or be lost.

#include "rooms.hpp"

using namespace quakemap;
using namespace quakemap::test;

namespace {

std::string awning(const Coat& coat = {}) { return box_text({-48, -48, 64}, {48, 48, 72}, coat); }

double under_awning(std::string_view classname, Keys keys = {}, const Coat& coat = {}) {
  return Lit(room_text() + lamp_text() + entity_text(classname, keys, awning(coat))).at({});
}

} // namespace

TEST_CASE("the world casts shadows, and a model only when told to") {
  for (const std::string_view classname : {"func_group", "func_detail", "func_detail_fence"}) {
    CHECK(under_awning(classname) == 0);
    CHECK(under_awning(classname, {{"_shadow", "-1"}}) == about(86));
  }
  for (const std::string_view classname : {"func_wall", "func_detail_illusionary"}) {
    CHECK(under_awning(classname) == about(86));
    CHECK(under_awning(classname, {{"_shadow", "1"}}) == 0);
  }
  CHECK(under_awning("func_wall", {{"_shadow", "1"}}, {"skip"}) == 0);
  CHECK(under_awning("func_wall", {{"_shadowworldonly", "1"}}) == 0);
  CHECK(under_awning("func_wall", {{"_shadowself", "1"}}) == about(86));
  CHECK(under_awning("func_group", {}, {"*water"}) == about(86));
  CHECK(under_awning("func_group", {}, {"clip"}) == about(86));

  const std::string shelves = awning() + box_text({-16, -16, 8}, {16, 16, 16});
  CHECK(Lit(room_text() + lamp_text() + entity_text("func_wall", {{"_shadowself", "1"}}, shelves))
            .at({0, 0, 16}) == 0);
  CHECK(Lit(room_text() + lamp_text() +
            entity_text("func_wall", {{"_shadowworldonly", "1"}}, shelves))
            .at({0, 0, 16}) == about(94));
}

TEST_CASE("a switchable shadow puts its light in a layer") {
  const Lit lit(
      room_text() + lamp_text() +
      entity_text("func_door", {{"_switchableshadow", "1"}, {"targetname", "a"}}, awning()));
  CHECK(lit.light.styles.back() == LightStyle{32, "a", false});
  CHECK(lit.at({}) == 0);
  CHECK(lit.at({}, {0, 0, 1}, 32) == about(86));
}

TEST_CASE("a masked texture stops light at its opaque texels, and glass tints it") {
  const Image stripes{2, 1, {9, 9, 9, 255, 9, 9, 9, 0}};
  const Lit fence(yard_text({{"_sunlight", "200"}}, awning({"{fence"})), with_image(stripes));
  CHECK(fence.at({16, 0, 0}) == about(0));
  CHECK(fence.at({-16, 0, 0}) == about(100));
  const Lit glass(room_text() + lamp_text() +
                      entity_text("func_wall", {{"_shadow", "1"}, {"alpha", "0.5"}}, awning()),
                  with_image(plain_image({255, 0, 0, 255})));
  CHECK(near(glass.color({}), {86, 43, 43}, 0.1));
}

TEST_CASE("a liquid is lit from both sides") {
  const Lit lit(room_text({}, box_text({-256, -256, 0}, {256, 256, 192}, {"*water"})) +
                lamp_text());
  CHECK(lit.at({0, 0, 192}) == about(118));
}

TEST_CASE("a light on or just in a wall moves out of it") {
  for (const std::string_view origin : {"0 0 0", "0 0 -1"}) {
    CHECK(
        Lit(room_text() + entity_text("light", {{"origin", origin}})).at({0, 0, 256}, {0, 0, -1}) >
        20);
  }
  CHECK(
      Lit(room_text() + entity_text("light", {{"origin", "0 0 -8"}})).at({0, 0, 256}, {0, 0, -1}) ==
      0);
}

TEST_CASE("no light passes a wall, however thin and wherever it stands") {
  const double thickness = GENERATE(1.0, 8.0, 24.0);
  const double x = GENERATE(0.0, 5.0, 15.0);
  const std::string wall = box_text({x, -256, 0}, {x + thickness, 256, 256});
  const Lit lit(
      room_text({{"_bounce", "2"}}, wall) +
          entity_text("light", {{"origin", "-64 0 64"}, {"light", "2000"}, {"delay", "2"}}),
      {}, {}, {.atlas = {.luxel_size = 32}});
  for (const double y : {-255.9, -100.0, 0.0, 255.9}) {
    CHECK(lit.at({x + thickness + 0.1, y, 0}) == 0);
    CHECK(lit.at({x + thickness + 0.1, y, 256}, {0, 0, -1}) == 0);
    CHECK(lit.at({x + thickness, y, 0.1}, {1, 0, 0}) == 0);
    CHECK(lit.at({x - 0.1, y, 0}) > 100);
  }
}

TEST_CASE("a solid that stands on a floor leaves no dark fringe") {
  const std::uint32_t supersampling = GENERATE(1U, 3U);
  const std::string crate =
      entity_text("func_wall", {{"_shadow", "1"}}, box_text({100, -64, 0}, {180, 64, 64}));
  const Lit lit(room_text() + crate + lamp_text({{"delay", "3"}, {"_anglescale", "0"}}),
                {.supersampling = supersampling});
  CHECK(lit.at({99.9, 0, 0}) == about(150, 1));
  CHECK(lit.at({200, 0, 0}) == 0);
}

TEST_CASE("the part of a door that is in the floor has light for when it rises") {
  const auto underside = [](Keys keys) {
    return Lit(room_text() + lamp_text() +
               entity_text("func_door", keys, box_text({32, -32, 0}, {48, 32, 128})))
        .at({40, 0, 0}, {0, 0, -1});
  };
  CHECK(underside({}) > 40);
  CHECK(underside({{"_autominlight", "-1"}}) == 0);
}

TEST_CASE("supersampling softens a shadow's edge") {
  const std::string text =
      yard_text({{"_sunlight", "200"}}, box_text({-256, -256, 64}, {1, 256, 72}));
  CHECK(Lit(text).at({}) == about(0));
  CHECK(Lit(text, {.supersampling = 2}).at({}) == about(50));
}
