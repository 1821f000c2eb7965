#pragma once

#include <quakemap/core/detail/text.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

namespace quakemap {

/// How a texture's alpha is drawn.
enum class Transparency : std::uint8_t {
  opaque = 0,      ///< Nothing shows through.
  masked = 1,      ///< Alpha-tested: each texel is opaque or invisible, as in a fence.
  translucent = 2, ///< Alpha-blended, like glass.
};

/// A texture's size, default flags and transparency.
struct TextureHeader {
  std::uint32_t width = 0;  ///< In texels.
  std::uint32_t height = 0; ///< In texels.
  /// A WAL texture's default content flags, for faces that have no flags. 0 for other formats.
  std::uint32_t contents = 0;
  /// A WAL texture's default surface flags, for faces that have no flags. 0 for other formats.
  std::uint32_t surface = 0;
  /// A WAL texture's default SurfaceFlags::value, for faces that have no flags. 0 for other
  /// formats.
  std::int32_t value = 0;
  /// The transparency that the image's alpha channel implies. Only Game::custom uses this.
  Transparency transparency = Transparency::opaque;

  friend constexpr bool operator==(const TextureHeader&, const TextureHeader&) = default;
};

/// A callback that returns the header of the texture that a map names, or `std::nullopt` if the
/// texture is unknown. It is called at most once for each name, on the calling thread.
using TextureLookup = std::function<std::optional<TextureHeader>(std::string_view name)>;

namespace detail {

/// Whether this is what TrenchBroom writes for a face that has no texture.
constexpr bool is_no_texture(std::string_view name) {
  return equal_ignoring_case(name.substr(name.find_last_of('/') + 1), "__TB_empty");
}

} // namespace detail

} // namespace quakemap
