// Reading a GameConfig.cfg, and finding on disk what it names.

#include <quakemap/core/detail/file.hpp>
#include <quakemap/core/detail/path_text.hpp>
#include <quakemap/files/detail/disk.hpp>
#include <quakemap/files/detail/names.hpp>
#include <quakemap/game/detail/config_reader.hpp>
#include <quakemap/texture/detail/names.hpp>

#include <system_error>

namespace quakemap {
namespace detail {
namespace {

/// The configurations that ship with TrenchBroom are under 20 KiB.
constexpr Limits config_limits{.max_file_size = 1U << 22U};

Result<GameConfig> read_config(std::string_view bytes, const std::string& name) {
  Result<std::string> decoded = foreign_text(bytes, config_limits);
  if (!decoded) return {std::nullopt, in_file(std::move(decoded).diagnostics(), name)};
  const GameText text(name, *std::move(decoded));
  const Result<ConfigValue> all = ConfigParser(text).parse();
  if (!all) return {std::nullopt, all.diagnostics()};
  return ConfigReader(text).read(*all);
}

class GameFinder {
public:
  using Path = std::filesystem::path;

  GameFinder(const GameConfig& config, const Map& map, const Path& map_folder)
      : config_(config), world_(map.find("worldspawn")), wad_key_(map.wad_key()),
        home_(whole(config.path).parent_path()), map_folder_(whole(map_folder)),
        game_(find_game_folder()) {}

  Result<GamePaths> find() && {
    std::vector<std::string>& endings = paths_.files.archive_extensions;
    endings.insert(endings.end(), config_.archive_extensions.begin(),
                   config_.archive_extensions.end());
    add_folders();
    add_wads();
    choose_definitions();
    if (const auto rules = find_in({home_}, "GameConfig.rules")) paths_.rules = *rules;
    return {std::move(paths_), std::move(warnings_)};
  }

private:
  static Path whole(const Path& path) {
    std::error_code ignored;
    return path.empty() ? path : std::filesystem::absolute(path, ignored).lexically_normal();
  }

  /// The folder at `path` from `start`, as written or in lower case, or else empty.
  static Path folder_at(const Path& start, std::string path) {
    std::replace(path.begin(), path.end(), '\\', '/');
    for (const std::string& spelled : {path, folded_name(path)}) {
      const Path folder = (start / path_of(spelled)).lexically_normal();
      std::error_code ignored;
      if (!start.empty() && std::filesystem::is_directory(folder, ignored)) return folder;
    }
    return {};
  }

  static std::optional<Path> find_in(std::initializer_list<Path> folders, std::string_view name) {
    Roots roots;
    for (const Path& folder : folders) add_root(roots, folder);
    for (const Path& folder : folders) {
      const std::optional<Extent> file = find_on_disk(folder, name, roots);
      if (file && file->held()) return path_of(file->store->path());
    }
    return std::nullopt;
  }

  [[nodiscard]] std::string_view key(std::string_view name) const {
    return world_ ? world_->value(name).value_or("") : "";
  }

  /// A search path such as "." exists in every folder, so look for the texture folder first.
  [[nodiscard]] Path find_game_folder() const {
    std::vector<Path> candidates{home_};
    for (Path above = map_folder_; above.has_relative_path(); above = above.parent_path()) {
      candidates.push_back(above);
    }
    const std::string base = config_.search_path.empty() ? "." : config_.search_path;
    for (const std::string& sign : {base + '/' + config_.texture_root, base}) {
      for (const Path& folder : candidates) {
        if (!folder_at(folder, sign).empty()) return folder;
      }
    }
    return {};
  }

  void add_folders() {
    std::vector<FileSource>& sources = paths_.files.sources;
    // Later mods win, as in the editor.
    for (std::string_view mods = key("_tb_mod"); !mods.empty() && sources.size() < 64;) {
      const std::string mod(trimmed(mods.substr(mods.rfind(';') + 1)));
      mods = mods.substr(0, mods.find(';') == std::string_view::npos ? 0 : mods.rfind(';'));
      if (mod.empty() || leaves_its_folder(mod)) continue;
      if (const Path folder = folder_at(game_, mod); !folder.empty()) {
        sources.push_back(files_on_disk(folder));
      }
    }
    if (const Path base = folder_at(game_, config_.search_path); !base.empty()) {
      sources.push_back(files_on_disk(base));
    } else {
      warn("the game's folder " + quote(config_.search_path) +
           " is neither beside this file nor above the map; add it to the texture paths");
    }
    // The editor keeps a palette and such beside the configuration.
    if (const Path assets = folder_at(home_, "assets"); !assets.empty() && game_ != home_) {
      sources.push_back(files_on_disk(assets));
    }
    if (const auto palette = find_in({home_}, config_.palette)) {
      sources.push_back(files_in_memory({{config_.palette, bytes_of(*palette)}}));
    }
  }

  /// The editor also takes a WAD's path from the game's folder, above the base folder.
  void add_wads() {
    std::vector<std::string> wads = split_wad_key(wad_key_);
    wads.resize(std::min<std::size_t>(wads.size(), 256));
    for (const std::string& wad : wads) {
      std::optional<Path> file = find_in({game_, home_}, wad);
      if (!file) file = find_in({game_, home_}, file_name_of(wad));
      if (file) paths_.files.sources.push_back(files_on_disk(*file));
    }
  }

  static std::string bytes_of(const Path& path) {
    const Result<FileBytes> file = read_file(path, config_limits);
    return file ? std::string(file->bytes) : "";
  }

  void choose_definitions() {
    std::string_view chosen = key("_tb_def");
    chosen.remove_prefix(chosen.find(':') + 1); // "builtin:" or "external:".
    const std::string_view first =
        config_.definitions.empty() ? "" : config_.definitions[0].c_str();
    const Path base = folder_at(game_, config_.search_path);
    for (const std::string_view name : {chosen == first ? std::string_view() : chosen, first}) {
      if (name.empty()) continue;
      for (const std::string_view spelled : {name, file_name_of(name)}) {
        if (const auto file = find_in({home_, map_folder_, game_, base}, spelled)) {
          paths_.definitions = *file;
          return;
        }
      }
      warn("the entity definitions " + quote(name) + " are neither beside this file nor the map");
    }
  }

  void warn(std::string message) {
    warnings_.push_back(make_warning(Code::bad_config, std::move(message)));
    warnings_.back().file = utf8_of(config_.path);
  }

  const GameConfig& config_;
  std::optional<Entity> world_;
  std::string wad_key_;
  Path home_; ///< The configuration's folder.
  Path map_folder_;
  Path game_;
  GamePaths paths_;
  std::vector<Diagnostic> warnings_;
};

} // namespace
} // namespace detail

Result<GameConfig> parse_game_config(std::string_view text) {
  return detail::read_config(text, "");
}

Result<GameConfig> load_game_config(const std::filesystem::path& path) {
  const std::string name = detail::utf8_of(path);
  const Result<detail::FileBytes> file = detail::read_file(path, detail::config_limits);
  if (!file) return {std::nullopt, detail::in_file(file.diagnostics(), name)};
  Result<GameConfig> config = detail::read_config(file->bytes, name);
  if (config) config->path = path;
  return config;
}

Result<GamePaths> find_game_paths(const GameConfig& config, const Map& map,
                                  const std::filesystem::path& map_folder) {
  return detail::GameFinder(config, map, map_folder).find();
}

} // namespace quakemap
