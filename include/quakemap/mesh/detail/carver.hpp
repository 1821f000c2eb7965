#pragma once

#include <quakemap/mesh/detail/box_tree.hpp>
#include <quakemap/mesh/detail/solids.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// What is left of faces, as the edges of convex pieces that are exact but do not yet join up.
struct Fragments {
  struct Edge {
    std::uint32_t from;
    std::uint32_t to;
    std::uint32_t plane; ///< With its sheet's plane, this gives its line.
  };
  struct Sheet {
    std::uint32_t brush;
    std::uint32_t face; ///< Among the brush's faces.
    std::uint32_t plane;
    Slice edges;
  };

  std::vector<Edge> edges;
  std::vector<Sheet> sheets;
};

/// Takes from each drawn face what other brushes hide of it. Every decision is exact.
class Carver {
public:
  Carver(Arrangement& arrangement, const Solids& solids, std::span<const MeshBrush> brushes)
      : arrangement_(arrangement), solids_(solids), brushes_(brushes),
        tree_(items_of(solids),
              [&solids](const BoxTree::Item& item) { return solids.solids[item.number].bounds; }) {}

  void carve(std::uint32_t brush, Fragments& out) {
    const Solids::Solid& solid = solids_.solids[brush];
    const auto is_near = [&solid](const Bounds& bounds) {
      return boxes_meet(bounds, solid.bounds);
    };
    neighbors_.clear();
    tree_.search(is_near, [&](const BoxTree::Item& item) {
      if (item.number != brush && is_near(solids_.solids[item.number].bounds)) {
        neighbors_.push_back(item.number);
      }
    });
    // Later brushes win ties, so in a pile of copies the first one tried covers a face.
    std::sort(neighbors_.rbegin(), neighbors_.rend());
    for (const Solids::Face& face : solid.faces.of(solids_.faces)) {
      if (!brushes_[brush].faces[face.index].drawn) continue;
      sheet_ = {brush, face.index, face.plane, {}};
      const std::span<const RingStep> ring = face.ring.of(solids_.rings);
      steps_.assign(ring.begin(), ring.end());
      const Piece whole = piece_from(0);
      if (find_cutters(whole)) carve_tile(whole, {0, count_of(cutters_)}, true, out);
    }
  }

private:
  /// Subtracting n brushes from one polygon takes n^2 steps, so one with more than this is halved.
  static constexpr std::uint32_t most_cutters = 32;
  /// The same goes for triangulating, so the halves of one with more neighbours stay apart.
  static constexpr std::uint32_t most_neighbors = 128;

  struct Piece {
    Slice ring; ///< In steps_.
    Bounds bounds;
  };

  /// A brush near the face.
  struct Cutter {
    std::uint32_t brush;
    Slice planes; ///< Those in cuts_ that cross the face. None if it takes nothing away.
  };

  /// Which sides of a plane a polygon has vertices on.
  struct Sides {
    bool inside = false;
    bool outside = false;
  };

  static std::vector<BoxTree::Item> items_of(const Solids& solids) {
    std::vector<BoxTree::Item> items;
    for (std::uint32_t i = 0; i < solids.solids.size(); ++i) {
      const Solids::Solid& solid = solids.solids[i];
      if (solid.faces.size() != 0) items.push_back({solid.bounds.center(), i});
    }
    return items;
  }

  /// The polygon of the steps from `first` on.
  [[nodiscard]] Piece piece_from(std::uint32_t first) const {
    Piece piece{{first, count_of(steps_)}, {}};
    for (const RingStep& step : piece.ring.of(steps_)) {
      piece.bounds.add(arrangement_.position(step.vertex));
    }
    return piece;
  }

  /// Also leaves each vertex's side in sides_.
  Sides classify(Slice ring, std::uint32_t plane) {
    if (sides_.size() < ring.size()) sides_.resize(ring.size());
    Sides found;
    for (std::uint32_t i = 0; i < ring.size(); ++i) {
      sides_[i] = arrangement_.side_of(steps_[ring.first + i].vertex, plane);
      found.inside |= sides_[i] < 0;
      found.outside |= sides_[i] > 0;
    }
    return found;
  }

  /// Lists the brushes near the face. Returns false if one of them hides all of it.
  bool find_cutters(const Piece& face) {
    cutters_.clear();
    cuts_.clear();
    for (const std::uint32_t other : neighbors_) {
      if (!boxes_meet(face.bounds, solids_.solids[other].bounds)) continue;
      const std::uint32_t first = count_of(cuts_);
      if (!may_hide(other, face.ring)) {
        cuts_.resize(first);
      } else if (cuts_.size() == first) {
        return false;
      }
      cutters_.push_back({other, {first, count_of(cuts_)}});
    }
    return true;
  }

