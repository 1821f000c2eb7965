#pragma once

// What the importers share: limits, and the text that diagnostics point into.

#include <quakemap/core/diagnostic.hpp>
#include <quakemap/core/limits.hpp>

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <string>

namespace quakemap {

/// Caps on what a foreign level may ask for. Passing one is an error with the code
/// `limit-exceeded` that names the field, and stops the work at once.
struct ImportLimits {
  /// As for a .map. `max_file_size` covers a world with all that it includes.
  Limits map{};
  std::size_t max_brushes = 100'000;
  /// In all brushes together.
  std::size_t max_faces = 1'000'000;
  /// Objects and group instances that a world places.
  std::size_t max_objects = 200'000;
  /// Bytes of keys and values that placing them makes.
  std::size_t max_property_bytes = std::size_t{1} << 25U;
  /// Links times teleporter sides.
  std::size_t max_link_tests = 4'000'000;
  /// Groups inside one another. Values above 256 count as 256.
  std::size_t max_group_depth = 64;
  /// Files that include one another. Values above 256 count as 256.
  std::size_t max_include_depth = 16;
  /// `include` lines followed in all.
  std::size_t max_includes = 1024;
  /// Points of one block or mesh face, and places where it crosses itself.
  std::size_t max_outline_points = 8192;
};

/// Where something is written.
struct ImportPlace {
  Location location{};
  std::uint32_t file = 0; ///< 0 is the level itself. Included files follow in the order read.
};

namespace detail {

struct ImportFile {
  std::string name{};
  std::string text{};
  Location included_at{}; ///< The line of the level itself that led here.
};

using ImportFiles = std::deque<ImportFile>;

} // namespace detail

/// Keeps a level's text alive, for views into it and for diagnostics. It is null in data that was
/// not read from text.
using ImportText = std::shared_ptr<const detail::ImportFiles>;

} // namespace quakemap
