#include "map/samples.hpp"
#include "support/test.hpp"

#include <nlohmann/json.hpp>

using namespace quakemap;
using nlohmann::json;

namespace {

test::Outcome dump(const std::vector<std::string>& arguments, std::string_view input = {}) {
  return test::run("dump_map", arguments, input);
}

bool has(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

} // namespace

TEST_CASE("the default output is for a person") {
  const test::Outcome outcome = dump({"-"}, test::world_text(test::box_text()));
  CHECK(outcome.exit_code == 0);
  CHECK(outcome.err.empty());
  CHECK(outcome.out == "<stdin>: quake\n1 entity, 1 brush (0 invalid), 6 faces, 0 patches\n"
                       "bounds (0 0 0) to (64 32 16), volume 32768, area 7168\n\n"
                       "entity 0, line 1: worldspawn\n  \"classname\" \"worldspawn\"\n"
                       "  brush 0, line 3: 6 faces, 8 vertices, (0 0 0) to (64 32 16); stone\n");
}

TEST_CASE("stats count the file as written") {
  const test::Outcome outcome =
      dump({"-", "--stats"}, test::world_text(test::box_text() + test::box_text("")));
  CHECK(outcome.exit_code == 0);
  CHECK(json::parse(outcome.out) ==
        json::parse(R"({"dialect": "quake", "entities": 1, "brushes": 2, "faces": 11,
    "patches": 0, "invalid_brushes": 1, "volume": 32768, "area": 7168,
    "bounds": {"min": [0, 0, 0], "max": [64, 32, 16]}, "errors": 0, "warnings": 1})"));
  CHECK(outcome.err.starts_with("<stdin>:11:1: warning: "));
  CHECK(outcome.err.ends_with(" [open-brush]\n  {\n  ^\n"));
}

TEST_CASE("JSON has every face with its polygon and UVs") {
  const std::string faces = "( 0 0 99 ) ( 0 1 99 ) ( 1 0 99 ) far 0 0 0 1 1\n( 0 0 16 ) ( 0 1 16 ) "
                            "( 1 0 16 ) top 8 4 0 2 2 0 1 300";
  const json map = json::parse(dump({"-", "--json"}, test::world_text(test::box_text(faces))).out);
  const json& brush = map.at("entities").at(0).at("brushes").at(0);
  CHECK(map.at("entities").at(0).at("properties") ==
        json::parse(R"([["classname", "worldspawn"]])"));
  CHECK(brush.at("faces").at(5) ==
        json::parse(
            R"({"line": 9, "texture": "far", "polygon": [], "uv": [], "uv_unit": "texels"})"));
  const json& top = brush.at("faces").at(6);
  CHECK(top.at("flags") == json::array({0, 1, 300}));
  REQUIRE(top.at("polygon").size() == 4);
  for (std::size_t i = 0; i < 4; ++i) {
    const auto p =
        brush.at("vertices").at(top["polygon"][i].get<std::size_t>()).get<std::array<double, 3>>();
    CHECK(top.at("uv").at(i) == json::array({p[0] / 2 + 8, 4 - p[1] / 2}));
  }

  const json curved = json::parse(dump({test::sample("dialects/doom3.map").string(), "--json"}).out)
                          .at("entities")
                          .at(0);
  CHECK(curved.at("patches").at(0).at("points").at(8).size() == 5);
  CHECK(curved.at("brushes").at(0).at("faces").at(0).at("uv_unit") == "repeats");
}

TEST_CASE("a map's text stays text") {
  const std::string text =
      "{ \"a\\\\\" \"\x1B[2J\n\\\"x\" \"b\" \"\xE9\x9B\" \"c\" \"\xC3\xA9\" } \x1B[2J";
  const test::Outcome as_json = dump({"-", "--json"}, text);
  CHECK(json::parse(as_json.out).at("entities").at(0).at("properties") ==
        json::parse(R"([["a\\\\", "\u001b[2J\n\\\"x"], ["b", "\u00e9\u009b"], ["c", "\u00e9"]])"));
  const test::Outcome described = dump({"-"}, text);
  CHECK(has(described.out, "\\x1b[2J"));
  CHECK(has(described.err, "\\x1b[2J"));
  CHECK_FALSE(has(as_json.out + described.out + described.err, "\x1B"));
}

TEST_CASE("a broken map exits with 1 and still prints what was readable") {
  const test::Outcome outcome = dump({"-", "--json"}, "{\n" + test::box_text() + "{\n( 0 0");
  CHECK(outcome.exit_code == 1);
  const json map = json::parse(outcome.out);
  CHECK(map.at("entities").at(0).at("brushes").size() == 1);
  const json& error = map.at("diagnostics").at(0);
  CHECK((error.at("severity") == "error" && error.at("code") == "unexpected-end"));
  CHECK((error.at("line") == 11 && error.at("column") == 6));
  CHECK(json::parse(dump({"-", "--stats"}, "IBSP....").out).at("errors") == 1);
}

TEST_CASE("check prints only diagnostics and strict fails on warnings") {
  const std::string open = test::world_text(test::box_text(""));
  CHECK(dump({"-", "--check"}, open).out.empty());
  CHECK(dump({"-", "--check"}, open).exit_code == 0);
  CHECK(dump({"-", "--check", "--strict"}, open).exit_code == 1);
  CHECK(dump({test::sample("courtyard.map").string(), "--check", "--strict"}).exit_code == 0);
}

TEST_CASE("flags reach the library") {
  const std::string text = test::world_text(test::repeated(test::box_text(), 2000));
  CHECK((dump({"-", "--json", "--threads", "1"}, text).out ==
         dump({"-", "--json", "--threads", "3"}, text).out));
  CHECK(has(dump({"-", "--stats", "--game", "quake3"}, text).out, "\"quake3\""));
  CHECK(has(dump({"-", "--check", "--max-brush-faces", "5"}, text).err, "max_brush_faces (5)"));
}

TEST_CASE("bad usage and unreadable files exit with 2") {
  CHECK(dump({"--version"}).out.starts_with("dump_map 0."));
  CHECK(has(dump({"--help"}).out, "--stats"));
  CHECK(dump({}).exit_code == 2);
  CHECK(dump({"-", "--stats", "--json"}).exit_code == 2);
  CHECK(dump({"-", "--game", "chess"}).exit_code == 2);
  CHECK(dump({"-", "--threads", "0"}).exit_code == 2);
  CHECK(dump({"-", "-o", "out.txt"}).exit_code == 2);
  const test::Outcome absent = dump({test::sample("absent.map").string(), "--stats"});
  CHECK(absent.exit_code == 2);
  CHECK(has(absent.err, "[file-error]"));
}

TEST_CASE("paths on the command line may hold any letters") {
  const test::TemporaryFolder folder;
  const std::filesystem::path in = folder / "\xC3\xA9t\xC3\xA9.map";
  const std::filesystem::path out = folder / "\xE5\x9C\xB0\xE5\x9B\xB3.map";
  test::write_text(in, test::world_text(test::box_text()));
  CHECK(dump({detail::utf8_of(in), "-o", detail::utf8_of(out)}).exit_code == 0);
  CHECK(test::read_text(out) == test::read_text(in));
}
