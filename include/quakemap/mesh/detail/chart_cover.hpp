#pragma once

#include <quakemap/core/detail/slice.hpp>
#include <quakemap/mesh/atlas.hpp>
#include <quakemap/mesh/detail/chart_raster.hpp>

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace quakemap::detail {

/// For each luxel in a chart's box, the triangles that read it.
class ChartCover {
public:
  ChartCover(const Atlas& atlas, const Chart& chart)
      : chart_(chart), ends_(chart.width * chart.height) {
    for_each_read(atlas, [&](std::uint32_t luxel, std::uint32_t) { ++ends_[luxel]; });
    std::uint32_t total = 0;
    for (std::uint32_t& end : ends_) {
      luxels_ += end != 0 ? 1 : 0;
      total += end;
      end = total - end;
    }
    triangles_.resize(total);
    for_each_read(atlas, [&](std::uint32_t luxel, std::uint32_t triangle) {
      triangles_[ends_[luxel]++] = triangle;
    });
  }

  [[nodiscard]] std::size_t luxels() const { return luxels_; }

  /// Calls `visit(x, y, indices into Atlas::triangles)` for each luxel that is read, row by row.
  template <class Visit> void for_each(const Visit& visit) const {
    Slice readers;
    for (std::uint32_t y = 0; y < chart_.height; ++y) {
      for (std::uint32_t x = 0; x < chart_.width; ++x) {
        readers = {readers.last, ends_[y * chart_.width + x]};
        if (readers.size() != 0) visit(chart_.x + x, chart_.y + y, readers.of(triangles_));
      }
    }
  }

private:
  template <class Visit> void for_each_read(const Atlas& atlas, const Visit& visit) const {
    const auto left = static_cast<std::int32_t>(chart_.x);
    const auto right = static_cast<std::int32_t>(chart_.x + chart_.width) - 1;
    for (std::uint32_t i = 0; i < chart_.triangle_count; ++i) {
      const std::uint32_t triangle = chart_.first_triangle + i;
      for_each_row(atlas.triangles[triangle].corners, luxel_reach,
                   [&](auto y, auto first, auto last) {
                     const std::uint32_t row = static_cast<std::uint32_t>(y) - chart_.y;
                     if (row >= chart_.height) return;
                     for (std::int32_t x = std::max(first, left); x <= std::min(last, right); ++x) {
                       visit(row * chart_.width + static_cast<std::uint32_t>(x - left), triangle);
                     }
                   });
    }
  }

  const Chart& chart_;
  std::vector<std::uint32_t> ends_; ///< For each luxel, the end of its run in `triangles_`.
  std::vector<std::uint32_t> triangles_;
  std::size_t luxels_ = 0;
};

} // namespace quakemap::detail
