#include "common.hpp"

using namespace quakemap;
using namespace quakemap::test;

namespace {

Result<Map> try_convert(const std::string& text, Dialect dialect) {
  return convert(must(parse(text)), dialect,
                 {[](std::string_view) { return TextureHeader{64, 64}; }});
}

std::string converted(const std::string& text, Dialect dialect) {
  return std::string(must(try_convert(text, dialect)).text());
}

std::string losses(const std::string& text, Dialect dialect) {
  const Result<Map> result = try_convert(text, dialect);
  return result ? summary(result.diagnostics()) : "failed";
}

void check_every_target(const Map& map) {
  for (const Dialect dialect : writable_dialects()) {
    INFO("from " << to_string(map.dialect()) << " to " << to_string(dialect));
    CHECK(conversion_fault(map, dialect) == test::no_fault);
  }
}

} // namespace

TEST_CASE("every sample converts to every dialect") {
  for (const auto& path : files_in(sample("dialects"))) {
    INFO(path);
    check_every_target(must(load(path)));
  }
}

TEST_CASE("every pair of dialects keeps a randomly turned map or says why not") {
  const Map start = dialect_sample("doom3");
  for (int round = 0; round < 3; ++round) {
    Edits edits(start);
    for (const Entity entity : start.entities()) {
      edits.transform(entity, rotation({1.0 * round, 2, 3}, 17.0 + 50 * round, {900, -3000, 70}) *
                                  scaling({1, 1.0 + round, -1}));
    }
    const Map turned = must(apply_edits(edits));
    for (const Dialect from : writable_dialects()) check_every_target(must(convert(turned, from)));
  }
}

TEST_CASE("odd layouts convert to every dialect") {
  const std::string plain = world(cube() + "\"late\" \"c:\\\"\n{\n}\n");
  const std::string matrix = converted(world(cube()), Dialect::doom3);
  for (const std::string& text :
       {replaced(plain, "\n", " "), replaced(matrix, "\n", " "), replaced(matrix, "\n", " // c\r"),
        replaced(plain, " 0 ", " /* c */ 0 // d\n"), cube(), "\xEF\xBB\xBF" + plain,
        world(cube("0 0 0 1 1")), std::string(), std::string("// Format:"), "entity " + plain,
        "iwmap 4\n// Format: Hexen2\n" + plain}) {
    INFO(text);
    check_every_target(must(parse(text)));
  }
}

