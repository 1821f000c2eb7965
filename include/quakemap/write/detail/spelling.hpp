#pragma once

// Escaping keys, values and texture names, so that they cannot be read as syntax.

#include <quakemap/parse/detail/quoted.hpp>
#include <quakemap/write/detail/write_report.hpp>

#include <algorithm>
#include <string>
#include <string_view>

namespace quakemap::detail {

/// NUL ends the text for every compiler, and Ctrl-Z for those that read in Windows' text mode.
constexpr bool ends_a_file(char c) { return c == '\0' || c == '\x1A'; }

/// `text` with `\n` for each line break and, given escapes, a backslash before each bare quote.
inline std::string escape_value(std::string_view text, bool escapes) {
  std::string result;
  bool escaped = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (text.substr(i, 2) == "\r\n") continue;
    if (is_line_end(c)) {
      result += escaped ? "\\\\n" : "\\n";
    } else {
      if (c == '"' && escapes && !escaped) result += '\\';
      result += c;
    }
    escaped = c == '\\' && !escaped;
  }
  return result;
}

/// Returns a key as it is written between quotes.
inline std::string spell_key(std::string_view key, WriteReport& report) {
  const auto breaks = [](char c) { return c == '"' || is_line_end(c) || ends_a_file(c); };
  const std::size_t backslashes = key.size() - (key.find_last_not_of('\\') + 1);
  if (std::any_of(key.begin(), key.end(), breaks) || backslashes % 2 != 0) {
    report.fail(Code::unwritable_text, "a key cannot hold a quote, a line break, NUL or Ctrl-Z, or "
                                       "end in a backslash, as " +
                                           quote(key) + " does");
  }
  return std::string(key);
}

/// Returns a value as it is written between quotes.
inline std::string spell_value(std::string_view value, bool escapes, WriteReport& report) {
  std::string result = escape_value(value, escapes);
  const auto refuse = [&](std::string_view what) {
    report.fail(Code::unwritable_text,
                "a value cannot hold " + std::string(what) + ", as " + quote(value) + " does");
  };
  if (std::any_of(result.begin(), result.end(), ends_a_file)) refuse("NUL or Ctrl-Z");
  if (result.find('"') == std::string::npos) return result;

  const std::string line = '"' + result + "\"\n";
  if (!escapes) {
    refuse("a quote in this dialect");
  } else if (result.find("\"}") != std::string::npos || // TrenchBroom ends the value there.
             find_closing_quote(Cursor(line)) != &line[line.size() - 2]) {
    refuse("a quote that editors would take for its end");
  } else {
    report.warn(Code::unwritable_text,
                "a quote in a value is written as \\\", which TrenchBroom and ericw-tools read but "
                "id's own compilers and engines do not: " +
                    quote(value));
  }
  return result;
}

inline bool name_needs_quotes(std::string_view name) {
  if (name.empty() || name == "{" || Cursor(name).comment_starts(name.data())) return true;
  const auto splits = [](char c) { return is_blank(c) || c == '"' || c == ';'; };
  return name[0] == '(' || name[0] == '[' || name[0] == '}' ||
         std::any_of(name.begin(), name.end(), splits);
}

/// Appends a texture name, in quotes if it needs them or `quoted` asks for them.
inline void append_name(std::string& out, std::string_view name, bool quoted, bool escapes,
                        WriteReport& report) {
  if (!quoted && !name_needs_quotes(name)) {
    out += name;
    return;
  }
  const auto breaks = [escapes](char c) {
    return is_line_end(c) || ends_a_file(c) || (c == '"' && !escapes);
  };
  if (std::any_of(name.begin(), name.end(), breaks)) {
    report.fail(Code::unwritable_text, "a texture name cannot hold a line break, NUL, Ctrl-Z or in "
                                       "id Tech 4 a quote, as " +
                                           quote(name) + " does");
  }
  out += '"';
  for (const char c : name) {
    if (escapes && (c == '"' || c == '\\')) out += '\\';
    out += c;
  }
  out += '"';
}

} // namespace quakemap::detail
