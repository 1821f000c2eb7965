// Any bytes as an archive, a WAL, a palette and an image. Now and then a mutation starts from one
// of the small valid files below, so it needs no corpus.

#include "make.hpp"
#include "support/files.hpp"

#include <quakemap/texture/detail/indexed.hpp>
#include <quakemap/texture/library.hpp>

#include <algorithm>
#include <cstdlib>

using namespace quakemap;
using namespace quakemap::test;

namespace {

constexpr ImageOptions small{.max_pixels = 1U << 16U};

void require(bool condition) {
  if (!condition) std::abort();
}

void check_image(const Image& image) {
  require(!image.rgba.empty() && image.rgba.size() == std::size_t{image.width} * image.height * 4);
}

void check_archive(std::string_view bytes) {
  static const TemporaryFolder folder;
  write_text(folder / "input", bytes);
  const Result<TextureLibrary> textures =
      open_textures({.paths = {folder / "input"}, .wad_key = "a.wad", .image = small});
  require(has_errors(textures.diagnostics()) != static_cast<bool>(textures));
  if (!textures) return;
  for (const std::string& name : textures->names()) {
    const Result<Image> image = textures->image(name);
    check_image(*image);
    require(image.diagnostics().empty()
                ? textures->header(name) && textures->header(name)->width == image->width
                : *image == placeholder_image());
  }
}

const std::vector<std::string>& seeds() {
  static const std::vector<std::string> files{
      make_wad3("{a", 8),
      make_wad("WAD2", {{"a", make_miptex(8)}, {"palette", make_palette(0), 0x40}}),
      make_pak(
          {{"b.wal", make_wal(8)}, {"a.wad", make_wad3("a", 8)}, {"colormap.pcx", make_pcx(0)}}),
      make_daikatana_wal(8, 0),
      *encode_png(placeholder_image()),
      padded(std::string("\0\0\x0A", 3), 12) + little_endian(0x20002) + little_endian(24, 2) +
          "\x83rgb"};
  return files;
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t room, unsigned seed) {
  const std::string& file = seeds()[seed / 64 % seeds().size()];
  if (seed % 64 == 0 && file.size() <= room) {
    size = file.size();
    std::copy(file.begin(), file.end(), data);
  }
  return LLVMFuzzerMutate(data, size, room);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  if (bytes.starts_with("WAD") || bytes.starts_with("PACK")) check_archive(bytes);
  if (const auto wal = detail::parse_wal(bytes, bytes.size(), small)) {
    check_image(detail::apply_palette(*wal, detail::parse_palette(bytes)));
  }
  if (const Result<Image> image = decode_image(bytes, small)) check_image(*image);
  return 0;
}
// NOLINTEND(readability-identifier-naming)
