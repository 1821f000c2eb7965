#include "common.hpp"

#include <limits>

using namespace quakemap;
using namespace quakemap::test;

namespace {

/// `edit` is given the edits and the first entity.
template <class Edit> Result<Map> try_edit(const std::string& text, Edit edit) {
  Edits edits(must(parse(text)));
  edit(edits, edits.map().entities()[0]);
  return apply_edits(edits);
}

template <class Edit> std::string edited(const std::string& text, Edit edit) {
  return std::string(must(try_edit(text, edit)).bytes());
}

Result<Map> transformed(const std::string& text, const Transform& by,
                        TransformOptions options = {}) {
  return try_edit(text, [&](Edits& edits, Entity entity) { edits.transform(entity, by, options); });
}

/// The value of `key` in an entity with these properties, once it is transformed.
std::string key_after(const std::string& properties, const Transform& by, const char* key) {
  return std::string(must(transformed("{\n" + properties + "\n}\n", by))
                         .entities()[0]
                         .value(key)
                         .value_or("absent"));
}

std::string as_utf16(std::u16string_view text, bool little_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(little_endian ? unit : unit >> 8U);
    bytes += static_cast<char>(little_endian ? unit >> 8U : unit);
  }
  return bytes;
}

const Transform quarter_turn = rotation({0, 0, 1}, 90);

} // namespace

TEST_CASE("samples round-trip byte for byte") {
  for (const auto& path : files_in(sample(""))) {
    INFO(path);
    if (const Result<Map> map = load(path)) CHECK(round_trip_fault(*map).empty());
  }
}

TEST_CASE("real maps round-trip byte for byte", "[slow]") {
  NEEDS_REFERENCE_FILES();
  const TemporaryFolder folder;
  int readable = 0;
  for (const auto& path : real_maps()) {
    INFO(path);
    const Result<Map> map = load(path);
    if (!map) continue;
    ++readable;
    must(save(must(apply_edits(Edits(*map))), folder / "out.map"));
    CHECK((read_text(folder / "out.map") == read_text(path)));
    CHECK(round_trip_fault(*map).empty());
  }
  CHECK(readable >= 170);
}

TEST_CASE("random edits equal the edited model") {
  for (const auto& path : files_in(sample("dialects"))) {
    const Map map = must(load(path));
    for (std::uint32_t seed = 0; seed < 25; ++seed) {
      INFO(path << " with seed " << seed);
      CHECK(edit_fault(map, seed, 1 + static_cast<int>(seed)) == test::no_fault);
    }
  }
}

TEST_CASE("random edits hold in odd layouts") {
  const std::string plain = world(cube() + cube()) + "{\n\"classname\" \"light\"\n}";
  for (const std::string& text :
       {replaced(plain, "\n", " "), replaced(plain, "\n", "\r"),
        replaced(plain, "\n", " // c\r\n\t"),
        replaced(replaced(plain, "( ", "("), " )", "/* c */)"), cube() + cube() + plain + cube(),
        "\xEF\xBB\xBF" + plain + '\x1A', std::string(), std::string("// nothing")}) {
    const Map map = must(parse(text));
    for (std::uint32_t seed = 0; seed < 60; ++seed) {
      INFO(text << " with seed " << seed);
      CHECK(edit_fault(map, seed, 1 + static_cast<int>(seed % 12)) == test::no_fault);
    }
  }
}

