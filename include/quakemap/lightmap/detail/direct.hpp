#pragma once

// The light that comes straight from the sources to a bundle of points.

#include <quakemap/lightmap/detail/falloff.hpp>
#include <quakemap/lightmap/detail/receivers.hpp>

#include <span>
#include <vector>

namespace quakemap::detail {

/// How a layer combines with the sum, in the order applied: it is added, sets a minimum, is added
/// as bounced light, or is subtracted.
enum class Role : std::uint8_t { adds, lifts, bounced, takes };

/// One style's light in one role.
struct BundleLight {
  std::uint32_t style = 0;
  Role role = Role::adds;
  PointVectors color{};
};

/// All that stays the same during a bake.
struct BakeStage {
  const Lighting& lighting;
  const Scene& scene;
  const Sources& sources;
  const DirtGauge* dirt; ///< Null if dirt is off.
};

/// For one thread. Call aim_at(), and for each bundle fill in `receivers` and call shine().
class DirectLight {
public:
  explicit DirectLight(const BakeStage& stage)
      : stage_(stage), scene_(stage.scene), path_(scene_, receivers) {}

  Receivers receivers;

  /// Picks the sources for the bundles that follow, which must lie in `box`.
  void aim_at(const Bounds& box) { stage_.sources.find(box, candidates_); }

  void shine() {
    lights_.clear();
    towards_.clear();
    has_occlusion_ = false;
    if (!receivers.exposure.takes_light) return;
    for (const std::uint32_t index : candidates_) {
      const PointSource& source = stage_.sources.points[index];
      if (distance_squared(source.position) >= source.reach * source.reach ||
          !is_lit_by(*source.lamp))
        continue;
      if (source.glow.piece != no_index) {
        shine_piece(source, source.glow.piece);
      } else if (may_reach(source.position, source.lamp->bleeds || source.lamp->law == Law::floor,
                           *source.lamp, index)) {
        shine_from(source, source.position, PointLaw(source), index);
      }
    }
    for (const SkySource& sky : stage_.sources.skies) {
      if (is_lit_by(*sky.lamp)) shine_sky(sky);
    }
  }

  [[nodiscard]] std::span<const BundleLight> lights() const { return lights_; }

  /// For light grid points, and for each of lights(): the sum of the directions to the sources,
  /// weighted by strength.
  [[nodiscard]] std::span<const PointVectors> towards() const { return towards_; }

  [[nodiscard]] bool takes_dirt() const {
    return stage_.dirt != nullptr && receivers.exposure.takes_dirt && !receivers.in_air();
  }

  /// Returns the occlusion, measured on first use, since much of an unsealed level gets no light.
  const PointValues& occlusion() {
    if (!has_occlusion_) stage_.dirt->measure(receivers, occlusion_);
    has_occlusion_ = true;
    return occlusion_;
  }

  [[nodiscard]] bool has_occlusion() const { return has_occlusion_; }

private:
  /// A glowing piece is used in place of its halves from this many times its size away.
  static constexpr float far_enough = 1.5F;

  [[nodiscard]] float distance_squared(Vec3f point) const {
    const Vec3f gap =
        most(magnitude(point - receivers.bundle.center) - receivers.bundle.half, Vec3f{});
    return inner(gap, gap);
  }

  [[nodiscard]] bool is_lit_by(const Lamp& lamp) const {
    return (lamp.lit_channels & receivers.exposure.channels) != 0 &&
           (receivers.in_air() ? lamp.lights_grid : lamp.lights_faces);
  }

  const Facet*& blocker_of(std::uint32_t number) { return blockers_[number % blockers_.size()]; }

  /// False if the light is behind the points, or behind the facet that hid it last time.
  bool may_reach(Vec3f position, bool from_behind, const Lamp& lamp, std::uint32_t number) {
    const Bundle& bundle = receivers.bundle;
    const Vec3f toward = position - bundle.center;
    if (receivers.is_flat && !receivers.exposure.two_sided && !from_behind) {
      const Vec3f normal = receivers.normals[0];
      if (inner(toward, normal) + inner(magnitude(normal), bundle.half) < 0) return false;
    }
    const Facet* blocker = blocker_of(number);
    return blocker == nullptr || !lamp.casts_shadows || (lamp.shadow_channels & 1U) == 0 ||
           shadowed_by<true>(*blocker, bundle, toward, bundle.all()) != bundle.all();
  }

