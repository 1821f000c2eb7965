#pragma once

#include <quakemap/mesh/detail/chart_flattener.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace quakemap::detail {

/// Cuts flattened islands into charts. A chart grows until it would exceed the size of a page, or
/// until two parts that are not connected nearby would read the same luxel. That separates the
/// turns of a spiral, and the floors on both sides of a thin wall, between which light would leak.
class ChartCutter {
public:
  /// `longest` is the greatest width and height of a chart's triangles, in luxels.
  ChartCutter(const ChartSurface& surface, const ChartFlattener& flat, double longest)
      : surface_(surface), flat_(flat), longest_(longest), taken_(surface.facets.size()),
        seen_(surface.facets.size()) {}

  /// Calls `emit(facets)` for each chart, until that returns false. `bounds` are the island's.
  template <class Emit>
  bool cut(std::span<const std::uint32_t> island, const FlatBounds& bounds, const Emit& emit) {
    const auto wrapped = [&](double size) {
      return std::bit_ceil(static_cast<std::uint32_t>(lesser(size, longest_) + 3));
    };
    columns_ = wrapped(bounds.size().x);
    rows_ = wrapped(bounds.size().y);
    if (readers_.size() < columns_ * rows_) readers_.resize(columns_ * rows_, no_index);
    for (const std::uint32_t seed : island) {
      if (taken_[seed] != 0) continue;
      grow(seed);
      if (!emit(std::span<const std::uint32_t>(chart_))) return false;
    }
    return true;
  }

private:
  /// Parts that are connected within this many luxels may share a luxel. With less, every corner of
  /// a round pillar would cut the floor.
  static constexpr double nearby = 2;
  static constexpr std::size_t longest_search = 512;

  struct Row {
    std::int32_t y;
    std::int32_t first;
    std::int32_t last;
  };

  void grow(std::uint32_t seed) {
    ++number_;
    chart_.clear();
    bounds_ = {};
    const Vec2 first = flat_.corners(seed)[0];
    origin_ = {std::floor(first.x), std::floor(first.y)};
    find_rows(seed);
    take(seed);
    while (!queue_.empty()) {
      const std::uint32_t edge = queue_.pop();
      if (taken_[edge / 3] == 0 && fits(edge)) take(edge / 3);
    }
  }

  /// The triangle relative to the chart's seed, so that luxel coordinates stay small.
  [[nodiscard]] FlatTriangle local(std::uint32_t facet) const {
    const FlatTriangle& corners = flat_.corners(facet);
    return {corners[0] - origin_, corners[1] - origin_, corners[2] - origin_};
  }

  std::uint32_t& reader(std::int32_t x, std::int32_t y) {
    return readers_[(static_cast<std::uint32_t>(y) & (rows_ - 1)) * columns_ +
                    (static_cast<std::uint32_t>(x) & (columns_ - 1))];
  }

  void find_rows(std::uint32_t facet) {
    read_.clear();
    for_each_row(local(facet), luxel_reach,
                 [&](std::int32_t y, std::int32_t first, std::int32_t last) {
                   read_.push_back({y, first, last});
                 });
  }

  /// Adds a triangle to the chart. find_rows() must have just been called for it.
  void take(std::uint32_t facet) {
    taken_[facet] = number_;
    chart_.push_back(facet);
    bounds_.add(flat_.corners(facet));
    for (const Row row : read_) {
      for (std::int32_t x = row.first; x <= row.last; ++x) reader(x, row.y) = facet;
    }
    for (std::uint32_t edge = 3 * facet; edge < 3 * facet + 3; ++edge) {
      if (flat_.joined(edge) && taken_[surface_.across(edge) / 3] == 0) {
        queue_.push(surface_.length_of(edge), surface_.across(edge));
      }
    }
  }

  /// Whether the chart can take the triangle that it meets at that triangle's `edge`.
  bool fits(std::uint32_t edge) {
    const std::uint32_t facet = edge / 3;
    if (FlatBounds(bounds_).add(flat_.corners(facet)).longer_side() > longest_) return false;
    const FlatTriangle corners = local(facet);
    const Vec2 start = corners[edge % 3];
    const Vec2 end = corners[next_corner(edge % 3)];
    find_rows(facet);
    for (const Row row : read_) {
      for (std::int32_t x = row.first; x <= row.last; ++x) {
        const std::uint32_t other = reader(x, row.y);
        if (other == no_index || taken_[other] != number_) continue;
        const Vec2 centre{static_cast<double>(x), static_cast<double>(row.y)};
        if (!passes_near(start, end, centre, luxel_reach) && !meet(facet, other, centre + origin_))
          return false;
      }
    }
    return true;
  }

  /// Whether a path of triangles leads from `from` to `to` and stays near `centre`.
  bool meet(std::uint32_t from, std::uint32_t to, Vec2 centre) {
    ++search_;
    seen_[from] = search_;
    trail_.assign(1, from);
    for (std::size_t i = 0; i < trail_.size() && i < longest_search; ++i) {
      const FlatTriangle& corners = flat_.corners(trail_[i]);
      for (std::uint32_t corner = 0; corner < 3; ++corner) {
        const std::uint32_t edge = 3 * trail_[i] + corner;
        const std::uint32_t next = surface_.across(edge) / 3;
        if (surface_.across(edge) == no_index || seen_[next] == search_ ||
            !passes_near(corners[corner], corners[next_corner(corner)], centre, nearby) ||
            !flat_.joined(edge)) {
          continue;
        }
        if (next == to) return true;
        seen_[next] = search_;
        trail_.push_back(next);
      }
    }
    return false;
  }

  const ChartSurface& surface_;
  const ChartFlattener& flat_;
  double longest_;
  std::vector<std::uint32_t> taken_; ///< For each triangle, the number of its chart, or 0.
  std::uint32_t number_ = 0;
  std::vector<std::uint32_t> chart_;
  FlatBounds bounds_;
  Vec2 origin_;
  EdgeQueue queue_;
  std::vector<Row> read_; ///< The luxels that the triangle in question reads.

  /// For each luxel, the last triangle to read it. Coordinates wrap around, and it is never
  /// cleared.
  std::vector<std::uint32_t> readers_;
  std::uint32_t columns_ = 1;
  std::uint32_t rows_ = 1;

  std::vector<std::uint64_t> seen_; ///< For each triangle, the last search to reach it.
  std::uint64_t search_ = 0;
  std::vector<std::uint32_t> trail_;
};

} // namespace quakemap::detail
