// open_textures(): from files to a catalog.

#include "catalog.hpp"

#include <quakemap/files/detail/archive.hpp>
#include <quakemap/files/detail/disk.hpp>
#include <quakemap/files/detail/file_table.hpp>
#include <quakemap/texture/detail/indexed.hpp>
#include <quakemap/texture/detail/names.hpp>
#include <quakemap/texture/library.hpp>

#include <algorithm>
#include <set>

namespace quakemap {
namespace detail {
namespace {

class CatalogBuilder {
public:
  CatalogBuilder(const TextureOptions& options, const Result<Files>& paths)
      : options_(options), root_(folder_prefix(options.root)) {
    catalog_.options = options.image;
    catalog_.read_alpha = options.read_alpha;
    for (const Diagnostic& warning : paths.diagnostics()) problems_.add(warning);
    add_root(roots_, options.map_folder);
    for (const FileTable* table : {table_of(*paths), table_of(options.files)}) {
      if (table == nullptr) continue;
      roots_.insert(roots_.end(), table->roots.begin(), table->roots.end());
      file_count_ += table->count;
      for (const ListedSource& source : table->sources) sources_.push_back(&source);
    }
  }

  Result<TextureLibrary> build() && {
    for (const ListedSource* source : sources_) note_other_files(*source);
    // Entries never replace earlier ones, so what wins goes in first.
    add_named_wads();
    for (const ListedSource* source : sources_) add_source(*source);
    for (const ListedFile* wad : loose_wads_) {
      if (!named_.contains(wad->name)) add_wad(wad->extent, Severity::warning);
    }
    for (const TextureAlias& alias : options_.aliases) {
      catalog_.aliases.try_emplace(texture_key(alias.name), alias);
    }
    choose_palettes();
    if (problems_.failed()) return {std::nullopt, problems_.take()};
    return {TextureLibrary(std::make_shared<TextureCatalog>(std::move(catalog_))),
            problems_.take()};
  }

private:
  template <class T>
  bool succeeded(const Result<T>& result, const Extent& file, Severity severity) {
    if (result) return true;
    Diagnostic problem = unreadable(file.quoted_path(), result.diagnostics().front());
    problem.severity = problem.code == Code::unsafe_path ? Severity::warning : severity;
    problems_.add(std::move(problem));
    return false;
  }

  void note_other_files(const ListedSource& source) {
    for (const ListedFile& file : source.files) {
      if (extension_rank(file.name) < texture_extensions.size()) continue;
      by_file_name_.emplace(file_name_of(file.name), &file);
      if (!source.is_one_file && !file.packed && file.name.ends_with(".wad") &&
          folder_of(file.name).empty()) {
        loose_wads_.push_back(&file);
      }
    }
  }

  /// As in the games, each extension is looked for in all of a folder's archives before the next.
  void add_source(const ListedSource& source) {
    if (source.is_one_file) {
      for (const ListedFile& file : source.files) add_wad(file.extent, Severity::error);
      return;
    }
    for (const bool in_root : {true, false}) {
      for (const std::string_view extension : texture_extensions) {
        const TextureFormat format =
            extension == ".wal" ? TextureFormat::wal : TextureFormat::image;
        for (const ListedFile& file : source.files) {
          if (!file.name.ends_with(extension) || file.name.starts_with(root_) != in_root) continue;
          const std::string_view name = without_image_extension(
              std::string_view(file.name).substr(in_root ? root_.size() : 0));
          catalog_.entries.try_emplace(texture_key(name), CatalogEntry{file.extent, format});
        }
      }
    }
  }

  void add_wad(const Extent& file, Severity severity) {
    if (problems_.stopped() || !opened_.emplace(file.store, file.offset).second) return;
    const Result<Archive> wad = read_archive(file, options_.max_files);
    if (!succeeded(wad, file, severity)) return;
    file_count_ += wad->entries.size();
    if (file_count_ > options_.max_files) {
      problems_.add(limit_error("the count of texture files", "max_files", options_.max_files));
      return;
    }
    const auto format = wad->kind == ArchiveKind::wad2 ? TextureFormat::wad2 : TextureFormat::wad3;
    for (const ArchiveEntry& entry : wad->entries) {
      const Extent part = wad->extent.part(entry.offset, entry.size);
      if (entry.type == ArchiveEntry::Type::palette && !wad_palette_) wad_palette_ = part;
      if (entry.type != ArchiveEntry::Type::miptex) continue;
      catalog_.entries.try_emplace(
          std::string(without_image_extension(texture_key(entry.name))),
          CatalogEntry{part, entry.compressed ? TextureFormat::compressed : format,
                       entry.name.starts_with('{')});
    }
  }

