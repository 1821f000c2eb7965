#pragma once

// Matching the items of a list to those of its earlier version.

#include <quakemap/core/detail/hash.hpp>
#include <quakemap/core/detail/slice.hpp>

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// For each of `count` items, returns the index of an equal item among the `earlier_count` earlier
/// ones, or `no_index`. No earlier item is used twice. `equal(now, earlier)` compares two items,
/// and `hash(index, is_earlier)` hashes one.
template <class Equal, class Hash>
std::vector<std::uint32_t> match_sequences(std::uint32_t count, std::uint32_t earlier_count,
                                           const Equal& equal, const Hash& hash) {
  std::vector<std::uint32_t> matches(count, no_index);
  // After a single edit, the common prefix and suffix cover nearly everything, so nothing is
  // hashed.
  std::uint32_t first = 0;
  for (; first < count && first < earlier_count && equal(first, first); ++first) {
    matches[first] = first;
  }
  while (first < count && first < earlier_count && equal(count - 1, earlier_count - 1)) {
    matches[--count] = --earlier_count;
  }
  if (first == count || first == earlier_count) return matches;

  struct Chain {
    std::uint64_t hash;
    std::uint32_t head; ///< The first unused item with this hash.
  };
  std::vector<Chain> chains;
  std::vector<std::uint32_t> next(earlier_count);
  IndexTable table;
  table.reset(earlier_count - first);
  const auto slot_of = [&](std::uint64_t key) -> std::uint32_t& {
    return table.find(key, [&](std::uint32_t chain) { return chains[chain].hash == key; });
  };
  for (std::uint32_t i = earlier_count; i-- > first;) {
    const std::uint64_t key = hash(i, true);
    std::uint32_t& slot = slot_of(key);
    if (slot == no_index) {
      slot = count_of(chains);
      chains.push_back({key, no_index});
    }
    next[i] = std::exchange(chains[slot].head, i);
  }
  for (std::uint32_t i = first; i < count; ++i) {
    const std::uint32_t slot = slot_of(hash(i, false));
    if (slot == no_index) continue;
    // A missed match costs only time, so a long chain is not followed to its end.
    std::uint32_t* link = &chains[slot].head;
    for (int tries = 0; *link != no_index && tries < 8; ++tries, link = &next[*link]) {
      if (!equal(i, *link)) continue;
      matches[i] = std::exchange(*link, next[*link]);
      break;
    }
  }
  return matches;
}

/// Drops as few matches as possible, so that the rest are in their earlier order.
inline void keep_in_order(std::vector<std::uint32_t>& matches) {
  std::vector<std::uint32_t> ends; // The last item of the best rising run of each length.
  std::vector<std::uint32_t> before(matches.size(), no_index);
  const auto is_below = [&](std::uint32_t item, std::uint32_t value) {
    return matches[item] < value;
  };
  for (std::uint32_t i = 0; i < matches.size(); ++i) {
    if (matches[i] == no_index) continue;
    const auto end = ends.empty() || is_below(ends.back(), matches[i])
                         ? ends.insert(ends.end(), i)
                         : std::lower_bound(ends.begin(), ends.end(), matches[i], is_below);
    *end = i;
    if (end != ends.begin()) before[i] = *(end - 1);
  }
  std::uint32_t kept = ends.empty() ? no_index : ends.back();
  for (std::uint32_t i = count_of(matches); i-- > 0;) {
    if (i == kept) {
      kept = before[i];
    } else {
      matches[i] = no_index;
    }
  }
}

} // namespace quakemap::detail
