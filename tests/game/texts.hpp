#pragma once

#include <array>
#include <string>
#include <string_view>

namespace quakemap::test {

/// A cube of 16 units in eight lines, starting at this x.
inline std::string cube_text(std::string_view texture, int x = 0) {
  const std::string low = std::to_string(x);
  const std::string high = std::to_string(x + 16);
  const std::string tail = " " + std::string(texture) + " 0 0 0 1 1\n";
  return "{\n( " + low + " 0 0 ) ( " + low + " 1 0 ) ( " + low + " 0 1 )" + tail + "( " + high +
         " 0 0 ) ( " + high + " 0 1 ) ( " + high + " 1 0 )" + tail +
         "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 )" + tail + "( 0 16 0 ) ( 1 16 0 ) ( 0 16 1 )" + tail +
         "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 )" + tail + "( 0 0 16 ) ( 0 1 16 ) ( 1 0 16 )" + tail + "}\n";
}

/// ASCII text as Windows, an old Mac and Notepad's "Unicode" save it.
inline std::array<std::string, 3> saved_forms_of(std::string_view plain) {
  std::array<std::string, 3> forms{"\xEF\xBB\xBF", "", "\xFF\xFE"};
  for (const char c : plain) {
    forms[0] += c == '\n' ? "\r\n" : std::string(1, c);
    forms[1] += c == '\n' ? '\r' : c;
    forms[2] += {c, '\0'};
  }
  forms[0] += '\x1A';
  return forms;
}

} // namespace quakemap::test
