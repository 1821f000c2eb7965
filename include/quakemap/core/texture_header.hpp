#pragma once

#include <quakemap/core/detail/text.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

namespace quakemap {

enum class Transparency : std::uint8_t {
  opaque = 0,
  masked = 1,      ///< Each texel is there or not, as in a fence.
  translucent = 2, ///< Blended, as glass.
};

/// What a texture's header says.
struct TextureHeader {
  std::uint32_t width = 0; ///< In texels, as is `height`.
  std::uint32_t height = 0;
  /// This and the next two are a WAL's defaults for faces that have no flags, and otherwise 0.
  std::uint32_t contents = 0;
  std::uint32_t surface = 0;
  std::int32_t value = 0;
  /// What the image's alpha makes of it. Only Game::custom heeds this.
  Transparency transparency = Transparency::opaque;

  friend constexpr bool operator==(const TextureHeader&, const TextureHeader&) = default;
};

/// Gives the header of the texture that a map names, or nothing if it is not known. It is asked at
/// most once for each name, on the calling thread.
using TextureLookup = std::function<std::optional<TextureHeader>(std::string_view name)>;

namespace detail {

/// Whether this is what TrenchBroom writes for a face that has no texture.
constexpr bool is_no_texture(std::string_view name) {
  return equal_ignoring_case(name.substr(name.find_last_of('/') + 1), "__TB_empty");
}

} // namespace detail

} // namespace quakemap
