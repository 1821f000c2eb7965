#pragma once

// The join stage: flush sheets that look alike become one outline, and are triangulated again.

#include <quakemap/core/detail/disjoint_sets.hpp>
#include <quakemap/core/detail/hash.hpp>
#include <quakemap/core/detail/sort.hpp>
#include <quakemap/mesh/detail/box_tree.hpp>
#include <quakemap/mesh/detail/boxes.hpp>
#include <quakemap/mesh/detail/line_points.hpp>
#include <quakemap/mesh/detail/plan.hpp>
#include <quakemap/mesh/detail/rounding.hpp>
#include <quakemap/mesh/detail/triangulator.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// A face of one of the plan's brushes.
struct FaceOfBrush {
  std::uint32_t brush;
  std::uint32_t face;
};

/// Whether two faces with the same texture mean the same to the game.
using SameMeaning = std::function<bool(FaceOfBrush, FaceOfBrush)>;

/// Merges the faces of one model. A point is dropped only if it is inside an outline, or in the
/// middle of a straight edge in every outline that uses it, so the skin stays closed and gains no
/// T-junction.
class FaceMerger {
public:
  FaceMerger(const ShapePlan& plan, const Looks& looks, const SameMeaning& same_meaning,
             const Space& space, std::uint32_t model)
      : plan_(plan), looks_(looks), same_meaning_(same_meaning), model_(plan.models[model]),
        patches_(looks.patches_of_models[model].of(looks.patches)), rounding_(space, model_.pivot) {
  }

  void merge(Table<Skin>& skins) {
    take_apart(skins);
    find_patch_points();
    find_regions();
    // A region that will not triangulate well stays as it was, and so must keep its points.
    for (int round = 0; round < 8; ++round) {
      if (!triangulate()) continue;
      put_together(skins);
      return;
    }
  }

private:
  /// Triangulating is quadratic in edges, so a region with more than this is not merged.
  static constexpr std::uint32_t most_edges = 4096;

  struct Piece {
    FaceOfBrush owner;
    const Skin::Sheet* sheet;
    Slice triangles; ///< In triangles_.
    UvMap uv;
    bool may_join;
  };

  /// Pieces that are joined by their edges.
  struct Region {
    Slice pieces;  ///< In order_.
    Slice outline; ///< In edges_.
    bool stays;    ///< The region keeps its triangles, whatever happens around it.
    Slice made{};  ///< In made_. Empty if it has not changed.
  };

  void take_apart(const Table<Skin>& skins) {
    std::size_t count = 0;
    for (const auto& skin : model_.brushes.of(skins)) count += skin ? skin->points.size() : 0;
    table_.reset(count);
    Array<std::uint32_t> indices;
    indices.reserve(64); // Few sheets have more points.
    for (std::uint32_t index = model_.brushes.first; index < model_.brushes.last; ++index) {
      if (!skins[index]) continue;
      const Skin& skin = *skins[index];
      const ShapePlan::Brush& brush = plan_.brushes[index];
      for (const Skin::Sheet& sheet : skin.sheets) {
        indices.clear();
        for (const Vec3 point : sheet.points.of(skin.points)) {
          indices.push_back(index_of(point));
        }
        const std::uint32_t first = count_of(triangles_);
        for (const auto& [a, b, c] : sheet.triangles.of(skin.triangles)) {
          triangles_.push_back({indices[a], indices[b], indices[c]});
        }
        pieces_.push_back({{index, sheet.face},
                           &sheet,
                           {first, count_of(triangles_)},
                           looks_.uv_of(index, sheet.face),
                           sheet.fat && brush.smoothing_angle <= 0});
      }
    }
  }

  /// Points that round to the same floats share a slot, as the engine cannot tell them apart.
  std::uint32_t& slot_of(const Float3& position) {
    return table_.find(hash_magnitude(0, dot(widened(position), skew_axis)),
                       [&](std::uint32_t i) { return positions_[i] == position; });
  }

  std::uint32_t index_of(Vec3 point) {
    std::uint32_t& slot = slot_of(rounding_.point(point));
    if (slot == no_index) {
      slot = count_of(points_);
      positions_.push_back(rounding_.point(point));
      points_.push_back(point);
    }
    return slot;
  }

  void find_patch_points() {
    for (const MeshPatch& patch : patches_) {
      for (const SurfaceVertex& vertex : patch.vertices) {
        const std::uint32_t point = slot_of(rounding_.point(vertex.position));
        if (point != no_index) patch_points_.push_back(point);
      }
    }
  }

  /// Adds to scratch_ the edges of the piece's triangles.
  void add_edges(const Piece& piece) {
    for (const auto& [a, b, c] : piece.triangles.of(triangles_)) {
      for (const OutlineEdge edge : {OutlineEdge{a, b}, OutlineEdge{b, c}, OutlineEdge{c, a}}) {
        if (edge.from != edge.to) scratch_.push_back(edge);
      }
    }
  }

