#pragma once

// Judges lightmap UVs as a renderer meets them: it paints each luxel with its own position, and
// reads the pages back through the UVs with a bilinear filter.

#include <quakemap/level/level.hpp>
#include <quakemap/mesh/luxels.hpp>

#include <array>
#include <cmath>
#include <string>
#include <vector>

namespace quakemap::test {

class PaintedAtlas {
public:
  struct Paint {
    const Chart* chart = nullptr;
    Vec3 position;
  };

  struct Tap {
    double weight;
    Paint paint;
  };

  explicit PaintedAtlas(const Level& level) : level_(level), atlas_(level.atlas()) {
    for (const AtlasPage page : atlas_.pages) pages_.emplace_back(page.width * page.height);
    for (const Chart& chart : atlas_.charts) {
      for (const Luxel& luxel : luxels_of(atlas_, chart, level.models()[chart.mesh].mesh)) {
        Paint& paint = pages_.at(chart.page).at(luxel.y * atlas_.pages[chart.page].width + luxel.x);
        shared_ |= paint.chart != nullptr;
        paint = {&chart, luxel.position};
        ++painted_;
      }
    }
  }

  /// The share of the pages' luxels that some triangle reads.
  [[nodiscard]] double fill() const {
    std::size_t total = 0;
    for (const std::vector<Paint>& page : pages_) total += page.size();
    return static_cast<double>(painted_) / static_cast<double>(total);
  }

  /// Calls `visit(chart, position, taps)` at the corners of each lit triangle, and all over it.
  template <class Visit> void probe(const Visit& visit) const {
    for (const Chart& chart : atlas_.charts) {
      for (std::uint32_t i = 0; i < chart.triangle_count; ++i) {
        const detail::ChartTriangle& triangle = atlas_.triangles[chart.first_triangle + i];
        probe(chart, level_.models()[chart.mesh].mesh.batches[triangle.batch], triangle.triangle,
              visit);
      }
    }
  }

  /// The first promise that is broken, or an empty string.
  [[nodiscard]] std::string fault() const {
    if (shared_) return "two charts share a luxel";
    std::size_t lit = 0;
    for (const Model& model : level_.models()) {
      for (const MeshBatch& batch : model.mesh.batches) {
        const bool sky = level_.textures()[batch.texture].sky;
        if (batch.lightmap_uvs.size() != (sky ? 0 : batch.vertices.size()))
          return "UVs are missing";
        lit += sky ? 0 : batch.sources.size();
      }
    }
    if (lit != atlas_.triangles.size()) return "a triangle is in no chart";
    std::string fault;
    probe([&](const Chart& chart, Vec3 position, const std::array<Tap, 4>& taps) {
      for (const auto& [weight, paint] : taps) {
        if (weight > 0 && paint.chart != nullptr && paint.chart != &chart) {
          fault = "a luxel of another chart is read";
        } else if (weight > 0.004 && paint.chart == nullptr) {
          fault = "a luxel without light is read";
        } else if (weight > 0.004 && length(paint.position - position) > 4 * chart.luxel_size) {
          fault = "a luxel from far away is read";
        }
      }
    });
    return fault;
  }

private:
  template <class Visit>
  void probe(const Chart& chart, const MeshBatch& batch, std::size_t triangle,
             const Visit& visit) const {
    constexpr int steps = 4;
    for (int a = 0; a <= steps; ++a) {
      for (int b = 0; a + b <= steps; ++b) {
        const std::array weights{1.0 * a / steps, 1.0 * b / steps, 1.0 * (steps - a - b) / steps};
        Vec3 position;
        Vec2 uv;
        for (std::size_t i = 0; i < 3; ++i) {
          const std::uint32_t vertex = batch.indices[3 * triangle + i];
          const auto [x, y, z] = batch.vertices[vertex].position;
          position += Vec3{x, y, z} * weights[i];
          uv = uv + Vec2{batch.lightmap_uvs[vertex][0], batch.lightmap_uvs[vertex][1]} * weights[i];
        }
        visit(chart, position, taps_at(batch.lightmap_page, level_.space().uv(uv)));
      }
    }
  }

  [[nodiscard]] std::array<Tap, 4> taps_at(std::uint32_t page, Vec2 uv) const {
    const auto [width, height] = atlas_.pages.at(page);
    const Vec2 at{uv.x * width - 0.5, uv.y * height - 0.5};
    std::array<Tap, 4> taps{};
    for (std::size_t i = 0; i < 4; ++i) {
      const double x = std::floor(at.x) + (i % 2 == 0 ? 0 : 1);
      const double y = std::floor(at.y) + (i < 2 ? 0 : 1);
      taps[i].weight = (1 - std::fabs(at.x - x)) * (1 - std::fabs(at.y - y));
      if (x < 0 || y < 0 || x >= width || y >= height) continue;
      taps[i].paint = pages_[page][static_cast<std::size_t>(y * width + x)];
    }
    return taps;
  }

  const Level& level_;
  const Atlas& atlas_;
  std::vector<std::vector<Paint>> pages_;
  std::size_t painted_ = 0;
  bool shared_ = false;
};

} // namespace quakemap::test
