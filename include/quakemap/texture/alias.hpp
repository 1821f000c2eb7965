#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace quakemap {

/// Where an image's alpha comes from. `brightness` and `darkness` let plain alpha blending stand in
/// for a shader's additive and multiplicative blending.
enum class AlphaSource : std::uint8_t {
  image = 0,      ///< The image's own alpha channel.
  none = 1,       ///< Opaque. For shaders that use alpha as a mask for their later stages.
  inverted = 2,   ///< The inverse of the image's alpha: opaque where the image is clear.
  brightness = 3, ///< For additive blending, as in a flame: black is clear.
  darkness = 4,   ///< For multiplicative blending, as in a stain: white is clear.
};

/// A texture name that stands for other images, such as a shader's name. If none of those images is
/// found, the image with the alias's own name is used.
struct TextureAlias {
  std::string name{}; ///< The texture name, as a face would spell it.
  /// The names of the images to show. TextureLibrary::image() returns the first that is found.
  std::vector<std::string> images{};
  /// The names of the images that set the size by which UVs are divided. The first that is found
  /// counts, or else the first found of `images`.
  std::vector<std::string> size_images{};
  /// A fixed width in texels, which overrides the images' if `width` and `height` are both above 0.
  std::uint32_t width = 0;
  /// A fixed height in texels, which overrides the images' if `width` and `height` are both above
  /// 0.
  std::uint32_t height = 0;
  AlphaSource alpha = AlphaSource::image; ///< Where the shown image's alpha comes from.
};

} // namespace quakemap
