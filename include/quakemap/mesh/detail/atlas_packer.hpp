#pragma once

// Puts charts on pages by their true outlines, so that small ones fill the holes of large ones.

#include <quakemap/core/detail/slice.hpp>
#include <quakemap/core/detail/sort.hpp>
#include <quakemap/mesh/atlas.hpp>
#include <quakemap/mesh/detail/luxel_mask.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// The luxels that a chart needs for itself.
struct ChartOutline {
  Slice runs;
  std::uint32_t luxels;
};

/// One page that is being filled, from the top left.
class PageGrid {
public:
  PageGrid(std::uint32_t width, std::uint32_t most_rows) : width_(width), most_rows_(most_rows) {
    mask_.reset(width);
  }

  /// Sets the chart's x and y to the first free position. Returns false if there is none.
  bool place(Chart& chart, std::span<const LuxelRun> runs) {
    // The search resumes where the last chart of a similar size was placed, so the page is searched
    // once for each size and not once for each chart.
    const std::uint32_t height_class = size_class(chart.height);
    if (height_class != height_class_) cursors_.assign(size_class(width_) + 1, {});
    height_class_ = height_class;
    if (chart.width > width_) return false;
    auto& [x, y] = cursors_[size_class(chart.width)];
    for (; y + chart.height <= most_rows_; ++y, x = 0) {
      mask_.grow_to(y + chart.height);
      x = first_fit(runs, x, y, width_ - chart.width);
      if (x + chart.width > width_) continue;
      for (const LuxelRun& run : runs) mask_.take({y + run.y, x + run.first, x + run.last});
      chart.x = x;
      chart.y = y;
      rows_ = std::max(rows_, y + chart.height);
      return true;
    }
    return false;
  }

  [[nodiscard]] AtlasPage size() const { return {width_, (rows_ + 3) / 4 * 4}; }

private:
  /// Two classes for each doubling, and one for each size up to 4.
  static std::uint32_t size_class(std::uint32_t size) {
    const auto dropped = static_cast<std::uint32_t>(std::bit_width(size >> 2U));
    return 2 * dropped + (size >> dropped);
  }

  /// The first column from `x` on at which all runs are free, or a value above `last_x` if none is.
  [[nodiscard]] std::uint32_t first_fit(std::span<const LuxelRun> runs, std::uint32_t x,
                                        std::uint32_t y, std::uint32_t last_x) const {
    for (std::size_t i = 0, free_runs = 0; free_runs < runs.size() && x <= last_x;) {
      const LuxelRun& run = runs[i];
      const std::uint32_t taken = mask_.last_taken({y + run.y, x + run.first, x + run.last});
      if (taken == no_index) {
        ++free_runs;
        if (++i == runs.size()) i = 0;
      } else {
        x = mask_.first_free(y + run.y, taken) - run.first;
        free_runs = 0;
      }
    }
    return x;
  }

  std::uint32_t width_;
  std::uint32_t most_rows_;
  std::uint32_t rows_ = 0;
  LuxelMask mask_;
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
    order.reserve(atlas_.charts.size());
    for (const Chart& chart : atlas_.charts) {
      order.push_back(std::uint64_t{~(chart.height << 16U | chart.width)} << 32U | order.size());
    }
    detail::sort(order.begin(), order.end());
    std::vector<std::uint32_t> left;
    left.reserve(order.size());
    for (const std::uint64_t key : order) left.push_back(static_cast<std::uint32_t>(key));
    while (!left.empty()) left = add_pages(left);
  }

private:
  /// New pages, and the charts that found no room on them.
  struct Dealt {
    std::vector<AtlasPage> pages;
    std::vector<std::uint32_t> left;
    double fill = 0;
  };

  /// Puts charts on as few new pages as they seem to need. Returns those that found no room.
  std::vector<std::uint32_t> add_pages(std::span<const std::uint32_t> charts) {
    constexpr double expected_fill = 0.85;
    constexpr double good_fill = 0.8;
    double area = 0;
    double widest = 0;
    for (const std::uint32_t chart : charts) {
      area += outlines_[chart].luxels / expected_fill;
      widest = greater(widest, atlas_.charts[chart].width);
    }
    const std::size_t count = std::min(
        charts.size(), static_cast<std::size_t>(std::ceil(area / page_size_ / page_size_)));
    const double side = std::sqrt(area / static_cast<double>(count));
    const auto deal_at = [&](double width) {
      const auto fours = static_cast<std::uint32_t>(std::ceil(greater(width, widest) / 4));
      return deal(charts, count, std::min(4 * fours, page_size_));
    };
    Dealt best = deal_at(side);
    // When a few large charts dominate, the fill depends on how many of them fit side by side.
    if (best.fill < good_fill) {
      double best_width = side;
      for (const double width :
           {widest, 2 * widest, 3 * widest, 0.8 * side, 1.2 * side, 1.5 * side}) {
        const double fill = deal_at(width).fill;
        if (fill > best.fill) best_width = width;
        best.fill = greater(best.fill, fill);
      }
      best = deal_at(best_width);
    }
    atlas_.pages.insert(atlas_.pages.end(), best.pages.begin(), best.pages.end());
    return std::move(best.left);
  }

  /// Spreads charts evenly, so that each page gets small ones to fill its gaps.
  Dealt deal(std::span<const std::uint32_t> charts, std::size_t count, std::uint32_t width) {
    constexpr std::size_t most_tries = 8;
    std::vector<PageGrid> grids(count, PageGrid(width, page_size_));
    Dealt dealt;
    double used = 0;
    double total = 0;
    for (std::size_t i = 0; i < charts.size(); ++i) {
      Chart& chart = atlas_.charts[charts[i]];
      bool placed = false;
      for (std::size_t tries = 0; !placed && tries < std::min(count, most_tries); ++tries) {
        const std::size_t page = (i + tries) % count;
        chart.page = static_cast<std::uint32_t>(atlas_.pages.size() + page);
        placed = grids[page].place(chart, outlines_[charts[i]].runs.of(runs_));
      }
      if (!placed) dealt.left.push_back(charts[i]);
      // What is left over counts against the fill, as it will need a page of its own.
      (placed ? used : total) += outlines_[charts[i]].luxels;
    }
    for (const PageGrid& grid : grids) {
      dealt.pages.push_back(grid.size());
      total += grid.size().width * grid.size().height;
    }
    dealt.fill = used / total;
    return dealt;
  }

  Atlas& atlas_;
  std::span<const ChartOutline> outlines_;
  std::span<const LuxelRun> runs_;
  std::uint32_t page_size_;
};

} // namespace quakemap::detail
