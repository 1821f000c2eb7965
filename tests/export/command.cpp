// dump_map -o OUT.glb, OUT.obj and OUT.png.

#include "levels.hpp"
#include "texture/make.hpp"

#include <cstdlib>

#ifndef _WIN32
#include <fcntl.h>
#include <unistd.h>
#endif

using namespace quakemap;
using namespace quakemap::test;

namespace {

constexpr Pixel backdrop{28, 31, 38, 255};

/// Pictures of small maps, whose textures are named for their one colour.
struct Studio {
  Studio() {
    for (const auto& [name, rgba] :
         {std::pair<const char*, std::vector<std::uint8_t>>{"red", {200, 0, 0, 255}},
          {"green", {0, 200, 0, 255}},
          {"blue", {0, 0, 200, 255}},
          {"{clear", {0, 0, 200, 0}}}) {
      write_text(folder / fmt::format("{}.png", name), *encode_png({1, 1, rgba}));
    }
  }

  [[nodiscard]] Image picture(const std::string& map, std::vector<std::string> flags = {}) const {
    const std::string out = (folder / "out.png").string();
    flags.insert(flags.end(), {"-", "-o", out, "--width", "80", "--height", "70", "--textures",
                               folder.path().string()});
    const Outcome outcome = run("dump_map", flags, map);
    INFO(outcome.err);
    REQUIRE(outcome.exit_code == 0);
    return must(decode_image(read_text(out)));
  }

  TemporaryFolder folder;
};

std::string colored_box(Vec3 a, Vec3 b, const std::string& color) {
  return box_brush(a, b, color + " 0 0 0 1 1");
}

/// 256 units each way inside, with a green floor, red walls and a blue roof.
std::string sealed_room() {
  return colored_box({-144, -144, -16}, {144, 144, 0}, "green") +
         colored_box({-144, -144, 256}, {144, 144, 272}, "blue") +
         colored_box({-144, -144, 0}, {-128, 144, 256}, "red") +
         colored_box({128, -144, 0}, {144, 144, 256}, "red") +
         colored_box({-128, -144, 0}, {128, -128, 256}, "red") +
         colored_box({-128, 128, 0}, {128, 144, 256}, "red");
}

std::string point_entity(std::string_view classname, std::string_view origin) {
  return fmt::format("{{\n\"classname\" \"{}\"\n\"origin\" \"{}\"\n}}\n", classname, origin);
}

/// 'r', 'g' or 'b' if it is purely that, and otherwise '.'.
char hue_of(const Pixel& pixel) {
  const int sum = pixel[0] + pixel[1] + pixel[2];
  for (std::size_t c = 0; c < 3; ++c) {
    if (sum > 0 && pixel[c] == sum) return "rgb"[c];
  }
  return '.';
}

std::ptrdiff_t count_hue(const Image& image, char hue) {
  std::ptrdiff_t count = 0;
  for (std::size_t i = 0; i < image.rgba.size() / 4; ++i)
    count += hue_of(pixel_at(image, i, 0)) == hue ? 1 : 0;
  return count;
}

} // namespace

TEST_CASE("dump_map finds the WAD beside the map and scales by a 32nd") {
  const TemporaryFolder folder;
  const Outcome outcome = run("dump_map", {sample("courtyard.map").string(), "--strict", "-o",
                                           (folder / "a.glb").string()});
  CHECK(outcome.exit_code == 0);
  CHECK(outcome.err.empty());
  const Level level = level_of(must(load(sample("courtyard.map"))), {.scale = 1.0 / 32});
  CHECK(
      (read_text(folder / "a.glb") == must(export_glb(level, {.textures = courtyard_textures()}))));
}

TEST_CASE("dump_map writes nothing when it fails") {
  const TemporaryFolder folder;
  const std::string out = (folder / GENERATE("a.glb", "a.obj", "a.png")).string();
  const std::string map = world_of(colored_box({0, 0, 0}, {8, 8, 8}, "absent"));
  CHECK(run("dump_map", {"-", "-o", out, "--strict"}, map).exit_code == 1);
  const Outcome damaged = run("dump_map", {"-", "-o", out, "--textures", AWKWARD_MAP}, map);
  CHECK(damaged.exit_code == 2);
  CHECK(damaged.err.ends_with("[bad-archive]\n"));
  CHECK(
      run("dump_map", {"-", "-o", (folder / "a.png").string(), "--view", "start"}, map).exit_code ==
      2);
  CHECK(std::filesystem::is_empty(folder.path()));
}

