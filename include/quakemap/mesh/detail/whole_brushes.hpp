#pragma once

// The skin with hidden faces kept: each brush on its own.

#include <quakemap/mesh/detail/plan.hpp>
#include <quakemap/mesh/detail/skin.hpp>
#include <quakemap/mesh/detail/work.hpp>

#include <cstdint>
#include <memory>
#include <span>

namespace quakemap::detail {

class WholeBrushMesher {
public:
  explicit WholeBrushMesher(const ShapePlan& plan) : plan_(plan) {}

  std::shared_ptr<const Skin> operator()(std::uint32_t index, WorkMeter& /*meter*/,
                                         TableMemory& memory) {
    const ShapePlan::Brush& brush = plan_.brushes[index];
    const Solid& solid = *brush.solid;
    const double tolerance = tolerance_in(solid.bounds, plan_.pivot_of(index));
    points_.clear();
    for (const Corner& corner : solid.corners) points_.push_back(corner.position);
    for (const Solid::Face& face : solid.faces) {
      if (!plan_.draws(brush, face)) continue;
      const std::span<const Solid::Step> ring = face.ring.of(solid.steps);
      triangles_.clear();
      // Clipping every other corner, round after round, avoids the slivers of a fan.
      for (std::size_t step = 1; 2 * step < ring.size(); step *= 2) {
        for (std::size_t i = 0; i + step < ring.size(); i += 2 * step) {
          const std::size_t end = i + 2 * step < ring.size() ? i + 2 * step : 0;
          triangles_.push_back({ring[i].corner, ring[i + step].corner, ring[end].corner});
        }
      }
      skin_.add_sheet(face.index, normalized(face.plane.normal), triangles_.view(), points_.view(),
                      tolerance);
    }
    return skin_.finish(memory);
  }

private:
  const ShapePlan& plan_;
  Array<Vec3> points_;
  Array<Triangle> triangles_;
  SkinBuilder skin_;
};

} // namespace quakemap::detail
