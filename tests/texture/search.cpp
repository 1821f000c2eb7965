// Which file a name leads to, and which it cannot.

#include "make.hpp"
#include "support/test.hpp"

#include <quakemap/texture/library.hpp>

using namespace quakemap;
using namespace quakemap::test;

namespace {

struct Tree : TemporaryFolder {
  void add(std::string_view name, const std::string& bytes) const {
    std::filesystem::create_directories((*this / name).parent_path());
    write_text(*this / name, bytes);
  }
};

std::string png_of_width(std::uint32_t width) {
  return *encode_png({width, 1, std::vector<std::uint8_t>(width * 4, 255)});
}

/// 0 if it is missing.
std::uint32_t width_of(const TextureLibrary& textures, std::string_view name) {
  return textures.header(name).value_or(TextureHeader{}).width;
}

} // namespace

TEST_CASE("names match however they are written") {
  const Tree tree;
  tree.add("Textures/Base/Wall.PNG", png_of_width(3));
  tree.add("Textures/#water.png", png_of_width(5));
  tree.add("Textures/caf\xC3\xA9.v2.png", png_of_width(7));
  const TextureLibrary textures = must(open_textures({.paths = {tree / GENERATE("", "Textures")}}));
  for (const char* name : {"base/wall", "BASE\\WALL", "textures/base/wall", "base/wall.tga"}) {
    CHECK(width_of(textures, name) == 3);
  }
  CHECK(width_of(textures, "*water") == 5);
  CHECK(width_of(textures, "caf\xC3\xA9.v2") == 7);
  CHECK(width_of(textures, "caf\xE9.v2") == 7);
  CHECK(width_of(textures, "wall") == 0);
}

TEST_CASE("a missing texture gives the placeholder and one warning") {
  const Result<Image> image = TextureLibrary().image("nothing");
  CHECK(*image == placeholder_image());
  CHECK(summary(image.diagnostics()) == "missing-texture@0");
  CHECK_FALSE(has_errors(image.diagnostics()));
}

TEST_CASE("the wad key is followed by file name") {
  const Tree tree;
  tree.add("deep/down/Base.WAD", make_wad3("a", 16));
  tree.add("deep/unnamed.wad", make_wad3("b", 16));
  const char* key = GENERATE("C:\\new\\base.wad", "../../base.wad;", " /gfx/BASE ;;", "d:base.wad");
  const Result<TextureLibrary> textures = open_textures({.paths = {tree.path()}, .wad_key = key});
  CHECK(summary(textures.diagnostics()).empty());
  CHECK(textures->names() == std::vector<std::string>{"a"});
}

TEST_CASE("the wad key reaches into a PAK") {
  const Tree tree;
  tree.add("pak0.pak", make_pak({{"gfx/base.wad", make_wad3("a", 32)}}));
  const auto textures = must(open_textures({.paths = {tree.path()}, .wad_key = "base.wad"}));
  CHECK(pixel_at(*textures.image("a"), 0, 1) == Pixel{32, 223, 3, 255});
}

TEST_CASE("the map's folder supplies only the WADs that the map names") {
  const Tree tree;
  tree.add("maps/One.wad", make_wad3("a", 16));
  tree.add("maps/wads/two.wad", make_wad3("b", 16));
  tree.add("maps/three.wad", make_wad3("c", 16));
  tree.add("maps/d.png", png_of_width(1));
  const Result<TextureLibrary> textures = open_textures(
      {.wad_key = "/far/one.wad;Wads\\two.wad;gone.wad;x/gone.wad", .map_folder = tree / "maps"});
  CHECK(textures->names() == std::vector<std::string>{"a", "b"});
  CHECK(summary(textures.diagnostics()) == "missing-texture@0");
}