TEST_CASE("dump_map reports a bad brush once") {
  const TemporaryFolder folder;
  const Outcome outcome = run("dump_map", {"-", "-o", (folder / "a.glb").string()},
                              world_of(colored_box({8, 0, 0}, {0, 8, 8}, "a")));
  CHECK(outcome.exit_code == 0);
  CHECK(outcome.err.find("warning") != std::string::npos);
  CHECK(outcome.err.find("warning") == outcome.err.rfind("warning"));
}

TEST_CASE("a picture from the start is the right way up and round and sees through masks") {
  const Image image = Studio().picture(
      world_of(sealed_room() + colored_box({100, 60, 100}, {128, 128, 156}, "blue") +
               colored_box({0, -128, 0}, {8, 128, 256}, "{clear")) +
      point_entity("info_player_start", "-100 0 106"));
  CHECK(hue_of(pixel_at(image, 40, 0)) == 'b');
  CHECK(hue_of(pixel_at(image, 40, 42)) == 'r');
  CHECK(hue_of(pixel_at(image, 40, 69)) == 'g');
  CHECK(hue_of(pixel_at(image, 22, 42)) == 'b');
  CHECK(hue_of(pixel_at(image, 58, 42)) == 'r');
  // The floor meets the far wall at row 42 + 40 * 128 / 228, so that row has some of each.
  CHECK(hue_of(pixel_at(image, 40, 64)) == '.');
}

TEST_CASE("a wall casts a shadow") {
  const Studio studio;
  const auto contrast = [&](const std::string& wall) {
    const Image image = studio.picture(world_of(sealed_room() + wall) +
                                       point_entity("info_player_start", "-100 0 106") +
                                       point_entity("light", "100 10 128"));
    return pixel_at(image, 28, 42)[0] - pixel_at(image, 51, 42)[0];
  };
  CHECK(std::abs(contrast("")) < 20);
  CHECK(contrast(colored_box({0, -2, 0}, {128, 2, 256}, "red")) > 60);
}

TEST_CASE("the overview shows the inside of a sealed room") {
  const std::string entities =
      GENERATE(std::string(), point_entity("info_null", "0 0 24"),
               point_entity("info_null", "0 0 24") + point_entity("info_null", "0 0 300"));
  const Image image = Studio().picture(world_of(sealed_room()) + entities);
  CHECK(count_hue(image, 'g') > 700);
  CHECK(count_hue(image, 'r') > 700);
  CHECK(count_hue(image, 'b') == 0);
  CHECK(pixel_at(image, 0, 0) == backdrop);
}

TEST_CASE("the overview shows all of an open level") {
  const std::string entities = GENERATE(std::string(), point_entity("info_null", "100 0 24"));
  const Image image =
      Studio().picture(world_of(colored_box({-144, -144, -16}, {144, 144, 0}, "green") +
                                colored_box({-32, -32, 64}, {32, 32, 72}, "blue")) +
                       entities);
  CHECK(count_hue(image, 'g') > 1500);
  CHECK(count_hue(image, 'b') > 60);
}

TEST_CASE("lamps under shades do not make a roofless level look sealed") {
  const std::string world = world_of(colored_box({-256, -64, 0}, {128, 64, 16}, "green") +
                                     colored_box({-768, -256, 8}, {-256, 256, 16}, "green") +
                                     colored_box({-256, 64, 0}, {128, 80, 144}, "red") +
                                     colored_box({-256, -80, 0}, {128, -64, 144}, "red") +
                                     colored_box({128, -64, 0}, {144, 64, 144}, "red") +
                                     colored_box({60, -32, 132}, {128, 32, 140}, "red"));
  const auto covered = [](const Image& image) {
    std::vector<bool> pixels(image.rgba.size() / 4);
    for (std::size_t i = 0; i < pixels.size(); ++i)
      pixels[i] = hue_of(pixel_at(image, i, 0)) == 'g';
    return pixels;
  };
  const Studio studio;
  CHECK(covered(studio.picture(world + point_entity("info_null", "100 0 128"))) ==
        covered(studio.picture(world)));
}

TEST_CASE("textures with too many pixels together are refused") {
  const Studio studio;
  const std::string out = (studio.folder / GENERATE("a.glb", "a.obj", "a.png")).string();
  const auto within = [&](const char* limit) {
    return run("dump_map",
               {"-", "-o", out, "--width", "8", "--height", "8", "--textures",
                studio.folder.path().string(), "--max-texture-pixels", limit},
               world_of(sealed_room()));
  };
  const Outcome refused = within("2");
  CHECK(refused.exit_code == 1);
  CHECK(refused.err.find("max_texture_pixels") != std::string::npos);
  CHECK_FALSE(std::filesystem::exists(out));
  CHECK(within("3").exit_code == 0);
}

