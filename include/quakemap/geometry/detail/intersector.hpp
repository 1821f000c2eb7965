#pragma once

#include <quakemap/core/detail/array.hpp>
#include <quakemap/core/detail/diagnostics.hpp>
#include <quakemap/core/limits.hpp>
#include <quakemap/geometry/detail/box.hpp>
#include <quakemap/geometry/detail/clipper.hpp>
#include <quakemap/geometry/detail/twins.hpp>
#include <quakemap/geometry/detail/welder.hpp>
#include <quakemap/geometry/polyhedron.hpp>

#include <span>
#include <string>
#include <vector>

namespace quakemap::detail {

/// Intersects a brush's half-spaces: begin(), then clip(), then finish(). A step that returns
/// false has said why in `diagnostics`.
class Intersector {
public:
  std::vector<Diagnostic> diagnostics;

  bool begin(std::size_t plane_count, const Limits& limits) {
    diagnostics.clear();
    if (plane_count <= limits.max_brush_faces) return true;
    diagnostics.push_back(limit_error("the number of faces in this brush", "max_brush_faces",
                                      limits.max_brush_faces));
    return false;
  }

  /// Computes the exact topology, and leaves the exact corners in clipper().
  bool clip(std::span<const Plane> planes, Shell& shell) {
    if (!prepare(planes)) return leaves_no_volume();
    clipper_.reset(planes_.view(), sides_);
    for (const std::uint32_t plane : cuts_) {
      if (!clipper_.cut(plane)) return leaves_no_volume();
    }
    shell.clear();
    return clipper_.extract(shell) ||
           give_up(Code::open_brush,
                   "this brush is open: its faces do not enclose a solid, so it is left out; "
                   "add the missing face or delete the brush");
  }

  /// Collapses tiny edges, measures the shell, and checks that it is within `reach` of the origin.
  bool finish(Shell& shell, double reach) {
    // A brush thinner than the tolerance keeps its shape, and loses only the noise at its corners.
    if (!welder_.weld(shell, weld_tolerance)) welder_.weld(shell, weld_tolerance / 1000);
    shell.measure();
    if (shell.volume <= 0) return leaves_no_volume();

    if (largest_component(shell.bounds.min) > reach ||
        largest_component(shell.bounds.max) > reach) {
      return give_up(Code::limit_exceeded,
                     limit_error("this brush is left out: a corner", "max_coordinate",
                                 static_cast<std::size_t>(greater(reach, 0)))
                         .message);
    }
    return true;
  }

  [[nodiscard]] const Clipper& clipper() const { return clipper_; }

  /// The planes of the latest clip(), as it rounded them.
  [[nodiscard]] std::span<const GridPlane> planes() const {
    return planes_.view(Clipper::world_planes, planes_.size());
  }

private:
  /// Sorts the planes into the sides of the first box and the cuts to make in it. Returns false
  /// if that already shows that they leave no volume.
  bool prepare(std::span<const Plane> planes) {
    planes_.resize(Clipper::world_planes);
    for (std::uint32_t side = 0; side < sides_.size(); ++side) {
      planes_[side] = {{}, world_extent, 1};
      planes_[side].normal[side / 2] = side % 2 == 0 ? -1 : 1;
      sides_[side] = side;
    }
    cuts_.clear();
    twins_.clear();
    for (std::uint32_t face = 0; face < planes.size(); ++face) {
      const auto index = static_cast<std::uint32_t>(planes_.size());
      const GridPlane& plane = planes_.push_back(to_grid(planes[face]));
      const auto twin = twins_.find(planes_.view(Clipper::world_planes, planes_.size()));
      const std::uint32_t side = box_side(plane.normal);
      if (twin && twin->mirrored) return false;
      if (twin) {
        drop_face(face, Code::duplicate_plane,
                  "this face lies on the same plane as face " + std::to_string(twin->index) +
                      " of its brush, so it is left out; delete it");
      } else if (plane.grain == 0) {
        drop_face(face, Code::degenerate_plane,
                  "this plane has a zero or non-finite normal or distance, so it is left out");
      } else if (side == not_a_side) {
        cuts_.push_back(index);
      } else if (plane.distance < planes_[sides_[side]].distance) {
        sides_[side] = index;
      }
    }
    const auto has_width = [this](std::size_t axis) {
      return planes_[sides_[2 * axis + 1]].distance > -planes_[sides_[2 * axis]].distance;
    };
    return has_width(0) && has_width(1) && has_width(2);
  }

  void drop_face(std::uint32_t face, Code code, std::string message) {
    diagnostics.push_back(make_warning(code, std::move(message)));
    diagnostics.back().face = face;
  }

  bool give_up(Code code, std::string message) {
    diagnostics.push_back(make_warning(code, std::move(message)));
    return false;
  }

  bool leaves_no_volume() {
    return give_up(Code::empty_brush, "this brush is empty: its faces leave no volume, so it is "
                                      "left out; look for a flipped face or delete the brush");
  }

  Array<GridPlane> planes_;
  BoxSides sides_{};
  Array<std::uint32_t> cuts_;
  TwinFinder twins_;
  Clipper clipper_;
  Welder welder_;
};

} // namespace quakemap::detail
