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

/// Caps on the memory and work that an imported level may demand. Exceeding a limit is an error
/// with the code `limit-exceeded` that names the field, and stops the work at once.
struct ImportLimits {
  /// The limits that also apply to a .map file. Limits::max_file_size covers a BZFlag world
  /// together with all its includes.
  Limits map{};
  std::size_t max_brushes = 100'000; ///< The most brushes in the resulting map.
  /// The most faces in all brushes together.
  std::size_t max_faces = 1'000'000;
  /// The most objects and group instances that a BZFlag world may place.
  std::size_t max_objects = 200'000;
  /// The most bytes of keys and values that placing objects and groups may produce.
  std::size_t max_property_bytes = std::size_t{1} << 25U;
  /// The most work spent on matching teleporter links: about the number of links times the number
  /// of teleporter sides.
  std::size_t max_link_tests = 4'000'000;
  /// The deepest nesting of groups. Values above 256 count as 256.
  std::size_t max_group_depth = 64;
  /// The deepest nesting of included files. Values above 256 count as 256.
  std::size_t max_include_depth = 16;
  /// The most `include` lines followed in total.
  std::size_t max_includes = 1024;
  /// The most points in the outline of one X-Moto block or mesh face, counting the points where it
  /// crosses itself.
  std::size_t max_outline_points = 8192;
};

/// A position in an imported level or in one of its included files.
struct ImportPlace {
  Location location{}; ///< The position within the file.
  /// The file's index: 0 is the level itself, and included files follow in the order read.
  std::uint32_t file = 0;
};

namespace detail {

struct ImportFile {
  std::string name{};
  std::string text{};
  Location included_at{}; ///< The line of the level itself that led here.
};

using ImportFiles = std::deque<ImportFile>;

} // namespace detail

/// Keeps an imported level's text alive, for views into it and for diagnostics. It is null in data
/// that was not read from text.
using ImportText = std::shared_ptr<const detail::ImportFiles>;

} // namespace quakemap
