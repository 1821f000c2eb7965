#include "map/oracle.hpp"
#include "support/invariants.hpp"
#include "support/test.hpp"

#include <quakemap/quakemap.hpp>

using namespace quakemap;

namespace {

Result<Map> real_map(const std::string& name) {
  return load(test::reference_file("corpus/" + name));
}

Map case_map(const std::string& name) {
  return test::must(load(test::reference_file("cases/" + name + ".map")));
}

Face facing(const Map& map, Vec3 normal) {
  for (const Face face : map.brushes()[0].faces()) {
    if (normalized(face.plane().normal) == normal) return face;
  }
  throw std::runtime_error("no such face");
}

} // namespace

TEST_CASE("real maps match their exact totals", "[slow]") {
  NEEDS_REFERENCE_FILES();
  const auto rows = test::read_table(test::reference_file("corpus/expected.tsv"));
  CHECK(rows.size() >= 146);
  for (const auto& row : rows) {
    INFO(row[0]);
    const Map map = test::must(real_map(row[0]));
    const Measurements totals = measure(map);
    CHECK(map.entities().size() == std::stoul(row[1]));
    CHECK(map.brushes().size() == std::stoul(row[2]));
    CHECK(totals.faces == std::stoul(row[3]));
    CHECK(map.patches().size() == std::stoul(row[4]));
    CHECK(totals.invalid_brushes == std::stoul(row[5]));
    CHECK(test::near(totals.volume, std::stod(row[6]), 1e-6 * std::stod(row[6])));
    CHECK(test::near(totals.area, std::stod(row[7]), 1e-5 * std::stod(row[7])));
  }
}

TEST_CASE("real maps keep every promise", "[slow]") {
  NEEDS_REFERENCE_FILES();
  for (const auto& file : test::files_in(test::reference_file("corpus"))) {
    const std::string broken = test::broken_promise(test::read_text(file));
    INFO(file << ": " << broken);
    CHECK(broken.empty());
  }
}

TEST_CASE("real derivatives load and real broken files name the right line") {
  NEEDS_REFERENCE_FILES();
  for (const char* folder : {"corpus/cod1", "corpus/cod-iwmap"}) {
    for (const auto& file : test::files_in(test::reference_file(folder))) {
      const Map map = test::must(load(file));
      CHECK(map.dialect() == Dialect::other);
      CHECK(measure(map).volume > 0);
      CHECK(measure(map).invalid_brushes == 0);
    }
  }
  CHECK(test::summary(real_map("malformed/arkadyt__worker.map").diagnostics()) ==
        "unexpected-end@322");
  CHECK(test::summary(real_map("malformed/dmlab__nav_maze_random_goal_02.map").diagnostics()) ==
        "missing-brace@5220");
}

TEST_CASE("the cases from other readers' bug reports: text") {
  NEEDS_REFERENCE_FILES();
  CHECK(case_map("01-long-value").entities()[0].value("_tb_textures").value().size() == 1259);
  CHECK(facing(case_map("02-quoted-texture"), {0, 0, 1}).texture() == "old town/roof tile - 02");
  CHECK(case_map("03-brace-texture").brushes()[0].faces()[1].texture() == "{grate");
  CHECK(case_map("06-multiline-value").entities()[1].value("message") ==
        "North gate\nsay \\\"open\\\" twice\n");
  CHECK(case_map("08-trailing-backslash").entities()[0].value("wad") == "D:\\art\\new\\");
  CHECK(case_map("09-high-bit-bytes").entities()[0].value("message") ==
        "The \xD2\xE5\xE4 Keep \x90\xFF\x91");
  CHECK(case_map("10-crlf").entities()[0].value("message") == "Cellar");
  CHECK(case_map("13-decimal-point-locale").entities()[1].vector("origin") ==
        Vec3{1.5, 2.25, 8.75});
  CHECK(case_map("14-valve-with-flags").brushes()[0].faces()[5].flags() ==
        SurfaceFlags{134217728, 1, 300});
  CHECK(test::summary(load(test::reference_file("cases/05-no-texture-name.map")).diagnostics()) ==
        "missing-texture-name@9");
  CHECK(test::summary(load(test::reference_file("cases/18-nan-rotation.map")).diagnostics()) ==
        "bad-number@9 bad-number@10");
}

TEST_CASE("the cases from other readers' bug reports: UVs and geometry") {
  NEEDS_REFERENCE_FILES();
  const auto uv = [](const std::string& name, Vec3 normal) {
    return facing(case_map(name), normal).uv({64, 32, 16});
  };
  CHECK(uv("02-quoted-texture", {0, 0, 1}) == Vec2{136, -12});
  CHECK(uv("05-no-texture-name", {0, 0, 1}) == Vec2{40, -12});
  CHECK(uv("16-brush-primitives", {1, 0, 0}) == Vec2{0.75, 0});
  CHECK(uv("16-brush-primitives", {0, 1, 0}) == Vec2{-0.75, 0});
  CHECK(uv("16-brush-primitives", {0, 0, 1}) == Vec2{0.75, 2.5});
  CHECK(uv("18-nan-rotation", {0, 0, 1}) == Vec2{40, -12});
  CHECK(uv("20-standard-uv-rotation", {1, 0, 0}) == Vec2{16, 68});
  CHECK(uv("20-standard-uv-rotation", {0, 1, 0}) == Vec2{-8, 36});
  CHECK(test::near(uv("20-standard-uv-rotation", {0, 0, 1}), {43.7128129, 12.5743742}, 1e-6));
  CHECK(facing(case_map("13-decimal-point-locale"), {0, 0, 1}).uv({10.75, 8.5, 2.5}) ==
        Vec2{22, -33.75});

  CHECK(measure(case_map("12-exponent-numbers")).volume == 32768.0625);
  CHECK(measure(case_map("13-decimal-point-locale")).volume == 211.40625);
  CHECK(
      test::must(build_polyhedron(case_map("22-touching-planes").brushes()[0])).polygons().size() ==
      6);
  CHECK(measure(case_map("24-far-and-tiny")).volume == 10000 + 1.0 / 512);
  CHECK(test::summary(measure(case_map("25-zero-volume-brush")).diagnostics) == "empty-brush@3");
  const Surface arch = test::must(tessellate(case_map("17-patch-between-brushes").patches()[0],
                                             {.width_segments = 2, .height_segments = 2}));
  CHECK(arch.vertices.at(4).position == Vec3{32, 32, 48});
  CHECK(arch.vertices.at(4).uv == Vec2{0.5, 0.5});
}
