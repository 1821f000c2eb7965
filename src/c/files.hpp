#pragma once

// The handles for a game's files.

#include "handles.hpp"

#include <quakemap/core/texture_header.hpp>
#include <quakemap/game/game_config.hpp>
#include <quakemap/level/rules.hpp>
#include <quakemap/texture/image.hpp>

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// NOLINTBEGIN(readability-identifier-naming): the C header names these.

struct qm_game_config {
  quakemap::GameConfig config;
};

struct qm_files {
  quakemap::Files files;
  std::vector<std::string> names;
  quakemap::GameConfig config; ///< Empty if none was given.
  quakemap::GamePaths paths;
};

/// Callbacks, so that a build without quakemap::texture has nothing to link.
struct qm_textures {
  quakemap::TextureLookup header;
  std::function<quakemap::Result<quakemap::Image>(std::string_view)> image;
  std::function<std::optional<quakemap::Image>(std::string_view)> found_image;
  std::vector<quakemap::SurfaceRule> materials;
};

struct qm_image {
  quakemap::Image image;
};

// NOLINTEND(readability-identifier-naming)

namespace quakemap::c {

/// The result, with `earlier` diagnostics before its own.
template <class T> Result<T> after(std::vector<Diagnostic> earlier, Result<T> result) {
  earlier.insert(earlier.end(), result.diagnostics().begin(), result.diagnostics().end());
  if (!result) return {std::nullopt, std::move(earlier)};
  return {*std::move(result), std::move(earlier)};
}

} // namespace quakemap::c
