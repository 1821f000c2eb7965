#pragma once

// What a TextureLibrary holds.

#include "files.hpp"

#include <quakemap/texture/image.hpp>

#include <cstdint>
#include <functional>
#include <map>
#include <string>

namespace quakemap::detail {

enum class TextureFormat : std::uint8_t { wad2, wad3, compressed, wal, image };

struct CatalogEntry {
  Extent extent;
  TextureFormat format;
};

struct TextureCatalog {
  std::map<std::string, CatalogEntry, std::less<>> entries; ///< By texture_key().
  /// Quake's and Quake II's differ, so neither stands in for the other. Either may be empty.
  std::string wad_palette;
  std::string wal_palette;
  ImageOptions options;
};

} // namespace quakemap::detail
