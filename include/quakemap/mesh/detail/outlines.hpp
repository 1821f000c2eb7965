#pragma once

// Sheets as bare edges between welded points, and changes to them that cannot open a skin: each
// does the same to an edge in every sheet that has it.

#include <quakemap/mesh/detail/skin.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// It has its sheet on the left, seen from the front.
struct OutlineEdge {
  std::uint32_t from;
  std::uint32_t to;
};

/// In each sheet, as many edges leave a point as reach it.
struct Outlines {
  std::vector<Vec3> points;
  std::vector<OutlineEdge> edges;
  std::vector<Slice> sheets;
};

/// A segment, for asking which points lie beside it.
class Segment {
public:
  Segment(Vec3 from, Vec3 to) : from_(from), along_(to - from), squared_(dot(along_, along_)) {}

  /// Grows from one end to the other.
  [[nodiscard]] double progress(Vec3 point) const { return dot(point - from_, along_); }

  /// Whether the point is between the ends, and within `distance` of the line.
  [[nodiscard]] bool passes(Vec3 point, double distance) const {
    const Vec3 off = cross(point - from_, along_);
    if (dot(off, off) > distance * distance * squared_) return false;
    const double ahead = progress(point);
    return ahead > 0 && ahead < squared_;
  }

private:
  Vec3 from_;
  Vec3 along_;
  double squared_;
};

/// Merges each sheet's fragments, and removes what would give needless or flat triangles.
class OutlineCleaner {
public:
  OutlineCleaner(Outlines& outlines, Vec3 pivot)
      : outlines_(outlines), pivot_(pivot), first_edge_(outlines.points.size(), no_index) {}

  void clean() {
    changed_.assign(outlines_.sheets.size(), 0);
    rewrite([this](OutlineEdge edge) {
      edges_.push_back(edge);
      return true;
    });
    drop_points_in_line();
    changed_.assign(outlines_.sheets.size(), 1);
    // A tangle of slivers need never settle.
    for (int round = 0; round < 8 && find_contacts(); ++round) insert_contacts();
  }

private:
  /// The points that a point has edges with, if they are two.
  struct Neighbors {
    std::array<std::uint32_t, 2> points{no_index, no_index};
    bool more = false;

    void add(std::uint32_t point) {
      if (points[0] == point || points[1] == point) return;
      more |= points[1] != no_index;
      if (!more) points[std::size_t{points[0] != no_index}] = point;
    }
    [[nodiscard]] std::size_t slot_of(std::uint32_t point) const {
      return std::size_t{points[1] == point};
    }
  };

  /// A point that all but lies on the edge between `low` and `high`.
  struct Contact {
    std::uint32_t low;
    std::uint32_t high;
    double progress;
    std::uint32_t point;

    [[nodiscard]] auto key() const { return std::tie(low, high, progress, point); }
  };

  struct Nearby {
    double key; ///< How far along `skew_axis` it is.
    double tolerance;
    std::uint32_t point;
  };

  /// `replace(edge)` adds what takes an edge's place to edges_, and says whether that differs.
  template <class Replace> void rewrite(const Replace& replace) {
    edges_.clear();
    edges_.reserve(outlines_.edges.size());
    for (std::size_t i = 0; i < outlines_.sheets.size(); ++i) {
      const std::uint32_t first = count_of(edges_);
      bool changed = false;
      for (const OutlineEdge edge : outlines_.sheets[i].of(outlines_.edges)) {
        changed |= replace(edge);
      }
      if (changed) cancel_from(first);
      changed_[i] = std::uint8_t{changed};
      outlines_.sheets[i] = {first, count_of(edges_)};
    }
    std::swap(edges_, outlines_.edges);
  }

  /// Removes pairs of opposite edges from the end of edges_.
  void cancel_from(std::uint32_t first) {
    const std::span<OutlineEdge> edges = std::span(edges_).subspan(first);
    next_edge_.resize(edges.size());
    for (std::uint32_t i = 0; i < edges.size(); ++i) {
      std::uint32_t other = first_edge_[edges[i].to];
      while (other != no_index && edges[other].to != edges[i].from) other = next_edge_[other];
      if (other != no_index) {
        edges[other].to = edges[i].to = no_index;
      } else {
        next_edge_[i] = std::exchange(first_edge_[edges[i].from], i);
      }
    }
    std::size_t kept = 0;
    for (const OutlineEdge edge : edges) {
      first_edge_[edge.from] = no_index;
      if (edge.to != no_index) edges[kept++] = edge;
    }
    edges_.resize(first + kept);
  }

