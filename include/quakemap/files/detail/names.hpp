#pragma once

// File names as they are compared and ordered.

#include <quakemap/core/detail/text.hpp>
#include <quakemap/core/detail/texture_name.hpp>
#include <quakemap/core/detail/utf8.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <tuple>

namespace quakemap::detail {

/// In lower case and UTF-8, with single forward slashes.
inline std::string folded_path(std::string_view path) {
  while (path.starts_with("./") || path.starts_with(".\\")) path.remove_prefix(2);
  std::string folded = to_utf8(path);
  for (char& c : folded) c = name_letter(c);
  const auto doubled = [](char a, char b) { return a == '/' && b == '/'; };
  folded.erase(std::unique(folded.begin(), folded.end(), doubled), folded.end());
  return folded;
}

constexpr std::string_view file_name_of(std::string_view path) {
  return path.substr(path.find_last_of("/\\:") + 1);
}

/// The folder part of a path, with its trailing slash, or empty.
constexpr std::string_view folder_of(std::string_view folded) {
  return folded.substr(0, folded.rfind('/') + 1);
}

/// The folder, folded and with a trailing slash, or empty.
inline std::string folder_prefix(std::string_view folder) {
  std::string prefix = folded_path(std::string(folder) + '/');
  return prefix == "/" ? "" : prefix;
}

constexpr bool is_absolute(std::string_view folded) {
  return folded.starts_with('/') || (folded.size() > 1 && folded[1] == ':');
}

/// Whether a path leads outside the folder that it is relative to.
constexpr bool climbs_out(std::string_view folded) {
  return is_absolute(folded) || folded == ".." || folded.starts_with("../") ||
         folded.ends_with("/..") || folded.find("/../") != std::string_view::npos;
}

inline bool leaves_its_folder(std::string_view name) { return climbs_out(folded_path(name)); }

/// Removes the first component from a folded path, and returns it.
constexpr std::string_view take_step(std::string_view& path) {
  const std::string_view step = path.substr(0, path.find('/'));
  path.remove_prefix(std::min(step.size() + 1, path.size()));
  return step;
}

/// A folded path without "." components, and with ".." only where it leads above its start.
inline std::string simplified(std::string_view folded) {
  std::string path(folded.starts_with('/') ? "/" : "");
  while (!folded.empty()) {
    const std::string_view step = take_step(folded);
    if (step == ".." && path.size() > 1 && !path.ends_with("../")) {
      path.pop_back();
      path.resize(folder_of(path).size());
    } else if (!step.empty() && step != ".") {
      path.append(step) += '/';
    }
  }
  if (!path.empty()) path.pop_back();
  return path;
}

/// How many trailing components two folded paths share.
constexpr std::size_t shared_last_steps(std::string_view a, std::string_view b) {
  std::size_t count = 0;
  for (; !a.empty() && !b.empty() && file_name_of(a) == file_name_of(b); ++count) {
    const std::size_t step = file_name_of(a).size() + 1;
    a.remove_suffix(std::min(step, a.size()));
    b.remove_suffix(std::min(step, b.size()));
  }
  return count;
}

/// Quake orders its PAKs by number, so pak10 comes after pak9.
constexpr bool is_earlier_pak(std::string_view a, std::string_view b) {
  const auto order = [](std::string_view name) {
    const std::size_t first = std::min(name.find_first_of("0123456789"), name.size());
    const std::size_t last = std::min(name.find_first_not_of("0123456789", first), name.size());
    return std::tuple(name.substr(0, first), last - first, name);
  };
  return order(a) < order(b);
}

/// Quake III compares in upper case, so `_` comes after the letters, and pak10 before pak9.
constexpr bool is_earlier_zip(std::string_view a, std::string_view b) {
  const auto upper = [](char c) { return is_letter(c) ? to_lower(c) - 32 : c & 0xFF; };
  return std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end(),
                                      [upper](char x, char y) { return upper(x) < upper(y); });
}

} // namespace quakemap::detail
