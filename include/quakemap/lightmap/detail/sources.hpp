#pragma once

// The light sources that rays are traced to: each copy that `_samples` or `_surface` makes, each
// glowing face, and each direction of a sun or a dome.

#include <quakemap/lightmap/detail/scene.hpp>
#include <quakemap/lightmap/detail/shards.hpp>

#include <map>
#include <numbers>
#include <vector>

namespace quakemap::detail {

/// Light that is weaker than this is left out. In Quake, one step of a lightmap byte is 2.
inline constexpr float faintest_share = 0.01F;

/// A part of a glowing face. At a distance it is used in place of its two halves.
struct GlowPiece {
  Vec3f center; ///< Just off the face.
  Vec3f normal;
  float area = 0;
  float size = 0;           ///< The diagonal of its box.
  std::uint32_t halves = 0; ///< The index of the first half, or 0 if it is not divided.
};

/// How a glowing face gives off its light.
struct Glow {
  std::uint32_t piece = no_index; ///< The whole face, in Sources::pieces.
  float wait = 1;
  bool spreads = false; ///< It still emits at half strength along the face's plane.
  bool all_round = false;
};

struct PointSource {
  const Lamp* lamp = nullptr;
  Vec3f position{};
  Vec3f direction{};
  Vec3f color{};
  float intensity = 0;
  float reach = 0;
  std::uint32_t style = 0; ///< An index among the bake's styles.
  const Paint* slide = nullptr;
  Glow glow{};
};

/// A sun or a dome.
struct SkySource {
  const Lamp* lamp = nullptr;
  std::vector<Vec3f> ways; ///< Unit vectors towards it, which share its light.
  Vec3f light;             ///< The light from each of those directions.
  std::uint32_t style = 0;
  std::uint32_t texture = 0; ///< The index of Lamp::texture among the level's.
};

struct Sources {
  std::vector<PointSource> points;
  std::vector<GlowPiece> pieces;
  std::vector<SkySource> skies;
  Hierarchy tree; ///< A hierarchy over the boxes that `points` can light.
  std::vector<Bounds> tree_bounds;

  [[nodiscard]] bool empty() const { return points.empty() && skies.empty(); }

  /// Sets `found` to the indices of all `points` that may reach into `box`.
  void find(const Bounds& box, std::vector<std::uint32_t>& found) const {
    found.clear();
    std::array<std::uint32_t, Hierarchy::max_depth + 1> stack{};
    for (std::size_t size = points.empty() ? 0 : 1; size > 0;) {
      const std::uint32_t index = stack[--size];
      const Hierarchy::Node& node = tree.nodes[index];
      const auto& [low, high] = tree_bounds[index];
      if (low.x > box.max.x || low.y > box.max.y || low.z > box.max.z || high.x < box.min.x ||
          high.y < box.min.y || high.z < box.min.z) {
        continue;
      }
      if (node.is_leaf()) {
        for (const std::uint32_t source : node.boxes.of(tree.order)) found.push_back(source);
      } else {
        stack[size++] = node.second;
        stack[size++] = index + 1;
      }
    }
  }
};

/// Point `index` of an even scatter over -1 to 1 on three axes, which starts in the middle (the
/// additive recurrence on the root of x^4 = x + 1).
inline Vec3 scattered(std::uint32_t index) {
  const auto part = [index](double step) { return 2 * std::fmod(0.5 + step * index, 1.0) - 1; };
  return {part(0.8191725134), part(0.6710436067), part(0.5497004779)};
}

/// The directions in which a sun or a dome lies.
inline std::vector<Vec3f> ways_to(const Lamp& lamp, bool draft) {
  std::vector<Vec3f> ways;
  const Vec3 to = -lamp.direction;
  const auto add = [&ways](double elevation, double azimuth) {
    ways.push_back(narrow(facing_of({-elevation, azimuth, 0})[0]));
  };
  if (lamp.kind == LampKind::dome) {
    // The compilers' own 65: four rings of 16, each turned a little further, and the zenith.
    for (int ring = 0; ring < 4; ++ring) {
      for (int step = draft ? ring : 0; step < 16; step += draft ? 4 : 1) {
        add(std::copysign(9 + 18 * ring, to.z), 22.5 * step + 5.625 * ring);
      }
    }
    if (draft) return ways;
  }
  ways.push_back(narrow(to));
  for (std::uint32_t i = 1; i < (draft ? 1 : lamp.samples) && lamp.kind == LampKind::sun; ++i) {
    const Vec3 shift = scattered(i) * lamp.deviance;
    add(degrees_of(to.z, std::hypot(to.x, to.y)) + shift.x, degrees_of(to.y, to.x) + shift.y);
  }
  return ways;
}

/// Returns the distance beyond which a lamp's light is zero, or less than `faintest_share`.
inline double lamp_reach(const Lamp& lamp, double intensity) {
  const double ratio = std::fabs(intensity) / faintest_share;
  switch (lamp.law) {
  case Law::linear:
  case Law::angled_linear: return std::fabs(intensity) / lamp.wait;
  case Law::inverse: return lamp.unit * ratio / lamp.wait;
  case Law::inverse_square:
  case Law::soft_square: return lamp.unit * std::sqrt(ratio) / lamp.wait;
  case Law::constant:
  case Law::floor: break;
  }
  return 1e12;
}

/// Builds the Sources except for their tree, and marks the scene's faces that glow or reflect.
class SourceBuilder {
public:
  SourceBuilder(const Level& level, const BakeOptions& options, Scene& scene, StyleTable& styles,
                PaintBox& paints)
      : level_(level), lighting_(store_of(level).lighting), options_(options), scene_(scene),
        styles_(styles), paints_(paints) {}