  [[nodiscard]] Float4 cosines_of(const Vec3x4& ways, unsigned first) const {
    if (receivers.in_air()) return 1;
    const Float4 cosines = inner(ways, receivers.normals.four(first));
    return receivers.exposure.two_sided ? magnitude(cosines) : cosines;
  }

  void shine_piece(const PointSource& source, std::uint32_t index) {
    const GlowPiece& piece = stage_.sources.pieces[index];
    const Bundle& bundle = receivers.bundle;
    if (piece.halves != 0 &&
        distance_squared(piece.center) < far_enough * far_enough * piece.size * piece.size) {
      shine_piece(source, piece.halves);
      shine_piece(source, piece.halves + 1);
      return;
    }
    const float ahead = inner(bundle.center - piece.center, piece.normal) +
                        inner(magnitude(piece.normal), bundle.half);
    if (piece.area > 0 && (ahead > -1 || source.glow.all_round) &&
        may_reach(piece.center, false, *source.lamp, index)) {
      shine_from(source, piece.center,
                 GlowLaw{source, piece, narrow(stage_.lighting.sky_glow_distance)}, index);
    }
  }

  template <class Strength>
  void shine_from(const PointSource& source, Vec3f position, const Strength& strength,
                  std::uint32_t number) {
    const Bundle& bundle = receivers.bundle;
    const Lamp& lamp = *source.lamp;
    const Vec3x4 toward(position - bundle.center);
    PointMask lit = 0;
    for (unsigned i = 0; i < bundle.count; i += 4) {
      const Sightlines lines(toward - bundle.offsets.four(i));
      const Float4 shares = strength(lines, cosines_of(lines.ways, i));
      shares_.set_four(i, shares);
      lit |= PointMask{at_most(faintest_share, shares)} << i;
    }
    lit &= bundle.all();
    path_.start(lamp.shadow_channels);
    if (lit != 0 && lamp.casts_shadows) {
      lit = scene_.tracer.in_sight(bundle, position, lit, path_.filter(), stops(),
                                   blocker_of(number));
    }
    if (lit == 0) return;

    if (source.slide != nullptr) {
      const Projector projector(source);
      for_each_bit(
          lit, [&](unsigned i) { path_.tint(i, projector.color_at(bundle.point(i) - position)); });
    }
    soil(source.glow.piece == no_index ? lamp.dirt : stage_.lighting.dirt, position);
    Role role = lamp.law == Law::floor && !stage_.lighting.adds_minlight ? Role::lifts : Role::adds;
    if (source.intensity < 0) role = Role::takes;
    deposit(lit, source.color, source.style, role,
            [&](unsigned i) { return unit(position - bundle.point(i)); });
  }

  /// Returns the `active` points that see the sky source in the direction `way`.
  PointMask open_to(const SkySource& sky, const Bundle& bundle, Vec3f way, PointMask active) {
    const Lamp& lamp = *sky.lamp;
    if (!lamp.casts_shadows) return active;
    // In a level with no sky faces, the void counts as sky.
    const bool needs_sky = lamp.needs_sky && scene_.has_sky;
    const auto marks = [&](const Facet& facet) {
      const bool shows =
          facet.kind == sky_kind &&
          (lamp.texture.empty() || scene_.triangles[facet.triangles[0]].part == sky.texture);
      return shows == needs_sky;
    };
    path_.restart(active);
    const PointMask marked = scene_.tracer.follow(bundle, way, endless / 2, active, path_.filter(),
                                                  stops(), marks, shares_);
    return active & (needs_sky ? marked : ~marked);
  }

  /// Luxels and brushes share a grid, so many rays of a sun that shines along it graze an edge.
  /// Facets overlap and would stop them all, whereas the light compilers let them pass.
  PointMask open_past_edges(const SkySource& sky, Vec3f way) {
    constexpr Vec3f aside{0.031F, 0.043F, 0.019F};
    Bundle shifted = receivers.bundle;
    shifted.center = receivers.bundle.center + aside;
    const PointMask lit = open_to(sky, shifted, way, shifted.all());
    shifted.center = receivers.bundle.center - aside;
    return lit == shifted.all() ? lit : lit | open_to(sky, shifted, way, shifted.all() & ~lit);
  }