  /// Whether `other` hides what is in it of the face. Adds its planes that cross that to cuts_.
  bool may_hide(std::uint32_t other, Slice ring) {
    const MeshBrush& own = brushes_[sheet_.brush];
    const MeshBrush& brush = brushes_[other];
    bool hides = brush.opaque || (!own.opaque && own.liquid != 0 && own.liquid == brush.liquid);
    const std::span<const Solids::Face> faces = solids_.solids[other].faces.of(solids_.faces);
    const auto is_flush = [this](const Solids::Face& face) { return face.plane == sheet_.plane; };
    if (!hides && (own.opaque || std::none_of(faces.begin(), faces.end(), is_flush))) return false;
    for (const Solids::Face& face : faces) {
      const Sides found = (face.plane ^ sheet_.plane) < 2 ? Sides{} : classify(ring, face.plane);
      if (found.inside) {
        if (found.outside) cuts_.push_back(face.plane);
      } else if (found.outside) {
        return false;
      } else if (dot(arrangement_.planes[face.plane].normal,
                     arrangement_.planes[sheet_.plane].normal) > 0) {
        hides = brush.faces[face.index].drawn && precedence(other) > precedence(sheet_.brush);
        if (!hides) return false;
      }
    }
    return hides;
  }

  /// Of drawn faces that overlap in one plane and face the same way, the highest stays.
  [[nodiscard]] std::tuple<bool, bool, std::uint32_t> precedence(std::uint32_t index) const {
    const MeshBrush& brush = brushes_[index];
    return {brush.opaque, brush.opaque || brush.liquid == 0, index};
  }

  /// `own_sheet` says that the tile is not part of a sheet that is already begun.
  void carve_tile(const Piece& tile, Slice cutters, bool own_sheet, Fragments& out) {
    const bool crowded = cutters.size() > most_neighbors;
    std::uint32_t cutting = 0;
    for (const Cutter& cutter : cutters.of(cutters_))
      cutting += cutter.planes.size() != 0 ? 1U : 0U;

    const std::uint32_t first_edge = count_of(out.edges);
    std::array<Piece, 2> halves;
    if ((crowded || cutting > most_cutters) && halve(tile, cutters, halves)) {
      for (const Piece& half : halves) {
        const std::uint32_t first = count_of(cutters_);
        for (std::uint32_t i = cutters.first; i < cutters.last; ++i) {
          const Cutter cutter = cutters_[i];
          if (boxes_meet(half.bounds, bounds_of(cutter))) cutters_.push_back(cutter);
        }
        carve_tile(half, {first, count_of(cutters_)}, crowded, out);
        cutters_.resize(first);
      }
      if (crowded) return;
    } else {
      subtract_all(tile, cutters, out);
    }
    if (own_sheet && out.edges.size() > first_edge) {
      sheet_.edges = {first_edge, count_of(out.edges)};
      out.sheets.push_back(sheet_);
    }
  }

  [[nodiscard]] const Bounds& bounds_of(const Cutter& cutter) const {
    return solids_.solids[cutter.brush].bounds;
  }

  /// Cuts a tile along an axial plane that parts its cutters well, if there is one.
  bool halve(const Piece& tile, Slice cutters, std::array<Piece, 2>& halves) {
    const Vec3 size = tile.bounds.size();
    const std::size_t wider = size.y > size.x ? 1 : 0;
    const std::size_t widest = size.z > size[wider] ? 2 : wider;
    for (std::size_t turn = 0; turn < 3; ++turn) {
      const std::size_t axis = (widest + turn) % 3;
      starts_.clear();
      for (const Cutter& cutter : cutters.of(cutters_)) {
        starts_.push_back(bounds_of(cutter).min[axis]);
      }
      const auto median = starts_.begin() + cutters.size() / 2;
      std::nth_element(starts_.begin(), median, starts_.end());
      // On a grid this is a plane that is there anyway, which spares vertices.
      const double at = std::round(*median * 16) / 16;
      if (at < tile.bounds.min[axis] + 0.03 || at > tile.bounds.max[axis] - 0.03) continue;
      double below = 0;
      double above = 0;
      for (const Cutter& cutter : cutters.of(cutters_)) {
        below += bounds_of(cutter).min[axis] <= at ? 1 : 0;
        above += bounds_of(cutter).max[axis] >= at ? 1 : 0;
      }
      if (greater(below, above) > 0.85 * cutters.size() || below + above > 1.4 * cutters.size()) {
        continue;
      }
      Vec3 normal;
      normal[axis] = 1;
      const std::uint32_t plane = arrangement_.planes.append({normal, at});
      const Sides found = classify(tile.ring, plane);
      if (!found.inside || !found.outside) continue;
      halves = split(tile.ring, plane);
      return true;
    }
    return false;
  }

