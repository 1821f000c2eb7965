#pragma once

// A Map to a Level, in one call. There is nothing to link.

#include <quakemap/core/result.hpp>
#include <quakemap/level/detail/level_builder.hpp>
#include <quakemap/level/level.hpp>
#include <quakemap/level/options.hpp>
#include <quakemap/level/presets.hpp>

#include <string>
#include <utility>

namespace quakemap {

namespace detail {

/// What is wrong with the options, or nothing.
inline std::string misuse(const LevelOptions& options) {
  const auto is_size = [](double value) { return is_finite(value) && value >= 0; };
  if (!is_size(options.smoothing_angle)) return "smoothing_angle must be finite and not below zero";
  if (!is_size(options.patch_error) || options.patch_error == 0) {
    return "patch_error must be finite and above zero";
  }
  if (std::string problem = misuse(options.atlas); !problem.empty()) return problem;
  return misuse(MeshInput{}, {.space = options.space, .chunk_size = options.chunk_size});
}

} // namespace detail

/// Meshes to upload, hulls to collide with, and entities to spawn. The level keeps the map.
///
/// A bad brush, value, link or group is a warning, and costs only itself. The call fails only if
/// the options are not valid or the map passes a limit. Limits::max_patch_triangles here also
/// holds for all patches together.
inline Result<Level> build_level(const Map& map, const LevelOptions& options = {}) {
  if (std::string problem = detail::misuse(options); !problem.empty()) {
    return {std::nullopt, {detail::make_error(Code::invalid_argument, std::move(problem))}};
  }
  return detail::LevelBuilder(map, options).build();
}

} // namespace quakemap
