// Which file a name leads to, and which it cannot.

#include "files/zip.hpp"
#include "make.hpp"
#include "support/dice.hpp"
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
  tree.add("first/packed.wal", make_wal(32));
  tree.add("first/both.png", png_of_width(3));
  tree.add("first/both.wal", make_wal(24));
  tree.add("first/pak0.pak", make_pak({{"patched.wal", make_wal(8)}}));
  tree.add("first/pak1.pak",
           make_pak({{"patched.wal", make_wal(16)}, {"packed.wal", make_wal(8)}}));
  tree.add("first/loose.wad", make_wad3("loose", 40));
  tree.add("second/earlier.png", png_of_width(4));
  tree.add("second/a.wad", make_wad3("named", 32));
  tree.add("second/b.wad", make_wad3("named", 48));
  const auto textures =
      must(open_textures({.paths = {tree / "first", tree / "second"}, .wad_key = "a.wad;b.wad"}));
  CHECK(width_of(textures, "named") == 48);
  CHECK(width_of(textures, "earlier") == 2);
  CHECK(width_of(textures, "packed") == 8);
  CHECK(width_of(textures, "both") == 24);
  CHECK(width_of(textures, "patched") == 16);
  CHECK(width_of(textures, "loose") == 40);
}

TEST_CASE("WADs with one file name are told apart by their folders") {
  const Tree tree;
  tree.add("base/tex.wad", make_wad3("floor", 16));
  tree.add("mod/tex.wad", make_wad3("crate", 32));
  tree.add("old/tex.wad", make_wad3("crate", 48));
  TextureOptions options{.wad_key = "base/tex.wad;mod/tex.wad"};
  SECTION("beside the map") { options.map_folder = tree.path(); }
  SECTION("under one path") { options.paths = {tree.path()}; }
  SECTION("each folder a path, and the key from another machine") {
    options.paths = {tree / "old", tree / "mod", tree / "base"};
    options.wad_key = R"(C:\game\base\tex.wad;C:\game\mod\tex.wad)";
  }
  const TextureLibrary textures = must(open_textures(options));
  CHECK(width_of(textures, "floor") == 16);
  CHECK(width_of(textures, "crate") == 32);
}

TEST_CASE("a name that ends as an image does finds the file with one more extension") {
  const auto files =
      must(open_files({.sources = {files_in_memory(
                           {{"scan.jpg.png", png_of_width(48)}, {"scan.png", png_of_width(3)}})}}));
  const TextureLibrary textures = must(open_textures({.files = files}));
  CHECK(width_of(textures, "scan.jpg") == 48);
  CHECK(width_of(textures, "scan") == 3);
  CHECK(width_of(textures, "scan.tga") == 3);
  CHECK(detail::shown_image(textures, "scan.jpg").key != detail::shown_image(textures, "scan").key);
}

TEST_CASE("the root folder and the palette may have any name") {
  const auto files = must(
      open_files({.sources = {files_in_memory({{"art/walls/a.png", png_of_width(3)},
                                               {"a.png", png_of_width(5)},
                                               {"b.wad", make_wad("WAD2", {{"b", make_miptex(8)}})},
                                               {"art/colors.bin", make_palette(9)}})}}));
  const TextureLibrary textures =
      must(open_textures({.files = files, .root = "Art/walls", .palette_name = "art/colors.bin"}));
  CHECK(width_of(textures, "a") == 3);
  CHECK(pixel_at(*textures.image("b"), 1, 0) == Pixel{1, 254, 9, 255});
}

TEST_CASE("a header needs only the start of its file") {
  NEEDS_ZIP();
  // The checksum of a ZIP's entry is compared when its last byte is read, and here it is wrong.
  Image noise{64, 64};
  Dice dice(1);
  for (int i = 0; i < 64 * 64 * 4; ++i)
    noise.rgba.push_back(static_cast<std::uint8_t>(dice.below(256)));
  const std::string name = GENERATE("a.png", "a.wal");
  const std::string bytes = name == "a.png" ? *encode_png(noise) : make_wal(64);
  const Result<Files> files = open_files(
      {.sources = {files_in_memory({{"a.pk3", make_zip({{name, bytes}}, {.checksum = 1})}})}});
  const TextureLibrary textures = must(open_textures({.files = *files}));
  CHECK(width_of(textures, "a") == 64);
  CHECK(summary(textures.image("a").diagnostics()) == "bad-archive@0");
}

TEST_CASE("a changed image is seen at once and a new one after opening again") {
  const Tree tree;
  tree.add("a.png", png_of_width(1));
  const TextureLibrary before = must(open_textures({.paths = {tree.path()}}));
  REQUIRE(width_of(before, "a") == 1);
  tree.add("a.png", png_of_width(900));
  tree.add("b.png", png_of_width(2));
  CHECK(before.image("a")->width == 900);
  CHECK(width_of(must(open_textures({.paths = {tree.path()}})), "b") == 2);
}

TEST_CASE("a lookup tells what alpha makes of an image") {
  const auto with_alpha = [](std::initializer_list<std::uint8_t> alphas) {
    Image image{static_cast<std::uint32_t>(alphas.size()), 1};
    for (const std::uint8_t alpha : alphas) image.rgba.insert(image.rgba.end(), {9, 9, 9, alpha});
    return *encode_png(image);
  };
  TextureOptions options{
      .files = must(
          open_files({.sources = {files_in_memory({{"wall.png", with_alpha({255, 254})},
                                                   {"ivy.png", with_alpha({0, 0, 99, 255, 255})},
                                                   {"glass.png", with_alpha({99, 99, 255})},
                                                   {"a.wad", make_wad3("{fence", 16)}})}}))};
  const TextureLookup lookup = must(open_textures(options)).lookup();
  CHECK(lookup("wall").value().transparency == Transparency::opaque);
  CHECK(lookup("ivy").value().transparency == Transparency::masked);
  CHECK(lookup("{fence").value().transparency == Transparency::masked);
  CHECK(lookup("glass").value().transparency == Transparency::translucent);
  options.read_alpha = false;
  CHECK(must(open_textures(options)).lookup()("ivy") == TextureHeader{5, 1});
}

TEST_CASE("an alias shows one image and has the size of another") {
  const auto files = must(open_files(
      {.sources = {files_in_memory({{"textures/flame.png", *encode_png({1, 1, {100, 50, 0, 255}})},
                                    {"editor/fire.png", png_of_width(8)}})}}));
  const TextureLibrary textures = must(open_textures(
      {.files = files,
       .aliases = {{.name = "fire",
                    .images = {"gone", "textures/flame.tga"},
                    .size_images = {"editor/fire.jpg"},
                    .alpha = AlphaSource::brightness},
                   {.name = "soot", .images = {"flame"}, .alpha = AlphaSource::darkness},
                   {.name = "sized", .images = {"gone"}, .width = 5, .height = 7}}}));
  CHECK(width_of(textures, "FIRE") == 8);
  CHECK(pixel_at(*textures.image("fire"), 0, 0) == Pixel{255, 127, 0, 100});
  CHECK(pixel_at(*textures.image("soot"), 0, 0) == Pixel{100, 50, 0, 255});
  CHECK(textures.header("sized") == TextureHeader{5, 7});
  CHECK(summary(textures.image("sized").diagnostics()) == "missing-texture@0");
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