  /// Half the surface of the box that two boxes share.
  static double shared_size(const Bounds& a, const Bounds& b) {
    Vec3 size;
    for (std::size_t i = 0; i < 3; ++i)
      size[i] = lesser(a.max[i], b.max[i]) - greater(a.min[i], b.min[i]);
    return size.x * size.y + size.y * size.z + size.z * size.x;
  }

  void subtract_all(const Piece& tile, Slice cutters, Fragments& out) {
    // The largest go first, or a nest of brushes would shred what the last one removes anyway.
    order_.clear();
    for (std::uint32_t i = cutters.first; i < cutters.last; ++i) {
      if (cutters_[i].planes.size() == 0) continue;
      order_.emplace_back(-shared_size(tile.bounds, bounds_of(cutters_[i])), i);
    }
    std::sort(order_.begin(), order_.end());
    pieces_.assign(1, tile);
    for (const auto& entry : order_) {
      const Cutter& cutter = cutters_[entry.second];
      // New pieces go to the end, and are outside this cutter.
      for (std::size_t i = pieces_.size(); i-- > 0;) {
        if (boxes_meet(pieces_[i].bounds, bounds_of(cutter)) && subtract(pieces_[i].ring, cutter)) {
          pieces_[i] = pieces_.back();
          pieces_.pop_back();
        }
      }
    }
    for (const Piece& piece : pieces_) {
      RingStep from = steps_[piece.ring.last - 1];
      for (const RingStep& to : piece.ring.of(steps_)) {
        out.edges.push_back({from.vertex, to.vertex, from.plane});
        from = to;
      }
    }
  }

  /// Adds the parts of a polygon outside the cutter to pieces_. If that would be all of it, undoes
  /// the cuts and returns false.
  bool subtract(Slice ring, const Cutter& cutter) {
    const std::size_t pieces = pieces_.size();
    const std::size_t steps = steps_.size();
    const std::size_t vertices = arrangement_.vertices.size();
    for (const std::uint32_t plane : cutter.planes.of(cuts_)) {
      const Sides found = classify(ring, plane);
      if (!found.inside) {
        pieces_.resize(pieces);
        steps_.resize(steps);
        arrangement_.vertices.resize(vertices);
        return false;
      }
      if (!found.outside) continue;
      // What was left inside the last cut is at the end of steps_, and is not needed again.
      const bool spent = ring.first >= steps;
      const auto [outside, inside] = split(ring, plane, spent);
      pieces_.push_back(outside);
      ring = inside.ring;
    }
    return true;
  }

  /// The parts outside and inside a plane that classify() has just found to cross the polygon.
  /// With `overwrite` they take its place at the end of steps_.
  std::array<Piece, 2> split(Slice ring, std::uint32_t plane, bool overwrite = false) {
    ring_.assign(steps_.begin() + ring.first, steps_.begin() + ring.last);
    if (overwrite) steps_.resize(ring.first);
    std::array<std::uint32_t, 2> crossings{no_index, no_index};
    const Piece outside = part_of_ring(1, plane, crossings);
    return {outside, part_of_ring(-1, plane, crossings)};
  }

  /// The part of ring_ on the side `kept` of the plane. The two parts share their `crossings`.
  Piece part_of_ring(int kept, std::uint32_t plane, std::array<std::uint32_t, 2>& crossings) {
    const std::uint32_t first = count_of(steps_);
    for (std::size_t i = 0; i < ring_.size(); ++i) {
      const int here = kept * sides_[i];
      const int next = kept * sides_[i + 1 < ring_.size() ? i + 1 : 0];
      const RingStep step = ring_[i];
      if (here >= 0) steps_.push_back({step.vertex, here == 0 && next < 0 ? plane : step.plane});
      if (here * next >= 0) continue;
      std::uint32_t& crossing = crossings[std::size_t{sides_[i] > 0}];
      if (kept > 0) crossing = arrangement_.add_vertex(sheet_.plane, step.plane, plane);
      steps_.push_back({crossing, here > 0 ? plane : step.plane});
    }
    return piece_from(first);
  }

  Arrangement& arrangement_;
  const Solids& solids_;
  std::span<const MeshBrush> brushes_;
  BoxTree tree_;
  Fragments::Sheet sheet_{}; ///< The face at hand.
  std::vector<std::uint32_t> neighbors_;
  std::vector<Cutter> cutters_;
  std::vector<std::uint32_t> cuts_;
  std::vector<RingStep> steps_;
  std::vector<RingStep> ring_;
  std::vector<Piece> pieces_;
  std::vector<int> sides_;
  std::vector<double> starts_;
  std::vector<std::pair<double, std::uint32_t>> order_;
};

} // namespace quakemap::detail
