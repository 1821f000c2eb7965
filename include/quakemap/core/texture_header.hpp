#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

namespace quakemap {

/// What a texture's header says.
struct TextureHeader {
  std::uint32_t width = 0; ///< In texels, as is `height`.
  std::uint32_t height = 0;
  /// This and the next two are a WAL's defaults for faces that have no flags, and otherwise 0.
  std::uint32_t contents = 0;
  std::uint32_t surface = 0;
  std::int32_t value = 0;

  friend constexpr bool operator==(const TextureHeader&, const TextureHeader&) = default;
};

/// Gives the header of the texture that a map names, or nothing if it is not known. It is asked at
/// most once for each name, on the calling thread.
using TextureLookup = std::function<std::optional<TextureHeader>(std::string_view name)>;

} // namespace quakemap
