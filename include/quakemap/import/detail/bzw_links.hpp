#pragma once

// Which side of a teleporter leads where.

#include <quakemap/core/detail/pattern.hpp>
#include <quakemap/import/bzw.hpp>
#include <quakemap/import/detail/assembler.hpp>
#include <quakemap/map/values.hpp>

#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace quakemap::detail {

/// Each teleporter has two sides in a row, "NAME:f" and "NAME:b".
struct TeleporterSide {
  std::string name;
  std::size_t trigger; ///< The entity.
  std::set<std::size_t> exits{};
};

inline std::vector<std::size_t> sides_called(std::string pattern,
                                             std::span<const TeleporterSide> sides) {
  if (const std::optional<std::uint32_t> number = parse_flags(pattern)) {
    return *number < sides.size() ? std::vector<std::size_t>{*number} : std::vector<std::size_t>{};
  }
  if (pattern.starts_with(':')) pattern.erase(0, 1);
  if (pattern.ends_with(":F") || pattern.ends_with(":B")) pattern.back() = to_lower(pattern.back());
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < sides.size(); ++i) {
    if (fits_pattern(pattern, sides[i].name, PatternKind::shell)) found.push_back(i);
  }
  return found;
}

/// Gives each side's trigger its "target", and "target2" and so on where the game would pick one
/// of several at random.
inline void link_teleporters(std::span<const BzwLink> links, std::span<TeleporterSide> sides,
                             const ImportLimits& limits, ImportReport& report, MapAssembler& map) {
  std::size_t tests = 0;
  std::size_t name_bytes = 0;
  for (const TeleporterSide& side : sides) name_bytes += side.name.size();
  for (const BzwLink& link : links) {
    const auto may_test = [&](std::size_t count) {
      return report.within(tests += count, limits.max_link_tests,
                           "the work of matching links to teleporters", "max_link_tests",
                           link.place);
    };
    // Matching can take the product of the two lengths, so long names count for more.
    if (!may_test(sides.size() + name_bytes * (link.from.size() + link.to.size()) / 1024)) return;
    const std::vector<std::size_t> entries = sides_called(link.from, sides);
    const std::vector<std::size_t> exits = sides_called(link.to, sides);
    if (entries.empty() || exits.empty()) {
      report.warn(Code::bad_reference,
                  "no teleporter has a side " + quote(entries.empty() ? link.from : link.to) +
                      ", so this link is left out",
                  link.place);
    }
    if (!may_test(entries.size() * exits.size())) return;
    for (const std::size_t entry : entries) sides[entry].exits.insert(exits.begin(), exits.end());
  }
  for (std::size_t i = 0; i < sides.size() && !report.stopped(); ++i) {
    if (sides[i].exits.empty()) sides[i].exits.insert(i ^ 1U);
    std::size_t count = 0;
    for (const std::size_t exit : sides[i].exits) {
      ++count;
      map.set(sides[i].trigger, count == 1 ? "target" : "target" + std::to_string(count),
              "teleporter_side_" + std::to_string(exit));
    }
  }
}

} // namespace quakemap::detail
