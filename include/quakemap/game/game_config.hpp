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

/// A brush tag or face tag from a GameConfig.cfg. Tags control how TrenchBroom displays things, not
/// what is solid.
struct EditorTag {
  std::string name{}; ///< The tag's name, such as "Clip".
  /// What the tag matches on: "classname", "material", "contentflag" and so on.
  std::string match{};
  /// The patterns to match, or the flag names if the tag matches on flags.
  std::vector<std::string> patterns{};
  bool transparent = false; ///< Whether the editor draws tagged objects as see-through.
};

/// A TrenchBroom game configuration, read from a GameConfig.cfg. The paths that it lists are kept
/// as written.
struct GameConfig {
  int version = 0;                    ///< The version of the file's format.
  std::string name{};                 ///< The game's name, as in a map's `// Game:` comment.
  Game game = Game::custom;           ///< The preset for `name`, or Game::custom if there is none.
  std::vector<std::string> formats{}; ///< The game's map formats, such as "Valve".

  std::string search_path{}; ///< The base folder inside the game's folder, such as "id1".
  /// The file extensions of the game's archives, in lower case, such as ".pk3".
  std::vector<std::string> archive_extensions{};
  std::string texture_root{}; ///< The folder of the textures, for TextureOptions::root.
  std::string palette{};      ///< The palette's path, for TextureOptions::palette_name.
  /// The folder of the shader scripts, for MaterialOptions::shader_folder. Empty if the game has
  /// none.
  std::string shader_folder{};
  std::vector<std::string> definitions{}; ///< The entity definition files, of which a map uses one.

  /// The names of the contents flags, indexed by bit number. An unused bit has an empty name.
  std::vector<std::string> contents_flags{};
  /// The names of the surface flags, indexed by bit number. An unused bit has an empty name.
  std::vector<std::string> surface_flags{};
  std::vector<EditorTag> brush_tags{}; ///< The tags for brushes, in file order.
  std::vector<EditorTag> face_tags{};  ///< The tags for faces, in file order.

  /// The file that load_game_config() read, or empty after parse_game_config().
  std::filesystem::path path{};
};

/// Parses the text of a TrenchBroom GameConfig.cfg. It reads every version up to 9, and later
/// versions as far as their fields are the same. Fails with an error that has a location if the
/// syntax is wrong, or with `bad-config` if a field has the wrong type.
Result<GameConfig> parse_game_config(std::string_view text);

/// Loads a TrenchBroom GameConfig.cfg from a file. Fails as parse_game_config() does, or with
/// `file-error` if the file cannot be read. Diagnostics name the file.
Result<GameConfig> load_game_config(const std::filesystem::path& path);

/// The locations of a game's files for one map, as find_game_paths() returns them.
struct GamePaths {
  FileOptions files{}; ///< The sources for open_files(): the map's mods, then the base folder.
  /// The entity definition file for load_entity_classes(), or empty if none was found.
  std::filesystem::path definitions{};
  /// The GameConfig.rules file beside the configuration, for load_rules(), or empty if there is
  /// none.
  std::filesystem::path rules{};
};

/// Finds the game folders, entity definitions and rules file for a map.
///
/// TrenchBroom keeps the game's folder in its preferences, so this function searches for it. It
/// tries the configuration's own folder, then `map_folder` and its parents, and takes the first
/// that contains GameConfig::search_path, preferring one where that also contains
/// GameConfig::texture_root. It honours worldspawn's `_tb_mod` and `_tb_def`. The result always has
/// a value; a missing game folder or definition file is a warning.
Result<GamePaths> find_game_paths(const GameConfig& config, const Map& map,
                                  const std::filesystem::path& map_folder);

} // namespace quakemap
