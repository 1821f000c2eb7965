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

/// One kind of section.
struct BzwRule {
  std::string name{};
  std::string terminator = "end";
  /// The sections in which `name` opens one, where "" is the top of the file.
  std::vector<std::string> parents{"", "define"};
  /// Inside it, the names of sections further out are plain keys. Otherwise such a name means that
  /// this section was never closed.
  bool hides_outer_names = false;
};

/// The game's own sections. Add to the list to read others.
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

/// A line that is neither empty nor a comment. Its views live as long as the document's `text`.
struct BzwLine {
  std::string_view key{};   ///< The first word.
  std::string_view value{}; ///< The rest, trimmed. It may end in a comment.
  ImportPlace place{};

  [[nodiscard]] bool is(std::string_view keyword) const {
    return detail::equal_ignoring_case(key, keyword);
  }
};

/// A section's queries see only what is directly in it, so a mesh's `vertex` lines are not those
/// of its `drawinfo`.
struct BzwSection {
  BzwLine header{};
  std::vector<BzwLine> lines{};
  std::vector<BzwSection> sections{};
  std::size_t lines_before = 0; ///< How many of its parent's lines come before it.
  bool known = false;           ///< A rule names it.

  /// The value of the last line with this key.
  [[nodiscard]] std::optional<std::string_view> value(std::string_view key) const {
    for (std::size_t i = lines.size(); i-- > 0;) {
      if (lines[i].is(key)) return lines[i].value;
    }
    return std::nullopt;
  }

  /// The lines with any of these keys, in file order.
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

  /// The sections whose header has this keyword, in file order.
  [[nodiscard]] std::vector<const BzwSection*> sections_named(std::string_view name) const {
    std::vector<const BzwSection*> found;
    for (const BzwSection& section : sections) {
      if (section.header.is(name)) found.push_back(&section);
    }
    return found;
  }
};

struct BzwDocument {
  BzwSection root{}; ///< Holds the top-level sections, those of included files among them.
  ImportText text{};
};

/// Gives the text of the file that an `include` line names, or a diagnostic that says why not.
using BzwInclude = std::function<Result<std::string>(std::string_view name)>;

struct BzwReadOptions {
  std::vector<BzwRule> rules = standard_bzw_rules();
  /// Without one, `include` is an error. <quakemap/import/import.hpp> has one for a folder.
  BzwInclude include{};
  /// After an error, give all that is readable, with the error.
  bool recover = false;
  ImportLimits limits{};
};

/// Reads the sections. Where an object may stand, a word that no rule names opens a section that
/// `end` closes. It fails on a stray `end`, a section still open at the end of a file, or an
/// `include` that cannot be read. A section that another cuts short is left out, as in the game,
/// with a warning.
///
/// A diagnostic about an included file points at the `include` line, and names the file and line.
Result<BzwDocument> parse_bzw_sections(std::string_view text, const BzwReadOptions& options = {});

} // namespace quakemap
