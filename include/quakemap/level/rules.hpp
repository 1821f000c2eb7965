#pragma once

// What a texture name, a face's flags or a classname mean to the game.

#include <quakemap/collision/contents.hpp>

#include <cstdint>
#include <optional>
#include <string>

namespace quakemap {

enum class Transparency : std::uint8_t {
  opaque = 0,
  masked = 1,      ///< Each texel is there or not, as in a fence.
  translucent = 2, ///< Blended, as glass.
};

/// One row of the table that classifies faces and patches, such as
/// `{.texture = "glass*", .hides = false}`.
///
/// A face starts out drawn, opaque, solid and hiding. Then each rule whose conditions all hold, in
/// order, changes what it names and leaves the rest.
///
/// A brush hides if all its faces do, and is an origin or ignored if any is. It has the contents
/// of all its faces, but is not solid if one of them is only clip, liquid or trigger.
struct SurfaceRule {
  /// A pattern, or empty for any. Case does not count, `*` stands for any text, and `\*` for a
  /// star. It is held against as many of the name's last parts as it has itself, so `caulk` and
  /// `common/*` both fit `textures/common/caulk`.
  std::string texture{};
  std::string classname{}; ///< A pattern for the brush's own entity, or empty for any.
  /// If not 0, the face's SurfaceFlags::contents must have one of these bits. A face without flags
  /// has those of its texture's header.
  std::uint32_t contents_flags = 0;
  std::uint32_t surface_flags = 0; ///< The same for SurfaceFlags::surface.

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
  /// counts only in a rule whose one condition is `classname`.
  std::optional<bool> merged{};
};

} // namespace quakemap
