#pragma once

// All that a map's keys say about light, in map space and in the compilers' own units, where 255
// is a full byte before `range` scales it. The bake works from this, and each Light is derived
// from it.

#include <quakemap/core/vector.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace quakemap::detail {

enum class LampKind : std::uint8_t {
  point,   ///< Also a spot.
  sun,     ///< Parallel rays, wherever the sky is seen.
  dome,    ///< The half of the sky that lies against `direction`.
  surface, ///< A template for lamps on the faces with its `texture`.
};

/// With x as the distance times `wait`, what is left of the intensity I.
enum class Law : std::uint8_t {
  linear,         ///< I - x.
  inverse,        ///< I * unit / x.
  inverse_square, ///< I * (unit / x)^2.
  constant,       ///< I.
  floor,          ///< Adds nothing, but raises all that it sees to at least I.
  soft_square,    ///< I * (unit / (x + unit))^2.
  angled_linear,  ///< I * cos - x, as in Quake III.
};

/// A spot's half angles in degrees. It fades between them, linearly in the cosine.
struct Cone {
  double inner = 0;
  double outer = 0;
  bool by_cosine = false; ///< Half-Life's spots also fade by the cosine off their axis.
  double rim = 0;         ///< Quake III's fade over this many units inside the cone's edge.
};

/// How corners darken a lamp's light.
struct DirtResponse {
  bool on = false;
  double scale = 1;
  double gain = 1;
  double off_radius = 0; ///< There is no dirt within this distance of the lamp.
  double on_radius = 0;  ///< There is full dirt beyond this distance.
};

/// An image that a lamp throws, as a slide projector does.
struct LampImage {
  std::string_view texture{};
  Vec3 angles{};     ///< Pitch downwards, yaw and roll.
  double width = 90; ///< In degrees, across the image's longer side.
};

struct Lamp {
  LampKind kind = LampKind::point;
  std::size_t entity = 0; ///< Its index in Level::entities().
  Vec3 position{};
  Vec3 direction{1, 0, 0}; ///< The unit vector along which it shines.
  Vec3 color{1, 1, 1};
  double intensity = 0; ///< Below 0 it darkens.

  Law law = Law::linear;
  double wait = 1;
  double unit = 128;      ///< The distance at which an inverse law gives the intensity itself.
  double nearest = 0.1;   ///< Shorter distances count as this one.
  double incidence = 0.5; ///< How much the cosine counts: 1 - incidence + incidence * cos.
  bool bleeds = false;    ///< It also lights faces that look away from it.
  bool casts_shadows = true;
  bool needs_sky = true; ///< Off for a sun that shines wherever nothing is in its way.
  std::optional<Cone> cone{};

  /// The lamp is split into `samples` copies, scattered over this many units, or degrees for a sun.
  double deviance = 0;
  std::uint32_t samples = 1;
  bool shares_intensity = true; ///< Whether the copies divide the intensity among them.

  std::uint32_t style = 0;
  std::string_view switch_name{}; ///< The `targetname` that gave it a style of its own.
  bool starts_on = true;
  /// The `targetname` of the models whose shadow it switches. It then gives no light.
  std::string_view switched_shadow{};
  std::uint32_t lit_channels = 1;    ///< It lights the models that share a bit with this.
  std::uint32_t shadow_channels = 1; ///< Models that share a bit with this cast its shadows.
  LampImage projection{};
  DirtResponse dirt{};
  bool nudges = true; ///< Whether it moves out of a solid that it touches.
  bool lights_faces = true;
  bool lights_grid = true;
  bool implied = false; ///< Used only by a bake, and not listed as a Light.

  /// The faces that a template lights, or the only sky that a sun shines through.
  std::string_view texture{};
  double surface_offset = 2;
  bool surface_spot = false;  ///< Each copy is a spot along its face's normal.
  bool surface_glows = false; ///< The faces glow by their area, as in Quake II.
  std::uint32_t surface_group = 0;
  /// Glow is the intensity times the share of the view that the faces fill, by the cosine law.
  bool by_form_factor = false;
  bool glows_as_sky = false; ///< It has the scale of the sky's glow, and the plain cosine.
  bool glows_around = false; ///< It is the same in every direction.
  bool takes_color = false;  ///< `color` is replaced by the mean colour of the faces' texture.
  double glow_minlight = 1;  ///< The share of the glow that the faces themselves show at least.
  /// If not empty, `color` is this texture's mean, scaled so that its largest part is 1.
  std::string_view color_image{};
};

/// Light that reaches everywhere.
struct Minlight {
  double intensity = 0;
  Vec3 color{1, 1, 1};
};

/// Quake II's surface flag for a face whose `value` is its light.
inline constexpr std::uint32_t quake2_glow_flag = 1;

struct Lighting {
  std::vector<Lamp> lamps{};
  /// The names that lamps point to and that are not in the map.
  std::vector<std::shared_ptr<const std::string>> names{};
  std::size_t world = 0; ///< Worldspawn's index in Level::entities().

  Minlight minlight{};
  Minlight ambient{};         ///< Added, where minlight is a floor.
  bool adds_minlight = false; ///< Minlight and Law::floor add too.
  double maxlight = 0;        ///< 0 is no cap.
  double range = 0.5;         ///< Scales the sum of all light.
  double gamma = 1;

  DirtResponse dirt{}; ///< For bounced and glowing light.
  bool minlight_dirt = false;
  bool minlight_mottle = false;
  double dirt_depth = 128;
  double dirt_angle = 88;

  std::uint32_t bounces = 0;
  double bounce_scale = 1;
  double bounce_color = 0; ///< From grey at 0 to the texture's mean colour at 1.
  bool bounce_styled = false;

  double glow_scale = 1;        ///< Scales the light of faces that glow by their area.
  double sky_glow_scale = 1;    ///< Scales the light of sky that glows by its area.
  double sky_glow_distance = 0; ///< Added to the distance of glowing sky.
  std::optional<Vec3> sky_glow_color{};
  double glow_wait = 1;     ///< Multiplies the distance of glowing faces.
  double glow_minlight = 1; ///< As Lamp::glow_minlight, for all of them.
  /// For each of the level's textures, the light of a Quake II face that has no flags of its own.
  std::vector<std::int32_t> texture_glows{};

  bool spots_end_at_target = false;
  std::uint32_t first_switched_style = 32;
};

} // namespace quakemap::detail
