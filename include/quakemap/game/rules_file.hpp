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

/// The rules in a file, and where they stand in it.
struct RulesFile {
  std::vector<SurfaceRule> rules{};               ///< For LevelOptions::rules, in file order.
  std::vector<Location> locations{};              ///< Of each rule's opening brace.
  std::shared_ptr<const detail::GameText> text{}; ///< For the library's use.
};

struct RulesOptions {
  /// What `contents_flags` may call bits 0, 1, 2 and so on, as a GameConfig.cfg lists them.
  std::vector<std::string> contents_flag_names{};
  /// What `surface_flags` may call bits 0, 1, 2 and so on.
  std::vector<std::string> surface_flag_names{};
  Limits limits{};
};

/// Reads rules that are written as a map's entities are, with SurfaceRule's field names as keys:
///
///     { "texture" "glass/**"  "hides" "0"  "transparency" "translucent" }
///
/// An error costs the rule that holds it, so a result may have both a value and errors. There is no
/// value if the text is in an encoding that is not read, or passes a limit.
Result<RulesFile> parse_rules(std::string_view text, const RulesOptions& options = {});

/// parse_rules() on a file, which the diagnostics name. It also fails with `file-error`.
Result<RulesFile> load_rules(const std::filesystem::path& path, const RulesOptions& options = {});

} // namespace quakemap
