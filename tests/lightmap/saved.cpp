// A bake as bytes, and when it is stale.

#include "rooms.hpp"

#include <quakemap/lightmap/grid.hpp>
#include <quakemap/lightmap/saved.hpp>

using namespace quakemap;
using namespace quakemap::test;

namespace {

/// What the sample of version 1 was baked from.
Lit small_bake() {
  return Lit(room_text() + lamp_text() +
                 lamp_text({{"targetname", "lamp"}, {"spawnflags", "1"}, {"_color", "1 0 0"}}),
             {.grid_spacing = 512}, {}, {.atlas = {.luxel_size = 256}});
}

} // namespace

TEST_CASE("a saved bake comes back whole") {
  const Lit lit = small_bake();
  const bool is_same = must(decode_bake(encode_bake(lit.light))) == lit.light;
  CHECK(is_same);
}

TEST_CASE("a bake that is cut short, damaged or from a later release is refused") {
  const std::string bytes = encode_bake(small_bake().light);
  for (std::size_t i = 0; i < bytes.size(); i += i < 100 ? 1 : 211) {
    CHECK(summary(decode_bake(bytes.substr(0, i)).diagnostics()) == "bad-bake@0");
    std::string damaged = bytes;
    damaged[i] = static_cast<char>(damaged[i] ^ 0x40);
    CHECK(!decode_bake(damaged));
  }
  std::string later = bytes;
  later[8] = 2;
  CHECK(decode_bake(later).diagnostics().at(0).message.starts_with("this bake has version 2"));
}

TEST_CASE("a bake whose parts do not fit together is refused") {
  const BakedLight whole = small_bake().light;
  const auto opens_after = [&whole](auto change) {
    BakedLight light = whole;
    change(light);
    return static_cast<bool>(decode_bake(encode_bake(light)));
  };
  CHECK(opens_after([](BakedLight&) {}));
  CHECK(!opens_after([](BakedLight& light) { light.layers.at(0).x = 1000; }));
  CHECK(!opens_after([](BakedLight& light) { light.layers.at(0).y = 1000; }));
  CHECK(!opens_after([](BakedLight& light) { light.layers.at(0).style = 9; }));
  CHECK(!opens_after([](BakedLight& light) { light.layers.at(0).page = 9; }));
  CHECK(!opens_after([](BakedLight& light) { light.layers.at(0).luxels.pop_back(); }));
  CHECK(!opens_after([](BakedLight& light) { light.pages.at(0).page = 1; }));
  CHECK(!opens_after([](BakedLight& light) { light.pages.at(0).luxels.at(0)[0] = -1; }));
  CHECK(!opens_after([](BakedLight& light) { light.pages.at(0).luxels.at(0)[0] = 1e30F; }));
  CHECK(!opens_after([](BakedLight& light) { light.grid.origin.x = std::nan(""); }));
  CHECK(!opens_after([](BakedLight& light) { light.grid.spacing = 0; }));
  CHECK(!opens_after([](BakedLight& light) { light.grid.space.scale = 0; }));
  CHECK(!opens_after([](BakedLight& light) { light.grid.points.pop_back(); }));
}

TEST_CASE("a bake is stale when anything that it came from changes") {
  const auto text = [](Keys world = {}, Keys lamp = {}, Keys door = {}, double height = 64,
                       std::string_view texture = "{fence") {
    return room_text(world, box_text({0, 64, 0}, {8, 128, height}, {texture})) + lamp_text(lamp) +
           entity_text("func_door", door, box_text({64, 0, 0}, {72, 64, 64}));
  };
  const BakeOptions options = with_image(plain_image({1, 2, 3, 255}));
  const Lit lit(text(), options);
  const auto is_stale_for = [&](const std::string& other, const LevelOptions& building = {}) {
    return compiled::is_stale(lit.light, level_of(other, Lit::with_uvs(building)), options);
  };
  CHECK(!is_stale_for(text()));
  CHECK(!is_stale_for("// A comment\r\n" + text() +
                      entity_text("monster_dog", {{"origin", "9 9 24"}})));
  CHECK(is_stale_for(text({{"_dirt", "1"}})));
  CHECK(is_stale_for(text({}, {{"delay", "2"}})));
  CHECK(is_stale_for(text({}, {}, {{"_minlight", "9"}})));
  CHECK(is_stale_for(text({}, {}, {}, 65)));
  CHECK(is_stale_for(text({}, {}, {}, 64, "*water")));
  CHECK(is_stale_for(text() + lamp_text()));
  CHECK(is_stale_for(text(), {.atlas = {.luxel_size = 8}}));
  CHECK(compiled::is_stale(lit.light, lit.level, with_image(plain_image({1, 2, 3, 0}))));
  CHECK(compiled::is_stale(lit.light, lit.level,
                           {.texture_image = options.texture_image, .supersampling = 2}));
}
