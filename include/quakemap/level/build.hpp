#pragma once

// A Map to a Level, in one call. There is nothing to link.

#include <quakemap/collision/collider_builder.hpp>
#include <quakemap/core/result.hpp>
#include <quakemap/level/detail/level_builder.hpp>
#include <quakemap/level/level.hpp>
#include <quakemap/level/options.hpp>
#include <quakemap/level/presets.hpp>
#include <quakemap/mesh/build.hpp>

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

inline Result<Level> build_level(const Map& map, const LevelOptions& options,
                                 const Level* previous) {
  if (std::string problem = misuse(options); !problem.empty()) {
    return {std::nullopt, {make_error(Code::invalid_argument, std::move(problem))}};
  }
  return LevelBuilder(map, options, previous).build();
}

} // namespace detail

/// Builds a level from a map: meshes to upload, hulls to collide with, and entities to spawn. The
/// level keeps the map.
///
/// A bad brush, value, link or group causes a warning, and the rest of the level is still built.
/// The call fails only if the options are not valid or the map exceeds a limit. Here
/// Limits::max_patch_triangles also applies to the total of all patches.
inline Result<Level> build_level(const Map& map, const LevelOptions& options = {}) {
  return detail::build_level(map, options, nullptr);
}

/// Builds a level incrementally from `previous`, for hot reload. The result is bit for bit that of
/// `build_level(map, options)`, but is faster to build if `map` differs from the previous map by a
/// few edits: brushes that are not near an edit keep their triangles. Any map and options are
/// allowed, and `previous` stays valid and unchanged.
///
/// The result also caches what the next rebuild needs, which about doubles its memory. A level from
/// build_level() has no such cache, so rebuilding from it costs a full build.
inline Result<Level> rebuild_level(const Level& previous, const Map& map,
                                   const LevelOptions& options = {}) {
  return detail::build_level(map, options, &previous);
}

} // namespace quakemap
