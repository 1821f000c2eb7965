// WAD, WAL and PAK.

#include "files/zip.hpp"
#include "make.hpp"
#include "support/test.hpp"

#include <quakemap/texture/library.hpp>

using namespace quakemap;
using namespace quakemap::test;

namespace {

/// A file that is the one search path.
struct OneArchive {
  explicit OneArchive(const std::string& bytes) { write_text(folder / "archive", bytes); }

  [[nodiscard]] Result<TextureLibrary> open(const std::string& palette = {}) const {
    TextureOptions options{.paths = {folder / "archive"}};
    if (!palette.empty()) write_text(options.palette = folder / "colors", palette);
    return open_textures(options);
  }

  TemporaryFolder folder;
};

} // namespace

TEST_CASE("a WAD2 texture takes the given palette and its directory's name") {
  const OneArchive wad(make_wad("WAD2", {{"Stone", make_miptex(32)}, {"font", "text", 0x42}}));
  const TextureLibrary textures = must(wad.open(GENERATE(make_palette(7), make_pcx(7))));
  CHECK(textures.names() == std::vector<std::string>{"stone"});
  CHECK(textures.header("STONE") == TextureHeader{32, 16});
  const Result<Image> image = textures.image("stone");
  CHECK(summary(image.diagnostics()).empty());
  CHECK(pixel_at(*image, 3, 1) == Pixel{35, 220, 7, 255});
  CHECK(pixel_at(*image, 31, 7) == Pixel{255, 0, 7, 255});
}

TEST_CASE("a WAD2 texture without a palette has its size and a warning") {
  const OneArchive wad(make_wad("WAD2", {{"stone", make_miptex(32)}}));
  const TextureLibrary textures = must(wad.open());
  CHECK(textures.header("stone") == TextureHeader{32, 16});
  const Result<Image> image = textures.image("stone");
  CHECK(*image == placeholder_image());
  REQUIRE(summary(image.diagnostics()) == "missing-texture@0");
  CHECK(image.diagnostics()[0].message.find("palette.lmp") != std::string::npos);
}

TEST_CASE("a WAD2 may carry its palette") {
  const OneArchive wad(
      make_wad("WAD2", {{"a", make_miptex(16)}, {"PALETTE", make_palette(9), 0x40}}));
  CHECK(pixel_at(*must(wad.open()).image("a"), 1, 0) == Pixel{1, 254, 9, 255});
}

TEST_CASE("a WAD3 texture has its own palette") {
  const OneArchive wad(make_wad3("a", 48));
  CHECK(pixel_at(*must(wad.open(make_palette(7))).image("a"), 1, 1) == Pixel{49, 206, 3, 255});
}

TEST_CASE("index 255 of a masked texture is clear and has the mean colour") {
  const OneArchive wad(make_wad3("{fence", 16));
  const Image image = *must(wad.open()).image("{FENCE");
  CHECK(pixel_at(image, 14, 15) == Pixel{254, 1, 3, 255});
  CHECK(pixel_at(image, 15, 15) == Pixel{127, 128, 3, 0});
}

TEST_CASE("a PAK supplies WALs and their flags and the palette") {
  const OneArchive pak(make_pak({{"textures/E1U1/floor.wal", make_wal(32)},
                                 {"textures/dk.wal", make_daikatana_wal(16, 2)},
                                 {"gfx/palette.lmp", make_palette(1)},
                                 {"pics/colormap.pcx", make_pcx(5)}}));
  const TextureLibrary textures = must(pak.open());
  CHECK(textures.header("e1u1/floor") == TextureHeader{32, 16, 32, 4, 300});
  CHECK(pixel_at(*textures.image("e1u1/floor"), 31, 7) == Pixel{255, 0, 5, 255});
  CHECK(textures.header("dk") == TextureHeader{16, 16, 32, 4, 300});
  CHECK(pixel_at(*textures.image("dk"), 2, 0) == Pixel{2, 253, 2, 255});
  CHECK(pixel_at(*textures.image("dk"), 15, 15)[3] == 0);
}