  /// A map's paths are those of its author's machine, so only the file's name must agree. Of
  /// several, the one that agrees in most folders wins, and then the first in search order.
  [[nodiscard]] std::optional<Extent> find_by_name(std::string_view path) const {
    const std::string_view name = file_name_of(path);
    std::optional<Extent> best;
    std::size_t most = 0;
    const auto consider = [&](const Extent& file, const std::string& where) {
      const std::size_t steps = 1 + shared_last_steps(path, folded_path(where));
      if (steps > most) best = file;
      most = std::max(most, steps);
    };
    const auto [first, last] = by_file_name_.equal_range(name);
    for (auto at = first; at != last; ++at) {
      const ListedFile& file = *at->second;
      consider(file.extent, file.packed ? file.name : file.path());
    }
    if (options_.map_folder.empty()) return best;
    for (const std::string_view from_map : {path, name}) {
      const std::optional<Extent> file = find_on_disk(options_.map_folder, from_map, roots_);
      if (file) consider(*file, file->store->path());
    }
    return best;
  }

  void add_named_wads() {
    constexpr std::size_t most = 256; // Each one costs a listing of the map's folder.
    std::set<std::string> paths;
    std::vector<Extent> wads;
    for (const std::string& path : split_wad_key(options_.wad_key)) {
      if (!paths.insert(path).second) continue;
      if (paths.size() > most) {
        problems_.add(make_error(Code::limit_exceeded,
                                 "the wad key names more than " + std::to_string(most) + " files"));
        return;
      }
      const bool is_new = named_.emplace(file_name_of(path)).second;
      if (const std::optional<Extent> wad = find_by_name(path)) {
        wads.push_back(*wad);
      } else if (is_new) {
        problems_.add(
            make_warning(Code::missing_texture, "the WAD " + quote(file_name_of(path)) +
                                                    " is not in the texture paths or under the "
                                                    "map's folder; add its folder to the paths"));
      }
    }
    // As in ericw-tools and TrenchBroom, the last wins.
    for (auto wad = wads.rbegin(); wad != wads.rend(); ++wad) add_wad(*wad, Severity::error);
  }

  std::string read_palette(const std::optional<Extent>& file, Severity severity) {
    if (!file) return {};
    Result<FilePart> all = file->read();
    if (all && parse_palette(all->bytes).empty()) {
      all = {std::nullopt, image_error("a palette is 768 bytes long, or a 256-colour PCX file")};
    }
    return succeeded(all, *file, severity) ? std::string(parse_palette(all->bytes)) : "";
  }

  void choose_palettes() {
    const std::optional<Extent> given = options_.palette.empty()
                                            ? find_by_name(folded_path(options_.palette_name))
                                            : disk_file(options_.palette);
    if (given) {
      catalog_.wal_palette = catalog_.wad_palette = read_palette(given, Severity::error);
      return;
    }
    const std::optional<Extent> lump = find_by_name("gfx/palette.lmp");
    catalog_.wad_palette = read_palette(lump ? lump : wad_palette_, Severity::warning);
    catalog_.wal_palette = read_palette(find_by_name("pics/colormap.pcx"), Severity::warning);
  }

  const TextureOptions& options_;
  std::string root_;
  TextureCatalog catalog_;
  DiagnosticList problems_{Limits().max_diagnostics};
  Roots roots_;
  std::vector<const ListedSource*> sources_;
  /// All files that are not textures. Files with the same name are in search order.
  std::multimap<std::string_view, const ListedFile*> by_file_name_;
  std::set<std::string> named_; ///< File names in the wad key.
  std::vector<const ListedFile*> loose_wads_;
  std::set<std::pair<Store::Pointer, std::uint64_t>> opened_; ///< Where each WAD starts.
  std::optional<Extent> wad_palette_;                         ///< The first that a WAD carries.
  std::size_t file_count_ = 0;
};

} // namespace
} // namespace detail

Result<TextureLibrary> open_textures(const TextureOptions& options) {
  FileOptions search{.link_targets = {options.map_folder}, .max_files = options.max_files};
  for (const std::filesystem::path& path : options.paths)
    search.sources.push_back(files_on_disk(path));
  const Result<Files> paths = open_files(search);
  if (!paths) return {std::nullopt, paths.diagnostics()};
  return detail::CatalogBuilder(options, paths).build();
}

} // namespace quakemap
