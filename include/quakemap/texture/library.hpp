#pragma once

// Textures by name, from folders, WADs and PAKs. The functions are in the optional component
// quakemap::texture.

#include <quakemap/core/result.hpp>
#include <quakemap/core/texture_header.hpp>
#include <quakemap/texture/image.hpp>

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace quakemap {

namespace detail {
struct TextureCatalog;
}

struct TextureOptions {
  /// Folders, WADs and PAKs. Earlier ones win. A folder is searched at any depth, and the WADs and
  /// PAKs directly in it are opened.
  std::vector<std::filesystem::path> paths{};
  /// From Map::wad_key(). Each WAD in it is looked for by file name, in `paths` and
  /// then in `map_folder`. Their textures win over all others, and earlier WADs over later.
  std::string wad_key{};
  /// Where the map is, or empty. It supplies only the WADs in `wad_key`, and a palette.
  std::filesystem::path map_folder{};
  /// A `.lmp` or `.pcx` file, for WAD2 and WAL textures. If empty, `palette.lmp` or `colormap.pcx`
  /// is looked for in `paths`.
  std::filesystem::path palette{};
  /// Files in all folders and archives together. More is the error `limit-exceeded`.
  std::size_t max_files = std::size_t{1} << 20U;
  ImageOptions image{};
};

/// A list of where textures are; their files are read on demand. It never changes, so any number of
/// threads may use it, and copies are cheap.
///
/// Names match without case, with either kind of slash, and with or without `textures/` before or
/// an image's extension after. `#` in a file's name stands for `*`. A name is only ever looked up
/// in the list, so none can lead outside the given folders, and links that do are not followed.
class TextureLibrary {
public:
  /// One with no textures.
  TextureLibrary() = default;
  /// For the library's use. Textures come from open_textures().
  explicit TextureLibrary(std::shared_ptr<const detail::TextureCatalog> catalog)
      : catalog_(std::move(catalog)) {}

  /// In lower case, sorted.
  [[nodiscard]] std::vector<std::string> names() const;

  /// Reads the texture's file without decoding it. Nothing if it is missing or its header is bad.
  [[nodiscard]] std::optional<TextureHeader> header(std::string_view name) const;

  /// header() as a callback for LevelOptions or WriteOptions. It keeps a copy of the library.
  [[nodiscard]] TextureLookup lookup() const {
    return [library = *this](std::string_view name) { return library.header(name); };
  }

  /// Always has a value: a texture that is missing, damaged or without a palette gives
  /// placeholder_image() and one warning. Index 255 of a WAD's `{` textures is transparent.
  [[nodiscard]] Result<Image> image(std::string_view name) const;

private:
  std::shared_ptr<const detail::TextureCatalog> catalog_;
};

/// Lists the textures. It fails if a path or the palette cannot be read (`file-error`, `bad-image`)
/// or an archive in `paths` or `wad_key` is damaged (`bad-archive`). A WAD that is not found is a
/// warning, as is a damaged archive that merely lies in a folder.
Result<TextureLibrary> open_textures(const TextureOptions& options);

} // namespace quakemap
