// TextureLibrary: from a name to pixels.

#include "catalog.hpp"
#include "image.hpp"

#include <quakemap/texture/detail/alpha.hpp>
#include <quakemap/texture/detail/indexed.hpp>
#include <quakemap/texture/detail/names.hpp>
#include <quakemap/texture/detail/screen.hpp>
#include <quakemap/texture/library.hpp>

namespace quakemap {
namespace {

using namespace detail;

/// What an image file may hold beside its pixels, such as a colour profile or a thumbnail.
constexpr std::uint64_t room_for_metadata = 1U << 24U;

/// Tries the name as written first: a face's `scan.jpg` is the file scan.jpg.png, if that exists.
template <class Table> auto look_up(const Table& table, std::string_view name) {
  const std::string key = texture_key(name);
  auto found = table.find(key);
  if (found == table.end()) found = table.find(without_image_extension(key));
  return found == table.end() ? nullptr : &*found;
}

/// The files that a name leads to. Both are null or neither is.
struct Resolved {
  const CatalogEntry* shown = nullptr;
  const CatalogEntry* measured = nullptr;
  const TextureAlias* alias = nullptr;
  std::string_view shown_key{};

  [[nodiscard]] AlphaSource alpha() const {
    return alias != nullptr ? alias->alpha : AlphaSource::image;
  }
};

Resolved resolve(const TextureCatalog* catalog, std::string_view name) {
  if (catalog == nullptr) return {};
  const auto* shown = look_up(catalog->entries, name);
  const auto* measured = shown;
  const auto first_of = [catalog](const std::vector<std::string>& names,
                                  decltype(shown) otherwise) {
    for (const std::string& image : names) {
      if (const auto* entry = look_up(catalog->entries, image)) return entry;
    }
    return otherwise;
  };
  const TextureAlias* alias = nullptr;
  if (const auto* entry = look_up(catalog->aliases, name)) {
    alias = &entry->second;
    shown = first_of(alias->images, first_of(alias->size_images, shown));
    measured = first_of(alias->size_images, shown);
  }
  if (shown == nullptr) return {.alias = alias};
  return {&shown->second, &measured->second, alias, shown->first};
}

struct FileHeader {
  TextureHeader header;
  bool may_have_alpha = false;
};

Result<IndexedTexture> parse_indexed(std::string_view bytes, std::uint64_t total,
                                     const CatalogEntry& entry, const ImageOptions& options) {
  if (entry.format == TextureFormat::wal) return parse_wal(bytes, total, options);
  if (entry.format == TextureFormat::compressed) {
    return {std::nullopt, image_error("it is compressed")};
  }
  Result<IndexedTexture> texture = entry.format == TextureFormat::wad3 && bytes.size() == total
                                       ? parse_wad3_miptex(bytes, options)
                                       : parse_miptex(bytes, total, options);
  if (texture) texture->masked = entry.masked;
  return texture;
}

/// Reads the start of the file, and more only if that is not enough for the header.
Result<FileHeader> read_file_header(const CatalogEntry& entry, const ImageOptions& options) {
  for (std::uint64_t count = 1024;; count *= 4) {
    const Result<FilePart> start = entry.extent.read({.count = count});
    if (!start) return {std::nullopt, start.diagnostics()};
    const bool is_all = count >= std::min(start->total, room_for_metadata);
    if (entry.format == TextureFormat::image) {
      const Result<TextureHeader> header = image_header(start->bytes, options);
      if (header) return FileHeader{*header, may_have_alpha(start->bytes)};
      const bool may_follow = header.diagnostics()[0].code == Code::bad_image &&
                              (is_jpeg(start->bytes) || is_png(start->bytes));
      if (is_all || !may_follow) return {std::nullopt, header.diagnostics()};
      continue;
    }
    const Result<IndexedTexture> texture =
        parse_indexed(start->bytes, start->total, entry, options);
    if (!texture) return {std::nullopt, texture.diagnostics()};
    // If a full palette does not fit, only its colour count tells a short palette from a truncated
    // one.
    if (is_all || entry.format != TextureFormat::wad3 ||
        palette_offset(start->bytes, texture->header) + 2 + palette_size <= start->total) {
      return FileHeader{texture->header, texture->masked};
    }
  }
}

Result<Image> placeholder_with(Diagnostic problem) {
  problem.severity = Severity::warning;
  return {placeholder_image(), {std::move(problem)}};
}

Diagnostic not_found(std::string_view name, const Resolved& found) {
  if (found.alias != nullptr && !found.alias->images.empty()) {
    return make_warning(Code::missing_texture, "the texture " + quote(name) + " shows " +
                                                   quote(found.alias->images[0]) +
                                                   ", which is not in the texture paths");
  }
  if (leaves_its_folder(name)) {
    return make_warning(Code::unsafe_path,
                        "the texture " + quote(name) + " leads outside the texture paths");
  }
  return make_warning(Code::missing_texture,
                      "the texture " + quote(name) + " is not in the texture paths");
}

/// The message names no texture, so that callers can report it once for all textures.
Diagnostic no_palette(TextureFormat format) {
  return make_warning(Code::missing_texture,
                      format == TextureFormat::wal
                          ? "WAL textures need the game's palette, pics/colormap.pcx"
                          : "WAD2 textures need the game's palette, gfx/palette.lmp");
}

/// Only as much of the file is read as an image of its size can need, since a ZIP can hide a
/// gigabyte behind a small one.
Result<Image> read_image(const CatalogEntry& entry, const TextureCatalog& catalog) {
  const Result<FileHeader> size = read_file_header(entry, catalog.options);
  if (!size) return {std::nullopt, size.diagnostics()};
  const std::uint64_t pixels = std::uint64_t{size->header.width} * size->header.height;
  const Result<FilePart> all = entry.extent.read({.count = pixels * 9 + room_for_metadata});
  if (!all) return {std::nullopt, all.diagnostics()};
  if (entry.format == TextureFormat::image) return decode_image(all->bytes, catalog.options);

  const auto texture = parse_indexed(all->bytes, all->bytes.size(), entry, catalog.options);
  if (!texture) return {std::nullopt, texture.diagnostics()};
  std::string_view palette = texture->palette;
  if (palette.empty()) {
    palette = entry.format == TextureFormat::wal ? catalog.wal_palette : catalog.wad_palette;
  }
  if (palette.empty()) return {std::nullopt, {no_palette(entry.format)}};
  return apply_palette(*texture, palette);
}

std::optional<TextureHeader> find_header(const TextureCatalog* catalog, std::string_view name,
                                         bool with_alpha) {
  const Resolved found = resolve(catalog, name);
  if (found.alias != nullptr && found.alias->width > 0 && found.alias->height > 0) {
    return TextureHeader{found.alias->width, found.alias->height};
  }
  if (found.measured == nullptr) return std::nullopt;
  Result<FileHeader> file = read_file_header(*found.measured, catalog->options);
  if (!file) return std::nullopt;
  // For an alias, the shader script decides whether alpha is used.
  if (with_alpha && file->may_have_alpha && found.alias == nullptr) {
    const Result<Image> image = read_image(*found.measured, *catalog);
    if (image) file->header.transparency = transparency_of(*image);
  }
  return file->header;
}

} // namespace

std::vector<std::string> TextureLibrary::names() const {
  std::vector<std::string> names;
  if (!catalog_) return names;
  names.reserve(catalog_->entries.size());
  for (const auto& [name, entry] : catalog_->entries) names.push_back(name);
  return names;
}

std::optional<TextureHeader> TextureLibrary::header(std::string_view name) const {
  return find_header(catalog_.get(), name, false);
}

TextureLookup TextureLibrary::lookup() const {
  return [catalog = catalog_](std::string_view name) {
    return find_header(catalog.get(), name, catalog && catalog->read_alpha);
  };
}

Result<Image> TextureLibrary::image(std::string_view name) const {
  const Resolved found = resolve(catalog_.get(), name);
  if (found.shown == nullptr) {
    return is_no_texture(name) ? placeholder_image() : placeholder_with(not_found(name, found));
  }
  Result<Image> image = read_image(*found.shown, *catalog_);
  if (image) {
    set_alpha(*image, found.alpha());
    return image;
  }
  const Diagnostic& reason = image.diagnostics().front();
  if (reason.code == Code::missing_texture) return placeholder_with(reason);
  return placeholder_with(unreadable(
      "the texture " + quote(name) + " in " + found.shown->extent.quoted_path(), reason));
}

ShownImage detail::shown_image(const TextureLibrary& library, std::string_view name) {
  const Resolved found = resolve(catalog_of(library), name);
  if (found.shown == nullptr) return {'?' + texture_key(name)};
  const Result<FileHeader> file = read_file_header(*found.shown, catalog_of(library)->options);
  return {std::to_string(static_cast<int>(found.alpha())).append(found.shown_key),
          file ? std::uint64_t{file->header.width} * file->header.height : 0};
}

} // namespace quakemap
