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

/// Options for open_textures().
struct TextureOptions {
  /// The folders, WADs, PAKs, PK3s and PK4s to search, highest priority first. A folder is searched
  /// recursively, and the WADs and archives directly in it are opened.
  std::vector<std::filesystem::path> paths{};
  /// The map's list of WADs, from Map::wad_key(). Each WAD is looked for in `paths`, `files` and
  /// `map_folder`. If several have its file name, the one whose folders match best is used.
  /// Textures in these WADs override all others, and later WADs override earlier ones.
  std::string wad_key{};
  /// The folder that holds the map, or empty. It supplies only the WADs in `wad_key`, and a
  /// palette.
  std::filesystem::path map_folder{};
  /// The palette for WAD2 and WAL textures, as a `.lmp` or `.pcx` file. If empty, `palette.lmp` or
  /// `colormap.pcx` is looked for in `paths` and `files`.
  std::filesystem::path palette{};
  /// The most files in all folders and archives together. More is the error `limit-exceeded`.
  std::size_t max_files = std::size_t{1} << 20U;
  ImageOptions image{}; ///< The size limit for each decoded image.

  /// A game's files, which are searched after `paths` and in the same way.
  Files files{};
  /// The folder within each source that texture names are relative to. Images outside it are found
  /// by their whole path.
  std::string root = "textures";
  /// The name of the game's own palette among the files, if it has one. Used only if `palette` is
  /// empty.
  std::string palette_name{};
  /// Texture names that stand for other images, from Materials::aliases. If two aliases have the
  /// same name, the first counts.
  std::vector<TextureAlias> aliases{};
  /// Whether lookup() fills in TextureHeader::transparency, for which it decodes the images that
  /// have an alpha channel. Only Game::custom needs that.
  bool read_alpha = true;
};

/// An index of textures by name, whose files are read on demand. It is immutable and thread-safe,
/// and copies are cheap. Call open_textures() again to see textures added since.
///
/// Names match ignoring case, the kind of slash, a `textures/` prefix and an image's file
/// extension. `#` in a file's name stands for `*`. A name is only ever looked up in the index, so
/// no name can lead outside the given folders, and symbolic links that lead outside are not
/// followed.
class TextureLibrary {
public:
  /// Constructs a library with no textures.
  TextureLibrary() = default;
  /// For the library's use. Textures come from open_textures().
  explicit TextureLibrary(std::shared_ptr<const detail::TextureCatalog> catalog)
      : catalog_(std::move(catalog)) {}

  /// Returns the names of the textures, sorted and in lower case.
  [[nodiscard]] std::vector<std::string> names() const;

  /// Returns a texture's size and flags, reading only the start of its file. Returns `std::nullopt`
  /// if the texture is missing or its header is damaged.
  [[nodiscard]] std::optional<TextureHeader> header(std::string_view name) const;

  /// Returns header() as a callback for LevelOptions or WriteOptions. The callback also fills in
  /// the image's transparency, unless TextureOptions::read_alpha is off. It keeps a copy of the
  /// library.
  [[nodiscard]] TextureLookup lookup() const;

  /// Decodes a texture's image. The result always has a value: for a texture that is missing,
  /// damaged or without a palette, it is placeholder_image() with one warning. Palette index 255 of
  /// a WAD's `{` textures is transparent.
  [[nodiscard]] Result<Image> image(std::string_view name) const;

  /// Returns image() as a callback for BakeOptions. The callback returns `std::nullopt` instead of
  /// the placeholder, and keeps a copy of the library.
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

/// Indexes the textures in the given folders and archives. It fails if a path or the palette cannot
/// be read (`file-error`, `bad-image`) or an archive in `paths` or `wad_key` is damaged
/// (`bad-archive`). A WAD that is not found is a warning, as is a damaged archive that is merely
/// found in a folder.
Result<TextureLibrary> open_textures(const TextureOptions& options);

namespace detail {

/// Identifies the image that TextureLibrary::image() would return, without decoding it.
struct ShownImage {
  std::string key; ///< Equal for all names that resolve to the same image.
  std::uint64_t pixels = 0;
};

ShownImage shown_image(const TextureLibrary& library, std::string_view name);

} // namespace detail

} // namespace quakemap
