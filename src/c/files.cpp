// A game's configuration, its files, and prefabs from them.

#include "files.hpp"

#include <quakemap/core/detail/path_text.hpp>
#include <quakemap/game/prefabs.hpp>

using namespace quakemap;
using namespace quakemap::c;

namespace {

/// Nothing if a pointer that it needs is null.
std::optional<FileSource> source_from_c(const qm_file_source& in) {
  if (in.path != nullptr) return files_on_disk(detail::path_of(in.path));
  if (in.name_count > 0 &&
      (in.names == nullptr || (in.contents == nullptr && in.read == nullptr))) {
    return std::nullopt;
  }
  std::vector<std::string> names;
  std::vector<MemoryFile> files;
  for (size_t i = 0; i < in.name_count; ++i) {
    if (in.names[i] == nullptr) return std::nullopt;
    if (in.contents == nullptr) {
      names.emplace_back(in.names[i]);
      continue;
    }
    const auto [data, length] = in.contents[i];
    if (data == nullptr && length > 0) return std::nullopt;
    files.push_back({in.names[i], length > 0 ? std::string(data, length) : ""});
  }
  if (in.contents != nullptr) return files_in_memory(std::move(files));
  return files_from_callback(
      std::move(names), [read = in.read, user = in.user](std::string_view name) {
        size_t length = 0;
        const char* bytes = read(user, std::string(name).c_str(), &length);
        return bytes != nullptr ? std::optional(std::string(bytes, length)) : std::nullopt;
      });
}

} // namespace

qm_status qm_game_config_load(const char* path, qm_game_config** config,
                              qm_diagnostics** diagnostics) {
  return create(path, config, diagnostics, [&] {
    return deliver(load_game_config(detail::path_of(path)), path, config, diagnostics);
  });
}

qm_status qm_game_config_parse(const char* text, size_t length, qm_game_config** config,
                               qm_diagnostics** diagnostics) {
  return create(text, config, diagnostics, [&] {
    return deliver(parse_game_config({text, length}), "<config>", config, diagnostics);
  });
}

void qm_game_config_free(qm_game_config* config) { delete config; }

qm_status qm_game_config_get_info(const qm_game_config* config, qm_game_config_info* out) {
  return get(config, out, [](const qm_game_config& c) {
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the name is a whole literal.
    return qm_game_config_info{0, to_c(c.config.name), to_string(c.config.game).data(),
                               to_c(c.config.search_path)};
  });
}

qm_status qm_files_open(const qm_files_options* options, qm_files** files,
                        qm_diagnostics** diagnostics) {
  return create(options, files, diagnostics, [&]() -> qm_status {
    qm_files_options in;
    if (const qm_status status = read_options(options, in); status != QM_OK) return status;
    const GameConfig config = in.config != nullptr ? in.config->config : GameConfig();
    const bool is_on_disk = in.map != nullptr && !config.path.empty();
    const Result<GamePaths> paths =
        is_on_disk ? find_game_paths(config, in.map->map, in.map->folder) : GamePaths();
    FileOptions search = paths->files;
    search.archive_extensions.insert(search.archive_extensions.end(),
                                     config.archive_extensions.begin(),
                                     config.archive_extensions.end());
    for (size_t i = in.source_count; i-- > 0;) {
      const auto source = in.sources != nullptr ? source_from_c(in.sources[i]) : std::nullopt;
      if (!source) return QM_NULL_ARGUMENT;
      search.sources.insert(search.sources.begin(), *source);
    }
    if (in.max_files != 0) search.max_files = in.max_files;
    if (in.max_unpacked_size != 0) search.max_unpacked_size = in.max_unpacked_size;
    const Result<Files> opened = open_files(search);
    return deliver(after(paths.diagnostics(), opened), "<files>", files, diagnostics,
                   opened ? opened->names() : std::vector<std::string>(), config, *paths);
  });
}

void qm_files_free(qm_files* files) { delete files; }

qm_status qm_files_get_name(const qm_files* files, size_t index, qm_string* out) {
  if (files == nullptr || out == nullptr) return QM_NULL_ARGUMENT;
  if (index >= files->names.size()) return QM_OUT_OF_RANGE;
  *out = to_c(files->names[index]);
  return QM_OK;
}

qm_status qm_files_read(const qm_files* files, const char* name, char* bytes, size_t capacity,
                        size_t* length, qm_diagnostics** diagnostics) {
  if (diagnostics != nullptr) *diagnostics = nullptr;
  if (files == nullptr || name == nullptr || length == nullptr) return QM_NULL_ARGUMENT;
  return guarded([&]() -> qm_status {
    const Result<std::string> all = files->files.read(name);
    *length = all ? all->size() : 0;
    if (bytes != nullptr && capacity < *length) return QM_OUT_OF_RANGE;
    if (diagnostics != nullptr) *diagnostics = make_diagnostics(all.diagnostics(), "<files>");
    if (all && bytes != nullptr) all->copy(bytes, *length);
    return all ? QM_OK : QM_FAILED;
  });
}

qm_status qm_map_expand_prefabs(const qm_map* map, const qm_prefab_options* options,
                                qm_map** expanded, qm_diagnostics** diagnostics) {
  return create(map, expanded, diagnostics, [&]() -> qm_status {
    qm_prefab_options in;
    if (const qm_status status = read_options(options, in); status != QM_OK) return status;
    PrefabOptions expanding{.map_folder = map->folder};
    if (in.files != nullptr) expanding.files = in.files->files;
    if (in.max_depth != 0) expanding.max_depth = in.max_depth;
    if (in.max_faces != 0) expanding.max_faces = in.max_faces;
    return deliver(expand_prefabs(map->map, expanding), map->file, expanded, diagnostics, map->file,
                   map->folder);
  });
}
