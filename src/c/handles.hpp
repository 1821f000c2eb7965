#pragma once

#include "boundary.hpp"

#include <quakemap/core/detail/path_text.hpp>
#include <quakemap/game/entity_classes.hpp>
#include <quakemap/level/level.hpp>
#include <quakemap/map/map.hpp>
#include <quakemap/map/options.hpp>

#include <filesystem>
#include <string>
#include <vector>

// NOLINTBEGIN(readability-identifier-naming): the C header names these.

struct qm_map {
  quakemap::Map map;
  std::string file;               ///< For reports.
  std::filesystem::path folder{}; ///< Where it is on disk, or empty.
};

struct qm_game {
  quakemap::EntityClasses classes;
  std::vector<quakemap::SurfaceRule> rules; ///< The classes' links, and then the rules file.
};

struct qm_level {
  quakemap::Level level;
  size_t source_count; ///< The faces and patches of its map.
  std::string file;    ///< Its map's, as is the next.
  std::filesystem::path folder;
};

// NOLINTEND(readability-identifier-naming)

namespace quakemap::c {

inline qm_pose to_c(const Pose& pose) {
  return {to_c(pose.origin), to_c(pose.x_axis), to_c(pose.y_axis), to_c(pose.z_axis)};
}

inline Pose from_c(const qm_pose& pose) {
  return {from_c(pose.origin), from_c(pose.x_axis), from_c(pose.y_axis), from_c(pose.z_axis)};
}

/// The folder that a file is in, for qm_map::folder.
inline std::filesystem::path folder_on_disk(const std::string& file) {
  std::error_code ignored;
  return std::filesystem::absolute(detail::path_of(file), ignored).parent_path();
}

qm_status read_parse_options(const qm_parse_options* given, ParseOptions& options);

using detail::count_before;

} // namespace quakemap::c
