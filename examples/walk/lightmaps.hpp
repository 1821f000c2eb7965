#pragma once

#include <quakemap/lightmap/baked_light.hpp>

#include <cstddef>
#include <vector>

namespace walk {

/// Baked lightmaps as OpenGL textures, with animated light styles. The context must be current.
class Lightmaps {
public:
  /// An empty bake leaves the level without lightmaps.
  void show(quakemap::BakedLight light);
  /// Uploads the lightmap texels of the styles whose strength has changed.
  void animate(double seconds);
  /// Turns each light with a `targetname` off if it is on, and on if it is off.
  void flip_switches() { flipped_ = !flipped_; }

  [[nodiscard]] const quakemap::BakedLight& light() const { return light_; }
  /// A page's texture, or 0 if there is none.
  [[nodiscard]] unsigned texture(std::size_t page) const {
    return page < textures_.size() ? textures_[page] : 0;
  }

private:
  void add(const quakemap::LightLayer& layer, float strength);
  void upload(const quakemap::LightLayer& layer) const;

  quakemap::BakedLight light_; ///< Its pages hold the sum of all styles, as now shown.
  std::vector<float> strengths_;
  std::vector<unsigned> textures_;
  bool flipped_ = false;
};

} // namespace walk
