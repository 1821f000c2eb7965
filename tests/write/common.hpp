#pragma once

#include "oracles.hpp"
#include "support/test.hpp"

#include <quakemap/map/geometry.hpp>
#include <quakemap/map/load.hpp>
#include <quakemap/write/builder.hpp>
#include <quakemap/write/convert.hpp>
#include <quakemap/write/edits.hpp>
#include <quakemap/write/save.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace quakemap::test {

inline std::vector<Dialect> writable_dialects() {
  std::vector<Dialect> all;
  for (int i = 0; is_writable(static_cast<Dialect>(i)); ++i) all.push_back(static_cast<Dialect>(i));
  return all;
}

/// A 64-unit cube at the origin, on eight lines. The seventh is its top, and ends in `top`.
inline std::string cube(const std::string& top = "top 0 0 0 1 1",
                        const std::string& others = "side 0 0 0 1 1") {
  std::string text = "{\n";
  for (const char* points :
       {"( 0 0 0 ) ( 0 64 0 ) ( 0 0 64 ) ", "( 0 0 0 ) ( 0 0 64 ) ( 64 0 0 ) ",
        "( 0 0 0 ) ( 64 0 0 ) ( 0 64 0 ) ", "( 64 0 0 ) ( 64 0 64 ) ( 64 64 0 ) ",
        "( 0 64 0 ) ( 64 64 0 ) ( 0 64 64 ) "}) {
    text += points + others + '\n';
  }
  return text + "( 0 0 64 ) ( 0 64 64 ) ( 64 0 64 ) " + top + "\n}\n";
}

/// `content` starts on line 3, so the top of a cube() there is on line 9.
inline std::string world(const std::string& content) {
  return "{\n\"classname\" \"worldspawn\"\n" + content + "}\n";
}

inline Map dialect_sample(const std::string& name) {
  return must(load(sample("dialects/" + name + ".map")));
}

inline Face top_of(const Map& map) { return map.brushes()[0].faces()[5]; }

inline std::string replaced(std::string text, std::string_view old, std::string_view with) {
  for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += with.size()) {
    text.replace(at, old.size(), with);
  }
  return text;
}

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

inline std::vector<std::filesystem::path> real_maps() {
  std::vector<std::filesystem::path> paths = files_in(reference_file("corpus"));
  for (const auto& path : files_in(reference_file("cases"))) paths.push_back(path);
  return paths;
}

} // namespace quakemap::test
