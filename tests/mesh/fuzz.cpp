// Bytes to a heap of brushes that nearly touch, whose skin must be closed.

#include "support/fuzz.hpp"
#include "scene.hpp"

#include <fuzzer/FuzzedDataProvider.h>

#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>

namespace {

using namespace quakemap;

/// A small whole number, which is often off by a little: planes must meet exactly, and nearly.
double nearly_whole(FuzzedDataProvider& picks) {
  const int byte = picks.ConsumeIntegral<std::uint8_t>();
  const double whole = byte % 8 - 4;
  const int exponent = byte / 8;
  return exponent < 8 ? whole : whole + std::pow(-0.3, exponent - 7);
}

Vec3 nearly_whole_point(FuzzedDataProvider& picks) {
  return {nearly_whole(picks), nearly_whole(picks), nearly_whole(picks)};
}

} // namespace

std::string check_input(std::string_view bytes) {
  FuzzedDataProvider picks(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
  const double scale = picks.PickValueInArray({16.0, 1.0, 0.002, 1e3, 1e6});
  const MeshOptions options{.space = {.scale = picks.PickValueInArray({1.0, 0.0254})},
                            .keep_hidden = picks.ConsumeIntegralInRange(0, 7) == 7};
  test::Scene scene;
  scene.pivot = Vec3{1, 0.7, 0.3} * picks.PickValueInArray({0.0, 1e4, 1e7});
  const test::PointMap turn = test::rotate_and_round(
      picks.PickValueInArray({Vec3{}, Vec3{17, 41, 73}, Vec3{0, 0.001, 0.01}}),
      picks.ConsumeIntegralInRange(2, 9));

  while (picks.remaining_bytes() > 0 && scene.brushes.size() < 40) {
    const Vec3 corner = nearly_whole_point(picks) * scale;
    const Vec3 extent = (nearly_whole_point(picks) + Vec3{4, 4, 4}) * scale;
    test::SceneBrush& brush = scene.add_box(corner, corner + extent, turn);
    const std::uint32_t kind = picks.ConsumeIntegral<std::uint8_t>();
    brush.settings = {
        .opaque = kind % 8 < 6, .liquid = kind % 2, .smoothing_angle = kind % 3 * 60.0};
    for (std::uint32_t cut = 0; cut < kind / 32; ++cut) {
      brush.planes.push_back({nearly_whole_point(picks), nearly_whole(picks) * scale});
      brush.faces.push_back(brush.faces[0]);
    }
  }
  const Result<Mesh> mesh = scene.mesh(options);
  if (!mesh) return "the mesh is refused";
  const auto is_opaque = [&](std::uint32_t brush) { return scene.brushes[brush].settings.opaque; };
  const test::MeshFacts facts = test::facts_of(*mesh, is_opaque);
  if (facts.flat != 0) return "a triangle is flat";
  return facts.open_edges == 0 || options.keep_hidden ? "" : "an edge is open";
}
