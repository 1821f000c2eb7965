#pragma once

// X-Moto levels (.lvl). Link quakemap::import.
//
// Lengths are metres, with x to the right and y up.

#include <quakemap/core/result.hpp>
#include <quakemap/core/vector.hpp>
#include <quakemap/import/source.hpp>
#include <quakemap/map/map.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace quakemap {

/// An axis-aligned rectangle in an X-Moto level, in metres.
struct XMotoBox {
  double left = 0;   ///< The x of the left edge.
  double right = 0;  ///< The x of the right edge.
  double bottom = 0; ///< The y of the bottom edge.
  double top = 0;    ///< The y of the top edge.
};

/// An X-Moto level's `info` element. A field that the file lacks is empty.
struct XMotoInfo {
  std::string name{};           ///< The level's title.
  std::string author{};         ///< The level's author.
  std::string description{};    ///< The description shown to players.
  std::string date{};           ///< The date, as written.
  std::string sky{};            ///< The name of the sky texture.
  std::string border_texture{}; ///< The texture of the blocks around the level's limits.
  std::string music{};          ///< The name of the music track.
};

/// A parallax layer.
struct XMotoLayer {
  Vec2 offset{};      ///< How fast the layer scrolls, where 1 is the speed of the level.
  bool front = false; ///< Whether the layer is drawn in front of the level.
};

/// One corner of an X-Moto block's outline.
struct XMotoVertex {
  Vec2 position{}; ///< In metres, relative to XMotoBlock::position.
  /// The name of the decoration on the edge to the next vertex, or empty. Where the file names one
  /// of the block's own edge materials, this is that material's `edge`.
  std::string edge{};
};

/// A textured polygon of an X-Moto level's ground or scenery.
struct XMotoBlock {
  std::string id{}; ///< The block's name in the file.
  Vec2 position{};  ///< The origin of `vertices`, in metres.
  /// The outline as written. It may have either winding, repeat points or cross itself.
  std::vector<XMotoVertex> vertices{};
  std::string texture = "default";    ///< The name of the texture that fills the block.
  double texture_scale = 1;           ///< Larger values repeat the texture more often.
  bool background = false;            ///< Whether the block is scenery behind the player.
  bool dynamic = false;               ///< Whether the block can move. Always true if `physics` is.
  bool physics = false;               ///< Whether the game's physics moves the block.
  bool is_layer = false;              ///< The file's `islayer` flag. to_map() uses `layer` instead.
  std::optional<std::size_t> layer{}; ///< An index into XMotoLevel::layers. It may be out of range.
  ImportPlace place{};                ///< Where the `block` element starts.
};

/// An object in an X-Moto level, such as the player's start, a collectable or a sprite.
struct XMotoEntity {
  std::string id{};      ///< The entity's name in the file.
  std::string type{};    ///< Such as "PlayerStart" or "Strawberry".
  Vec2 position{};       ///< In metres.
  double angle = 0;      ///< In radians, anticlockwise.
  bool reversed = false; ///< Whether the entity is mirrored, to face left.
  double radius = 0.2;   ///< In metres.
  /// Names and values in file order. A joint's attributes follow, with "joint_" before each name.
  std::vector<std::pair<std::string, std::string>> parameters{};
  ImportPlace place{}; ///< Where the `entity` element starts.
};

/// A region of an X-Moto level that triggers its script.
struct XMotoZone {
  std::string id{};              ///< The zone's name in the file.
  std::vector<XMotoBox> boxes{}; ///< The rectangles that make up the zone.
  ImportPlace place{};           ///< Where the `zone` element starts.
};

/// An X-Moto level, as parse_xmoto() returns it. Lengths are in metres, with x to the right and y
/// up.
struct XMotoLevel {
  std::string id{};                    ///< The level's identifier.
  XMotoInfo info{};                    ///< The title, author, sky and other metadata.
  XMotoBox limits{-50, 50, -50, 50};   ///< The playable area.
  std::vector<XMotoLayer> layers{};    ///< The parallax layers that XMotoBlock::layer indexes.
  std::vector<XMotoBlock> blocks{};    ///< In file order.
  std::vector<XMotoEntity> entities{}; ///< In file order.
  std::vector<XMotoZone> zones{};      ///< In file order.
  std::string script{};                ///< The level's Lua script. It is never run.
  std::string script_file{};           ///< The name of a script kept elsewhere. It is never opened.
  /// Where the `limits` element starts, or the `level` element if there is none.
  ImportPlace place{};
  ImportText text{}; ///< Keeps the source text alive for diagnostics.
};

/// Options for parse_xmoto().
struct XMotoReadOptions {
  /// After an error in the XML, return what came before it together with the error.
  bool recover = false;
  ImportLimits limits{}; ///< Caps on what the text may demand.
};

/// Parses an X-Moto level. It fails if the text is not well-formed XML or not a level. A malformed
/// number gets a warning, and is read as the game reads it.
Result<XMotoLevel> parse_xmoto(std::string_view text, const XMotoReadOptions& options = {});

/// Options for converting an XMotoLevel with to_map().
struct XMotoMapOptions {
  double scale = 32; ///< Map units per metre.
  /// The thickness of every block along Y, in map units. Solid blocks are centred on Y = 0.
  double depth = 128;
  bool border = true;    ///< Add the four blocks that the game puts around XMotoLevel::limits.
  ImportLimits limits{}; ///< Caps on what the conversion may produce.
};

/// Converts an X-Moto level to a Valve220 map. The level's (x, y) becomes (X, Z), and each block
/// becomes a few convex prisms. Diagnostics point into the level's text. A block without area gets
/// a warning.
Result<Map> to_map(const XMotoLevel& level, const XMotoMapOptions& options = {});

} // namespace quakemap
