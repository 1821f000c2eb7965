#pragma once

#include <quakemap/core/detail/diagnostics.hpp>
#include <quakemap/core/detail/text.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>

namespace quakemap::detail {

/// Suggests the intended word for a misspelt one. Hints are optional, so a speller gives up after a
/// fixed total amount of work, however many words it is asked about.
class Speller {
public:
  /// The first of the nearest `candidates`, or nothing if none is near.
  template <class Words> std::string_view nearest(std::string_view word, const Words& candidates) {
    std::string_view best;
    std::size_t to_beat = word.size() < 3 ? 1 : word.size() < 6 ? 2 : 3;
    for (const std::string_view candidate : candidates) {
      if (work_ > most_work) return {};
      ++work_;
      const auto [shorter, longer] = std::minmax({word.size(), candidate.size()});
      if (longer > longest_word || longer - shorter >= to_beat || candidate == word) continue;
      work_ += shorter * longer;
      if (const std::size_t slips = slips_between(word, candidate); slips < to_beat) {
        to_beat = slips;
        best = candidate;
      }
    }
    return best;
  }

  /// The end of a message: "; did you mean 'x'?", or nothing.
  template <class Words> std::string hint(std::string_view word, const Words& candidates) {
    const std::string_view meant = nearest(word, candidates);
    return meant.empty() ? "" : "; did you mean " + quote(meant) + "?";
  }

private:
  static constexpr std::size_t longest_word = 63;
  static constexpr std::size_t most_work = std::size_t{1} << 26U;

  /// The edit distance: letters added, dropped, changed or swapped. Case is ignored.
  static std::size_t slips_between(std::string_view a, std::string_view b) {
    const auto same = [&](std::size_t i, std::size_t j) {
      return to_lower(a[i]) == to_lower(b[j]);
    };
    std::array<std::array<std::size_t, longest_word + 1>, 3> rows{};
    for (std::size_t j = 0; j <= b.size(); ++j) rows[0][j] = j;
    for (std::size_t i = 1; i <= a.size(); ++i) {
      auto& row = rows[i % 3];
      const auto& above = rows[(i - 1) % 3];
      row[0] = i;
      for (std::size_t j = 1; j <= b.size(); ++j) {
        row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + !same(i - 1, j - 1)});
        if (i > 1 && j > 1 && same(i - 1, j - 2) && same(i - 2, j - 1)) {
          row[j] = std::min(row[j], rows[(i - 2) % 3][j - 2] + 1);
        }
      }
    }
    return rows[a.size() % 3][b.size()];
  }

  std::size_t work_ = 0;
};

} // namespace quakemap::detail
