#pragma once

#include <quakemap/game/game_config.hpp>
#include <quakemap/game/materials.hpp>
#include <quakemap/level/level.hpp>
#include <quakemap/level/options.hpp>
#include <quakemap/level/watch.hpp>
#include <quakemap/texture/library.hpp>

#include <filesystem>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace walk {

struct Assets {
  quakemap::Level level;
  quakemap::TextureLibrary textures;
};

/// The game settings and files that say how to interpret the map. Each is optional.
struct GameFiles {
  std::optional<quakemap::Game> game;
  std::filesystem::path rules;
  std::vector<std::filesystem::path> entities;
  std::optional<quakemap::GameConfig> config;
  bool materials = false;
  bool prefabs = false;
};

/// Turns the map's file into a level, at the start and after each save of it or of the rules.
class Loader {
public:
  Loader(const std::filesystem::path& path, GameFiles game, quakemap::TextureOptions textures,
         quakemap::LevelOptions building);

  [[nodiscard]] bool saved() { return watcher_.changed() || rules_watcher_.changed(); }
  /// Prints the diagnostics, and returns nullopt if the file is broken.
  [[nodiscard]] std::optional<Assets> load();

  void report(std::span<const quakemap::Diagnostic> diagnostics) const;

private:
  /// Prints the diagnostics, and returns nullopt if a file is broken.
  [[nodiscard]] std::optional<std::vector<quakemap::SurfaceRule>>
  read_rules(const quakemap::GamePaths& paths);
  /// These print their diagnostics. A level without its textures can still be walked.
  [[nodiscard]] quakemap::Files open_game_files(quakemap::FileOptions search) const;
  [[nodiscard]] quakemap::Materials read_scripts(const quakemap::Files& files) const;
  [[nodiscard]] quakemap::TextureLibrary find_textures(const quakemap::Map& map,
                                                       const quakemap::Files& files,
                                                       const quakemap::Materials& materials) const;

  /// Prints the diagnostics, and returns the value, or a default one on failure.
  template <class T> [[nodiscard]] T value_of(quakemap::Result<T> result) const {
    report(result.diagnostics());
    return result ? *std::move(result) : T();
  }

  std::filesystem::path path_;
  GameFiles game_;
  quakemap::MapWatcher watcher_;
  quakemap::MapWatcher rules_watcher_;
  quakemap::TextureOptions textures_;
  quakemap::LevelOptions building_;
  std::optional<quakemap::Level> latest_;
};

} // namespace walk
