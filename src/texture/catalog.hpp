#pragma once

// What a TextureLibrary holds.

#include <quakemap/files/detail/extent.hpp>
#include <quakemap/texture/alias.hpp>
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
  bool masked = false; ///< It is one of a WAD's `{` textures.
};

/// Both tables are by texture_key(), and a file's name is without its extension.
struct TextureCatalog {
  std::map<std::string, CatalogEntry, std::less<>> entries;
  std::map<std::string, TextureAlias, std::less<>> aliases;
  /// Quake's and Quake II's differ, so neither stands in for the other. Either may be empty.
  std::string wad_palette;
  std::string wal_palette;
  ImageOptions options;
  bool read_alpha = false;
};

} // namespace quakemap::detail
