#pragma once

// Rooms as text, and their light read back as a renderer reads it.

#include "../level/scenes.hpp"
#include "support/test.hpp"

#include <quakemap/compiled.hpp>

#include <map>

namespace quakemap::test {

/// Walls round the space from (-256, -256, 0) to (256, 256, 256).
inline std::string room_walls(const Coat& ceiling = {}, const Coat& rest = {}) {
  return box_text({-272, -272, -16}, {272, 272, 0}, rest) +
         box_text({-272, -272, 256}, {272, 272, 272}, ceiling) +
         box_text({-272, -272, 0}, {-256, 272, 256}, rest) +
         box_text({256, -272, 0}, {272, 272, 256}, rest) +
         box_text({-256, -272, 0}, {256, -256, 256}, rest) +
         box_text({-256, 256, 0}, {256, 272, 256}, rest);
}

inline std::string room_text(Keys keys = {}, const std::string& more = {}) {
  return world_text(room_walls() + more, keys);
}

inline std::string yard_text(Keys keys = {}, const std::string& more = {}) {
  return world_text(room_walls({"sky1"}) + more, keys);
}

/// A light 128 units above the sample in the middle of the floor.
inline std::string lamp_text(Keys keys = {}, std::string_view classname = "light") {
  std::string text = entity_text(classname, keys);
  return text.insert(2, "\"origin\" \"0 0 129\"\n");
}

inline Image plain_image(std::array<std::uint8_t, 4> rgba) {
  return {1, 1, {rgba.begin(), rgba.end()}};
}

inline BakeOptions with_image(const Image& image) {
  return {.texture_image = [image](std::string_view /*name*/) { return image; }};
}

struct Lit {
  Level level;
  BakedLight light;

  explicit Lit(const std::string& text, const BakeOptions& options = {},
               std::optional<Game> game = {}, LevelOptions building = {})
      : level(level_of(text, with_uvs(std::move(building)), game)),
        light(must(compiled::bake(level, options))) {}

  static LevelOptions with_uvs(LevelOptions options = {}) {
    options.collision = false;
    options.lightmap_uvs = true;
    return options;
  }

  /// The bytes of one style's light at a point of a face, through its UVs and a bilinear filter.
  /// The point and the normal are in map space.
  [[nodiscard]] Vec3 color(Vec3 point, Vec3 normal = {0, 0, 1}, std::uint32_t style = 0) const {
    point = level.space().point(point);
    normal = level.space().direction(normal);
    for (const Model& model : level.models()) {
      const Pose& pose = level.entities()[model.entity].pose;
      for (const MeshBatch& batch : model.mesh.batches) {
        if (const auto uv = uv_in(batch, pose.to_model(point), pose.direction_to_model(normal))) {
          return filtered(batch.lightmap_page, level.space().uv(*uv), style);
        }
      }
    }
    FAIL("no face is at " << point);
    return {};
  }

  /// Its green.
  [[nodiscard]] double at(Vec3 point, Vec3 normal = {0, 0, 1}, std::uint32_t style = 0) const {
    return color(point, normal, style).y;
  }

private:
  [[nodiscard]] std::optional<Vec2> uv_in(const MeshBatch& batch, Vec3 point, Vec3 normal) const {
    for (std::size_t first = 0; first < batch.indices.size() && !batch.lightmap_uvs.empty();
         first += 3) {
      const auto index = [&](std::size_t i) { return batch.indices[first + i % 3]; };
      const auto corner = [&](std::size_t i) {
        const auto [x, y, z] = batch.vertices[index(i)].position;
        return Vec3{x, y, z} - point;
      };
      if (std::fabs(dot(corner(0), normal)) > 0.02 * level.space().scale) continue;
      const auto [x, y, z] = batch.vertices[index(0)].normal;
      const Vec3 area = cross(corner(1) - corner(0), corner(2) - corner(0));
      bool holds = dot(normal, {x, y, z}) > 0 && std::fabs(dot(normalized(area), normal)) > 0.99;
      Vec2 uv;
      for (std::size_t i = 0; i < 3; ++i) {
        const double weight = dot(cross(corner(i + 1), corner(i + 2)), area) / dot(area, area);
        holds &= weight > -1e-6;
        uv = uv + Vec2{batch.lightmap_uvs[index(i)][0], batch.lightmap_uvs[index(i)][1]} * weight;
      }
      if (holds) return uv;
    }
    return std::nullopt;
  }

  [[nodiscard]] Vec3 filtered(std::size_t page, Vec2 uv, std::uint32_t style) const {
    std::vector<float> strengths;
    strengths.reserve(light.styles.size());
    for (const LightStyle& own : light.styles) strengths.push_back(own.number == style ? 1 : 0);
    auto [found, is_new] = images_.try_emplace({page, style});
    if (is_new) found->second = lightmap_image(light, page, strengths);
    const Image& image = found->second;
    const Vec2 at{uv.x * image.width - 0.5, uv.y * image.height - 0.5};
    Vec3 sum;
    for (const double y : {std::floor(at.y), std::floor(at.y) + 1}) {
      for (const double x : {std::floor(at.x), std::floor(at.x) + 1}) {
        const double weight = (1 - std::fabs(at.x - x)) * (1 - std::fabs(at.y - y));
        for (std::size_t k = 0; k < 3; ++k) {
          sum[k] += weight * image.rgba.at(static_cast<std::size_t>(4 * (y * image.width + x)) + k);
        }
      }
    }
    return sum;
  }

  mutable std::map<std::pair<std::size_t, std::uint32_t>, Image> images_;
};

struct About {
  double value;
  double within;

  friend bool operator==(double found, const About& wanted) {
    return near(found, wanted.value, wanted.within);
  }
  friend std::ostream& operator<<(std::ostream& out, const About& wanted) {
    return out << wanted.value << " +- " << wanted.within;
  }
};

inline About about(double value, double within = 0.02) { return {value, within}; }

/// A byte that was cut from `exact`.
inline About byte_of(double exact) { return {exact - 0.5, 0.6}; }

} // namespace quakemap::test