  /// Whether the texture continues seamlessly between two coplanar pieces.
  [[nodiscard]] bool look_alike(const Piece& a, const Piece& b, Vec3 shared_point) const {
    const auto texture_of = [this](FaceOfBrush owner) {
      return looks_.faces[plan_.brushes[owner.brush].faces.first + owner.face].texture;
    };
    const Vec3 normal = a.sheet->normal;
    if (plan_.brushes[a.owner.brush].stitching_class() !=
            plan_.brushes[b.owner.brush].stitching_class() ||
        normal != b.sheet->normal || texture_of(a.owner) != texture_of(b.owner))
      return false;
    // The tolerances are in repeats: about a texel of a large texture at the shared point, and as
    // much drift across a whole level.
    const auto is_whole = [](double shift) { return std::fabs(shift - std::round(shift)) < 1e-4; };
    const auto is_level = [normal](Vec3 slope) { return length(cross(slope, normal)) < 1e-8; };
    const Vec2 shift = a.uv(shared_point) - b.uv(shared_point);
    return is_whole(shift.x) && is_whole(shift.y) && is_level(a.uv.u_axis - b.uv.u_axis) &&
           is_level(a.uv.v_axis - b.uv.v_axis) && same_meaning_(a.owner, b.owner);
  }

  DisjointSets join_pieces() {
    struct Link {
      std::uint32_t piece;
      OutlineEdge edge;
      std::uint32_t next; ///< With the same two ends.
    };
    Array<Link> links;
    DisjointSets sets;
    sets.reset(pieces_.size());
    table_.reset(3 * triangles_.size());
    for (std::uint32_t index = 0; index < pieces_.size(); ++index) {
      if (!pieces_[index].may_join) continue;
      scratch_.clear();
      add_edges(pieces_[index]);
      canceller_.cancel(scratch_, points_.size());
      for (const OutlineEdge edge : scratch_) {
        const auto ends = std::minmax(edge.from, edge.to);
        std::uint32_t& slot =
            table_.find(std::uint64_t{ends.first} << 32U | ends.second, [&](std::uint32_t i) {
              return std::minmax(links[i].edge.from, links[i].edge.to) == ends;
            });
        // Only a contrived edge has more than a few faces.
        int tries = 8;
        for (std::uint32_t i = slot; i != no_index && tries-- > 0; i = links[i].next) {
          if (links[i].edge.from == edge.to &&
              look_alike(pieces_[links[i].piece], pieces_[index], points_[edge.from])) {
            sets.join(links[i].piece, index);
          }
        }
        links.push_back({index, edge, std::exchange(slot, count_of(links))});
      }
    }
    return sets;
  }

  void find_regions() {
    DisjointSets sets = join_pieces();
    std::vector<std::pair<std::uint32_t, std::uint32_t>> by_root;
    by_root.reserve(pieces_.size());
    for (std::uint32_t i = 0; i < pieces_.size(); ++i) by_root.emplace_back(sets.root(i), i);
    detail::sort(by_root.begin(), by_root.end());
    for (std::uint32_t first = 0, last = 0; first < by_root.size(); first = last) {
      scratch_.clear();
      for (; last < by_root.size() && by_root[last].first == by_root[first].first; ++last) {
        order_.push_back(by_root[last].second);
        add_edges(pieces_[order_.back()]);
      }
      canceller_.cancel(scratch_, points_.size());
      const Slice outline{count_of(edges_), count_of(edges_) + count_of(scratch_)};
      for (const OutlineEdge edge : scratch_) edges_.push_back(edge);
      regions_.push_back({{first, last},
                          outline,
                          !pieces_[order_[first]].may_join || outline.size() > most_edges});
    }
  }

  /// Returns false if it has found more regions that must stay.
  bool triangulate() {
    LinePoints line_points(points_.view(), edges_.view());
    for (const Region& region : regions_) {
      if (!region.stays) continue;
      for (const OutlineEdge edge : region.outline.of(edges_)) line_points.pin(edge.from);
    }
    for (const std::uint32_t point : patch_points_) line_points.pin(point);
    line_points.find();
    made_.clear();
    bool all_sound = true;
    for (Region& region : regions_) {
      region.made = {};
      if (region.stays) continue;
      line_points.straighten(region.outline.of(edges_), scratch_);
      if (region.pieces.size() == 1 && scratch_.size() == region.outline.size()) continue;
      region.stays = !fill(region);
      all_sound &= !region.stays;
    }
    return all_sound;
  }

  /// Triangulates scratch_, and returns whether every triangle is sound.
  bool fill(Region& region) {
    if (scratch_.empty()) return false;
    const Vec3 normal = pieces_[order_[region.pieces.first]].sheet->normal;
    Bounds bounds;
    for (const OutlineEdge edge : scratch_) bounds.add(points_[edge.from]);
    const double tolerance = tolerance_in(bounds, model_.pivot);
    const std::uint32_t first = count_of(made_);
    for (const Triangle& triangle :
         triangulator_.fill(scratch_.view(), points_.view(), normal, tolerance)) {
      const auto [a, b, c] = corners_of(triangle);
      if (dot(cross(b - a, c - a), normal) <= 0 || !is_higher_than(tolerance, a, b, c))
        return false;
      made_.push_back(triangle);
    }
    region.made = {first, count_of(made_)};
    return region.made.size() != 0;
  }

