#pragma once

// How much of a source's light reaches four points, if nothing is in the way.

#include <quakemap/lightmap/detail/sources.hpp>

namespace quakemap::detail {

/// A cap that keeps the sums finite even for absurdly bright lights.
inline constexpr float brightest_share = 1e9F;

/// The directions and distances from four points to a light.
struct Sightlines {
  Vec3x4 ways; ///< Unit vectors.
  Float4 distances;

  explicit Sightlines(const Vec3x4& offsets)
      : ways(offsets), distances(root(most(inner(offsets, offsets), 0.01F))) {
    ways = ways * (1.0F / distances);
  }
};

/// A point light or a spot.
class PointLaw {
public:
  explicit PointLaw(const PointSource& source)
      : lamp_(*source.lamp), backwards_(source.direction * -1),
        strength_(std::fabs(source.intensity)), wait_(narrow(lamp_.wait)),
        unit_(narrow(lamp_.unit)), nearest_(narrow(lamp_.nearest)),
        incidence_(narrow(lamp_.incidence)) {
    if (!lamp_.cone) return;
    outer_ = direction_of(lamp_.cone->outer);
    fade_ = narrow(1 / greater(direction_of(lamp_.cone->inner).x - outer_.x, 1e-7));
  }

  /// `cosines` are between the directions to the light and the points' normals.
  [[nodiscard]] Float4 operator()(const Sightlines& lines, Float4 cosines) const {
    if (lamp_.law == Law::floor) return strength_;
    if (lamp_.bleeds) cosines = magnitude(cosines);
    const Float4 angle = keep(1.0F - incidence_ + incidence_ * cosines, at_most(0.0F, cosines));
    const Float4 light = fade(most(lines.distances, nearest_) * wait_, angle);
    return least(lamp_.cone ? light * cone_share(lines) : light, brightest_share);
  }

private:
  [[nodiscard]] Float4 fade(Float4 distances, Float4 angle) const {
    if (lamp_.law == Law::linear) return most(strength_ - distances, 0.0F) * angle;
    if (lamp_.law == Law::angled_linear) return most(strength_ * angle - distances, 0.0F);
    if (lamp_.law == Law::constant) return strength_ * angle;
    const Float4 ratio =
        least(unit_ / (lamp_.law == Law::soft_square ? distances + unit_ : distances), 1e9F);
    return strength_ * angle * (lamp_.law == Law::inverse ? ratio : ratio * ratio);
  }

  [[nodiscard]] Float4 cone_share(const Sightlines& lines) const {
    const Cone cone = lamp_.cone.value_or(Cone{});
    const Float4 cosines = inner(lines.ways, backwards_);
    Float4 share = (cosines - narrow(outer_.x)) * fade_;
    if (cone.rim > 0) {
      // How far inside the cone's edge the point is, across the axis.
      const Float4 sines = root(most(1.0F - cosines * cosines, 0.0F));
      share = lines.distances * (cosines * narrow(outer_.y / greater(outer_.x, 1e-6)) - sines) *
              narrow(1 / cone.rim);
    }
    share = least(most(share, 0.0F), 1.0F);
    return cone.by_cosine ? share * most(cosines, 0.0F) : share;
  }

  const Lamp& lamp_;
  Vec3f backwards_;
  float strength_;
  float wait_;
  float unit_;
  float nearest_;
  float incidence_;
  Vec2 outer_{}; ///< The cosine and sine of the cone's half angle.
  float fade_ = 0;
};

/// One piece of a glowing face.
struct GlowLaw {
  const PointSource& source;
  const GlowPiece& piece;
  float sky_distance;

  [[nodiscard]] Float4 operator()(const Sightlines& lines, Float4 cosines) const {
    const float power = std::fabs(source.intensity) * piece.area;
    Float4 leaving = source.glow.all_round ? 0.5F : inner(lines.ways, piece.normal * -1);
    const unsigned facing = at_most(-0.01F, least(leaving, cosines));
    if (source.glow.spreads && !source.glow.all_round && !source.lamp->by_form_factor) {
      leaving = 0.5F + leaving * 0.5F;
      cosines = 0.5F + cosines * 0.5F;
    }
    const Float4 angles = keep(most(leaving * cosines, 0.0F), facing);
    // A disc's form factor, which stays below 1 however near it is.
    if (source.lamp->by_form_factor) {
      return angles * power /
             (lines.distances * lines.distances * std::numbers::pi_v<float> + piece.area);
    }
    const Float4 far = most(
        (lines.distances + (source.glow.all_round ? sky_distance : 0)) * source.glow.wait, 16.0F);
    return least(angles * power / (far * far), brightest_share);
  }
};

/// Finds the colour that a lamp's projected image casts on a point at `offset` from the lamp.
/// Mid-grey passes the light unchanged.
class Projector {
public:
  explicit Projector(const PointSource& source)
      : slide_(*source.slide), facing_(facing_of(source.lamp->projection.angles)) {
    const Vec2 edge = direction_of(source.lamp->projection.width / 2);
    const double longer = std::max(slide_.image.width, slide_.image.height) * edge.x / edge.y / 2;
    scale_ = {longer / slide_.image.width, longer / slide_.image.height};
  }

  [[nodiscard]] Vec3f color_at(Vec3f offset) const {
    const double depth = dot(widen(offset), facing_[0]);
    if (depth < 4) return {};
    const Vec2 uv{0.5 - dot(widen(offset), facing_[1]) / depth * scale_.x,
                  0.5 - dot(widen(offset), facing_[2]) / depth * scale_.y};
    return lesser(uv.x, uv.y) > 0 && greater(uv.x, uv.y) < 1 ? slide_.at(uv).color * 2 : Vec3f{};
  }

private:
  const Paint& slide_;
  Facing facing_;
  Vec2 scale_;
};

} // namespace quakemap::detail
