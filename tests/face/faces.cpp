#include "support/test.hpp"

#include <quakemap/face/parse_face.hpp>

using namespace quakemap;

namespace {

Result<FaceDefinition> floor_with(const std::string& tail) {
  return parse_face("( 0 0 4 ) ( 0 1 4 ) ( 1 0 4 ) " + tail);
}

void check_refused(const std::string& line, Code code, std::uint32_t column,
                   std::string_view word) {
  const auto face = parse_face(line);
  REQUIRE_FALSE(static_cast<bool>(face));
  const Diagnostic& error = face.diagnostics().at(0);
  INFO(line << ": " << error.message);
  CHECK(error.code == code);
  CHECK(error.location.column == column);
  CHECK(error.message.find(word) != std::string::npos);
}

} // namespace

TEST_CASE("each game's numbers follow either projection") {
  const std::string alignment = GENERATE("a 1 2 3 4 5", "a [ 1 0 0 1 ] [ 0 1 0 2 ] 3 4 5");
  const FaceDefinition plain = test::must(floor_with(alignment));
  CHECK(plain.plane == Plane{{0, 0, 1}, 4});
  CHECK(plain.points.value()[1] == Vec3{0, 1, 4});
  CHECK(plain.alignment.offset == Vec2{1, 2});
  CHECK(plain.alignment.rotation == 3);
  CHECK(plain.alignment.scale == Vec2{4, 5});
  CHECK_FALSE(plain.flags.has_value());
  CHECK(test::must(floor_with(alignment + " 0 0 0")).flags == SurfaceFlags{});
  CHECK(test::must(floor_with(alignment + " -1 2147483648 5.5")).flags ==
        SurfaceFlags{0xFFFFFFFF, 1U << 31U, 5.5});
  CHECK(test::must(floor_with(alignment + " -1")).light == -1);
  CHECK(test::must(floor_with(alignment + " 1 2 3 10 20 300")).color ==
        std::array<std::int32_t, 3>{10, 20, 300});
}

TEST_CASE("texture names start with any symbol") {
  const std::string alignment = GENERATE(" 1 2 0 1 1", " [ 1 0 0 1 ] [ 0 1 0 2 ] 0 1 1");
  for (const std::string name :
       {"{grate", "*lava2", "+0btn", "-0tile", "!pond", "#x",    ";x",
        "//x",    "a//b",   "w[2]",  "[x]",    "(old)", "((x))", "64",
        "1e5",    "}",      "{",     "a\\b",   "nan",   "a\"b",  "\xE9t\xE9"}) {
    INFO(name);
    const auto face = floor_with(name + alignment);
    REQUIRE(static_cast<bool>(face));
    CHECK(face.diagnostics().empty());
    CHECK(face->texture == name);
    CHECK(face->alignment.offset == Vec2{1, 2});
  }
  CHECK(test::must(floor_with(R"("old \"x\" a\\b\c")" + alignment)).texture == R"(old "x" a\b\c)");
  CHECK(floor_with("\"\"" + alignment).diagnostics().empty());
  CHECK(test::must(floor_with("/* a */ // b\n real" + alignment)).texture == "real");
}

TEST_CASE("a missing name is a warning that shifts nothing") {
  for (const char* tail :
       {"8 4 0 2 2", "[ 1 0 0 8 ] [ 0 -1 0 4 ] 0 2 2", "( ( 0 0.5 8 ) ( -0.5 0 4 ) ) 0 0 0"}) {
    const auto face = floor_with(tail);
    REQUIRE(test::summary(face.diagnostics()) == "missing-texture-name@1");
    CHECK(face->texture.empty());
    CHECK(face->uv({64, 32, 4}) == Vec2{40, -12});
  }
}

TEST_CASE("brackets need no spaces") {
  CHECK(test::must(parse_face("(0 0 4)(0 1 4)(1 0 4)a[1 0 0 1][0 1 0 2]3 4 5")) ==
        test::must(floor_with("a [ 1 0 0 1 ] [ 0 1 0 2 ] 3 4 5")));
  CHECK(test::must(parse_face("(0 0 4)(0 1 4)(1 0 4)((1 0 0)(0 1 0))a 0 0 0")) ==
        test::must(floor_with("( ( 1 0 0 ) ( 0 1 0 ) ) a 0 0 0")));
}

TEST_CASE("an unknown tail is kept verbatim") {
  for (const std::string tail :
       {"+nodraw  lightvalue 200", "0 0 0 0", "0.5 0 0", "0 lightmap 16384 0"}) {
    const auto face = floor_with("a 1 2 3 4 5 " + tail);
    REQUIRE(test::summary(face.diagnostics()) == "unknown-face-data@1");
    CHECK(face->unknown == tail);
    CHECK(face->alignment.scale == Vec2{4, 5});
    CHECK_FALSE(face->flags.has_value());
  }
}

TEST_CASE("NaN is forgiven only in Valve220's unused rotation") {
  for (const std::string nan : {"nan", "-nan(ind)", "inf", "-1.#IND00"}) {
    const auto face = floor_with("a [ 1 0 0 0 ] [ 0 1 0 0 ] " + nan + " 2 2");
    REQUIRE(test::summary(face.diagnostics()) == "bad-number@1");
    CHECK(face->uv({4, 6, 4}) == Vec2{2, 3});
    check_refused("( 0 " + nan + " 0 ) ( 0 1 0 ) ( 1 0 0 ) a 0 0 0 1 1", Code::bad_number, 5,
                  "finite");
    check_refused("( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) a 0 0 " + nan + " 1 1", Code::bad_number, 37,
                  "finite");
  }
}

TEST_CASE("a bad plane line is refused with its cause") {
  const std::string points = "( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) ";
  check_refused("( 0,5 0 0 )", Code::bad_number, 3, "decimal comma");
  check_refused(points + "a 0 0 0 0,5 0,5", Code::bad_number, 39, "decimal comma");
  check_refused(points + "a 0 0 0 1 1 0 0 1,5", Code::bad_number, 47, "decimal comma");
  check_refused(points + "old wood 0 0 0 1 1", Code::unexpected_token, 35, "needs quotes");
  check_refused(points + "a 0 0 0 1", Code::unexpected_end, 40, "cut off");
  check_refused(points + "a 0 0 0 1 1 )", Code::unexpected_token, 43, "')'");
  check_refused("( 0 0 ) ( 0 1 0 )", Code::unexpected_token, 7, "a number");
  check_refused("( 0 0 0 0 ) ( 0 1 0 )", Code::unexpected_token, 13, "four numbers");
  check_refused("( 0 0 1e9 ) ( 0 1 0 ) ( 1 0 0 ) a 0 0 0 1 1", Code::limit_exceeded, 1,
                "max_coordinate");
}

TEST_CASE("points in a line are a warning at the line's place in its file") {
  const auto face = parse_face(Source{"( 0 0 0 ) ( 1 1 1 ) ( 2 2 2 ) a 0 0 0 1 1", {12, 3, 400}});
  REQUIRE(test::summary(face.diagnostics()) == "degenerate-plane@12");
  CHECK(face.diagnostics()[0].location == Location{12, 3, 400});
  CHECK(face->plane == Plane{});
}
