#pragma once

#include <quakemap/core/parallel.hpp>
#include <quakemap/texture/image.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

namespace quakemap {

/// How to bake. The luxels' size is chosen earlier, in LevelOptions, and the rest by the map's
/// keys.
struct BakeOptions {
  /// Gives a texture's pixels, or nothing if they are not known. It is asked on the calling thread,
  /// once for each texture that masks, tints, glows, is projected or colours bounced light.
  /// Without an image a texture is white where it glows, grey where it reflects, and lets all light
  /// through where it masks.
  std::function<std::optional<Image>(std::string_view name)> texture_image{};

  /// Each luxel is the mean of this many samples squared, from 1 to 4. 2 is the compilers'
  /// `-extra`.
  std::uint32_t supersampling = 1;
  /// Leaves out dirt and bounce, and takes fewer samples of the sky, for a first look.
  bool draft = false;
  /// If above 0, a light grid for light_at() is baked too, with points this many map units apart.
  /// 64 suits Quake.
  double grid_spacing = 0;

  /// The most samples, in lightmaps and grid together. More is the error `limit-exceeded`, at once.
  std::size_t max_samples = std::size_t{1} << 25U;
  /// The most lights, with each copy that `_samples` or `_surface` makes and each glowing face.
  std::size_t max_lights = std::size_t{1} << 17U;

  ParallelFor parallel_for{}; ///< The result is the same on any number of threads.
  /// Is told how much is done, from 0 to 1, and returns false to cancel. It is called on the
  /// threads of `parallel_for`, but never on two at once.
  std::function<bool(double done)> progress{};
};

} // namespace quakemap
