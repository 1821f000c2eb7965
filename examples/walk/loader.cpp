#include "loader.hpp"

#include <quakemap/compiled.hpp>
#include <quakemap/core/report.hpp>

#include <fmt/format.h>

#include <utility>

namespace walk {

using namespace quakemap;

Loader::Loader(const std::filesystem::path& path, TextureOptions textures, bool meshes)
    : path_(path), watcher_(path), textures_(std::move(textures)), meshes_(meshes) {
  textures_.map_folder = path.has_parent_path() ? path.parent_path() : ".";
}

std::optional<Assets> Loader::load() {
  const Result<Map> map = watcher_.load();
  report(map.diagnostics());
  if (!map) return std::nullopt;

  // A level without its textures can still be walked.
  textures_.wad_key = map->wad_key();
  textures_.read_alpha = map->game() == quakemap::Game::custom;
  const Result<TextureLibrary> opened = open_textures(textures_);
  report(opened.diagnostics());
  const TextureLibrary textures = opened ? *opened : TextureLibrary();

  const Result<Level> level =
      compiled::build_level(*map, {.texture_header = textures.lookup(), .meshes = meshes_});
  report(level.diagnostics());
  if (!level) return std::nullopt;
  return Assets{*level, textures};
}

void Loader::report(std::span<const Diagnostic> diagnostics) const {
  fmt::print(stderr, "{}", format_diagnostics(diagnostics, path_.string()));
}

} // namespace walk
