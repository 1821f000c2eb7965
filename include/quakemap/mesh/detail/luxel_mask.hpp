#pragma once

#include <quakemap/core/detail/slice.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace quakemap::detail {

/// Luxels in one row.
struct LuxelRun {
  std::uint32_t y;
  std::uint32_t first;
  std::uint32_t last; ///< Included.
};

/// A bit for each luxel of a rectangle, set if it is taken. Each row has a free bit past its end.
class LuxelMask {
public:
  /// Starts again, with no rows.
  void reset(std::uint32_t width) {
    words_ = width / 64 + 1;
    bits_.clear();
  }

  void grow_to(std::uint32_t rows) {
    if (bits_.size() < rows * words_) bits_.resize(rows * words_);
  }

  void take(LuxelRun run) {
    std::uint64_t* row = &bits_[run.y * words_];
    std::uint64_t bits = all << (run.first % 64);
    for (std::uint32_t word = run.first / 64; word < run.last / 64; ++word, bits = all) {
      row[word] |= bits;
    }
    row[run.last / 64] |= bits & (all >> (63 - run.last % 64));
  }

  /// The last column of the run that is taken, or no_index.
  [[nodiscard]] std::uint32_t last_taken(LuxelRun run) const {
    const std::uint64_t* row = &bits_[run.y * words_];
    std::uint32_t word = run.last / 64;
    std::uint64_t bits = row[word] & (all >> (63 - run.last % 64));
    while (bits == 0 && word > run.first / 64) bits = row[--word];
    const std::uint32_t past = 64 * word + static_cast<std::uint32_t>(std::bit_width(bits));
    return past > run.first ? past - 1 : no_index;
  }

  [[nodiscard]] std::uint32_t first_free(std::uint32_t y, std::uint32_t from) const {
    const std::uint64_t* row = &bits_[y * words_];
    std::uint32_t word = from / 64;
    std::uint64_t bits = ~row[word] & (all << (from % 64));
    while (bits == 0) bits = ~row[++word];
    return 64 * word + static_cast<std::uint32_t>(std::countr_zero(bits));
  }

  /// Appends all that is taken, row by row.
  void list(std::vector<LuxelRun>& runs) const {
    for (std::uint32_t y = 0; y * words_ < bits_.size(); ++y) {
      for (std::uint32_t x = 0; x < 64 * words_;) {
        const std::uint64_t rest = bits_[y * words_ + x / 64] >> (x % 64);
        if (rest == 0) {
          x += 64 - x % 64;
          continue;
        }
        const std::uint32_t first = x + static_cast<std::uint32_t>(std::countr_zero(rest));
        x = first_free(y, first);
        runs.push_back({y, first, x - 1});
      }
    }
  }

private:
  static constexpr std::uint64_t all = ~std::uint64_t{0};

  std::uint32_t words_ = 1; ///< In a row.
  std::vector<std::uint64_t> bits_;
};

} // namespace quakemap::detail