  /// Drops the points that cuts left in the middle of an edge, where no sheet needs them.
  void drop_points_in_line() {
    const std::vector<Vec3>& points = outlines_.points;
    std::vector<Neighbors> before(points.size());
    for (const OutlineEdge edge : outlines_.edges) {
      before[edge.from].add(edge.to);
      before[edge.to].add(edge.from);
    }
    std::vector<Neighbors> now = before;
    std::vector<std::uint8_t> dropped(points.size());
    for (std::uint32_t i = 0; i < points.size(); ++i) {
      const auto [a, b] = now[i].points;
      if (now[i].more || b == no_index || a == b ||
          !Segment(points[a], points[b]).passes(points[i], tolerance_at(points[i], pivot_) / 2)) {
        continue;
      }
      dropped[i] = 1;
      now[a].points[now[a].slot_of(i)] = b;
      now[b].points[now[b].slot_of(i)] = a;
    }
    rewrite([&](OutlineEdge edge) {
      if (dropped[edge.from] != 0) return true;
      for (std::uint32_t behind = edge.from; dropped[edge.to] != 0;) {
        const Neighbors& around = before[edge.to];
        behind = std::exchange(edge.to, around.points[1 - around.slot_of(behind)]);
      }
      edges_.push_back(edge);
      return false;
    });
  }

  /// Looks in the changed sheets for points that touch an edge of the same sheet.
  bool find_contacts() {
    contacts_.clear();
    for (std::size_t i = 0; i < outlines_.sheets.size(); ++i) {
      if (changed_[i] != 0) find_contacts(outlines_.sheets[i].of(outlines_.edges));
    }
    std::sort(contacts_.begin(), contacts_.end(),
              [](const Contact& a, const Contact& b) { return a.key() < b.key(); });
    return !contacts_.empty();
  }

  void find_contacts(std::span<const OutlineEdge> edges) {
    const std::vector<Vec3>& points = outlines_.points;
    nearby_.clear();
    double reach = 0;
    for (const OutlineEdge edge : edges) {
      const Vec3 position = points[edge.from];
      nearby_.push_back({dot(position, skew_axis), tolerance_at(position, pivot_), edge.from});
      reach = greater(reach, nearby_.back().tolerance);
    }
    const bool sorted = edges.size() > 16;
    if (sorted) {
      std::sort(nearby_.begin(), nearby_.end(),
                [](const Nearby& a, const Nearby& b) { return a.key < b.key; });
    }
    const auto first_past = [this](double key) {
      return std::partition_point(nearby_.begin(), nearby_.end(),
                                  [key](const Nearby& each) { return each.key < key; });
    };
    for (const OutlineEdge edge : edges) {
      const auto [low, high] = std::minmax(edge.from, edge.to);
      std::span<const Nearby> candidates = nearby_;
      if (sorted) {
        const double a = dot(points[low], skew_axis);
        const double b = dot(points[high], skew_axis);
        candidates = {first_past(lesser(a, b) - reach), first_past(greater(a, b) + reach)};
      }
      const Segment segment(points[low], points[high]);
      for (const Nearby& each : candidates) {
        if (each.point != low && each.point != high &&
            segment.passes(points[each.point], each.tolerance)) {
          contacts_.push_back({low, high, segment.progress(points[each.point]), each.point});
        }
      }
    }
  }

  void insert_contacts() {
    std::vector<std::uint8_t> touched(outlines_.points.size());
    for (const Contact& contact : contacts_) touched[contact.low] = 1;
    rewrite([&](OutlineEdge edge) {
      const auto [low, high] = std::minmax(edge.from, edge.to);
      std::span<const Contact> found;
      if (touched[low] != 0) {
        const auto [first, last] =
            std::equal_range(contacts_.begin(), contacts_.end(), Contact{low, high, 0, 0},
                             [](const Contact& a, const Contact& b) {
                               return std::tie(a.low, a.high) < std::tie(b.low, b.high);
                             });
        found = {first, last};
      }
      std::uint32_t from = edge.from;
      for (std::size_t i = 0; i < found.size(); ++i) {
        const std::uint32_t to = found[edge.from == low ? i : found.size() - 1 - i].point;
        if (to != from) edges_.push_back({std::exchange(from, to), to});
      }
      edges_.push_back({from, edge.to});
      return !found.empty();
    });
  }

  Outlines& outlines_;
  Vec3 pivot_;
  std::vector<OutlineEdge> edges_;
  std::vector<std::uint8_t> changed_; ///< For each sheet, by the latest rewrite().
  std::vector<std::uint32_t> first_edge_;
  std::vector<std::uint32_t> next_edge_;
  std::vector<Contact> contacts_;
  std::vector<Nearby> nearby_;
};

} // namespace quakemap::detail
