#pragma once

// The layout of a saved bake, given once for both writing and reading.

#include <quakemap/core/detail/checksum.hpp>
#include <quakemap/core/detail/float.hpp>
#include <quakemap/lightmap/baked_light.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

namespace quakemap::detail {

/// As in a PNG file, the line ending exposes a file that was damaged by a text-mode copy.
inline constexpr std::string_view bake_signature = "QMBAKE\r\n";
inline constexpr std::uint32_t bake_version = 1;

/// The unsigned integer with as many bytes as a number of this type.
template <class Number>
using BitsOf =
    std::conditional_t<sizeof(Number) == 8, std::uint64_t,
                       std::conditional_t<sizeof(Number) == 4, std::uint32_t, std::uint8_t>>;

struct BakeWriter {
  std::string bytes;

  template <class Number> void number(Number value) {
    const auto bits = std::bit_cast<BitsOf<Number>>(value);
    for (std::size_t i = 0; i < sizeof(Number); ++i)
      bytes += static_cast<char>(std::uint64_t{bits} >> (8 * i));
  }

  template <class Items> void count(const Items& items, std::size_t /*least_item_size*/) {
    number(static_cast<std::uint32_t>(items.size()));
  }
};

/// After a failure it reads zeros.
struct BakeReader {
  std::string_view rest;
  bool failed = false;

  template <class Number> void number(Number& value) {
    failed |= rest.size() < sizeof(Number);
    if (failed) return;
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < sizeof(Number); ++i)
      bits |= std::uint64_t{static_cast<unsigned char>(rest[i])} << (8 * i);
    rest.remove_prefix(sizeof(Number));
    if constexpr (std::is_same_v<Number, bool>) {
      failed |= bits > 1;
      value = bits == 1;
    } else {
      value = std::bit_cast<Number>(static_cast<BitsOf<Number>>(bits));
    }
    if constexpr (std::is_floating_point_v<Number>) failed |= !is_finite(value);
  }

  /// Reads a list's length, and allocates no more items than the remaining bytes can hold.
  template <class Items> void count(Items& items, std::size_t least_item_size) {
    std::uint32_t size = 0;
    number(size);
    failed |= size > rest.size() / least_item_size;
    items.resize(failed ? 0 : size);
  }
};

/// Writes or reads all of a BakedLight.
template <class Stream, class Light> void transfer(Stream& stream, Light& light) {
  const auto numbers = [&stream](auto&... values) { (stream.number(values), ...); };
  const auto each = [&stream](auto& values) {
    for (auto& value : values) stream.number(value);
  };
  numbers(light.fingerprint);
  stream.count(light.visible_sets, 1);
  each(light.visible_sets);
  stream.count(light.styles, 9);
  for (auto& style : light.styles) {
    numbers(style.number, style.starts_on);
    stream.count(style.name, 1);
    each(style.name);
  }
  for (auto* layers : {&light.pages, &light.layers}) {
    stream.count(*layers, 28);
    for (auto& layer : *layers) {
      numbers(layer.style, layer.page, layer.x, layer.y, layer.width, layer.height);
      stream.count(layer.luxels, 12);
      for (auto& luxel : layer.luxels) each(luxel);
    }
  }
  auto& grid = light.grid;
  numbers(grid.space.scale, grid.space.up, grid.space.forward, grid.space.handedness,
          grid.space.winding, grid.space.v_direction);
  numbers(grid.origin.x, grid.origin.y, grid.origin.z, grid.spacing);
  each(grid.size);
  stream.count(grid.points, 10);
  for (auto& point : grid.points) {
    numbers(point.lights_end);
    each(point.room);
  }
  stream.count(grid.lights, 28);
  for (auto& own : grid.lights) {
    numbers(own.style);
    each(own.color);
    each(own.toward);
  }
}

inline bool is_sound(const LightColor& color) {
  return std::ranges::all_of(color, [](float part) { return part >= 0 && part < 1e25F; });
}

inline bool is_sound(const LightGrid& grid, std::size_t styles) {
  if (grid.points.empty()) return true;
  const auto [x, y, z] = grid.size;
  const auto axes = static_cast<unsigned>(std::max(grid.space.up, grid.space.forward));
  return axes < 6 && grid.space.valid() && is_finite(grid.origin) && grid.spacing >= 1 &&
         std::min({x, y, z}) >= 2 &&
         static_cast<double>(x) * y * z == static_cast<double>(grid.points.size()) &&
         std::ranges::all_of(
             grid.points,
             [&](const GridPoint& point) { return point.lights_end <= grid.lights.size(); }) &&
         std::ranges::all_of(
             grid.lights,
             [&](const GridLight& own) {
               return own.style < styles && is_sound(own.color) &&
                      is_finite(Vec3{own.toward[0], own.toward[1], own.toward[2]});
             });
}

/// Whether all of the bake's indices and rectangles are in range.
inline bool is_sound(const BakedLight& light) {
  const auto fits = [&light](const LightLayer& layer) {
    return layer.style < light.styles.size() && layer.page < light.pages.size() &&
           layer.luxels.size() == std::uint64_t{layer.width} * layer.height &&
           std::uint64_t{layer.x} + layer.width <= light.pages[layer.page].width &&
           std::uint64_t{layer.y} + layer.height <= light.pages[layer.page].height &&
           std::ranges::all_of(
               layer.luxels, [](const LightColor& color) { return is_sound(color); });
  };
  for (std::size_t i = 0; i < light.pages.size(); ++i) {
    if (light.pages[i].page != i || !fits(light.pages[i])) return false;
  }
  return std::ranges::all_of(light.layers, fits) && is_sound(light.grid, light.styles.size());
}

} // namespace quakemap::detail
