#pragma once

// A bundle of points that take light, what stops the light on its way to them, and their dirt.

#include <quakemap/lightmap/detail/scene.hpp>

#include <array>

namespace quakemap::detail {

struct Receivers {
  Bundle bundle;
  PointVectors normals{};
  Exposure exposure{};
  std::uint32_t model = no_index; ///< no_index for points in mid-air, which face every light.
  bool is_flat = false;           ///< Whether all have one normal.

  [[nodiscard]] bool in_air() const { return model == no_index; }
};

/// Records what the rays from one bundle to one light have passed through.
class LightPath {
public:
  LightPath(const Scene& scene, const Receivers& receivers)
      : scene_(scene), receivers_(receivers) {}

  void start(std::uint32_t channels) {
    channels_ = channels;
    changed_ = 0;
  }

  /// Forgets what the rays of these points have met.
  void restart(PointMask points) { changed_ &= ~points; }

  [[nodiscard]] RayFilter filter() const {
    return {(channels_ & 1U) != 0 ? ~0U : other_kind, other_kind};
  }

  /// Whether a hit on a triangle of `other_kind` ends the ray of `point`.
  bool stops(unsigned point, const RayHit& hit) {
    const SceneFace& face = scene_.face_of(hit.triangle);
    const Shadow shadow = scene_.keys[face.keys].shadow;
    if ((face.exposure.channels & channels_) == 0) return false;
    if (shadow == Shadow::self && face.model != receivers_.model) return false;
    if (shadow == Shadow::world &&
        (receivers_.in_air() || !scene_.models[receivers_.model].is_world))
      return false;
    if (face.paint != nullptr) {
      const Texel texel = scene_.texel_at(hit);
      if (face.opacity == 1 && texel.alpha < 0.5F) return false;
      if (face.opacity < 1) {
        // A pane has two faces, and tints once.
        const float opacity = texel.alpha < 1 ? texel.alpha : face.opacity;
        if (!hit.front) tint(point, Vec3f{1, 1, 1} * (1 - opacity) + texel.color * opacity);
        return false;
      }
    }
    const std::uint32_t style = face.exposure.shadow_style;
    if (style == 0 || style == receivers_.exposure.shadow_style) return true;
    change_of(point).style = style;
    return false;
  }

  void tint(unsigned point, Vec3f color) { change_of(point).tint = change_of(point).tint * color; }

  struct Change {
    Vec3f tint{1, 1, 1};
    std::uint32_t style = 0; ///< The style of a switchable shadow, or 0.
  };

  /// The points that have a change().
  [[nodiscard]] PointMask changed() const { return changed_; }
  [[nodiscard]] const Change& change(unsigned point) const { return changes_[point]; }

private:
  Change& change_of(unsigned point) {
    if ((changed_ & point_bit(point)) == 0) changes_[point] = {};
    changed_ |= point_bit(point);
    return changes_[point];
  }

  const Scene& scene_;
  const Receivers& receivers_;
  std::uint32_t channels_ = 1;
  PointMask changed_ = 0;
  std::array<Change, bundle_size> changes_;
};

/// Two unit vectors at right angles to a normal and to each other. They are axial if the normal is.
struct TangentFrame {
  Vec3f first;
  Vec3f second;
  Vec3f normal;

  explicit TangentFrame(Vec3f up)
      : first(unit(outer(up, std::fabs(up.z) < 0.8F ? Vec3f{0, 0, 1} : Vec3f{1, 0, 0}))),
        second(outer(up, first)), normal(up) {}

  [[nodiscard]] Vec3f operator()(Vec3f way) const {
    return first * way.x + second * way.y + normal * way.z;
  }
};

/// The compilers' 48 directions round +Z, in three rings within `degrees` of it.
inline std::array<Vec3f, 48> dirt_ways(double degrees) {
  std::array<Vec3f, 48> ways{};
  for (std::uint32_t i = 0; i < ways.size(); ++i) {
    const std::uint32_t azimuth = i / 3;
    ways[i] = narrow(facing_of({degrees * (i % 3 + 0.5) / 3 - 90, 22.5 * azimuth, 0})[0]);
  }
  return ways;
}

/// Measures dirt (ambient occlusion): how enclosed points are.
class DirtGauge {
public:
  DirtGauge(const Scene& scene, const Lighting& lighting)
      : scene_(scene), depth_(narrow(lighting.dirt_depth)), ways_(dirt_ways(lighting.dirt_angle)) {}

  /// Sets each point's occlusion, from 0 in the open to 1 when fully enclosed.
  void measure(const Receivers& receivers, PointValues& occlusion) const {
    const Bundle& bundle = receivers.bundle;
    LightPath path(scene_, receivers);
    path.start(receivers.exposure.channels);
    const RayFilter filter{path.filter().meets & ~sky_kind, other_kind};
    const auto stops = [&path](unsigned point, const RayHit& hit) {
      return path.stops(point, hit);
    };
    PointValues sums{};
    if (receivers.is_flat) {
      const TangentFrame frame(receivers.normals[0]);
      PointValues distances{};
      for (const Vec3f way : ways_) {
        scene_.tracer.follow(
            bundle, frame(way), depth_, bundle.all(), filter, stops,
            [](const Facet& /*facet*/) { return false; }, distances);
        for (unsigned i = 0; i < bundle.count; i += 4)
          sums.set_four(i, sums.four(i) + distances.four(i));
      }
    }
    for (unsigned i = 0; i < bundle.count && !receivers.is_flat; ++i) {
      const TangentFrame frame(receivers.normals[i]);
      for (const Vec3f way : ways_) {
        const auto hit =
            scene_.tracer.nearest({bundle.point(i), frame(way), depth_}, [&](const RayHit& met) {
              const std::uint32_t kind = scene_.triangles[met.triangle].kind & filter.meets;
              return kind == wall_kind || (kind == other_kind && stops(i, met));
            });
        sums[i] += hit ? hit->distance : depth_;
      }
    }
    for (unsigned i = 0; i < bundle.count; i += 4) {
      occlusion.set_four(i, least(most(1.0F - sums.four(i) * (1 / (depth_ * 48)), 0.0F), 1.0F));
    }
  }

private:
  const Scene& scene_;
  float depth_;
  std::array<Vec3f, 48> ways_;
};

/// The share of light that dirt takes away.
inline float dirt_loss(float occlusion, const DirtResponse& dirt) {
  if (occlusion <= 0) return 0;
  return least(narrow(dirt.scale) *
                   (dirt.gain == 1 ? occlusion : std::pow(occlusion, narrow(dirt.gain))),
               1);
}

} // namespace quakemap::detail
