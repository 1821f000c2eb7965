#pragma once

// Removes the triangles that are visible only from the void or a closed pocket. It removes whole
// triangles, after stitching, so the rest still meet without cracks.

#include <quakemap/cells/detail/flood.hpp>
#include <quakemap/mesh/detail/skin.hpp>
#include <quakemap/mesh/input.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace quakemap::detail {

/// How far a triangle may be from the plane that it was made in, after merging, welding and
/// rounding to floats.
inline double drift_in(const CellComplex& complex) { return 4 * tolerance_in(complex.box, {}); }

/// How far the true wall may be behind a cell's.
inline double shell_of(const CellComplex& complex) { return 2 * complex.growth; }

/// Tests whether triangles are visible from inside the level. Thread-safe.
class Inside {
public:
  /// Keeps references to `complex` and `flood`, which must outlive it.
  Inside(const CellComplex& complex, const Flood& flood)
      : complex_(complex), drift_(drift_in(complex)),
        seen_(complex.tree.relabelled(
            [&flood](std::uint32_t cell) { return flood.seen[cell] ? 0 : CellTree::solid; })),
        flood_(flood) {}

  /// Whether any of a triangle can be seen from inside.
  [[nodiscard]] bool shows(std::array<Vec3, 3> corners, Vec3 normal, Array<Vec3>& scratch) const {
    const auto is_seen = [](std::uint32_t label) { return label == 0; };
    const Vec3 lift = normal * (complex_.growth * component_sum(normal));
    if (is_seen(seen_.cell_at(mean_of(corners) + lift + normal * drift_))) return true;
    if (complex_.growth == 0) return seen_.any_at_polygon(corners, -drift_, scratch, is_seen);

    // Growing the brushes buried the triangle. If it stays buried when lifted, it may be the side
    // of a low step.
    if (!seen_.any_at_polygon(corners, shell_of(complex_), scratch, is_seen)) return false;
    for (Vec3& corner : corners) corner += lift;
    return seen_.any_at_polygon(corners, -drift_, scratch, is_seen) ||
           !complex_.tree.any_at_polygon(corners, -drift_, scratch, [this](std::uint32_t cell) {
             return cell != CellTree::solid && !flood_.seen[cell];
           });
  }

private:
  const CellComplex& complex_;
  double drift_;
  CellTree seen_; ///< With the label 0 for each cell that is seen, and solid for the rest.
  const Flood& flood_;
};

/// Returns the vertex indices of the patch's triangles that are visible from inside.
inline std::vector<std::uint32_t> shown_triangles(const Inside& inside, const MeshPatch& patch) {
  std::vector<std::uint32_t> kept;
  Array<Vec3> scratch;
  for (std::size_t i = 0; i < patch.indices.size(); i += 3) {
    const std::span<const std::uint32_t> triangle = patch.indices.subspan(i, 3);
    const Vec3 a = patch.vertices[triangle[0]].position;
    const Vec3 b = patch.vertices[triangle[1]].position;
    const Vec3 c = patch.vertices[triangle[2]].position;
    if (inside.shows({a, b, c}, normalized(cross(b - a, c - a)), scratch)) {
      kept.insert(kept.end(), triangle.begin(), triangle.end());
    }
  }
  return kept;
}

/// Removes the outside triangles from skins, reusing its buffers between calls.
class SkinTrimmer {
public:
  explicit SkinTrimmer(const Inside& inside) : inside_(inside) {}

  /// Returns `skin` itself if all of it is visible, and null if none is.
  std::shared_ptr<const Skin> operator()(const std::shared_ptr<const Skin>& skin,
                                         TableMemory& memory) {
    kept_.clear();
    ends_.clear();
    for (const Skin::Sheet& sheet : skin->sheets) {
      const std::span<const Vec3> points = sheet.points.of(skin->points);
      for (const Triangle& triangle : sheet.triangles.of(skin->triangles)) {
        const auto [a, b, c] = triangle;
        if (inside_.shows({points[a], points[b], points[c]}, sheet.normal, scratch_)) {
          kept_.push_back(triangle);
        }
      }
      ends_.push_back(count_of(kept_));
    }
    if (kept_.size() == skin->triangles.size()) return skin;
    for (std::size_t i = 0; i < skin->sheets.size(); ++i) {
      const Skin::Sheet& sheet = skin->sheets[i];
      const std::span<const Vec3> points = sheet.points.of(skin->points);
      builder_.add_sheet(sheet.face, sheet.normal, kept_.view(i == 0 ? 0 : ends_[i - 1], ends_[i]),
                         points, tolerance_in(box_round(points), {}));
    }
    return builder_.finish(memory);
  }

private:
  const Inside& inside_;
  SkinBuilder builder_;
  Array<Triangle> kept_;
  Array<std::uint32_t> ends_; ///< Where each sheet's triangles end in kept_.
  Array<Vec3> scratch_;
};

} // namespace quakemap::detail