  /// Stops once there are more than BakeOptions::max_lights.
  Sources build() {
    for (const Lamp& lamp : lighting_.lamps) {
      if (!lamp.projection.texture.empty()) paints_.pixels(lamp.projection.texture);
    }
    for (const Lamp& lamp : lighting_.lamps) {
      if (lamp.intensity == 0 || (!lamp.lights_faces && !lamp.lights_grid) || is_full()) continue;
      if (lamp.kind == LampKind::point) {
        add_point(lamp, lamp.position, lamp.direction);
      } else if (lamp.kind == LampKind::surface) {
        templates_[key_of(lamp.texture)].push_back(&lamp);
      } else if (lamp.intensity > 0) {
        std::vector<Vec3f> ways = ways_to(lamp, options_.draft);
        const Vec3f light = color_of(lamp) * narrow(lamp.intensity / count_of(ways));
        count_ += ways.size();
        sources_.skies.push_back({&lamp, std::move(ways), light, styles_.index_of(lamp.style),
                                  index_of_sky(lamp.texture)});
      }
    }
    add_faces();
    if (lighting_.bounces > 0 && !options_.draft) {
      for (SceneFace& face : scene_.faces) face.reflects = reflection_of(face);
    }
    return std::move(sources_);
  }

  [[nodiscard]] bool is_full() const { return count_ > options_.max_lights; }

private:
  static std::string key_of(std::string_view texture) {
    return folded_name(without_textures_folder(texture));
  }

  [[nodiscard]] std::string_view texture_of(const SceneFace& face) const {
    return level_.textures()[face.batch->texture].name;
  }

  [[nodiscard]] std::uint32_t index_of_sky(std::string_view name) const {
    for (std::uint32_t i = 0; i < level_.textures().size(); ++i) {
      const LevelTexture& texture = level_.textures()[i];
      if (texture.sky && key_of(texture.name) == key_of(name)) return i;
    }
    return no_index;
  }

  Vec3f color_of(const Lamp& lamp) {
    if (lamp.color_image.empty()) return narrow(lamp.color);
    return narrow(at_full_strength(widen(paints_.mean(lamp.color_image).value_or(Vec3f{}))));
  }

  Vec3f reflection_of(const SceneFace& face) {
    if (face.batch == nullptr || !scene_.keys[face.keys].bounces || face.glow != Vec3f{} ||
        scene_.triangles[face.triangles.first].kind != wall_kind) {
      return {};
    }
    constexpr Vec3f grey = Vec3f{1, 1, 1} * (127.0F / 255);
    if (lighting_.bounce_color == 0) return grey;
    return grey +
           (paints_.mean(texture_of(face)).value_or(grey) - grey) * narrow(lighting_.bounce_color);
  }

  void add_point(const Lamp& lamp, Vec3 position, Vec3 direction) {
    // Without deviance the copies would coincide, so one light is enough.
    const std::uint32_t copies = lamp.deviance > 0 ? lamp.samples : 1;
    const double intensity = lamp.intensity / (lamp.shares_intensity ? copies : 1);
    PointSource source{&lamp,
                       {},
                       narrow(direction),
                       color_of(lamp),
                       narrow(intensity),
                       narrow(lesser(lamp_reach(lamp, intensity), 1e12)),
                       styles_.index_of(lamp.style)};
    if (!lamp.projection.texture.empty()) source.slide = &paints_.pixels(lamp.projection.texture);
    if (source.slide != nullptr && source.slide->image.rgba.empty()) source.slide = nullptr;
    for (std::uint32_t i = 0; i < copies; ++i, ++count_) {
      source.position = narrow(position + scattered(i) * lamp.deviance - scene_.origin);
      sources_.points.push_back(source);
    }
  }