TEST_CASE("a check sees the patches that an export would refuse") {
  const TemporaryFolder folder;
  const std::string row = "( ( 0 0 0 0 0 ) ( 0 8 8 0 0 ) ( 8 16 0 0 0 ) )\n";
  const std::string patch =
      "{\npatchDef3\n{\na\n( 3 3 5 5 0 0 0 )\n(\n" + row + row + row + ")\n}\n}\n";
  const std::string limit = GENERATE("49", "99", "100");
  for (const std::string& mode :
       {std::string("--check"), "--output=" + (folder / "a.glb").string()}) {
    CHECK(run("dump_map", {"-", mode, "--max-patch-triangles", limit},
              "Version 2\n" + world_of(patch + patch))
              .exit_code == (limit == "100" ? 0 : 1));
  }
}

TEST_CASE("a picture of nothing is the backdrop") {
  const Image image = Studio().picture(
      world_of("") + point_entity(GENERATE("light", "info_player_start"), "0 0 0"));
  CHECK(pixel_at(image, 40, 42) == backdrop);
}

TEST_CASE("a picture does not depend on the count of threads") {
  const Studio studio;
  const std::string map = read_text(sample("courtyard.map"));
  const std::string wad = sample("courtyard.wad").string();
  CHECK((studio.picture(map, {"--textures", wad, "--threads", "1"}) ==
         studio.picture(map, {"--textures", wad, "--threads", "3"})));
}

#ifndef _WIN32
TEST_CASE("progress shows on a terminal and is wiped") {
  const TemporaryFolder folder;
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
  REQUIRE(terminal >= 0);
  REQUIRE((grantpt(terminal) == 0 && unlockpt(terminal) == 0));
  const std::string command =
      fmt::format("{} '{}' -o '{}' 2>{}", command_for("dump_map"), sample("courtyard.map").string(),
                  (folder / "a.glb").string(), ptsname(terminal));
  REQUIRE(std::system(command.c_str()) == 0);
  std::string shown;
  for (char c = 0; read(terminal, &c, 1) == 1;) shown += c;
  close(terminal);
  CHECK(shown.find("\rTextures 100%\r") != std::string::npos);
  CHECK(shown.ends_with("\r      \r"));
}
#endif

TEST_CASE("dump_map --from and --look place a picture's camera") {
  const Studio studio;
  const auto middle = [&](std::vector<std::string> flags) {
    const Pixel pixel = pixel_at(studio.picture(world_of(sealed_room()), std::move(flags)), 40, 42);
    return std::max_element(pixel.begin(), pixel.begin() + 3) - pixel.begin();
  };
  CHECK(middle({"--from", "-100,0,128"}) == 0);
  CHECK(middle({"--from", "0,0,128", "--look", "0,-80"}) == 1);
  CHECK(middle({"--from", "0,0,128", "--look", "90,80"}) == 2);
  for (const char* bad : {"1,2", "1,2,3,4", "1,2,nan", "1 2 3"}) {
    CHECK(run("dump_map", {"-", "--from", bad}, world_of("")).exit_code == 2);
  }
}

TEST_CASE("dump_map --bake lights a picture and a glb, and is refused past its limit") {
  const Studio studio;
  const std::string map = world_of(sealed_room()) + point_entity("light", "100 100 128");
  const Image picture = studio.picture(map, {"--bake", "--from", "0,0,128", "--look", "0,0"});
  CHECK(pixel_at(picture, 8, 42)[0] > pixel_at(picture, 72, 42)[0] + 60);

  const std::string glb = (studio.folder / "out.glb").string();
  CHECK(run("dump_map", {"-", "--luxel", "8", "-o", glb}, map).exit_code == 0);
  CHECK(read_text(glb).find("TEXCOORD_1") != std::string::npos);
  CHECK(read_text(glb).find("MOZ_lightmap") == std::string::npos);
  CHECK(run("dump_map", {"-", "--bake", "--supersampling", "2", "-o", glb}, map).exit_code == 0);
  CHECK(read_text(glb).find("MOZ_lightmap") != std::string::npos);

  const Outcome fine = run("dump_map", {"-", "--bake", "--luxel", "0.01", "-o", glb}, map);
  CHECK(fine.exit_code == 1);
  CHECK(fine.err.find("max_luxels") != std::string::npos);
  CHECK(run("dump_map", {"-", "--bake", "--luxel", "0", "-o", glb}, map).exit_code == 2);
  const Outcome obj =
      run("dump_map", {"-", "--bake", "-o", (studio.folder / "a.obj").string()}, map);
  CHECK(obj.err.find("[data-lost]") != std::string::npos);
}
