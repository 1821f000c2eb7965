#pragma once

// TrenchBroom's GameConfig.cfg. The functions are in the component quakemap::game.

#include <quakemap/core/result.hpp>
#include <quakemap/files/files.hpp>
#include <quakemap/map/map.hpp>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace quakemap {

/// One of the editor's tags. They say how it shows things, and not what is solid.
struct EditorTag {
  std::string name{};  ///< Such as "Clip".
  std::string match{}; ///< What it goes by: "classname", "material", "contentflag" and so on.
  std::vector<std::string> patterns{}; ///< Or the names of its flags.
  bool transparent = false;            ///< Whether the editor shows what it tags as see-through.
};

/// What a GameConfig.cfg says. Its paths are as written.
struct GameConfig {
  int version = 0;                    ///< Of the file's format.
  std::string name{};                 ///< As in a map's `// Game:` comment.
  Game game = Game::custom;           ///< The preset for `name`, where there is one.
  std::vector<std::string> formats{}; ///< Of its maps, such as "Valve".

  std::string search_path{}; ///< The base folder within the game's, such as "id1".
  std::vector<std::string> archive_extensions{}; ///< In lower case, such as ".pk3".
  std::string texture_root{};                    ///< For TextureOptions::root.
  std::string palette{};                         ///< For TextureOptions::palette_name.
  std::string shader_folder{}; ///< For MaterialOptions. Empty if the game has no scripts.
  std::vector<std::string> definitions{}; ///< Files of entity classes, of which a map uses one.

  std::vector<std::string> contents_flags{}; ///< The name of each bit from 0, or empty if unused.
  std::vector<std::string> surface_flags{};  ///< The name of each bit from 0, or empty if unused.
  std::vector<EditorTag> brush_tags{};       ///< In file order.
  std::vector<EditorTag> face_tags{};        ///< In file order.

  std::filesystem::path path{}; ///< The file that it came from, or empty.
};

/// Reads a configuration of any version up to 9, and later ones as far as they are alike. It fails
/// with a located error if the syntax is wrong, or with `bad-config` if a field has the wrong type.
Result<GameConfig> parse_game_config(std::string_view text);

/// parse_game_config() on a file, which the diagnostics name. It also fails with `file-error`.
Result<GameConfig> load_game_config(const std::filesystem::path& path);

/// Where a game's files for one map are.
struct GamePaths {
  FileOptions files{};                 ///< For open_files(): the map's mods, then the base folder.
  std::filesystem::path definitions{}; ///< For load_entity_classes(), or empty.
  std::filesystem::path rules{};       ///< GameConfig.rules beside the configuration, or empty.
};

/// TrenchBroom keeps the game's folder in its preferences, so this looks for it: it is the
/// configuration's own folder or one above the map, whichever first holds `search_path`. It heeds
/// worldspawn's `_tb_mod` and `_tb_def`. It always has a value; what is missing is a warning.
Result<GamePaths> find_game_paths(const GameConfig& config, const Map& map,
                                  const std::filesystem::path& map_folder);

} // namespace quakemap
