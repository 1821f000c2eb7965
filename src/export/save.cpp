// Exported files onto the disk.

#include <quakemap/core/detail/diagnostics.hpp>
#include <quakemap/core/detail/path_text.hpp>
#include <quakemap/core/save_file.hpp>
#include <quakemap/export/export.hpp>
#include <quakemap/files/detail/names.hpp>

#include <fmt/format.h>

#include <system_error>

namespace quakemap {
namespace {

using namespace detail;
namespace fs = std::filesystem;

fs::path path_in(const fs::path& folder, const ExportedFile& file) {
  return folder / path_of(file.name);
}

/// Textures are the only files that a map names, and the only ones in a folder of their own.
bool is_texture(const ExportedFile& file) { return file.name.find('/') != std::string::npos; }

} // namespace

Result<std::vector<ExportedFile>> export_files(const Level& level, const fs::path& path,
                                               const ExportOptions& options) {
  const std::string name = utf8_of(path.filename());
  if (folded_path(name).ends_with(".obj")) return export_obj(level, name, options);
  if (!folded_path(name).ends_with(".glb")) {
    return {std::nullopt,
            {make_error(Code::invalid_argument, quote(name) + " must end in .glb or .obj")}};
  }
  Result<std::string> glb = export_glb(level, options);
  if (!glb) return {std::nullopt, glb.diagnostics()};
  std::vector<ExportedFile> files;
  files.push_back({name, std::move(*glb)});
  return {std::move(files), glb.diagnostics()};
}

Result<std::size_t> save_files(const std::vector<ExportedFile>& files, const fs::path& folder) {
  std::error_code ignored; // Saving the file then fails, and says why.
  for (const ExportedFile& file : files) {
    const fs::path path = path_in(folder, file);
    if (is_texture(file) &&
        (fs::is_symlink(path, ignored) || fs::is_symlink(path.parent_path(), ignored))) {
      return {std::nullopt,
              {make_error(Code::unsafe_path,
                          fmt::format("'{}' or its folder is a link; remove it", file.name))}};
    }
  }
  std::vector<FileToSave> all;
  fs::path new_folder;
  for (const ExportedFile& file : files) {
    const fs::path path = path_in(folder, file);
    if (is_texture(file) && fs::create_directory(path.parent_path(), ignored)) {
      new_folder = path.parent_path();
    }
    all.push_back({path, file.bytes, &file == &files.back() ? std::string_view() : file.name});
  }
  Result<std::size_t> saved = save_together(all);
  if (!saved && !new_folder.empty()) fs::remove(new_folder, ignored);
  return saved;
}

Result<std::size_t> save_level(const Level& level, const fs::path& path,
                               const ExportOptions& options) {
  const auto files = export_files(level, path, options);
  if (!files) return {std::nullopt, files.diagnostics()};
  Result<std::size_t> saved = save_files(*files, path.parent_path());
  if (!saved) return saved;
  return {*saved, files.diagnostics()};
}

} // namespace quakemap