TEST_CASE("real maps convert to every dialect", "[slow]") {
  NEEDS_REFERENCE_FILES();
  for (const auto& path : real_maps()) {
    INFO(path);
    if (std::filesystem::file_size(path) > 100'000) continue;
    if (const Result<Map> map = load(path)) check_every_target(*map);
  }
}

TEST_CASE("converting changes the header and the ends of plane lines only") {
  const std::string text = "// mine\n" + world(cube("top 8 -4 90 0.5 2 // lid"));
  const std::string valve = converted(text, Dialect::quake_valve220);
  CHECK(valve.starts_with("// Game: Quake\n// Format: Valve\n// mine\n{\n\"classname\" "
                          "\"worldspawn\"\n\"mapversion\" \"220\"\n{\n"));
  CHECK(contains(valve, "( 64 0 64 ) top [ 0 1 0 8 ] [ 1 0 0 -4 ] 90 0.5 2 // lid\n"));
  CHECK(converted(valve, Dialect::quake) == "// Game: Quake\n// Format: Standard\n" + text);
  CHECK(converted(text, Dialect::quake) == text);
  CHECK(converted("// Game: Half-Life\n" + text, Dialect::quake_valve220)
            .starts_with("// Game: Half-Life\n// Format: Valve\n"));
  CHECK(converted(valve, Dialect::quake2)
            .starts_with("// Game: Quake 2\n// Format: Quake2\n// mine"));
  CHECK(must(convert(must(parse(text, {.game = Game::quake3})), Dialect::quake3)).dialect() ==
        Dialect::quake3);
}

TEST_CASE("Doom 3 gets its version and folder and planes about the origin") {
  const std::string text = "{\n\"origin\" \"8 8 16\"\n" + cube() + "}\n";
  const std::string doom3 = converted(text, Dialect::doom3);
  CHECK(doom3.starts_with("Version 2\n{\n\"origin\" \"8 8 16\"\n{\nbrushDef3\n{\n( -1 0 0 -8 ) "));
  CHECK(contains(
      doom3,
      "( 0 0 1 -48 ) ( ( 0 0.015625 0 ) ( -0.015625 0 0 ) ) \"textures/top\" 0 0 0\n}\n}\n"));
  const Map back = must(try_convert(doom3, Dialect::quake));
  CHECK(top_of(back).source().text.ends_with(" 64 ) top 0 0 0 1 1"));
  CHECK(losses(doom3, Dialect::quake) == "data-lost@2");
  CHECK(losses(doom3, Dialect::quake3).empty());
  CHECK(losses(replaced(doom3, "textures/top", "models/top"), Dialect::quake3) == "data-lost@12");
}

TEST_CASE("a map that only passes for its dialect is brought into it") {
  const std::string old_brushes = converted("Version 2\n" + world(cube()), Dialect::doom3);
  CHECK(contains(old_brushes, "brushDef3"));
  CHECK(contains(old_brushes, "\"textures/top\""));
  const std::string valve = converted(world(cube()), Dialect::quake_valve220);
  CHECK(converted(replaced(valve, "\"mapversion\" \"220\"\n", ""), Dialect::quake_valve220) ==
        valve);
}

TEST_CASE("a corner that rounding moves is reported") {
  // The second top is the first again, by other points. As unit normals they are not quite equal.
  const std::string tops =
      "( 0 0 64 ) ( 0 64 71 ) ( 64 0 17 ) a 0 0 0 1 1\n( 0 0 64 ) ( 0 448 113 ) ( 192 0 -77 )";
  const Map map = must(parse(replaced(world(cube()), "( 0 0 64 ) ( 0 64 64 ) ( 64 0 64 )", tops)));
  check_every_target(map);

  const Map lower = must(parse(replaced(world(cube()), " 64 )", " 63.99 )")));
  detail::WriteReport report(map.text(), {});
  detail::report_drift(map, map, {}, report);
  detail::report_drift(must(parse(world(cube()))), lower, {}, report);
  CHECK(summary(report.take()) == "data-lost@3");
}

TEST_CASE("integer points survive a stay in Doom 3") {
  const std::string wedge = replaced(world(cube()), "( 0 0 64 ) ( 0 64 64 ) ( 64 0 64 )",
                                     "( 0 0 64 ) ( 0 64 64 ) ( 64 0 17 )");
  const std::string back = converted(converted(wedge, Dialect::doom3), Dialect::quake);
  CHECK_FALSE(contains(back, "."));
}

TEST_CASE("a texture's size is asked for once and only where it is needed") {
  const Map map = must(parse(world(cube())));
  std::vector<std::string> asked;
  const WriteOptions options{[&asked](std::string_view name) {
    asked.emplace_back(name);
    return name == "top" ? std::optional<TextureHeader>() : TextureHeader{128, 32};
  }};
  CHECK(convert(map, Dialect::quake3_valve220, options).diagnostics().empty());
  CHECK(asked.empty());
  const Result<Map> matrix = convert(map, Dialect::doom3, options);
  CHECK(asked == std::vector<std::string>{"side", "top"});
  CHECK(summary(matrix.diagnostics()) == "unknown-texture-size@9");
  CHECK(top_of(*matrix).uv({64, 32, 64}) == Vec2{1, -0.5});
  CHECK(matrix->brushes()[0].faces()[0].uv({0, 64, 64}) == Vec2{0.5, -2});
}

TEST_CASE("each loss is reported on its line") {
  const std::string sheared = world(cube("top [ 1 0.5 0 0 ] [ 0 -1 0 0 ] 0 1 1"));
  CHECK(losses(sheared, Dialect::quake) == "alignment-lost@9");
  CHECK(near(top_of(must(try_convert(sheared, Dialect::quake))).uv({32, 32, 64}), {48, -32}, 1e-9));
  CHECK(losses(sheared, Dialect::quake3_brushdef).empty());
  CHECK(losses(world(cube("top 0 0 0 1 1 0 1 300")), Dialect::quake) == "data-lost@9");
  CHECK(losses(world(cube("top 0 0 0 1 1 0 1 300")), Dialect::quake3) == "data-lost@9");
  CHECK(losses(world(cube("top 0 0 0 1 1 134217728 0 0")), Dialect::quake3).empty());
  CHECK(losses(world(cube("top 0 0 0 1 1 0 0 0")), Dialect::quake).empty());
  CHECK(losses(world(cube("top 0 0 0 1 1 0 0 0 9 9 9")), Dialect::quake2) == "data-lost@9");
  CHECK(losses(world(cube("top 0 0 0 1 1 200")), Dialect::quake) == "data-lost@9");
  CHECK(losses(world(cube("top 0 0 0 1 1 +detail")), Dialect::quake2) == "data-lost@9");
  CHECK(losses(world(cube("sixteen_letters_ 0 0 0 1 1")), Dialect::hexen2) == "data-lost@9");
  CHECK(losses(world(cube("fifteen_letters 0 0 0 1 1")), Dialect::hexen2).empty());
  CHECK(losses(world("{\nmesh\n{\n}\n}\n"), Dialect::quake3) == "data-lost@3");
  CHECK(losses(world("\"m\" \"a \\\"b\\\" c\"\n"), Dialect::doom3) == "data-lost@3");
  CHECK(contains(converted(world("\"m\" \"a \\\"b\\\" c\"\n"), Dialect::doom3), "\"a 'b' c\""));
  CHECK(losses(world(cube("\"a\\\"b\" 0 0 0 1 1")), Dialect::doom3) == "failed");
  CHECK(losses(sheared, Dialect::mixed) == "failed");

  const std::string patch =
      "{\npatchDef3\n{\n\"a\"\n( 3 3 4 4 0 0 0 )\n(\n" +
      replaced("xxx", "x", "( ( 0 0 0 0 0 ) ( 0 0 0 0 0 ) ( 0 0 0 0 0 ) )\n") + ")\n}\n}\n";
  CHECK(losses(world(patch), Dialect::quake) == "data-lost@3");
  CHECK(losses(world(patch), Dialect::quake3) == "data-lost@3");
  CHECK(contains(converted(world(patch), Dialect::quake3), "patchDef2\n{\na\n( 3 3 0 0 0 )\n"));
  CHECK(losses(world(patch), Dialect::quake4).empty());
}

TEST_CASE("a flood of one loss does not hide another") {
  const std::string flagged = cube("a 0 0 0 1 1 1 0 0", "a 0 0 0 1 1 1 0 0");
  const Map map = must(parse(world(flagged + flagged + "{\nmesh\n{\n}\n}\n")));
  CHECK(summary(
            convert(map, Dialect::quake, {.limits = Limits{.max_diagnostics = 3}}).diagnostics()) ==
        "data-lost@4 data-lost@5 data-lost@19 too-many-diagnostics@0");
}

TEST_CASE("comments survive and do not become QuArK markers") {
  const Map plain = must(
      try_convert(world(cube("top [ 1 0 0 0 ] /* u */ [ 0 -1 0 0 ] 0 1 1 //TX1")), Dialect::quake));
  CHECK(plain.dialect() == Dialect::quake);
  CHECK(
      contains(plain.text(), "/* u */\n( 0 0 64 ) ( 0 64 64 ) ( 64 0 64 ) top 0 0 0 1 1 // TX1\n"));
}
