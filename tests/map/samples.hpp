#pragma once

#include "support/files.hpp"

#include <string>
#include <string_view>

namespace quakemap::test {

/// Eight lines: a box from (0, 0, 0) to (64, 32, 16), whose last face is its top.
inline std::string
box_text(const std::string& top = "( 0 0 16 ) ( 0 1 16 ) ( 1 0 16 ) stone 0 0 0 1 1") {
  return "{\n"
         "( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) stone 0 0 0 1 1\n"
         "( 64 0 0 ) ( 64 0 1 ) ( 64 1 0 ) stone 0 0 0 1 1\n"
         "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) stone 0 0 0 1 1\n"
         "( 0 32 0 ) ( 1 32 0 ) ( 0 32 1 ) stone 0 0 0 1 1\n"
         "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) stone 0 0 0 1 1\n" +
         top + "\n}\n";
}

/// `body` starts on line 3.
inline std::string world_text(const std::string& body) {
  return "{\n\"classname\" \"worldspawn\"\n" + body + "}\n";
}

inline std::string dialect_text(const std::string& name) {
  return read_text(sample("dialects/" + name + ".map"));
}

inline std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

inline std::string repeated(std::string_view text, std::size_t count) {
  std::string result;
  while (count-- > 0) result += text;
  return result;
}

} // namespace quakemap::test