TEST_CASE("named WADs win and then each path in order") {
  const Tree tree;
  tree.add("first/named.png", png_of_width(1));
  tree.add("first/earlier.png", png_of_width(2));
  tree.add("first/both.png", png_of_width(3));
  tree.add("first/both.wal", make_wal(24));
  tree.add("first/pak0.pak", make_pak({{"patched.wal", make_wal(8)}}));
  tree.add("first/pak1.pak",
           make_pak({{"patched.wal", make_wal(16)}, {"earlier.wal", make_wal(8)}}));
  tree.add("first/loose.wad", make_wad3("loose", 40));
  tree.add("second/earlier.png", png_of_width(4));
  tree.add("second/a.wad", make_wad3("named", 32));
  tree.add("second/b.wad", make_wad3("named", 48));
  const auto textures =
      must(open_textures({.paths = {tree / "first", tree / "second"}, .wad_key = "b.wad;a.wad"}));
  CHECK(width_of(textures, "named") == 48);
  CHECK(width_of(textures, "earlier") == 2);
  CHECK(width_of(textures, "both") == 24);
  CHECK(width_of(textures, "patched") == 16);
  CHECK(width_of(textures, "loose") == 40);
}

TEST_CASE("a damaged archive in a folder is an error only if the map names it") {
  const Tree tree;
  tree.add("doom.wad", "IWAD and so on");
  const Result<TextureLibrary> unnamed = open_textures({.paths = {tree.path()}});
  const Result<TextureLibrary> named = open_textures({.paths = {tree.path()}, .wad_key = "doom"});
  CHECK(unnamed);
  CHECK_FALSE(named);
  CHECK(summary(unnamed.diagnostics()) == "bad-archive@0");
  CHECK(summary(named.diagnostics()) == "bad-archive@0");
}

TEST_CASE("a path that does not exist is an error") {
  const Tree tree;
  CHECK(summary(open_textures({.paths = {tree / "no"}}).diagnostics()) == "file-error@0");
  CHECK(summary(open_textures({.palette = tree / "no"}).diagnostics()) == "file-error@0");
}

TEST_CASE("no name reads outside the given folders") {
  const Tree tree;
  tree.add("outside.png", png_of_width(1));
  tree.add("outside.wad", make_wad3("hidden", 16));
  tree.add("given/inside.png", png_of_width(2));
  const std::string key =
      GENERATE_REF(std::string("../outside.wad"), (tree / "outside.wad").string());
  const auto textures = must(
      open_textures({.paths = {tree / "given"}, .wad_key = key, .map_folder = tree / "given"}));
  CHECK(textures.names() == std::vector<std::string>{"inside"});
  for (const std::string& name : {std::string("../outside"), std::string("a\\..\\..\\outside"),
                                  (tree / "outside").string()}) {
    CHECK(width_of(textures, name) == 0);
    CHECK(summary(textures.image(name).diagnostics()) == "unsafe-path@0");
  }
}

#ifndef _WIN32
TEST_CASE("links are followed only within the given folders") {
  const Tree tree;
  tree.add("given2/a.png", png_of_width(1));
  tree.add("given2/a.wad", make_wad3("hidden", 16));
  tree.add("given/inside.png", png_of_width(2));
  std::filesystem::create_symlink("../given2/a.png", tree / "given/out.png");
  std::filesystem::create_symlink("inside.png", tree / "given/in.png");
  std::filesystem::create_directory_symlink("../given2", tree / "given/folder");
  std::filesystem::create_directory_symlink(".", tree / "given/loop");
  const Result<TextureLibrary> textures = open_textures(
      {.paths = {tree / "given"}, .wad_key = "folder/a.wad", .map_folder = tree / "given"});
  CHECK(summary(textures.diagnostics()) == "unsafe-path@0");
  CHECK(width_of(*textures, "in") == 2);
  CHECK(width_of(*textures, "hidden") + width_of(*textures, "folder/a") == 0);
  CHECK(summary(textures->image("out").diagnostics()) == "unsafe-path@0");
  CHECK(width_of(must(open_textures({.paths = {tree / "given", tree / "given2"}})), "out") == 1);
}
#endif

TEST_CASE("too many files are refused") {
  const Tree tree;
  tree.add("a.png", png_of_width(1));
  tree.add("b.wad", make_wad3("b", 16));
  CHECK(open_textures({.paths = {tree.path()}, .max_files = 3}));
  for (const std::size_t most : {1U, 2U}) {
    const auto textures = open_textures({.paths = {tree.path()}, .max_files = most});
    CHECK_FALSE(textures);
    CHECK(summary(textures.diagnostics()) == "limit-exceeded@0");
  }
}
