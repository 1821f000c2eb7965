// TextureLibrary: from a name to pixels.

#include "catalog.hpp"
#include "image.hpp"

#include <quakemap/texture/detail/indexed.hpp>
#include <quakemap/texture/detail/names.hpp>
#include <quakemap/texture/library.hpp>

namespace quakemap {
namespace {

using namespace detail;

const CatalogEntry* find_entry(const TextureCatalog* catalog, std::string_view name) {
  if (catalog == nullptr) return nullptr;
  const auto found = catalog->entries.find(texture_key(name));
  return found == catalog->entries.end() ? nullptr : &found->second;
}

Result<IndexedTexture> parse_indexed(std::string_view bytes, std::string_view name,
                                     TextureFormat format, const ImageOptions& options) {
  if (format == TextureFormat::compressed) return {std::nullopt, image_error("it is compressed")};
  if (format == TextureFormat::wal) return parse_wal(bytes, options);
  return parse_miptex(bytes, texture_key(name), format == TextureFormat::wad3, options);
}

Result<Image> placeholder_with(Diagnostic problem) {
  problem.severity = Severity::warning;
  return {placeholder_image(), {std::move(problem)}};
}

Diagnostic not_found(std::string_view name) {
  if (leaves_its_folder(name)) {
    return make_warning(Code::unsafe_path,
                        "the texture " + quote(name) + " leads outside the texture paths");
  }
  return make_warning(Code::missing_texture,
                      "the texture " + quote(name) + " is not in the texture paths");
}

/// It names no texture, so that callers can say it once for all.
Diagnostic no_palette(TextureFormat format) {
  return make_warning(Code::missing_texture,
                      format == TextureFormat::wal
                          ? "WAL textures need the game's palette, pics/colormap.pcx"
                          : "WAD2 textures need the game's palette, gfx/palette.lmp");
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
  const CatalogEntry* entry = find_entry(catalog_.get(), name);
  if (entry == nullptr) return std::nullopt;
  const Result<std::string> bytes = read_extent(entry->extent);
  if (!bytes) return std::nullopt;
  if (entry->format == TextureFormat::image) {
    const Result<TextureHeader> header = image_header(*bytes, catalog_->options);
    return header ? std::optional(*header) : std::nullopt;
  }
  const auto texture = parse_indexed(*bytes, name, entry->format, catalog_->options);
  return texture ? std::optional(texture->header) : std::nullopt;
}

Result<Image> TextureLibrary::image(std::string_view name) const {
  const CatalogEntry* entry = find_entry(catalog_.get(), name);
  if (entry == nullptr && is_no_texture(name)) return placeholder_image();
  if (entry == nullptr) return placeholder_with(not_found(name));
  const auto damaged = [&](const std::vector<Diagnostic>& reasons) {
    return placeholder_with(unreadable(
        "the texture " + quote(name) + " in " + quoted_path(entry->extent.file), reasons[0]));
  };
  const Result<std::string> bytes = read_extent(entry->extent);
  if (!bytes) return damaged(bytes.diagnostics());
  if (entry->format == TextureFormat::image) {
    Result<Image> image = decode_image(*bytes, catalog_->options);
    if (!image) return damaged(image.diagnostics());
    return image;
  }
  const auto texture = parse_indexed(*bytes, name, entry->format, catalog_->options);
  if (!texture) return damaged(texture.diagnostics());
  std::string_view palette = texture->palette;
  if (palette.empty()) {
    palette = entry->format == TextureFormat::wal ? catalog_->wal_palette : catalog_->wad_palette;
  }
  if (palette.empty()) return placeholder_with(no_palette(entry->format));
  return apply_palette(*texture, palette);
}

} // namespace quakemap
