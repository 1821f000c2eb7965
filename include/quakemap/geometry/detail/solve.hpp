#pragma once

// The solve stage: each brush's planes to its solid.

#include <quakemap/core/detail/hash.hpp>
#include <quakemap/core/detail/sequence_match.hpp>
#include <quakemap/core/detail/stage.hpp>
#include <quakemap/geometry/detail/solid_builder.hpp>

#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

namespace quakemap::detail {

using SolvedBrushes = std::vector<SolvedBrush>;

/// The result refers to the planes. A brush with the same planes as one of `earlier`, which were
/// solved within the same limits, shares its solid.
inline SolvedBrushes solve_brushes(std::span<const std::span<const Plane>> brushes,
                                   const SolvedBrushes& earlier, const Limits& limits,
                                   const ParallelFor& parallel_for) {
  const auto equal = [&](std::uint32_t now, std::uint32_t then) {
    const std::span<const Plane> a = brushes[now];
    const std::span<const Plane> b = earlier[then].planes;
    return a.size() == b.size() &&
           (a.empty() || std::memcmp(a.data(), b.data(), a.size_bytes()) == 0);
  };
  const auto hash = [&](std::uint32_t index, bool is_earlier) {
    std::uint64_t sum = 0;
    for (const Plane& plane : is_earlier ? earlier[index].planes : brushes[index]) {
      sum = hash_magnitude(sum, plane.distance + dot(plane.normal, {0.13, 0.47, 0.91}));
    }
    return sum;
  };
  const std::vector<std::uint32_t> matches =
      match_sequences(count_of(brushes), count_of(earlier), equal, hash);

  SolvedBrushes solved(brushes.size());
  const std::vector<std::uint32_t> stale = indices_where(brushes.size(), [&](std::uint32_t i) {
    if (matches[i] == no_index) return true;
    solved[i] = earlier[matches[i]];
    solved[i].planes = brushes[i];
    return false;
  });
  fill_table(solved, stale, parallel_for, [&] {
    return [&, builder = SolidBuilder(limits)](std::uint32_t i, TableMemory& memory) mutable {
      return builder.solve(brushes[i], memory);
    };
  });
  return solved;
}

} // namespace quakemap::detail
