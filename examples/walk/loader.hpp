#pragma once

#include <quakemap/level/level.hpp>
#include <quakemap/level/watch.hpp>
#include <quakemap/texture/library.hpp>

#include <filesystem>
#include <optional>
#include <span>

namespace walk {

struct Assets {
  quakemap::Level level;
  quakemap::TextureLibrary textures;
};

/// Turns the map's file into a level, at the start and after each save.
class Loader {
public:
  Loader(const std::filesystem::path& path, quakemap::TextureOptions textures, bool meshes);

  [[nodiscard]] bool saved() { return watcher_.changed(); }
  /// Prints the diagnostics, and gives nothing if the file is broken.
  [[nodiscard]] std::optional<Assets> load();

  void report(std::span<const quakemap::Diagnostic> diagnostics) const;

private:
  std::filesystem::path path_;
  quakemap::MapWatcher watcher_;
  quakemap::TextureOptions textures_;
  bool meshes_;
};

} // namespace walk
