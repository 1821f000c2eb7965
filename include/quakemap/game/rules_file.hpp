#pragma once

// Surface rules from a file. The functions are in the component quakemap::game.

#include <quakemap/core/limits.hpp>
#include <quakemap/core/result.hpp>
#include <quakemap/level/rules.hpp>

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace quakemap {

namespace detail {
class GameText;
}

/// The surface rules of a rules file, with their locations in it.
struct RulesFile {
  std::vector<SurfaceRule> rules{}; ///< The rules in file order, for LevelOptions::rules.
  /// The location of each rule's opening brace, indexed as `rules` is.
  std::vector<Location> locations{};
  /// For the library's use: the file's text, for lint_rules().
  std::shared_ptr<const detail::GameText> text{};
};

/// Options for parse_rules() and load_rules().
struct RulesOptions {
  /// The names that a rule's `contents_flags` may use, indexed by bit number.
  /// GameConfig::contents_flags has this form.
  std::vector<std::string> contents_flag_names{};
  /// The names that a rule's `surface_flags` may use, indexed by bit number.
  /// GameConfig::surface_flags has this form.
  std::vector<std::string> surface_flag_names{};
  Limits limits{}; ///< Limits on the input, which apply as they do to a map.
};

/// Parses surface rules from text in memory. Each rule is written like an entity in a map, with
/// SurfaceRule's field names as keys:
///
///     { "texture" "glass/**"  "hides" "0"  "transparency" "translucent" }
///
/// A rule that has an error is skipped, so a result may have both a value and errors. There is no
/// value if the text is in an unsupported encoding, or exceeds a limit.
Result<RulesFile> parse_rules(std::string_view text, const RulesOptions& options = {});

/// Loads surface rules from a file. Fails as parse_rules() does, or with `file-error` if the file
/// cannot be read. Diagnostics name the file.
Result<RulesFile> load_rules(const std::filesystem::path& path, const RulesOptions& options = {});

} // namespace quakemap