  /// The light value of a Quake II face, or 0.
  [[nodiscard]] double own_glow(const SceneFace& face) const {
    if (lighting_.texture_glows.empty()) return 0;
    const std::optional<Face> written = level_.source_of(face.source).face;
    const std::optional<SurfaceFlags> flags = written ? written->flags() : std::nullopt;
    if (!flags) return lighting_.texture_glows[face.batch->texture];
    return (flags->surface & quake2_glow_flag) != 0 ? flags->value : 0;
  }

  void add_faces() {
    std::vector<std::span<const Lamp* const>> lamps_of_texture;
    for (const LevelTexture& texture : level_.textures()) {
      const auto found = templates_.find(key_of(texture.name));
      lamps_of_texture.emplace_back();
      if (found != templates_.end()) lamps_of_texture.back() = found->second;
    }
    // Chunks and pages may have separated a face's triangles.
    std::map<std::uint32_t, std::vector<SceneFace*>> by_source;
    for (SceneFace& face : scene_.faces) {
      if (face.batch != nullptr &&
          (!lamps_of_texture[face.batch->texture].empty() || own_glow(face) > 0)) {
        by_source[face.source].push_back(&face);
      }
    }
    for (const auto& [source, parts] : by_source)
      add_face(parts, lamps_of_texture[parts.front()->batch->texture]);
  }

  void add_face(std::span<SceneFace* const> parts, std::span<const Lamp* const> lamps) {
    const SceneFace& face = *parts.front();
    if (const double value = own_glow(face); value > 0 && !is_full()) {
      add_glow(face.is_sky ? flagged_sky : flagged_face, value, parts);
    }
    for (const Lamp* lamp : lamps) {
      if (is_full() || lamp->surface_group != scene_.keys[face.keys].glow.group) continue;
      if (lamp->surface_glows) {
        add_glow(*lamp, lamp->intensity, parts);
      } else {
        add_surface_points(*lamp, parts);
      }
    }
  }

  [[nodiscard]] Shard shard_of(std::span<SceneFace* const> parts, Vec3 shift) const {
    Shard shard;
    for (const SceneFace* part : parts) {
      for (const TracedTriangle& triangle : part->triangles.of(scene_.triangles)) {
        const auto& [a, b, c] = triangle.corners;
        shard.polygons.push_back({widen(a) + shift, widen(b) + shift, widen(c) + shift});
      }
    }
    return shard;
  }

  void add_surface_points(const Lamp& lamp, std::span<SceneFace* const> parts) {
    std::array<Vec3, 2> axes{};
    const std::optional<Face> written = level_.source_of(parts.front()->source).face;
    // The map compiler does not subdivide sky faces.
    if (written && !parts.front()->is_sky) {
      const UvMap map = written->uv_map();
      const bool is_usable =
          map.unit == UvUnit::texels && length(map.u_axis) + length(map.v_axis) < 64;
      if (is_usable) axes = {map.u_axis, map.v_axis};
    }
    Shard face = shard_of(parts, scene_.origin);
    // No piece is as large as 256 by 256, so this face is sure to exceed the limit and need not be
    // cut.
    if (face.measure().area / (256 * 256) > static_cast<double>(options_.max_lights)) {
      count_ += options_.max_lights + 1;
      return;
    }
    for_each_surface_piece(std::move(face), axes, [&](const Shard& shard) {
      const Shard::Measures piece = shard.measure();
      if (piece.area > 0.01) {
        add_point(lamp, piece.center + piece.normal * lamp.surface_offset,
                  lamp.surface_spot ? piece.normal : lamp.direction);
      }
      return !is_full();
    });
  }

  void add_glow(const Lamp& lamp, double intensity, std::span<SceneFace* const> parts) {
    const SceneFace& face = *parts.front();
    const GlowKeys& keys = scene_.keys[face.keys].glow;
    Vec3f color = color_of(lamp);
    if (lamp.takes_color) color = paints_.mean(texture_of(face)).value_or(Vec3f{1, 1, 1});
    if (lamp.takes_color && lamp.glows_as_sky && lighting_.sky_glow_color)
      color = narrow(*lighting_.sky_glow_color);
    if (keys.color) color = narrow(*keys.color);
    const std::uint32_t style = keys.style ? *keys.style : styles_.index_of(lamp.style);
    for (SceneFace* part : parts) {
      part->glow = color * narrow(greater(intensity, 0) * lamp.glow_minlight * keys.minlight);
      part->glow_style = style;
    }

    const std::uint32_t top = count_of(sources_.pieces);
    sources_.pieces.emplace_back();
    const double area = divide_piece(top, shard_of(parts, {}), 0);
    const GlowPiece& whole = sources_.pieces[top];
    if (!lamp.by_form_factor)
      intensity *= lamp.glows_around ? lighting_.sky_glow_scale : lighting_.glow_scale;
    const double reach =
        std::sqrt(std::fabs(intensity) * strongest(color) * area / faintest_share) / keys.wait;
    sources_.points.push_back(
        {.lamp = &lamp,
         .position = whole.center,
         .color = color,
         .intensity = narrow(lesser(intensity, 1e12)),
         .reach = narrow(lesser(reach, 1e12)) + whole.size,
         .style = style,
         .glow = {top, narrow(keys.wait), keys.spreads.value_or(!lamp.glows_as_sky),
                  lamp.glows_around}});
    ++count_;
  }