TEST_CASE("an archive that is cut off anywhere is an error") {
  const std::string whole =
      GENERATE(make_wad("WAD2", {{"a", make_miptex(8)}}), make_pak({{"a.wal", make_wal(8)}}));
  const OneArchive archive(whole);
  for (std::size_t size = 0; size < whole.size(); ++size) {
    write_text(archive.folder / "archive", whole.substr(0, size));
    const Result<TextureLibrary> textures = archive.open();
    REQUIRE_FALSE(textures);
    REQUIRE(summary(textures.diagnostics()) == "bad-archive@0");
  }
}

TEST_CASE("the error for a damaged archive names the file and the entry") {
  std::string bytes = make_wad3("stone", 16);
  bytes.replace(bytes.size() - 32, 4, little_endian(0xFFFFFFF0));
  const OneArchive wad(bytes);
  CHECK(wad.open().diagnostics().at(0).message ==
        "cannot read '" + (wad.folder / "archive").generic_string() +
            "': its entry 1, 'stone', reaches past its end");
  CHECK(summary(OneArchive("PK\3\4 and more").open().diagnostics()) == "bad-archive@0");
}

TEST_CASE("a damaged texture costs only itself") {
  const std::string good = make_miptex(16, make_palette(3));
  const auto changed = [&](std::size_t at, std::size_t value) {
    return std::string(good).replace(at, 4, little_endian(value));
  };
  const OneArchive wad(make_wad("WAD3", {{"good", good},
                                         {"short", good.substr(0, 39)},
                                         {"no_palette", good.substr(0, good.size() - 1)},
                                         {"zero", changed(16, 0)},
                                         {"huge", changed(16, 0xFFFFFFFF)},
                                         {"no_pixels", changed(24, 0)},
                                         {"compressed", good, 0x143}}));
  const TextureLibrary textures = must(wad.open());
  REQUIRE(textures.names().size() == 7);
  for (const std::string& name : textures.names()) {
    INFO(name);
    const Result<Image> image = textures.image(name);
    CHECK(summary(image.diagnostics()) == (name == "good" ? "" : "bad-image@0"));
    CHECK((*image == placeholder_image()) == (name != "good"));
    CHECK(textures.header(name).has_value() == (name == "good"));
  }
}

TEST_CASE("a palette of the wrong size is an error") {
  const OneArchive wad(make_wad3("a", 16));
  const Result<TextureLibrary> textures = wad.open(make_palette(0) + "x");
  CHECK_FALSE(textures);
  CHECK(summary(textures.diagnostics()) == "bad-image@0");
}

TEST_CASE("the sample level's textures load") {
  const TextureLibrary textures =
      must(open_textures({.wad_key = "courtyard.wad", .map_folder = sample("")}));
  REQUIRE(textures.names().size() == 12);
  for (const std::string& name : textures.names()) {
    const Result<Image> image = textures.image(name);
    CHECK(summary(image.diagnostics()).empty());
    CHECK(image->has_alpha() == (name == "{grate"));
  }
}

TEST_CASE("every real texture loads") {
  NEEDS_REFERENCE_FILES();
  NEEDS_ZIP();
  const auto assets = reference_file("corpus/assets");
  const Result<TextureLibrary> textures = open_textures(
      {.paths = {assets / "wad2", assets / "wad3", assets / "wal", assets / "archives"},
       .palette = assets / "palette/palette.lmp"});
  REQUIRE(summary(textures.diagnostics()).empty());
  CHECK(textures->names().size() > 500);
  CHECK(textures->header("e1u1/test").value().width == 64);
  for (const std::string& name : textures->names()) {
    INFO(name);
    REQUIRE(summary(textures->image(name).diagnostics()).empty());
  }
}
