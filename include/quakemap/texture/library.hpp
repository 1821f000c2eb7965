#pragma once

// Textures by name, from folders, WADs and archives. The functions are in the optional component
// quakemap::texture.

#include <quakemap/core/result.hpp>
#include <quakemap/core/texture_header.hpp>
#include <quakemap/files/files.hpp>
#include <quakemap/texture/alias.hpp>
#include <quakemap/texture/image.hpp>

#include <cstddef>
#include <cstdint>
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
  /// Folders, WADs, PAKs, PK3s and PK4s. Earlier ones win. A folder is searched at any depth, and
  /// the WADs and archives directly in it are opened.
  std::vector<std::filesystem::path> paths{};
  /// From Map::wad_key(). Each WAD in it is looked for in `paths`, `files` and `map_folder`, and of
  /// several with its file name the one whose folders agree best is taken. Their textures win over
  /// all others, and later WADs over earlier.
  std::string wad_key{};
  /// Where the map is, or empty. It supplies only the WADs in `wad_key`, and a palette.
  std::filesystem::path map_folder{};
  /// A `.lmp` or `.pcx` file, for WAD2 and WAL textures. If empty, `palette.lmp` or `colormap.pcx`
  /// is looked for in `paths` and `files`.
  std::filesystem::path palette{};
  /// Files in all folders and archives together. More is the error `limit-exceeded`.
  std::size_t max_files = std::size_t{1} << 20U;
  ImageOptions image{};

  /// Searched after `paths`, and in the same way.
  Files files{};
  /// The folder within each source that texture names start from. Images outside it are found by
  /// their whole path.
  std::string root = "textures";
  /// Where no `palette` is given, the name among the files of the game's own, if it has one.
  std::string palette_name{};
  /// Names that stand for other images, from Materials::aliases. Of two alike the first counts.
  std::vector<TextureAlias> aliases{};
  /// Whether lookup() fills in TextureHeader::transparency, for which it decodes the images that
  /// have an alpha channel. Only Game::custom needs that.
  bool read_alpha = true;
};

/// A list of where textures are; their files are read on demand. It never changes, so any number of
/// threads may use it, and copies are cheap. Open it again to see textures that were added since.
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

  /// Reads only the start of the texture's file. Nothing if it is missing or its header is bad.
  [[nodiscard]] std::optional<TextureHeader> header(std::string_view name) const;

  /// header() as a callback for LevelOptions or WriteOptions, with the image's transparency unless
  /// TextureOptions::read_alpha is off. It keeps a copy of the library.
  [[nodiscard]] TextureLookup lookup() const;

  /// Always has a value: a texture that is missing, damaged or without a palette gives
  /// placeholder_image() and one warning. Index 255 of a WAD's `{` textures is transparent.
  [[nodiscard]] Result<Image> image(std::string_view name) const;

  /// image() as a callback for BakeOptions, which gives nothing in place of the placeholder. It
  /// keeps a copy of the library.
  [[nodiscard]] std::function<std::optional<Image>(std::string_view name)> image_lookup() const {
    return [library = *this](std::string_view name) {
      Result<Image> found = library.image(name);
      return found.diagnostics().empty() ? std::optional(*std::move(found)) : std::nullopt;
    };
  }

private:
  friend const detail::TextureCatalog* catalog_of(const TextureLibrary& library) {
    return library.catalog_.get();
  }

  std::shared_ptr<const detail::TextureCatalog> catalog_;
};

/// Lists the textures. It fails if a path or the palette cannot be read (`file-error`, `bad-image`)
/// or an archive in `paths` or `wad_key` is damaged (`bad-archive`). A WAD that is not found is a
/// warning, as is a damaged archive that merely lies in a folder.
Result<TextureLibrary> open_textures(const TextureOptions& options);

namespace detail {

/// What TextureLibrary::image() would give, without decoding it.
struct ShownImage {
  std::string key; ///< The same for all names that give the same image.
  std::uint64_t pixels = 0;
};

ShownImage shown_image(const TextureLibrary& library, std::string_view name);

} // namespace detail

} // namespace quakemap