  void shine_sky(const SkySource& sky) {
    const Bundle& bundle = receivers.bundle;
    const Lamp& lamp = *sky.lamp;
    const float incidence = narrow(lamp.incidence);
    const bool has_back = receivers.is_flat && !receivers.exposure.two_sided;
    path_.start(1);
    for (const Vec3f way : sky.ways) {
      if (has_back && inner(way, receivers.normals[0]) < -0.01F) continue;
      const PointMask lit = sky.ways.size() == 1 ? open_past_edges(sky, way)
                                                 : open_to(sky, bundle, way, bundle.all());
      if (lit == 0) continue;
      for (unsigned i = 0; i < bundle.count; i += 4) {
        shares_.set_four(i, 1 - incidence + incidence * most(cosines_of(way, i), 0.0F));
      }
      soil({lamp.dirt.on, stage_.lighting.dirt.scale, stage_.lighting.dirt.gain}, {});
      deposit(lit, sky.light, sky.style, Role::adds, [way](unsigned /*point*/) { return way; });
    }
  }

  struct Stops {
    LightPath* path;
    bool operator()(unsigned point, const RayHit& hit) const { return path->stops(point, hit); }
  };

  Stops stops() { return {&path_}; }

  /// Darkens `shares_` by dirt (ambient occlusion).
  void soil(const DirtResponse& dirt, Vec3f position) {
    if (!dirt.on || !takes_dirt()) return;
    const Bundle& bundle = receivers.bundle;
    if (!has_occlusion_ || dirt.scale != losses_for_.scale || dirt.gain != losses_for_.gain) {
      const PointValues& shut_in = occlusion();
      for (unsigned i = 0; i < bundle.count; ++i) losses_[i] = dirt_loss(shut_in[i], dirt);
      losses_for_ = dirt;
    }
    for (unsigned i = 0; i < bundle.count; i += 4) {
      Float4 loss = losses_.four(i);
      if (dirt.on_radius > 0) {
        const Sightlines lines(Vec3x4(position - bundle.center) - bundle.offsets.four(i));
        const Float4 beyond = (lines.distances - narrow(dirt.off_radius)) *
                              narrow(1 / greater(dirt.on_radius - dirt.off_radius, 1e-3));
        loss = loss * least(most(beyond, 0.0F), 1.0F);
      }
      shares_.set_four(i, shares_.four(i) * (1.0F - loss));
    }
  }

  std::size_t light_for(std::uint32_t style, Role role) {
    for (std::size_t i = 0; i < lights_.size(); ++i) {
      if (lights_[i].style == style && lights_[i].role == role) return i;
    }
    lights_.push_back({style, role});
    if (receivers.in_air()) towards_.emplace_back();
    return lights_.size() - 1;
  }

  /// Adds `shares_` of `color` at the `lit` points.
  template <class Way>
  void deposit(PointMask lit, Vec3f color, std::uint32_t style, Role role, Way way_from) {
    const PointMask singly =
        receivers.in_air() || role == Role::lifts ? lit : lit & path_.changed();
    for_each_bit(singly, [&](unsigned i) {
      const LightPath::Change change =
          (path_.changed() & point_bit(i)) != 0 ? path_.change(i) : LightPath::Change{};
      const std::size_t index = light_for(style == 0 ? change.style : style, role);
      const Vec3f light = color * change.tint * shares_[i];
      PointVectors& sum = lights_[index].color;
      sum.set(i, role == Role::lifts ? most(sum[i], light) : sum[i] + light);
      if (receivers.in_air())
        towards_[index].set(i, towards_[index][i] + way_from(i) * strongest(light));
    });
    lit &= ~singly;
    if (lit == 0) return;
    PointVectors& sum = lights_[light_for(style, role)].color;
    const Vec3x4 colors(color);
    for (unsigned i = 0; i < receivers.bundle.count; i += 4) {
      sum.set_four(i, sum.four(i) + colors * keep(shares_.four(i), four_bits(lit, i)));
    }
  }

  const BakeStage& stage_;
  const Scene& scene_;
  LightPath path_;
  std::vector<std::uint32_t> candidates_;
  std::vector<BundleLight> lights_;
  std::vector<PointVectors> towards_;
  PointValues shares_{};
  PointValues occlusion_{};
  bool has_occlusion_ = false;
  PointValues losses_{};
  DirtResponse losses_for_{};
  std::array<const Facet*, 2048> blockers_{};
};

} // namespace quakemap::detail
