#pragma once

// The parts of any BZFlag object, in its own space.

#include <quakemap/import/detail/bzw_mesh.hpp>
#include <quakemap/import/detail/bzw_shapes.hpp>

#include <algorithm>
#include <string>
#include <vector>

namespace quakemap::detail {

/// Half the thickness of a teleporter's field.
inline double field_depth(const BzwObject& teleporter) {
  return greater(greater(std::fabs(teleporter.size.x), std::fabs(teleporter.border) / 2), 0.125);
}

class PartMaker {
public:
  PartMaker(const BzwObject& object, const ImportLimits& limits, ImportReport& report)
      : object_(&object), limits_(&limits), report_(&report), shapes_(object) {}

  /// Returns the object's parts. If its values are impossible, reports that and returns none. A
  /// teleporter's parts are the front and the back of its field, and then its frame.
  std::vector<BzwPart> run() {
    switch (object_->kind) {
    case BzwKind::box: return {shapes_.box({{-1, -1, 0}, {1, 1, 1}}, "boxwall", "roof")};
    case BzwKind::pyramid: return {shapes_.pyramid()};
    case BzwKind::base: return {slab("basewall", "basetop")};
    case BzwKind::zone: return {slab("trigger", "trigger")};
    case BzwKind::teleporter: return teleporter();
    case BzwKind::arc:
    case BzwKind::cone:
    case BzwKind::meshbox:
    case BzwKind::meshpyr: return round();
    case BzwKind::sphere: return sphere();
    case BzwKind::tetra:
      if (object_->vertices.size() != 4) return refuse("needs four 'vertex' lines");
      return {shapes_.tetra()};
    case BzwKind::mesh:
      if (object_->faces.empty()) return refuse("has no faces");
      return MeshParts(*object_, *limits_, *report_).run();
    default: return {};
    }
  }

private:
  std::vector<BzwPart> refuse(const std::string& fault) {
    report_->warn(Code::bad_object,
                  "this " + object_->keyword + ' ' + fault + ", so it is left out", object_->place);
    return {};
  }

  /// Bases and zones are often flat, and a brush cannot be.
  [[nodiscard]] BzwPart slab(const char* wall, const char* roof) const {
    const Vec3 size = without_signs(object_->size);
    const Vec3 least{greater(size.x, 0.125), greater(size.y, 0.125), greater(size.z, 0.125)};
    return shapes_.box({{-least.x, -least.y, 0}, least}, wall, roof);
  }

  [[nodiscard]] std::vector<BzwPart> teleporter() const {
    const double b = std::fabs(object_->border);
    const double x = field_depth(*object_);
    const double y = std::fabs(object_->size.y) + b;
    const double z = std::fabs(object_->size.z);
    std::vector<BzwPart> parts{shapes_.box({{0, -y, 0}, {x, y, z}}, "trigger", "trigger"),
                               shapes_.box({{-x, -y, 0}, {0, y, z}}, "trigger", "trigger")};
    for (const Bounds& bar :
         {Bounds{{-b / 2, -y - b, 0}, {b / 2, -y, z}}, Bounds{{-b / 2, y, 0}, {b / 2, y + b, z}},
          Bounds{{-b / 2, -y - b, z}, {b / 2, y + b, z + b}}}) {
      if (b > 0) parts.push_back(shapes_.box(bar, "caution", "caution"));
    }
    return parts;
  }

  /// Checked before any memory is spent on the faces.
  bool fits_a_brush(double faces) {
    return report_->within(static_cast<std::size_t>(lesser(faces, 1e9)),
                           std::min(limits_->map.max_brush_faces, limits_->max_faces),
                           "the number of faces that these divisions make", "max_brush_faces",
                           object_->place);
  }

  std::vector<BzwPart> round() {
    const double divisions = std::floor(object_->divisions);
    const double sweep = lesser(std::fabs(object_->angle), 360);
    if (!(sweep > 0 && divisions * 180 > sweep && is_finite(divisions))) {
      return refuse("needs an angle, and a division for less than each 180 degrees");
    }
    if (!shapes_.is_pointed() && !(object_->ratio > 0 && object_->ratio <= 1)) {
      return refuse("needs a ratio above 0 and up to 1");
    }
    if (!fits_a_brush(divisions + 2)) return {};
    return shapes_.round(static_cast<std::size_t>(divisions));
  }

  std::vector<BzwPart> sphere() {
    const double rings = std::floor(object_->divisions);
    if (!is_finite(rings) || rings < 1) return refuse("needs at least one division");
    if (!fits_a_brush(object_->hemisphere ? 4 * rings * rings + 1 : 8 * rings * rings)) return {};
    return {shapes_.sphere(static_cast<std::size_t>(rings))};
  }

  const BzwObject* object_;
  const ImportLimits* limits_;
  ImportReport* report_;
  BzwShapes shapes_;
};

} // namespace quakemap::detail
