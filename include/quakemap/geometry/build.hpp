#pragma once

// Stage 3: half-spaces to a convex polyhedron.

#include <quakemap/core/detail/array.hpp>
#include <quakemap/core/detail/diagnostics.hpp>
#include <quakemap/core/limits.hpp>
#include <quakemap/core/plane.hpp>
#include <quakemap/core/result.hpp>
#include <quakemap/geometry/detail/box.hpp>
#include <quakemap/geometry/detail/clipper.hpp>
#include <quakemap/geometry/detail/twins.hpp>
#include <quakemap/geometry/detail/welder.hpp>
#include <quakemap/geometry/polyhedron.hpp>

#include <span>
#include <string>
#include <vector>

namespace quakemap {

/// Builds one polyhedron after another in the same memory, so that a loop over many brushes does
/// not allocate. Use one builder for each thread.
class PolyhedronBuilder {
public:
  /// The intersection of the half-spaces, valid until the next call. It is empty if they are
  /// open, leave no volume or pass a limit, and diagnostics() then says which.
  const Polyhedron& build(std::span<const Plane> planes, const Limits& limits = {}) {
    diagnostics_.clear();
    detail::Shell& shell = polyhedron_.shell_;
    const double reach = detail::coordinate_limit(limits);
    if (planes.size() > limits.max_brush_faces) {
      diagnostics_.push_back(detail::limit_error("the number of faces in this brush",
                                                 "max_brush_faces", limits.max_brush_faces));
    } else if (detail::build_box(planes, weld_tolerance, reach, shell) ||
               intersect(planes, reach, shell)) {
      return polyhedron_;
    }
    shell.clear();
    return polyhedron_;
  }

  /// About the latest build(). Those about one plane have its index in `face`.
  [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }
  [[nodiscard]] std::vector<Diagnostic>& diagnostics() { return diagnostics_; }

private:
  bool intersect(std::span<const Plane> planes, double reach, detail::Shell& shell) {
    if (!prepare(planes)) return leaves_no_volume();
    clipper_.reset(planes_.view(), sides_);
    for (const std::uint32_t plane : cuts_) {
      if (!clipper_.cut(plane)) return leaves_no_volume();
    }
    shell.clear();
    if (!clipper_.extract(shell)) {
      return give_up(Code::open_brush,
                     "this brush is open: its faces do not enclose a solid, so it is left out; "
                     "add the missing face or delete the brush");
    }
    // A brush thinner than the tolerance keeps its shape, and loses only the noise at its corners.
    if (!welder_.weld(shell, weld_tolerance)) welder_.weld(shell, weld_tolerance / 1000);
    shell.measure();
    if (shell.volume <= 0) return leaves_no_volume();

    if (detail::largest_component(shell.bounds.min) > reach ||
        detail::largest_component(shell.bounds.max) > reach) {
      return give_up(Code::limit_exceeded,
                     detail::limit_error("this brush is left out: a corner", "max_coordinate",
                                         static_cast<std::size_t>(detail::greater(reach, 0)))
                         .message);
    }
    return true;
  }

  /// Sorts the planes into the sides of the first box and the cuts to make in it. Returns false
  /// if that already shows that they leave no volume.
  bool prepare(std::span<const Plane> planes) {
    planes_.resize(detail::Clipper::world_planes);
    for (std::uint32_t side = 0; side < sides_.size(); ++side) {
      planes_[side] = {{}, detail::world_extent, 1};
      planes_[side].normal[side / 2] = side % 2 == 0 ? -1 : 1;
      sides_[side] = side;
    }
    cuts_.clear();
    twins_.clear();
    for (std::uint32_t face = 0; face < planes.size(); ++face) {
      const auto index = static_cast<std::uint32_t>(planes_.size());
      const detail::GridPlane& plane = planes_.push_back(detail::to_grid(planes[face]));
      const auto twin = twins_.find(planes_.view(detail::Clipper::world_planes, planes_.size()));
      const std::uint32_t side = detail::box_side(plane.normal);
      if (twin && twin->mirrored) return false;
      if (twin) {
        drop_face(face, Code::duplicate_plane,
                  "this face lies on the same plane as face " + std::to_string(twin->index) +
                      " of its brush, so it is left out; delete it");
      } else if (plane.grain == 0) {
        drop_face(face, Code::degenerate_plane,
                  "this plane has a zero or non-finite normal or distance, so it is left out");
      } else if (side == detail::not_a_side) {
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
    diagnostics_.push_back(detail::make_warning(code, std::move(message)));
    diagnostics_.back().face = face;
  }

  bool give_up(Code code, std::string message) {
    diagnostics_.push_back(detail::make_warning(code, std::move(message)));
    return false;
  }

  bool leaves_no_volume() {
    return give_up(Code::empty_brush, "this brush is empty: its faces leave no volume, so it is "
                                      "left out; look for a flipped face or delete the brush");
  }

  detail::Array<detail::GridPlane> planes_;
  detail::BoxSides sides_{};
  detail::Array<std::uint32_t> cuts_;
  detail::TwinFinder twins_;
  detail::Clipper clipper_;
  detail::Welder welder_;
  Polyhedron polyhedron_;
  std::vector<Diagnostic> diagnostics_;
};

namespace detail {

inline Result<Polyhedron> result_of(const Polyhedron& polyhedron, PolyhedronBuilder& builder) {
  if (polyhedron.empty()) return {std::nullopt, std::move(builder.diagnostics())};
  return {polyhedron, std::move(builder.diagnostics())};
}

} // namespace detail

/// The intersection of the half-spaces. It fails, with a warning, if they are open or leave no
/// volume. A duplicate or degenerate plane is a warning that costs only that plane.
inline Result<Polyhedron> build_polyhedron(std::span<const Plane> planes,
                                           const Limits& limits = {}) {
  PolyhedronBuilder builder;
  return detail::result_of(builder.build(planes, limits), builder);
}

} // namespace quakemap
