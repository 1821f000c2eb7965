#pragma once

// From the layers of light at a point to the colour that is stored.

#include <quakemap/lightmap/detail/chart_light.hpp>

#include <algorithm>
#include <vector>

namespace quakemap::detail {

/// The light of one style at one point, by Role.
struct RoleSums : std::array<Vec3f, 4> {
  [[nodiscard]] Vec3f of(Role role) const { return (*this)[static_cast<std::size_t>(role)]; }
  [[nodiscard]] Vec3f positive() const {
    return most(of(Role::adds), of(Role::lifts)) + of(Role::bounced);
  }
};

/// Smooth noise from 0 to 48 over cubes of 16 units, as Quake II's compiler adds to minlight.
inline float mottle_at(Vec3 point) {
  double sum = 0;
  for (unsigned corner = 0; corner < 8; ++corner) {
    Digest hash;
    double weight = 1;
    for (unsigned axis = 0; axis < 3; ++axis) {
      const double line = std::floor(point[axis] / 16) + (corner >> axis & 1U);
      weight *= 1 - std::fabs(point[axis] / 16 - line);
      hash.add(static_cast<std::uint64_t>(static_cast<std::int64_t>(line)));
    }
    sum += weight * static_cast<double>(hash.value() % 49);
  }
  return narrow(sum);
}

inline Vec3f with_minlight(const Lighting& lighting, Vec3f light, Vec3f minlight) {
  return lighting.adds_minlight ? light + minlight : most(light, minlight);
}

/// From the compilers' units to those of LightColor.
inline Vec3f toned(const Lighting& lighting, Vec3f light, float maxlight, float saturation) {
  light = most(light, Vec3f{});
  const float largest = strongest(light);
  if (saturation != 1) light = light * saturation + Vec3f{1, 1, 1} * (largest * (1 - saturation));
  if (maxlight > 0 && largest > 2 * maxlight) light = light * (2 * maxlight / largest);
  light = light * narrow(lighting.range);
  if (lighting.gamma != 1) {
    const auto curve = [&](float part) {
      return narrow(255 * std::pow(lesser(part / 255.0, std::pow(1e9, lesser(lighting.gamma, 1))),
                                   1 / lighting.gamma));
    };
    light = {curve(light.x), curve(light.y), curve(light.z)};
  }
  return light * (1 / unit_byte);
}

/// Turns a chart's samples into luxels.
class ChartToner {
public:
  ChartToner(const BakeStage& stage, const ChartLight& light, const Chart& chart,
             std::uint32_t side)
      : lighting_(stage.lighting), scene_(stage.scene), light_(light), chart_(chart), side_(side),
        ambient_(narrow(lighting_.ambient.color * lighting_.ambient.intensity)) {}

  /// Writes style 0 into `page`, where no other chart does, and adds the other styles to `layers`.
  void write(LightLayer& page, std::vector<LightLayer>& layers) const {
    std::vector<std::uint32_t> styles;
    const auto note = [&styles](std::uint32_t style) {
      if (style != 0 && std::ranges::find(styles, style) == styles.end()) styles.push_back(style);
    };
    for (const SampleLayer& layer : light_.layers) note(layer.style);
    bool is_lit = !light_.layers.empty() || ambient_ != Vec3f{};
    std::uint32_t last = no_index;
    for (const Sample& sample : light_.samples) {
      if (std::exchange(last, sample.face) == sample.face) continue;
      const SceneFace& face = scene_.faces[sample.face];
      is_lit |= face.minlight != Vec3f{} || face.glow != Vec3f{};
      note(face.glow_style);
    }
    if (!is_lit) return;

    for_each_luxel(0, [&](std::uint32_t x, std::uint32_t y, Vec3f color) {
      page.luxels[std::size_t{y} * page.width + x] = {color.x, color.y, color.z};
    });
    for (const std::uint32_t style : styles) add_layer(style, layers);
  }

private:
  struct Lit {
    std::uint32_t x;
    std::uint32_t y;
    Vec3f color;
  };

  /// Calls `visit(x, y, color)`, with the luxel's position on the page.
  template <class Visit> void for_each_luxel(std::uint32_t style, Visit visit) const {
    std::array<const Vec3f*, 4> roles{};
    for (const SampleLayer& layer : light_.layers) {
      if (layer.style == style) roles[static_cast<std::size_t>(layer.role)] = layer.values.data();
    }
    const std::uint32_t each = side_ * side_;
    const float share = 1 / static_cast<float>(each);
    for (std::size_t first = 0; first < light_.samples.size(); first += each) {
      Vec3f sum;
      for (std::size_t i = first; i < first + each; ++i) {
        RoleSums sums{};
        for (std::size_t role = 0; role < 4; ++role) {
          if (roles[role] != nullptr) sums[role] = roles[role][i];
        }
        sum += color_of(i, style, sums);
      }
      const Sample& sample = light_.samples[first];
      visit(chart_.x + sample.x / side_, chart_.y + sample.y / side_, sum * share);
    }
  }

  [[nodiscard]] Vec3f color_of(std::size_t index, std::uint32_t style, const RoleSums& sums) const {
    const Sample& sample = light_.samples[index];
    const SceneFace& face = scene_.faces[sample.face];
    const EntityLight& keys = scene_.keys[face.keys];
    const bool is_soiled = lighting_.minlight_dirt && !light_.occlusion.empty();
    const float clean = is_soiled ? 1 - dirt_loss(light_.occlusion[index], lighting_.dirt) : 1;
    Vec3f light = sums.positive();
    if (style == 0) {
      Vec3f minlight = face.minlight * clean;
      if (keys.mottled && !lighting_.adds_minlight && strongest(face.minlight) > 0) {
        minlight += face.minlight *
                    (mottle_at(widen(sample.point) + scene_.origin) / strongest(face.minlight));
      }
      light = with_minlight(lighting_, light + ambient_, minlight);
    }
    if (style == face.glow_style) light = with_minlight(lighting_, light, face.glow * clean);
    return toned(lighting_, light - sums.of(Role::takes), keys.maxlight, keys.saturation);
  }

  /// The layer covers only the luxels that the style lights by at least half a byte step.
  void add_layer(std::uint32_t style, std::vector<LightLayer>& layers) const {
    std::vector<Lit> lit;
    Slice columns{no_index, 0};
    for_each_luxel(style, [&](std::uint32_t x, std::uint32_t y, Vec3f color) {
      if (strongest(color) < 0.5F / unit_byte) return;
      lit.push_back({x, y, color});
      columns = {std::min(columns.first, x), std::max(columns.last, x + 1)};
    });
    if (lit.empty()) return;
    LightLayer layer{style,         chart_.page,    columns.first,
                     lit.front().y, columns.size(), lit.back().y + 1 - lit.front().y};
    layer.luxels.resize(std::size_t{layer.width} * layer.height);
    for (const auto& [x, y, color] : lit) {
      layer.luxels[std::size_t{y - layer.y} * layer.width + x - layer.x] = {color.x, color.y,
                                                                            color.z};
    }
    layers.push_back(std::move(layer));
  }

  const Lighting& lighting_;
  const Scene& scene_;
  const ChartLight& light_;
  const Chart& chart_;
  std::uint32_t side_;
  Vec3f ambient_;
};

} // namespace quakemap::detail
