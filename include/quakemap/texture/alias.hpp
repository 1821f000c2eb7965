#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace quakemap {

/// Where an image's alpha comes from. The last two let plain alpha blending stand in for the other
/// ways in which shaders blend.
enum class AlphaSource : std::uint8_t {
  image = 0,      ///< Its own.
  none = 1,       ///< It is opaque. Shaders keep masks for their later stages in alpha.
  inverted = 2,   ///< It is solid where its own is clear.
  brightness = 3, ///< It adds light, as a flame does: black is clear.
  darkness = 4,   ///< It multiplies, as a stain does: white is clear.
};

/// A texture name that is no image's, such as a shader's. Where none of its images is found, the
/// image of its own name is used.
struct TextureAlias {
  std::string name{}; ///< As a face would have it.
  /// The first of these images that is found is what TextureLibrary::image() gives.
  std::vector<std::string> images{};
  /// The first of these that is found, or else of `images`, gives the size that UVs are divided by.
  std::vector<std::string> size_images{};
  std::uint32_t width = 0;  ///< If this and `height` are above 0, they are that size instead.
  std::uint32_t height = 0; ///< In texels, as is `width`.
  AlphaSource alpha = AlphaSource::image; ///< For the image that is shown.
};

} // namespace quakemap
