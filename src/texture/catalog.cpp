// open_textures(): from search paths to a catalog.

#include "catalog.hpp"

#include <quakemap/texture/detail/indexed.hpp>
#include <quakemap/texture/detail/names.hpp>
#include <quakemap/texture/library.hpp>

#include <algorithm>
#include <set>

namespace quakemap {
namespace detail {
namespace {

namespace fs = std::filesystem;

class CatalogBuilder {
public:
  explicit CatalogBuilder(const TextureOptions& options) : options_(options) {
    catalog_.options = options.image;
    for (const fs::path& path : options.paths) add_root(path);
    add_root(options.map_folder);
  }

  Result<TextureLibrary> build() && {
    for (const fs::path& path : options_.paths) add_path(path);
    // Entries never replace earlier ones, so the named WADs go in before the rest.
    auto from_paths = std::exchange(catalog_.entries, {});
    add_named_wads();
    catalog_.entries.merge(from_paths);
    for (const ListedFile& wad : loose_wads_) {
      if (!named_.contains(wad.path)) add_archive(wad.extent, Severity::warning);
    }
    choose_palettes();
    if (problems_.failed()) return {std::nullopt, problems_.take()};
    return {TextureLibrary(std::make_shared<TextureCatalog>(std::move(catalog_))),
            problems_.take()};
  }

private:
  void add_root(const fs::path& path) {
    std::error_code error;
    if (fs::path real = fs::canonical(path, error); !error) roots_.push_back(std::move(real));
  }

  template <class T>
  bool succeeded(const Result<T>& result, const fs::path& path,
                 Severity severity = Severity::error) {
    if (result) return true;
    Diagnostic problem = unreadable(quoted_path(path), result.diagnostics().front());
    problem.severity = problem.code == Code::unsafe_path ? Severity::warning : severity;
    problems_.add(std::move(problem));
    return false;
  }

  bool admit(std::size_t count) {
    file_count_ += count;
    if (file_count_ > options_.max_files) {
      problems_.add(limit_error("the count of texture files", "max_files", options_.max_files));
    }
    return !problems_.stopped();
  }

  void add_path(const fs::path& path) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) {
      add_folder(path);
    } else if (const Result<Extent> file = whole_file(path); succeeded(file, path)) {
      if (add_archive(*file, Severity::error)) {
        by_file_name_.try_emplace(folded_path(utf8_of(path.filename())), *file);
      }
    }
  }

  void add_folder(const fs::path& folder) {
    if (problems_.stopped()) return;
    const auto files = list_folder(folder, roots_, options_.max_files);
    if (!succeeded(files, folder) || !admit(files->size())) return;
    add_files(*files);
    const auto is_archive = [](const ListedFile& file, std::string_view extension) {
      return file.path.ends_with(extension) && file.path.find('/') == std::string::npos;
    };
    // As in the games, pak1 wins over pak0.
    for (auto file = files->rbegin(); file != files->rend(); ++file) {
      if (is_archive(*file, ".pak")) add_archive(file->extent, Severity::warning);
    }
    for (const ListedFile& file : *files) {
      if (is_archive(file, ".wad")) loose_wads_.push_back(file);
    }
  }

  void add_files(const std::vector<ListedFile>& files) {
    for (std::size_t rank = 0; rank < texture_extensions.size(); ++rank) {
      const TextureFormat format = rank == 0 ? TextureFormat::wal : TextureFormat::image;
      for (const ListedFile& file : files) {
        if (extension_rank(file.path) != rank) continue;
        catalog_.entries.try_emplace(texture_key(file.path), CatalogEntry{file.extent, format});
      }
    }
    for (const ListedFile& file : files) {
      if (extension_rank(file.path) != texture_extensions.size()) continue;
      by_file_name_.try_emplace(std::string(file_name_of(file.path)), file.extent);
    }
  }

