#pragma once

#include <quakemap/core/detail/slice.hpp>
#include <quakemap/core/detail/sort.hpp>
#include <quakemap/core/detail/text.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace quakemap::detail {

/// Finds entities by name. Entities with the same name are contiguous, so links share one span, and
/// memory stays linear however many links have many targets.
class NameIndex {
public:
  /// The scope that holds all entities. Any other is the index of a group.
  static constexpr std::uint32_t whole_level = no_index;

  struct Entry {
    std::uint32_t scope;
    std::string_view name;
    std::size_t entity;
  };

  NameIndex() = default;

  /// Unless `exact`, case and the direction of slashes do not count.
  NameIndex(std::vector<Entry> entries, bool exact) : entries_(std::move(entries)), exact_(exact) {
    const auto comes_before = [this](const Entry& a, const Entry& b) {
      return is_less(a, b) || (!is_less(b, a) && a.entity < b.entity);
    };
    detail::sort(entries_.begin(), entries_.end(), comes_before);
    const auto is_repeat = [&](const Entry& a, const Entry& b) { return !comes_before(a, b); };
    entries_.erase(std::unique(entries_.begin(), entries_.end(), is_repeat), entries_.end());
    for (const Entry& entry : entries_) entities_.push_back(entry.entity);
  }

  [[nodiscard]] std::span<const std::size_t> find(std::string_view name,
                                                  std::uint32_t scope = whole_level) const {
    const auto [first, last] =
        std::equal_range(entries_.begin(), entries_.end(), Entry{scope, name, 0},
                         [this](const Entry& a, const Entry& b) { return is_less(a, b); });
    return {entities_.begin() + (first - entries_.begin()),
            entities_.begin() + (last - entries_.begin())};
  }

private:
  [[nodiscard]] bool is_less(const Entry& a, const Entry& b) const {
    if (a.scope != b.scope) return a.scope < b.scope;
    if (a.name.size() != b.name.size()) return a.name.size() < b.name.size();
    // From the end, because editors' names differ in a number there.
    for (std::size_t i = a.name.size(); i-- > 0;) {
      const char x = a.name[i];
      const char y = b.name[i];
      if (x == y) continue;
      if (exact_) return x < y;
      if (name_letter(x) != name_letter(y)) return name_letter(x) < name_letter(y);
    }
    return false;
  }

  std::vector<Entry> entries_;
  std::vector<std::size_t> entities_; ///< Parallel to `entries_`.
  bool exact_ = true;
};

} // namespace quakemap::detail
