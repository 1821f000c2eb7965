#pragma once

// What a texture name, a face's flags or an entity's class and keys mean to the game.

#include <quakemap/collision/contents.hpp>
#include <quakemap/core/texture_header.hpp>
#include <quakemap/core/vector.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace quakemap {

/// How a texture emits light.
enum class EmissionKind : std::uint8_t {
  /// The faces are area lights, as with `q3map_surfacelight`. Only a bake shows this light.
  surface = 0,
  sun = 1, ///< A sun shines through the texture, if it is sky, as with `q3map_sun`.
  sky = 2, ///< The upper half of the sky shines through the texture, as with `q3map_skyLight`.
};

/// Light that a texture emits. See SurfaceRule::emits.
struct Emission {
  /// The type of light, which decides which of the other fields apply.
  EmissionKind kind = EmissionKind::surface;
  /// The intensity, in the units of a Quake III shader. For a sun, 100 is fairly bright.
  double power = 0;
  /// Red, green and blue, from 0 to 1. If unset, a sun is white, and for the other kinds a bake
  /// uses the mean colour of `color_image`, or of the texture itself if `color_image` is empty.
  std::optional<Vec3> color{};
  /// The name of a texture whose mean colour is used if `color` is unset.
  std::string color_image{};
  double azimuth = 0;    ///< The direction to a sun, in degrees from the map's +X towards +Y.
  double elevation = 90; ///< A sun's angle above the horizon, in degrees.
  double spread = 0;     ///< The angle by which a sun's rays scatter, for soft shadows, in degrees.
  std::uint32_t style = 0; ///< The light style, as in Light::style. 0 is steady.

  friend bool operator==(const Emission&, const Emission&) = default;
};

/// A rule's condition on one of an entity's keys.
struct KeyPattern {
  std::string key{}; ///< The key, exactly as in the map.
  /// A pattern that the value must match, as SurfaceRule describes. A key that is absent or empty
  /// matches only the empty pattern.
  std::string value{};

  friend bool operator==(const KeyPattern&, const KeyPattern&) = default;
};

/// One row of the table that classifies faces, patches and entities. An example is
/// `{.texture = "glass*", .hides = false}`.
///
/// A face starts out drawn, opaque, solid and hiding. Then each rule whose conditions all hold, in
/// order, overrides the fields that it sets and leaves the rest. The conditions are `texture`,
/// `classname`, `contents_flags`, `surface_flags`, `keys` and `layer`. Patterns are
/// case-insensitive, `*` matches any text, and `\*` matches a literal asterisk.
///
/// A brush whose faces are classified differently is treated as its game's compiler would treat it.
/// The exceptions are Game::custom, and a brush where one of your rules sets the contents, `origin`
/// or `seals` of a face. Such a brush hides and seals if all its faces do, and is an origin or
/// ignored if any face is. It has the contents of all its faces, but is not solid if one of them is
/// only clip, liquid or trigger.
struct SurfaceRule {
  /// A pattern that the end of the texture's path must match, folder by folder, or empty for any
  /// texture. So `caulk` and `common/*` both match `textures/common/caulk`. `**` between slashes
  /// matches any number of folders, and `glass/**` matches everything under `glass`. A pattern with
  /// a leading slash must match the whole name, without any `textures/` prefix and extension.
  std::string texture{};
  /// A pattern for the classname of the brush's own entity, or empty for any.
  std::string classname{};
  /// If not 0, the face's SurfaceFlags::contents must have one of these bits. A face without flags
  /// uses those of its texture's header.
  std::uint32_t contents_flags = 0;
  /// If not 0, the face's SurfaceFlags::surface must have one of these bits.
  std::uint32_t surface_flags = 0;

  std::optional<bool> drawn{}; ///< Whether the face or patch produces triangles.
  /// Whether the brush removes the faces that it covers in the same model.
  std::optional<bool> hides{};
  /// Replaces the contents: solid, clip, a liquid, sky or trigger. With Contents::none there is no
  /// hull.
  std::optional<Contents> contents{};
  Contents more_contents = Contents::none; ///< Bits to add to the contents, such as a game's own.
  /// How the texture is drawn, as reported in LevelTexture::transparency.
  std::optional<Transparency> transparency{};
  /// Whether the brush is an origin brush, which only marks its entity's pivot.
  std::optional<bool> origin{};
  /// Whether the brush is left out altogether, as a compiler's hint brush is.
  std::optional<bool> ignored{};
  /// Whether the entity's brushes join the world's model, and the entity is left out of
  /// Level::entities(). This applies only in a rule without `texture` or flags.
  std::optional<bool> merged{};

  /// Whether the brush seals the level against the void, if it is in the world's model. False makes
  /// it a detail brush. If no rule sets this, a face seals if it is solid and hides.
  std::optional<bool> seals{};
  /// Whether the face is also visible from behind. If no rule sets this, only liquids are.
  std::optional<bool> two_sided{};
  /// A label of your game's own, such as "gravel". Read it with Level::surface_of() for a hit, and
  /// with Level::tag_of() for a triangle.
  std::optional<std::string> tag{};

  std::vector<KeyPattern> keys{}; ///< Conditions on the entity's keys, which must all hold.
  /// A pattern for the name of the TrenchBroom layer that the entity is in, or empty for any. The
  /// default layer's name is "Default Layer".
  std::string layer{};

  /// Whether the entity is a light. This applies only in a rule without `texture` or flags.
  std::optional<bool> light{};
  /// Patterns for more keys that are links, besides `target` and the others that Link lists. They
  /// apply only in a rule without `texture` or flags.
  std::vector<std::string> links{};
  /// Patterns for more keys whose values links can refer to, besides `targetname`. They apply only
  /// in a rule without `texture` or flags.
  std::vector<std::string> names{};

  /// If not empty, the light that the texture emits wherever it is drawn. The rule that applies to
  /// the texture's first drawn face decides for all its faces. Suns and sky light also appear in
  /// Level::lights().
  std::vector<Emission> emits{};
};

} // namespace quakemap
