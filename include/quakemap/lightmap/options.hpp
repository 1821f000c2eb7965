#pragma once

#include <quakemap/core/parallel.hpp>
#include <quakemap/texture/image.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

namespace quakemap {

/// Options for bake(). The size of a luxel (lightmap texel) is set earlier, in LevelOptions, and
/// all other settings come from the map's keys.
struct BakeOptions {
  /// A callback that returns a texture's pixels, or `std::nullopt` if they are not known. It is
  /// called on the calling thread, once for each texture that masks, tints, glows, is projected or
  /// colours bounced light. A texture without an image glows white, reflects as grey, and as a mask
  /// lets all light through.
  std::function<std::optional<Image>(std::string_view name)> texture_image{};

  /// The number of samples along each side of a lightmap texel, from 1 to 4. A texel is the mean of
  /// this many samples squared. 2 matches the light compilers' `-extra`.
  std::uint32_t supersampling = 1;
  /// Bakes a quick preview, with no dirt (ambient occlusion), no bounced light and fewer sky
  /// samples.
  bool draft = false;
  /// The distance between the points of the light grid, in map units, or 0 to bake no grid. Any
  /// other value must be from 1 to 65536, and 64 suits Quake. light_at() samples the grid.
  double grid_spacing = 0;

  /// The limit on samples, in the lightmaps and the light grid together. If it is exceeded, bake()
  /// fails with `limit-exceeded` before it lights any.
  std::size_t max_samples = std::size_t{1} << 25U;
  /// The limit on lights, counting each copy that `_samples` or `_surface` makes and each glowing
  /// face. If it is exceeded, bake() fails with `limit-exceeded`.
  std::size_t max_lights = std::size_t{1} << 17U;

  /// Runs the bake on several threads. The result is the same on any number of threads.
  ParallelFor parallel_for{};
  /// A progress callback, which receives the fraction done, from 0 to 1, and returns false to
  /// cancel the bake. It is called on the threads of `parallel_for`, but never on two at once.
  std::function<bool(double done)> progress{};
};

} // namespace quakemap