  [[nodiscard]] std::array<Vec3, 3> corners_of(const Triangle& triangle) const {
    return {points_[triangle[0]], points_[triangle[1]], points_[triangle[2]]};
  }

  /// How far inside a piece a point of its plane is. Below 0 if it is outside.
  [[nodiscard]] double depth_in(const Piece& piece, Vec3 point) const {
    double deepest = -world_extent;
    for (const Triangle& triangle : piece.triangles.of(triangles_)) {
      const std::array<Vec3, 3> at = corners_of(triangle);
      double depth = world_extent;
      for (std::size_t i = 0, before = 2; i < 3; before = i++) {
        depth = lesser(
            depth, dot(normalized(cross(piece.sheet->normal, at[i] - at[before])), point - at[i]));
      }
      deepest = greater(deepest, depth);
    }
    return deepest;
  }

  /// Assigns each new triangle to the piece that contains its centre, which becomes its source.
  void share_out(const Region& region, std::vector<std::vector<Triangle>>& of_pieces) const {
    const std::span<const std::uint32_t> pieces = region.pieces.of(order_);
    std::vector<Bounds> boxes(pieces.size());
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      of_pieces[pieces[i]].clear();
      for (const Triangle& triangle : pieces_[pieces[i]].triangles.of(triangles_)) {
        for (const Vec3 corner : corners_of(triangle)) boxes[i].add(corner);
      }
    }
    const BoxTree tree(boxes);
    Array<std::uint32_t> found;
    for (const Triangle& triangle : region.made.of(made_)) {
      const auto [a, b, c] = corners_of(triangle);
      const Vec3 center = (a + b + c) / 3;
      found.clear();
      tree.find(padded({center, center}, stitching_reach * tolerance_at(center, model_.pivot)),
                found);
      std::pair<double, std::uint32_t> best{-world_extent, 0};
      for (const std::uint32_t i : found) {
        best = std::max(best, {found.size() == 1 ? 0 : depth_in(pieces_[pieces[i]], center), i});
      }
      of_pieces[pieces[best.second]].push_back(triangle);
    }
  }

  void put_together(Table<Skin>& skins) const {
    std::vector<std::vector<Triangle>> of_pieces;
    of_pieces.reserve(pieces_.size());
    for (const Piece& piece : pieces_) {
      const std::span<const Triangle> triangles = piece.triangles.of(triangles_);
      of_pieces.emplace_back(triangles.begin(), triangles.end());
    }
    std::vector<bool> changed(model_.brushes.size());
    for (const Region& region : regions_) {
      if (region.made.size() == 0) continue;
      share_out(region, of_pieces);
      for (const std::uint32_t i : region.pieces.of(order_))
        changed[pieces_[i].owner.brush - model_.brushes.first] = true;
    }
    SkinBuilder builder;
    TableMemory memory;
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
      const auto [brush, face] = pieces_[i].owner;
      if (!changed[brush - model_.brushes.first]) continue;
      Bounds bounds;
      for (const Triangle& triangle : of_pieces[i]) {
        for (const Vec3 corner : corners_of(triangle)) bounds.add(corner);
      }
      builder.add_sheet(face, pieces_[i].sheet->normal, of_pieces[i], points_.view(),
                        bounds.empty() ? 0 : tolerance_in(bounds, model_.pivot));
      if (i + 1 == pieces_.size() || pieces_[i + 1].owner.brush != brush) {
        skins[brush] = builder.finish(memory);
      }
    }
  }

  const ShapePlan& plan_;
  const Looks& looks_;
  const SameMeaning& same_meaning_;
  const ShapePlan::Model& model_;
  std::span<const MeshPatch> patches_;
  Rounding rounding_;
  IndexTable table_;
  Array<Float3> positions_;
  Array<Vec3> points_;
  Array<std::uint32_t> patch_points_; ///< The points that a patch also uses.
  Array<Triangle> triangles_;
  Array<Piece> pieces_;
  Array<std::uint32_t> order_; ///< The pieces, region by region.
  Array<Region> regions_;
  Array<OutlineEdge> edges_;
  Array<OutlineEdge> scratch_;
  Array<Triangle> made_;
  EdgeCanceller canceller_;
  Triangulator triangulator_;
};

inline void merge_faces(const ShapePlan& plan, const Looks& looks, const SameMeaning& same_meaning,
                        const Space& space, const ParallelFor& parallel_for, Table<Skin>& skins) {
  run_tasks(parallel_for, plan.models.size(), [&](std::size_t model) {
    FaceMerger(plan, looks, same_meaning, space, static_cast<std::uint32_t>(model)).merge(skins);
  });
}

} // namespace quakemap::detail
