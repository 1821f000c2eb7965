#pragma once

// A BZFlag mesh to parts: one if it is closed and convex, and otherwise a plate for each convex
// piece of a face.

#include <quakemap/import/detail/bzw_plates.hpp>
#include <quakemap/import/detail/bzw_shapes.hpp>
#include <quakemap/import/detail/outline.hpp>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// Twice the area, along the normal, of a polygon that need not be flat or convex.
inline Vec3 area_vector(std::span<const Vec3> corners) {
  Vec3 sum;
  for (std::size_t i = 2; i < corners.size(); ++i) {
    sum += cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
  }
  return sum;
}

/// Three corners far apart, facing the way that the anticlockwise polygon does.
inline PlanePoints spanning_points(std::span<const Vec3> corners) {
  const Vec3 a = corners[0];
  const Vec3 b = std::ranges::max(corners, {}, [a](Vec3 p) { return length(p - a); });
  const Vec3 c = std::ranges::max(corners, {}, [&](Vec3 p) { return length(cross(b - a, p - a)); });
  return facing({a, b, c}, area_vector(corners));
}

class MeshParts {
public:
  MeshParts(const BzwObject& mesh, const ImportLimits& limits, ImportReport& report)
      : mesh_(&mesh), limits_(&limits), report_(&report) {}

  std::vector<BzwPart> run() {
    Bounds bounds;
    for (const BzwFace& face : mesh_->faces) add_sheet(face, bounds);
    if (sheets_.size() < mesh_->faces.size()) {
      report_->warn(Code::bad_object,
                    std::to_string(mesh_->faces.size() - sheets_.size()) +
                        " of this mesh's faces have no area or name a vertex that it lacks, so "
                        "they are left out",
                    mesh_->place);
    }
    if (sheets_.empty()) return {};
    // Modellers write about six digits.
    tolerance_ = 1e-5 * length(bounds.size());
    if (std::optional<BzwPart> solid = convex_solid()) return {*std::move(solid)};
    for (const Sheet& sheet : sheets_) {
      if (!report_->stopped()) add_plates(sheet);
    }
    find_neighbors(parts_);
    find_common_axis(parts_);
    return std::move(parts_);
  }

private:
  struct Sheet {
    const BzwFace* face;
    std::vector<Vec3> corners;
    Vec3 normal;

    [[nodiscard]] double height_of(Vec3 point) const { return dot(normal, point - corners[0]); }
  };

  void add_sheet(const BzwFace& face, Bounds& bounds) {
    std::vector<Vec3> corners;
    for (const std::uint32_t index : face.vertices) {
      if (index >= mesh_->vertices.size()) return;
      const Vec3 corner = mesh_->vertices[index];
      if (exponent_of(component_sum(corner)) > 100) return;
      if (corners.empty() || corners.back() != corner) corners.push_back(corner);
    }
    if (corners.size() > 1 && corners.front() == corners.back()) corners.pop_back();
    const Vec3 normal = normalized(area_vector(corners));
    if (normal == Vec3{}) return;
    for (const Vec3 corner : corners) bounds.add(corner);
    sheets_.push_back({&face, std::move(corners), normal});
  }

  /// Whether every edge is used equally often in both directions.
  [[nodiscard]] bool is_closed() const {
    std::vector<std::array<double, 6>> forth;
    std::vector<std::array<double, 6>> back;
    for (const Sheet& sheet : sheets_) {
      Vec3 a = sheet.corners.back();
      for (const Vec3 b : sheet.corners) {
        forth.push_back({a.x, a.y, a.z, b.x, b.y, b.z});
        back.push_back({b.x, b.y, b.z, a.x, a.y, a.z});
        a = b;
      }
    }
    std::ranges::sort(forth);
    std::ranges::sort(back);
    return forth == back;
  }

  [[nodiscard]] std::optional<BzwPart> convex_solid() const {
    if (sheets_.size() > limits_->map.max_brush_faces || !is_closed()) return std::nullopt;
    BzwPart solid{.drive_through = sheets_[0].face->drive_through};
    std::vector<Vec3> normals;
    for (const Sheet& sheet : sheets_) {
      double lowest = 0;
      for (const Sheet& other : sheets_) {
        for (const Vec3 corner : other.corners) {
          if (sheet.height_of(corner) > tolerance_) return std::nullopt;
          lowest = lesser(lowest, sheet.height_of(corner));
        }
      }
      if (lowest > -4 * tolerance_ || sheet.face->drive_through != solid.drive_through) {
        return std::nullopt;
      }
      const auto same = [&sheet](Vec3 normal) { return length(normal - sheet.normal) < 1e-4; };
      if (std::ranges::any_of(normals, same)) continue;
      normals.push_back(sheet.normal);
      solid.facets.push_back({spanning_points(sheet.corners), sheet.face->material, "mesh"});
    }
    return solid;
  }

  void add_plate(const Sheet& sheet, std::vector<Vec3> outline) {
    if (outline.size() < 3 || area_vector(outline) == Vec3{}) return;
    parts_.push_back({{{spanning_points(outline), sheet.face->material, "mesh"}},
                      std::move(outline),
                      sheet.face->drive_through});
  }

  void add_plates(const Sheet& sheet) {
    const std::vector<Vec3>& corners = sheet.corners;
    if (corners.size() == 3) {
      add_plate(sheet, corners);
      return;
    }
    // The face in its own plane, on a grid far finer than the tolerance.
    const Vec3 longest = spanning_points(corners)[1] - corners[0];
    const double step = tolerance_ / 10000;
    const Vec3 v = normalized(cross(sheet.normal, longest));
    const Vec3 u = cross(v, sheet.normal);
    Outline flat;
    bool planar = true;
    for (const Vec3 corner : corners) {
      const Vec3 offset = corner - corners[0];
      flat.push_back({std::round(dot(offset, u) / step), std::round(dot(offset, v) / step)});
      planar &= std::fabs(sheet.height_of(corner)) <= tolerance_;
    }

    const std::vector<ConvexPiece> pieces = convex_pieces(flat, *limits_, *report_, mesh_->place);
    for (const ConvexPiece& piece : pieces) {
      std::vector<Vec3> outline;
      for (const PieceSide& side : piece) outline.push_back(lift(side.corner, flat, corners));
      if (planar) add_plate(sheet, outline);
      for (std::size_t i = 2; !planar && i < outline.size(); ++i) {
        add_plate(sheet, {outline[0], outline[i - 1], outline[i]});
      }
    }
  }

  /// Maps `point` on the flattened outline back to the corresponding point on the face's 3D border.
  static Vec3 lift(Vec2 point, const Outline& flat, std::span<const Vec3> corners) {
    Vec3 best;
    double least = 1e300;
    for (std::size_t i = 0; i < flat.size() && least > 0; ++i) {
      const std::size_t next = (i + 1) % flat.size();
      const Vec2 along = flat[next] - flat[i];
      const Vec2 offset = point - flat[i];
      const double size = greater(along.x * along.x + along.y * along.y, 1);
      const double share = std::clamp((offset.x * along.x + offset.y * along.y) / size, 0.0, 1.0);
      const Vec2 miss = offset - along * share;
      if (miss.x * miss.x + miss.y * miss.y >= least) continue;
      least = miss.x * miss.x + miss.y * miss.y;
      best = corners[i] * (1 - share) + corners[next] * share;
    }
    return best;
  }

  const BzwObject* mesh_;
  const ImportLimits* limits_;
  ImportReport* report_;
  std::vector<Sheet> sheets_;
  std::vector<BzwPart> parts_;
  double tolerance_ = 0;
};

} // namespace quakemap::detail
