// OBJ and MTL, and saving.

#include "levels.hpp"
#include "texture/make.hpp"

#include <quakemap/export/detail/names.hpp>

#include <map>
#include <sstream>

using namespace quakemap;
using namespace quakemap::test;

namespace {

/// The rest of each line that starts with this word.
std::vector<std::string> statements(const std::string& text, const std::string& word) {
  std::vector<std::string> found;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(word + ' ')) found.push_back(line.substr(word.size() + 1));
  }
  return found;
}

using Texts = std::vector<std::string>;

} // namespace

TEST_CASE("an obj is closed and in world space with V up") {
  const Map map = must(parse(world_of("") + "{\n\"classname\" \"func_wall\"\n" +
                             box_brush({0, 0, 0}, {64, 32, 16}, "a 0 0 0 1 1") + "}\n"));
  const std::string obj = must(export_obj(level_of(map), "a.obj")).back().bytes;
  const Texts positions = statements(obj, "v");
  const Texts uvs = statements(obj, "vt");
  const Texts normals = statements(obj, "vn");
  CHECK(statements(obj, "o") == Texts{"func_wall"});
  CHECK(positions.size() == 8);
  std::map<std::pair<std::size_t, std::size_t>, int> edges;
  double volume = 0;
  for (std::string face : statements(obj, "f")) {
    std::replace(face.begin(), face.end(), '/', ' ');
    const std::array<double, 9> numbers = parse_numbers<9>(face).value();
    const auto index = [&](std::size_t i) { return static_cast<std::size_t>(numbers[i % 9]) - 1; };
    const auto corner = [&](std::size_t i) { return parse_vector(positions.at(index(i))).value(); };
    volume += dot(corner(0), cross(corner(3), corner(6)));
    for (std::size_t i = 0; i < 9; i += 3) {
      ++edges[{index(i), index(i + 3)}];
      if (parse_vector(normals.at(index(i + 2))) != Vec3{0, 1, 0}) continue;
      // A floor's texels run along the map's +X and -Y, which is the file's +Z.
      CHECK(corner(i).y == 16);
      CHECK(parse_numbers<2>(uvs.at(index(i + 1))) ==
            std::array{corner(i).x / 64, 1 - corner(i).z / 64});
    }
  }
  CHECK(volume == 6 * 64 * 32 * 16);
  for (const auto& [edge, count] : edges) CHECK(edges.at({edge.second, edge.first}) == count);
}

TEST_CASE("names from a map are plain words in an obj") {
  const auto files =
      must(export_obj(awkward_level(), "-my map.OBJ", {.textures = courtyard_textures()}));
  REQUIRE(files.size() == 5);
  CHECK(files[0].name == "-my map_textures/missing.png");
  CHECK(files[3].name == "-my map.mtl");
  const Texts materials{"______up", "NUL_", "_water", "sky1", "_grate", "_water_2"};
  CHECK(statements(files[3].bytes, "newmtl") == materials);
  CHECK(statements(files[3].bytes, "map_d") == Texts{"./-my map_textures/_grate.png"});
  CHECK(statements(files[4].bytes, "usemtl") == materials);
  CHECK(statements(files[4].bytes, "mtllib") == Texts{"./-my map.mtl"});
  CHECK(statements(files[4].bytes, "o") == Texts{"worldspawn", "door__1___a"});
}

TEST_CASE("numbered names never collide") {
  quakemap::detail::UniqueNames names;
  Texts given;
  for (const char* name : {"a_2", "a", "A", "a_3", "a"}) given.push_back(names.take(name));
  CHECK(given == Texts{"a_2", "a", "A_3", "a_3_2", "a_4"});
}

TEST_CASE("a file name that an obj cannot hold is refused") {
  const char* name = GENERATE("a/b.obj", "a\nv 1 2 3.obj", "a.mtl", "");
  CHECK(summary(export_obj(awkward_level(), name).diagnostics()) == "invalid-argument@0");
}

TEST_CASE("a texture named to lead outside is saved inside") {
  const TemporaryFolder folder;
  std::filesystem::create_directories(folder / "a/b");
  write_text(folder / "in.wad", make_wad3("../../up", 16));
  const ExportOptions options{.textures = must(open_textures({.paths = {folder / "in.wad"}}))};
  const std::size_t size = must(save_level(awkward_level(), folder / "a/b/out.obj", options));
  const auto images = files_in(folder.path(), ".png");
  REQUIRE(images == std::vector{folder / "a/b/out_textures/______up.png",
                                folder / "a/b/out_textures/missing.png"});
  CHECK(size == file_size(images[0]) + file_size(images[1]) + file_size(folder / "a/b/out.obj") +
                    file_size(folder / "a/b/out.mtl"));
}

TEST_CASE("a save that fails replaces none of an obj's files") {
  const TemporaryFolder folder;
  write_text(folder / "out.mtl", "old");
  std::filesystem::create_directory(folder / "out.obj");
  CHECK(summary(save_level(awkward_level(), folder / "out.obj").diagnostics()) == "file-error@0");
  CHECK(read_text(folder / "out.mtl") == "old");
  CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 2);
}

TEST_CASE("saving says why it cannot") {
  const TemporaryFolder folder;
  const Level level = awkward_level();
  CHECK(summary(save_level(level, folder / "out.fbx").diagnostics()) == "invalid-argument@0");
  CHECK(summary(save_level(level, folder / "no/out.glb").diagnostics()) == "file-error@0");
  CHECK(summary(save_level(level, folder / "no/out.obj").diagnostics()) == "file-error@0");
  CHECK(std::filesystem::is_empty(folder.path()));
#ifndef _WIN32
  write_text(folder / "precious", "kept");
  std::filesystem::create_directory(folder / "out_textures");
  std::filesystem::create_symlink("../precious", folder / "out_textures/missing.png");
  CHECK(summary(save_level(level, folder / "out.obj").diagnostics()) == "unsafe-path@0");
  CHECK(read_text(folder / "precious") == "kept");
#endif
}