  bool add_archive(const Extent& extent, Severity severity) {
    if (problems_.stopped()) return false;
    const Result<Archive> archive = read_archive(extent, options_.max_files);
    if (!succeeded(archive, extent.file, severity) || !admit(archive->entries.size())) return false;
    std::vector<ListedFile> files;
    for (const ArchiveEntry& entry : archive->entries) {
      const Extent part = extent.part(entry.offset, entry.size);
      if (entry.type == ArchiveEntry::Type::file) files.push_back({folded_path(entry.name), part});
      if (entry.type == ArchiveEntry::Type::palette && !wad_palette_) wad_palette_ = part;
      if (entry.type != ArchiveEntry::Type::miptex) continue;
      const TextureFormat format =
          archive->kind == ArchiveKind::wad2 ? TextureFormat::wad2 : TextureFormat::wad3;
      catalog_.entries.try_emplace(
          texture_key(entry.name),
          CatalogEntry{part, entry.compressed ? TextureFormat::compressed : format});
    }
    add_files(files);
    return true;
  }

  [[nodiscard]] std::optional<Extent> find_file(std::string_view path) const {
    const std::string_view name = file_name_of(path);
    if (const auto found = by_file_name_.find(name); found != by_file_name_.end()) {
      return found->second;
    }
    if (options_.map_folder.empty()) return std::nullopt;
    const std::optional<Extent> below = find_below(options_.map_folder, path, roots_);
    return below || name == path ? below : find_below(options_.map_folder, name, roots_);
  }

  void add_named_wads() {
    constexpr std::size_t most = 256; // Each one costs a listing of the map's folder.
    for (const std::string& path : split_wad_key(options_.wad_key)) {
      if (!named_.emplace(file_name_of(path)).second) continue;
      if (named_.size() > most) {
        problems_.add(make_error(Code::limit_exceeded,
                                 "the wad key names more than " + std::to_string(most) + " files"));
        return;
      }
      if (const std::optional<Extent> wad = find_file(path)) {
        add_archive(*wad, Severity::error);
      } else {
        problems_.add(
            make_warning(Code::missing_texture, "the WAD " + quote(file_name_of(path)) +
                                                    " is not in the texture paths or under the "
                                                    "map's folder; add its folder to the paths"));
      }
    }
  }

  std::string read_palette(const std::optional<Extent>& extent, Severity severity) {
    if (!extent) return {};
    Result<std::string> bytes = read_extent(*extent);
    if (bytes && parse_palette(*bytes).empty()) {
      bytes = {std::nullopt, image_error("a palette is 768 bytes long, or a 256-colour PCX file")};
    }
    return succeeded(bytes, extent->file, severity) ? std::string(parse_palette(*bytes)) : "";
  }

  void choose_palettes() {
    if (options_.palette.empty()) {
      const std::optional<Extent> lump = find_file("gfx/palette.lmp");
      catalog_.wad_palette = read_palette(lump ? lump : wad_palette_, Severity::warning);
      catalog_.wal_palette = read_palette(find_file("pics/colormap.pcx"), Severity::warning);
    } else if (const auto file = whole_file(options_.palette); succeeded(file, options_.palette)) {
      catalog_.wal_palette = catalog_.wad_palette = read_palette(*file, Severity::error);
    }
  }

  const TextureOptions& options_;
  TextureCatalog catalog_;
  DiagnosticList problems_{Limits().max_diagnostics};
  std::vector<fs::path> roots_;
  std::map<std::string, Extent, std::less<>> by_file_name_; ///< All that are not textures.
  std::set<std::string> named_;                             ///< File names in the wad key.
  std::vector<ListedFile> loose_wads_;
  std::optional<Extent> wad_palette_; ///< The first that a WAD carries.
  std::size_t file_count_ = 0;
};

} // namespace
} // namespace detail

Result<TextureLibrary> open_textures(const TextureOptions& options) {
  return detail::CatalogBuilder(options).build();
}

} // namespace quakemap
