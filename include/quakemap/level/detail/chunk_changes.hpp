#pragma once

#include <quakemap/level/changes.hpp>

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

namespace quakemap::detail {

/// One model's chunks: a digest of each, and the cube of the grid that it stands for.
struct ChunkList {
  std::span<const std::uint64_t> digests;
  std::span<const std::uint64_t> cells;
};

/// A chunk is kept if an earlier chunk had the same content, and else changed if an earlier chunk
/// had the same cube.
inline Changes compare_chunks(ChunkList before, ChunkList after) {
  Changes changes;
  std::vector<bool> was_paired(before.digests.size());
  std::vector<bool> is_paired(after.digests.size());
  const auto pair_by = [&](std::span<const std::uint64_t> earlier,
                           std::span<const std::uint64_t> later, std::vector<Match>& pairs) {
    std::unordered_map<std::uint64_t, std::size_t> waiting;
    for (std::size_t i = 0; i < earlier.size(); ++i) {
      if (!was_paired[i]) waiting.emplace(earlier[i], i);
    }
    for (std::size_t i = 0; i < later.size(); ++i) {
      const auto found = is_paired[i] ? waiting.end() : waiting.find(later[i]);
      if (found == waiting.end()) continue;
      pairs.push_back({found->second, i});
      was_paired[found->second] = is_paired[i] = true;
      waiting.erase(found);
    }
  };
  pair_by(before.digests, after.digests, changes.kept);
  pair_by(before.cells, after.cells, changes.changed);
  for (std::size_t i = 0; i < is_paired.size(); ++i) {
    if (!is_paired[i]) changes.added.push_back(i);
  }
  for (std::size_t i = 0; i < was_paired.size(); ++i) {
    if (!was_paired[i]) changes.removed.push_back(i);
  }
  return changes;
}

} // namespace quakemap::detail