TEST_CASE("random edits hold on real maps", "[slow]") {
  NEEDS_REFERENCE_FILES();
  for (const auto& path : real_maps()) {
    INFO(path);
    if (std::filesystem::file_size(path) > 200'000) continue;
    if (const Result<Map> map = load(path)) CHECK(edit_fault(*map, 1, 100) == test::no_fault);
  }
}

TEST_CASE("property edits touch only their own lines and follow the file") {
  const std::string text =
      "{ // head\r\n\t\"a\"\t\"1.50\" // why\r\n\t\"b\"\t\"2\"\r\n\t\"a\"\t\"3\"\r\n}";
  CHECK(edited(text, [](Edits& e, Entity it) { e.set_property(it, "b", "x"); }) ==
        replaced(text, "\"2\"", "\"x\""));
  CHECK(edited(text, [](Edits& e, Entity it) { e.set_property(it, "a", "3"); }) ==
        replaced(text, "1.50", "3"));
  CHECK(edited(text, [](Edits& e, Entity it) { e.add_property(it, "b", "4"); }) ==
        replaced(text, "}", "\t\"b\"\t\"4\"\r\n}"));
  CHECK(edited(text, [](Edits& e, Entity it) { e.remove_property(it, "a"); }) ==
        "{ // head\r\n\t// why\r\n\t\"b\"\t\"2\"\r\n}");
}

TEST_CASE("a numeric name does not join the numbers after it") {
  const std::string text =
      "{ { brushDef {\n( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) ( ( 1 0 0 ) ( 0 1 0 ) ) a 0 0\n} } }";
  const auto rename = [](Edits& e, Entity it) { e.set_texture(it.brushes()[0].faces()[0], "64"); };
  CHECK(must(try_edit(text, rename)).brushes()[0].faces()[0].texture() == "64");
}

TEST_CASE("new brushes and entities take the file's indents and comments") {
  const std::string text = read_text(sample("dialects/doom3.map"));
  const std::string result = edited(text, [](Edits& edits, Entity entity) {
    edits.add(entity, definition_of(entity.brushes()[0]));
    edits.add({{{"classname", "light"}}});
  });
  const Map map = must(parse(text));
  const Entity first = map.entities()[0];
  std::string expected = text + "// entity " + std::to_string(map.entities().size()) +
                         "\n{\n\"classname\" \"light\"\n}\n";
  expected.insert(first.source().location.offset + first.source().text.size() - 1,
                  "// primitive " +
                      std::to_string(first.brushes().size() + first.patches().size()) + '\n' +
                      std::string(first.brushes()[0].source().text) + '\n');
  CHECK(result == expected);
}

TEST_CASE("removing takes the numbering comment and leaves any other") {
  const auto remove_both = [](Edits& edits, Entity entity) {
    for (const Brush brush : entity.brushes()) edits.remove(brush);
  };
  CHECK(edited(world("// brush 0\n" + cube() + "// the altar\n" + cube()), remove_both) ==
        world("// the altar\n"));
}

TEST_CASE("a face keeps the spelling of all that does not change") {
  const std::string text = world(cube("top  8.0 /* u */ -0 0.000 1. 1 0 0x 0"));
  CHECK(edited(text, [](Edits& e, Entity) { e.set_texture(top_of(e.map()), "a b"); }) ==
        replaced(text, "top", "\"a b\""));
  CHECK(edited(text, [](Edits& e, Entity) {
          e.set_alignment(top_of(e.map()), {.offset = {8, 2.5}});
        }) == replaced(text, "-0", "2.5"));
  CHECK(edited(world(cube("0 0 0 1 1")),
               [](Edits& e, Entity) { e.set_texture(top_of(e.map()), "top"); }) == world(cube()));
}

TEST_CASE("texture lock gives tidy numbers and can be switched off") {
  const auto top_after = [](const Transform& by, TransformOptions options = {}) {
    return std::string(
        top_of(must(transformed(world(cube("top 0 0 0 0.3 1")), by, options))).source().text);
  };
  CHECK(top_after(translation({3, 8, 0})) ==
        "( 3 8 64 ) ( 3 72 64 ) ( 67 8 64 ) top -10 8 0 0.3 1");
  CHECK(top_after(translation({3, 8, 0}), {false}).ends_with("top 0 0 0 0.3 1"));
  CHECK(top_after(quarter_turn) == "( 0 0 64 ) ( -64 0 64 ) ( 0 64 64 ) top 0 0 90 0.3 1");
  CHECK(top_after(quarter_turn * quarter_turn).ends_with("top 0 0 180 0.3 1"));
  CHECK(top_after(scaling({2, 3, 1})).ends_with("top 0 0 0 0.6 3"));
  CHECK(top_after(mirroring({1, 0, 0})) == "( 0 0 64 ) ( -64 0 64 ) ( 0 64 64 ) top 0 0 0 -0.3 1");
}

TEST_CASE("a rotation that a Standard face cannot hold gets a warning") {
  const std::string text = world(cube("top 0 0 30 1 1"));
  const Transform tilt = rotation({1, 0, 0}, 30);
  CHECK(summary(transformed(text, tilt).diagnostics()) == "alignment-lost@9");
  const Map valve = must(convert(must(parse(text)), Dialect::quake_valve220));
  CHECK(summary(transformed(std::string(valve.text()), tilt).diagnostics()).empty());
  const auto there_and_back = [&](Edits& edits, Entity entity) {
    edits.transform(entity, tilt);
    edits.transform(entity, rotation({1, 0, 0}, -30));
  };
  CHECK(edited(text, there_and_back) == text);
}

TEST_CASE("an entity's keys move and turn with it") {
  CHECK(key_after(R"("origin" "8 0 4")", quarter_turn, "origin") == "0 8 4");
  CHECK(key_after(R"("origin" "8 0 4")", quarter_turn, "angle") == "90");
  CHECK(key_after(R"("origin" "8 0 4")", translation({1, 1, 1}), "angle") == "absent");
  CHECK(key_after(R"("angle" "300")", quarter_turn, "angle") == "30");
  CHECK(key_after(R"("angle" "30")", mirroring({1, 0, 0}), "angle") == "150");
  CHECK(key_after(R"("angle" "-1")", quarter_turn, "angle") == "-1");
  CHECK(key_after(R"("angle" "-1")", mirroring({0, 0, 1}), "angle") == "-2");
  CHECK(key_after(R"("angles" "20 10 5")", quarter_turn, "angles") == "20 100 5");
  CHECK(key_after(R"("angles" "0 0 0")", rotation({0, 1, 0}, 30), "angles") == "30 0 0");
  CHECK(key_after(R"("classname" "light" "mangle" "0 0 0")", rotation({0, 1, 0}, 30), "mangle") ==
        "0 -30 0");
  CHECK(key_after(R"("classname" "light" "angle" "40")", quarter_turn, "angle") == "40");
  CHECK(key_after("\"origin\" \"8 0 0\"\n" + cube(), translation({1, 1, 1}), "origin") == "8 0 0");
  CHECK(summary(transformed(R"({ "angle" "0" })", rotation({0, 1, 0}, 30)).diagnostics()) ==
        "data-lost@1");
  CHECK(summary(transformed(R"({ "origin" "1 2" })", quarter_turn).diagnostics()) ==
        "bad-property@1");

  const std::string light = "Version 2\n{\n\"rotation\" \"1 0 0 0 1 0 0 0 1\"\n}\n";
  CHECK(must(transformed(light, quarter_turn)).entities()[0].value("rotation") ==
        "0 1 0 -1 0 0 0 0 1");
}

TEST_CASE("a Doom 3 entity carries its brushes by its origin") {
  const std::string text(
      must(convert(must(parse("// Game: Doom 3\n// Format: Doom3 (Valve)\n{\n\"origin\" \"32 32 "
                              "0\"\n\"angle\" \"90\"\n" +
                              cube() + "}\n")),
                   Dialect::doom3))
          .text());
  const auto bounds_of = [](const Map& map) {
    return must(build_polyhedron(map.brushes()[0])).bounds();
  };
  const Map moved = must(transformed(text, translation({100, 0, 0})));
  CHECK(moved.entities()[0].value("origin") == "132 32 0");
  CHECK(contains(moved.text(), "( -1 0 0 -32 )"));
  CHECK(bounds_of(moved).min == Vec3{100, 0, 0});
  CHECK(bounds_of(must(try_edit(text, [](Edits& edits, Entity entity) {
          edits.set_property(entity, "origin", "32 32 10");
          edits.transform(entity, scaling({1, 1, 2}));
        }))) == Bounds{{0, 0, 20}, {64, 64, 148}});
  CHECK(!must(transformed(text, quarter_turn)).entities()[0].value("rotation"));
  CHECK(must(transformed(text, mirroring({1, 0, 0}))).entities()[0].value("rotation") ==
        "0 -1 0 1 0 0 0 0 1");
}

TEST_CASE("a mirrored patch still faces outward") {
  Edits edits(dialect_sample("quake3"));
  const auto front = [](Patch patch) {
    const ControlGrid& grid = patch.grid();
    return cross(grid.points[(grid.width - 1) * grid.height].position - grid.points[0].position,
                 grid.points[grid.height - 1].position - grid.points[0].position)
        .z;
  };
  edits.transform(edits.map().patches()[0], mirroring({1, 0, 0}));
  CHECK(front(must(apply_edits(edits)).patches()[0]) * front(edits.map().patches()[0]) > 0);
}

TEST_CASE("UTF-16 stays UTF-16") {
  for (const bool little : {true, false}) {
    const std::u16string head =
        u"\uFEFF// \U0001F3F0 " + std::u16string(1, char16_t{0xD800}) + u"\r\n{\r\n\"a\" \"";
    const std::string text = as_utf16(head + u"1\"\r\n}", little) + '\x1A';
    CHECK(round_trip_fault(must(parse(text))).empty());
    CHECK(edited(text, [](Edits& e, Entity it) { e.set_property(it, "a", "\xC3\xA9"); }) ==
          as_utf16(head + u"\u00E9\"\r\n}", little) + '\x1A');
    CHECK_FALSE(try_edit(text, [](Edits& e, Entity it) { e.set_property(it, "a", "\xE9"); }));
    CHECK_FALSE(
        try_edit(text, [](Edits& e, Entity it) { e.add(it, *make_box({{}, {1, 1, 1}}, "\xE9")); }));
  }
}

TEST_CASE("brushes from a clipboard get an entity when they need one") {
  CHECK(edited(cube(), [](Edits& e, Entity it) { e.set_property(it, "wad", "a"); }) ==
        world("\"wad\" \"a\"\n" + cube()));
  CHECK(edited(cube(), [](Edits& e, Entity) { e.set_texture(top_of(e.map()), "a"); }) ==
        cube("a 0 0 0 1 1"));
}

TEST_CASE("edits that make no sense fail") {
  const std::string text = world(cube());
  const Map other = must(parse(text));
  const auto problem = [&text](auto edit) {
    const Result<Map> result = try_edit(text, edit);
    return result ? "none" : summary(result.diagnostics());
  };
  CHECK(problem([&](Edits& e, Entity) { e.remove(other.brushes()[0]); }) == "invalid-argument@0");
  CHECK(problem([](Edits& e, Entity it) { e.transform(it, scaling({1, 0, 1})); }) ==
        "invalid-argument@0");
  CHECK(problem([](Edits& e, Entity it) { e.transform(it, rotation({}, 10)); }) ==
        "invalid-argument@0");
  CHECK(problem([](Edits& e, Entity it) { e.transform(it, translation({1e9, 0, 0})); }) ==
        "limit-exceeded@0");
  CHECK(problem([](Edits& e, Entity it) { e.set_property(it, "classname", "a\"}"); }) ==
        "unwritable-text@2");
  CHECK(problem([](Edits& e, Entity) { e.set_texture(top_of(e.map()), "a\nb"); }) ==
        "unwritable-text@9");
  CHECK(problem([](Edits& e, Entity) {
          e.set_alignment(top_of(e.map()), {.rotation = std::numeric_limits<double>::infinity()});
        }) == "invalid-argument@0");
  CHECK_FALSE(try_edit(R"({"a" "1""b" "2"})",
                       [](Edits& e, Entity it) { e.set_property(it, "a", "c:\\"); }));
  CHECK_FALSE(try_edit(read_text(sample("dialects/doom-eternal.map")),
                       [](Edits& e, Entity it) { e.set_property(it, "a", "1"); }));
  CHECK_FALSE(apply_edits(Edits(*parse(text + "{", {.recover = true}))));
}
