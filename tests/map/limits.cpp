#include "map/samples.hpp"
#include "support/test.hpp"

#include <quakemap/quakemap.hpp>

using namespace quakemap;
using test::repeated;

namespace {

void check_limit(const std::string& text, const Limits& limits, std::string_view name,
                 std::uint32_t line) {
  const auto map = parse(text + "\nlater junk", {.recover = true, .limits = limits});
  INFO(name << ": " << test::summary(map.diagnostics()));
  REQUIRE(map.diagnostics().size() == 1);
  const Diagnostic& error = map.diagnostics()[0];
  CHECK(error.code == Code::limit_exceeded);
  CHECK(error.severity == Severity::error);
  CHECK(error.location.line == line);
  CHECK(error.message.find(name) != std::string::npos);
}

} // namespace

TEST_CASE("the points of a plane may lie far off, but not the plane") {
  const auto parsed = [](std::string_view z) {
    return parse(
        test::replace_all("{ { ( 0 0 Z ) ( 0 128e6 Z ) ( 128e6 0 Z ) a 0 0 0 1 1 } }", "Z", z));
  };
  CHECK(test::summary(parsed("16").diagnostics()).empty());
  CHECK(test::summary(parsed("128e6").diagnostics()) == "limit-exceeded@1");
}

TEST_CASE("passing a limit stops the reading and names the limit") {
  const std::string world = test::world_text(test::box_text());
  check_limit(world, {.max_file_size = 100}, "max_file_size", 1);
  check_limit(world, {.max_brush_faces = 5}, "max_brush_faces", 3);
  check_limit(world, {.max_coordinate = 63}, "max_coordinate", 5);
  check_limit("{ {\npatchDef2 { a ( 2000000000 3 0 0 0 ) ( ) } } }", {}, "max_patch_size", 2);
  check_limit(repeated("{", 100000), {}, "max_nesting", 1);
  check_limit("{ { mesh " + repeated("{ ", 100), {}, "max_nesting", 1);
  check_limit("Version 7 entity { entityDef a {" + repeated("a = {", 100), {}, "max_nesting", 1);
  CHECK(static_cast<bool>(parse(
      world,
      {.limits = {.max_file_size = world.size(), .max_brush_faces = 6, .max_coordinate = 64}})));
}

TEST_CASE("a file past the size limit is refused unread") {
  const auto map = load(test::sample("courtyard.map"), {.limits = {.max_file_size = 1000}});
  CHECK(test::summary(map.diagnostics()) == "limit-exceeded@1");
}

TEST_CASE("diagnostics are capped") {
  const ParseOptions few{.recover = true, .limits = {.max_diagnostics = 2}};
  CHECK(test::summary(parse(repeated("}\n", 50), few).diagnostics()) ==
        "stray-brace@1 stray-brace@2 stray-brace@3 too-many-diagnostics@0");
  const Measurements totals =
      measure(test::must(parse(test::world_text(repeated("{ }\n", 500)), few)));
  CHECK(totals.invalid_brushes == 500);
  CHECK(test::summary(totals.diagnostics) == "open-brush@3 open-brush@4 too-many-diagnostics@0");
}

TEST_CASE("a long unclosed string gets a short message at its start") {
  const auto map = parse("{\n\"a\" \"" + std::string(1000000, 'x'));
  REQUIRE(test::summary(map.diagnostics()) == "unclosed-string@2");
  CHECK(map.diagnostics()[0].location.column == 5);
  CHECK(format_diagnostic(map.diagnostics()[0], "f").size() < 300);
}
