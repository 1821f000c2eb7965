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

/// How a texture gives light.
enum class EmissionKind : std::uint8_t {
  surface =
      0,   ///< Its faces glow by their area, as with `q3map_surfacelight`. Only a bake shows it.
  sun = 1, ///< A sun shines through it, if it is sky, as with `q3map_sun`.
  sky = 2, ///< The upper half of the sky shines through it, as with `q3map_skyLight`.
};

/// Light that comes with a texture.
struct Emission {
  EmissionKind kind = EmissionKind::surface; ///< Which of the fields below count depends on it.
  double power = 0; ///< As the number in a shader. For a sun, 100 is fairly bright.
  /// Red, green and blue, from 0 to 1. Without it a sun is white, and for the others a bake takes
  /// the mean of `color_image`, or of the texture itself if that is empty.
  std::optional<Vec3> color{};
  std::string color_image{}; ///< A texture's name.
  double azimuth = 0;        ///< Where a sun stands, in degrees from +X towards +Y in the map.
  double elevation = 90;     ///< How high a sun stands, in degrees.
  double spread = 0;       ///< The angle by which a sun's rays stray, for soft shadows, in degrees.
  std::uint32_t style = 0; ///< As Light::style.

  friend bool operator==(const Emission&, const Emission&) = default;
};

/// A rule's condition on one of an entity's keys.
struct KeyPattern {
  std::string key{};   ///< Exactly as in the map.
  std::string value{}; ///< A pattern. A key that is absent or empty fits only the empty pattern.

  friend bool operator==(const KeyPattern&, const KeyPattern&) = default;
};

/// One row of the table that classifies faces, patches and entities, such as
/// `{.texture = "glass*", .hides = false}`.
///
/// A face starts out drawn, opaque, solid and hiding. Then each rule whose conditions all hold, in
/// order, changes what it names and leaves the rest. The conditions are `texture`, `classname`,
/// `contents_flags`, `surface_flags`, `keys` and `layer`. In a pattern, case does not count, `*`
/// stands for any text, and `\*` for a star.
///
/// A brush with unlike faces is what its game's compiler would make of it. In Game::custom, and
/// where a rule of yours sets the contents, `origin` or `seals` of one of its faces, it hides and
/// seals if all its faces do, and is an origin or ignored if any is. It then has the contents of
/// all its faces, but is not solid if one of them is only clip, liquid or trigger.
struct SurfaceRule {
  /// A pattern for the end of the texture's path, folder by folder, or empty for any. So `caulk`
  /// and `common/*` both fit `textures/common/caulk`. `**` between slashes stands for any number
  /// of folders, and `glass/**` for all that is under `glass`. After a leading slash the pattern
  /// must fit the whole name, less any `textures/` and extension.
  std::string texture{};
  std::string classname{}; ///< A pattern for the brush's own entity, or empty for any.
  /// If not 0, the face's SurfaceFlags::contents must have one of these bits. A face without flags
  /// has those of its texture's header.
  std::uint32_t contents_flags = 0;
  /// If not 0, the face's SurfaceFlags::surface must have one of these bits.
  std::uint32_t surface_flags = 0;

  std::optional<bool> drawn{};
  /// Whether its brush removes the faces that it covers in the same model.
  std::optional<bool> hides{};
  /// Solid, clip, a liquid, sky or trigger. With Contents::none there is no hull.
  std::optional<Contents> contents{};
  Contents more_contents = Contents::none; ///< Added to what it has, such as a game's own bit.
  std::optional<Transparency> transparency{};
  /// Whether its brush only marks its entity's pivot.
  std::optional<bool> origin{};
  /// Whether its brush is left out altogether, as a compiler's hint is.
  std::optional<bool> ignored{};
  /// Whether the entity's brushes join the world's model, and it is no entity of the level. This
  /// counts only in a rule without `texture` or flags.
  std::optional<bool> merged{};

  /// Whether its brush, if it is in the world's model, keeps the void out. False makes it detail.
  /// Where no rule says, a face seals if it is solid and hides.
  std::optional<bool> seals{};
  /// Whether it is seen from behind too. Where no rule says, only liquids are.
  std::optional<bool> two_sided{};
  /// A word of your game's own, such as "gravel", which Level::tag_of() gives back.
  std::optional<std::string> tag{};

  std::vector<KeyPattern> keys{}; ///< Conditions on the entity, which must all hold.
  /// A pattern for the name of the TrenchBroom layer that the entity is in, or empty for any. The
  /// default layer's name is "Default Layer".
  std::string layer{};

  /// Whether the entity is a light. This counts only in a rule without `texture` or flags.
  std::optional<bool> light{};
  /// Patterns for more keys that are links, beside `target` and its kin. They count only in a rule
  /// without `texture` or flags.
  std::vector<std::string> links{};
  /// Patterns for more keys whose values links can name, beside `targetname`. They count only in a
  /// rule without `texture` or flags.
  std::vector<std::string> names{};

  /// If not empty, the light that its texture gives, wherever that is drawn. The texture's first
  /// face decides which rule counts. Suns and sky light are also among Level::lights().
  std::vector<Emission> emits{};
};

} // namespace quakemap
