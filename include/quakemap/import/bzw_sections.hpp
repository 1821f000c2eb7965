#pragma once

// The sections and lines of a BZFlag world (.bzw), with no meaning given to them.
// Link quakemap::import. Keywords are compared without regard to case.

#include <quakemap/core/detail/text.hpp>
#include <quakemap/core/result.hpp>
#include <quakemap/import/source.hpp>

#include <algorithm>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace quakemap {

/// The syntax of one kind of section in a .bzw file.
struct BzwRule {
  std::string name{};             ///< The keyword that opens the section, in any case.
  std::string terminator = "end"; ///< The keyword that closes the section.
  /// The names of the sections that may contain this one, where "" is the top level of the file.
  std::vector<std::string> parents{"", "define"};
  /// Whether the names of outer sections are plain keys inside this section. If false, such a name
  /// means that this section was never closed.
  bool hides_outer_names = false;
};

/// Returns the rules for BZFlag's own sections. Add to the list to read other sections.
inline std::vector<BzwRule> standard_bzw_rules() {
  std::vector<BzwRule> rules{{"define", "enddef", {""}},
                             {"face", "endface", {"mesh"}},
                             {"drawinfo", "end", {"mesh"}, true},
                             {"lod", "end", {"drawinfo"}, true},
                             {"radarlod", "end", {"drawinfo"}, true},
                             {"matref", "end", {"lod", "radarlod"}, true},
                             {"options", "end", {"", "define"}, true}};
  for (const char* name :
       {"arc",        "base",     "box",        "cone",    "dynamicColor",  "group",
        "link",       "material", "mesh",       "meshbox", "meshpyr",       "physics",
        "pyramid",    "sphere",   "teleporter", "tetra",   "textureMatrix", "transform",
        "waterLevel", "weapon",   "world",      "zone"}) {
    rules.push_back({name});
  }
  return rules;
}

/// A line that is neither empty nor a comment. Its views are valid as long as BzwDocument::text.
struct BzwLine {
  std::string_view key{};   ///< The first word.
  std::string_view value{}; ///< The rest of the line, trimmed. It may end in a comment.
  ImportPlace place{};      ///< Where the line is.

  /// Whether `key` equals `keyword`, ignoring case.
  [[nodiscard]] bool is(std::string_view keyword) const {
    return detail::equal_ignoring_case(key, keyword);
  }
};

/// One section of a .bzw file, with its lines and nested sections. Its lookups do not search nested
/// sections, so a mesh's `vertex` lines exclude those of its `drawinfo`.
struct BzwSection {
  BzwLine header{};                   ///< The line that opens the section.
  std::vector<BzwLine> lines{};       ///< The lines directly in the section, in file order.
  std::vector<BzwSection> sections{}; ///< The sections directly in this one, in file order.
  std::size_t lines_before = 0; ///< How many of the parent's `lines` come before this section.
  bool known = false;           ///< Whether a BzwRule names this section.

  /// Returns the value of the last line with this key, ignoring case, or `std::nullopt`.
  [[nodiscard]] std::optional<std::string_view> value(std::string_view key) const {
    for (std::size_t i = lines.size(); i-- > 0;) {
      if (lines[i].is(key)) return lines[i].value;
    }
    return std::nullopt;
  }

  /// Returns the lines with any of these keys, ignoring case, in file order.
  [[nodiscard]] std::vector<BzwLine>
  lines_with(std::initializer_list<std::string_view> keys) const {
    std::vector<BzwLine> found;
    for (const BzwLine& line : lines) {
      if (std::ranges::any_of(keys, [&line](std::string_view key) { return line.is(key); })) {
        found.push_back(line);
      }
    }
    return found;
  }

  /// Returns the nested sections whose header has this keyword, ignoring case, in file order. The
  /// pointers point into `sections`.
  [[nodiscard]] std::vector<const BzwSection*> sections_named(std::string_view name) const {
    std::vector<const BzwSection*> found;
    for (const BzwSection& section : sections) {
      if (section.header.is(name)) found.push_back(&section);
    }
    return found;
  }
};

/// A .bzw file as a tree of sections, from parse_bzw_sections().
struct BzwDocument {
  BzwSection root{}; ///< Holds the top-level sections, including those of included files.
  ImportText text{}; ///< Owns the text that every BzwLine points into.
};

/// A callback that returns the text of the file that an `include` line names, or fails with a
/// diagnostic that says why.
using BzwInclude = std::function<Result<std::string>(std::string_view name)>;

/// Options for parse_bzw() and parse_bzw_sections().
struct BzwReadOptions {
  /// The kinds of section to recognise.
  std::vector<BzwRule> rules = standard_bzw_rules();
  /// Reads included files. If empty, an `include` line is an error. include_from() in
  /// <quakemap/import/import.hpp> returns a callback for a folder.
  BzwInclude include{};
  /// After an error, return everything that is readable together with the error.
  bool recover = false;
  ImportLimits limits{}; ///< Caps on what the world and its includes may demand.
};

/// Parses a .bzw file into sections. Where an object is allowed, a word that no rule names opens a
/// section that `end` closes. It fails on a stray `end`, a section still open at the end of a file,
/// or an `include` that cannot be read. A section that another cuts short is left out with a
/// warning, as in the game.
///
/// A diagnostic about an included file points at the `include` line, and names the file and line.
Result<BzwDocument> parse_bzw_sections(std::string_view text, const BzwReadOptions& options = {});

} // namespace quakemap