  /// Fills in the piece at `index`, and its halves down to 32 units. Returns the sum of their
  /// areas.
  double divide_piece(std::uint32_t index, const Shard& shard, int depth) {
    constexpr int deepest = 8;
    const Shard::Measures all = shard.measure();
    if (all.bounds.empty()) return 0;
    const Vec3 size = all.bounds.size();
    const bool is_curved = all.flatness < 0.9;
    // A curved piece gets a huge size, so that its halves are always used instead.
    sources_.pieces[index] = {narrow(all.center + all.normal), narrow(all.normal), narrow(all.area),
                              narrow(length(size) * (is_curved ? 1000 : 1))};
    if (depth == deepest || largest_component(size) <= (is_curved ? 4 : 32)) return all.area;
    Vec3 axis{0, 0, 1};
    if (size.y > size.z) axis = {0, 1, 0};
    if (size.x > greater(size.y, size.z)) axis = {1, 0, 0};
    const double middle = dot(all.bounds.center(), axis);
    const std::uint32_t halves = count_of(sources_.pieces);
    sources_.pieces[index].halves = halves;
    sources_.pieces.resize(halves + 2);
    const double first = divide_piece(halves, shard.below(axis, middle), depth + 1);
    return first + divide_piece(halves + 1, shard.below(-axis, -middle), depth + 1);
  }

  /// The lamps used for a Quake II face that glows because of its flags.
  static constexpr Lamp flagged_face{
      .kind = LampKind::surface, .surface_glows = true, .takes_color = true};
  static constexpr Lamp flagged_sky{.kind = LampKind::surface,
                                    .surface_glows = true,
                                    .glows_as_sky = true,
                                    .glows_around = true,
                                    .takes_color = true};

  const Level& level_;
  const Lighting& lighting_;
  const BakeOptions& options_;
  Scene& scene_;
  StyleTable& styles_;
  PaintBox& paints_;
  std::map<std::string, std::vector<const Lamp*>> templates_;
  Sources sources_;
  std::size_t count_ = 0;
};

/// Whether a point is on a wall, or inside one: most rays from it hit the back of a wall.
inline bool touches_solid(const Scene& scene, Vec3f point) {
  constexpr float near = 0.05F;
  int backs = 0;
  int fronts = 0;
  for (const Vec3f way : {Vec3f{1, 0, 0}, Vec3f{0, 1, 0}, Vec3f{0, 0, 1}}) {
    for (const float sign : {-1.0F, 1.0F}) {
      const std::optional<RayHit> hit =
          scene.nearest_wall({point - way * (sign * near), way * sign});
      if (hit && hit->distance < 2 * near) return true;
      if (hit) ++(hit->front ? fronts : backs);
    }
  }
  return backs > fronts;
}

/// Moves lamps out of the walls that they touch, as the compilers do, and builds the tree.
inline void settle_sources(Sources& sources, const Scene& scene) {
  constexpr std::array<Vec3f, 6> steps{
      {{-2, 0, 0}, {2, 0, 0}, {0, -2, 0}, {0, 2, 0}, {0, 0, -2}, {0, 0, 2}}};
  std::vector<Bounds> boxes;
  for (PointSource& source : sources.points) {
    const Lamp& lamp = *source.lamp;
    if (lamp.nudges && source.glow.piece == no_index && touches_solid(scene, source.position)) {
      const auto free = std::ranges::find_if(
          steps, [&](Vec3f step) { return !touches_solid(scene, source.position + step); });
      if (free != steps.end()) source.position += *free;
    }
    const Vec3 reach = Vec3{1, 1, 1} * source.reach;
    boxes.push_back({widen(source.position) - reach, widen(source.position) + reach});
  }
  sources.tree = build_hierarchy(boxes, {.leaf_size = 2});
  sources.tree_bounds = sources.tree.node_bounds(boxes);
}

} // namespace quakemap::detail
