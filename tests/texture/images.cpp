// PNG, TGA, JPEG and BMP.

#include "make.hpp"
#include "support/test.hpp"

#include <quakemap/texture/image.hpp>

#include <cstdlib>

// As in an engine that has its own copy of stb.
#define STBI_WRITE_NO_STDIO
#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb_image_write.h>

using namespace quakemap;
using namespace quakemap::test;

namespace {

Image gradient(bool with_alpha) {
  Image image{12, 10};
  for (std::uint32_t i = 0; i < 120; ++i) {
    for (const std::uint32_t value : {i % 12 / 3 * 12, i / 12 * 6, 90U, with_alpha ? i : 255}) {
      image.rgba.push_back(static_cast<std::uint8_t>(value));
    }
  }
  return image;
}

void collect_bytes(void* file, void* data, int size) {
  static_cast<std::string*>(file)->append(static_cast<char*>(data), static_cast<std::size_t>(size));
}

std::string as_tga(const Image& image, bool compressed) {
  std::string file;
  stbi_write_tga_with_rle = compressed ? 1 : 0;
  stbi_write_tga_to_func(collect_bytes, &file, 12, 10, 4, image.rgba.data());
  return file;
}

std::string as_bmp(const Image& image) {
  std::string file;
  stbi_write_bmp_to_func(collect_bytes, &file, 12, 10, 4, image.rgba.data());
  return file;
}

std::string as_jpeg(const Image& image) {
  std::string file;
  stbi_write_jpg_to_func(collect_bytes, &file, 12, 10, 4, image.rgba.data(), 100);
  return file;
}

} // namespace

TEST_CASE("PNG and TGA and BMP give back every pixel") {
  const Image image = gradient(GENERATE(false, true));
  CHECK(must(decode_image(must(encode_png(image)))) == image);
  CHECK(must(decode_image(as_tga(image, false))) == image);
  CHECK(must(decode_image(as_tga(image, true))) == image);
  CHECK(must(decode_image(as_bmp(image))) == image);
}

TEST_CASE("JPEG gives back every pixel nearly") {
  const Image image = gradient(false);
  const Image decoded = must(decode_image(as_jpeg(image)));
  REQUIRE(decoded.rgba.size() == image.rgba.size());
  for (std::size_t i = 0; i < image.rgba.size(); ++i) {
    REQUIRE(std::abs(decoded.rgba[i] - image.rgba[i]) <= 3);
  }
}

TEST_CASE("the settings of an engine's stb do not reach ours") {
  stbi_flip_vertically_on_write(1);
  const Result<std::string> file = encode_png(gradient(false));
  stbi_flip_vertically_on_write(0);
  CHECK(must(decode_image(*file)) == gradient(false));
}

TEST_CASE("an image that is cut off is never taken for another") {
  const Image image = gradient(false);
  const std::string file = GENERATE_REF(as_tga(image, false), as_tga(image, true), as_jpeg(image),
                                        as_bmp(image), *encode_png(image));
  const Image whole = must(decode_image(file));
  for (std::size_t size = 0; size < file.size(); ++size) {
    INFO(size << " of " << file.size());
    const Result<Image> cut = decode_image(file.substr(0, size));
    REQUIRE((cut ? *cut == whole : summary(cut.diagnostics()) == "bad-image@0"));
  }
}

TEST_CASE("a large image is refused from its header") {
  std::string file = as_tga(gradient(false), true);
  CHECK(decode_image(file, {.max_pixels = 120}));
  CHECK(summary(decode_image(file, {.max_pixels = 119}).diagnostics()) == "limit-exceeded@0");
  file.replace(12, 4, little_endian(0xFFFFFFFF));
  CHECK(summary(decode_image(file).diagnostics()) == "limit-exceeded@0");
}

TEST_CASE("pixels that do not fit their size are not encoded") {
  CHECK(summary(encode_png({}).diagnostics()) == "invalid-argument@0");
  CHECK(summary(encode_png({2, 1, {1, 2, 3, 4}}).diagnostics()) == "invalid-argument@0");
}

TEST_CASE("a JPEG with an impossible table or frame is refused") {
  std::string file = as_jpeg(gradient(false));
  SECTION("more than 256 Huffman values") {
    file.replace(file.find("\xFF\xC4") + 19, 2, "\xFF\xFF");
  }
  SECTION("sampling factors of 3 and 2") {
    file[file.find("\xFF\xC0") + 11] = '\x31';
    file[file.find("\xFF\xC0") + 14] = '\x21';
  }
  SECTION("too many scans") {
    const std::size_t scan = file.find("\xFF\xDA");
    const std::string copy = file.substr(scan, file.size() - 2 - scan);
    for (int i = 0; i < 100; ++i) file.insert(scan, copy);
  }
  CHECK(summary(decode_image(file).diagnostics()) == "bad-image@0");
}
