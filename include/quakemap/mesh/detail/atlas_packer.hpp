#pragma once

// Puts charts on pages by their true outlines, so that small ones fill the holes of large ones.

#include <quakemap/core/detail/slice.hpp>
#include <quakemap/mesh/atlas.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// Luxels in one row of a chart's box.
struct LuxelRun {
  std::uint32_t y;
  std::uint32_t first;
  std::uint32_t last; ///< Included.
};

/// The luxels that a chart needs for itself.
struct ChartOutline {
  Slice runs;
  std::uint32_t luxels;
};

/// One page that is being filled, from the top left, with a bit for each luxel.
class PageGrid {
public:
  PageGrid(std::uint32_t width, std::uint32_t most_rows)
      : width_(width), most_rows_(most_rows), words_(width / 64 + 1) {}

  /// Sets the chart's x and y to the first place that is free, if there is one.
  bool place(Chart& chart, std::span<const LuxelRun> runs) {
    // Charts of about one size go on from where the last of them went. So the page is searched
    // once for each size and not once for each chart.
    const std::uint32_t height_class = size_class(chart.height);
    if (height_class != height_class_) cursors_.assign(size_class(width_) + 1, {});
    height_class_ = height_class;
    if (chart.width > width_) return false;
    auto& [x, y] = cursors_[size_class(chart.width)];
    for (; y + chart.height <= most_rows_; ++y, x = 0) {
      if (bits_.size() < (y + chart.height) * words_) bits_.resize((y + chart.height) * words_);
      x = first_fit(runs, x, y, width_ - chart.width);
      if (x + chart.width > width_) continue;
      for (const LuxelRun& run : runs) fill(y + run.y, x + run.first, x + run.last);
      chart.x = x;
      chart.y = y;
      rows_ = std::max(rows_, y + chart.height);
      return true;
    }
    return false;
  }

  [[nodiscard]] AtlasPage size() const { return {width_, (rows_ + 3) / 4 * 4}; }

private:
  static constexpr std::uint64_t all = ~std::uint64_t{0};

  /// Two classes for each doubling, and one for each size up to 4.
  static std::uint32_t size_class(std::uint32_t size) {
    const auto dropped = static_cast<std::uint32_t>(std::bit_width(size >> 2U));
    return 2 * dropped + (size >> dropped);
  }

  /// The least column from `x` on at which all runs are free, or else one above `last_x`.
  [[nodiscard]] std::uint32_t first_fit(std::span<const LuxelRun> runs, std::uint32_t x,
                                        std::uint32_t y, std::uint32_t last_x) const {
    for (std::size_t i = 0, free_runs = 0; free_runs < runs.size() && x <= last_x;) {
      const LuxelRun& run = runs[i];
      const std::uint64_t* row = &bits_[(y + run.y) * words_];
      const std::uint32_t taken = last_taken(row, x + run.first, x + run.last);
      if (taken == no_index) {
        ++free_runs;
        if (++i == runs.size()) i = 0;
      } else {
        x = first_free(row, taken) - run.first;
        free_runs = 0;
      }
    }
    return x;
  }

  static std::uint32_t last_taken(const std::uint64_t* row, std::uint32_t first,
                                  std::uint32_t last) {
    std::uint32_t word = last / 64;
    std::uint64_t bits = row[word] & (all >> (63 - last % 64));
    while (bits == 0 && word > first / 64) bits = row[--word];
    const std::uint32_t past = 64 * word + static_cast<std::uint32_t>(std::bit_width(bits));
    return past > first ? past - 1 : no_index;
  }

  /// Each row has a free bit past its end.
  static std::uint32_t first_free(const std::uint64_t* row, std::uint32_t from) {
    std::uint32_t word = from / 64;
    std::uint64_t bits = ~row[word] & (all << (from % 64));
    while (bits == 0) bits = ~row[++word];
    return 64 * word + static_cast<std::uint32_t>(std::countr_zero(bits));
  }

  void fill(std::uint32_t y, std::uint32_t first, std::uint32_t last) {
    for (std::uint32_t word = first / 64; word <= last / 64; ++word) {
      bits_[y * words_ + word] |= (word == first / 64 ? all << (first % 64) : all) &
                                  (word == last / 64 ? all >> (63 - last % 64) : all);
    }
  }

  std::uint32_t width_;
  std::uint32_t most_rows_;
  std::uint32_t words_; ///< In a row.
  std::uint32_t rows_ = 0;
  std::vector<std::uint64_t> bits_;
  std::uint32_t height_class_ = no_index;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> cursors_; ///< For each class of width.
};

/// Gives each chart its page, x and y, and the atlas its pages.
class AtlasPacker {
public:
  AtlasPacker(Atlas& atlas, std::span<const ChartOutline> outlines, std::span<const LuxelRun> runs,
              std::uint32_t page_size)
      : atlas_(atlas), outlines_(outlines), runs_(runs), page_size_(page_size) {}

  void pack() {
    // Tallest first, then widest. Sizes have 14 bits.
    std::vector<std::uint64_t> order;
    for (const Chart& chart : atlas_.charts) {
      order.push_back(std::uint64_t{~(chart.height << 16U | chart.width)} << 32U | order.size());
    }
    std::sort(order.begin(), order.end());
    std::vector<std::uint32_t> left;
    for (const std::uint64_t key : order) left.push_back(static_cast<std::uint32_t>(key));
    while (!left.empty()) left = deal(left);
  }

private:
  /// Spreads charts evenly over as few new pages as they seem to need, so that each page gets
  /// small ones to fill its gaps. Returns those that found no room.
  std::vector<std::uint32_t> deal(std::span<const std::uint32_t> charts) {
    constexpr double expected_fill = 0.85;
    constexpr std::size_t most_tries = 8;
    double area = 0;
    std::uint32_t widest = 0;
    for (const std::uint32_t chart : charts) {
      area += outlines_[chart].luxels / expected_fill;
      widest = std::max(widest, atlas_.charts[chart].width);
    }
    const std::size_t count = std::min(
        charts.size(), static_cast<std::size_t>(std::ceil(area / page_size_ / page_size_)));
    const auto side = static_cast<std::uint32_t>(std::sqrt(area / static_cast<double>(count)));
    const std::uint32_t width = std::min((std::max(side, widest) + 3) / 4 * 4, page_size_);
    std::vector<PageGrid> grids(count, PageGrid(width, page_size_));

    std::vector<std::uint32_t> left;
    for (std::size_t i = 0; i < charts.size(); ++i) {
      Chart& chart = atlas_.charts[charts[i]];
      bool placed = false;
      for (std::size_t tries = 0; !placed && tries < std::min(count, most_tries); ++tries) {
        const std::size_t page = (i + tries) % count;
        chart.page = static_cast<std::uint32_t>(atlas_.pages.size() + page);
        placed = grids[page].place(chart, outlines_[charts[i]].runs.of(runs_));
      }
      if (!placed) left.push_back(charts[i]);
    }
    for (const PageGrid& grid : grids) atlas_.pages.push_back(grid.size());
    return left;
  }

  Atlas& atlas_;
  std::span<const ChartOutline> outlines_;
  std::span<const LuxelRun> runs_;
  std::uint32_t page_size_;
};

} // namespace quakemap::detail
