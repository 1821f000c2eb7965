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

struct XMotoBox {
  double left = 0;
  double right = 0;
  double bottom = 0;
  double top = 0;
};

struct XMotoInfo {
  std::string name{};
  std::string author{};
  std::string description{};
  std::string date{};
  std::string sky{};
  std::string border_texture{};
  std::string music{};
};

/// A parallax layer.
struct XMotoLayer {
  Vec2 offset{}; ///< How fast it scrolls, where 1 is with the level.
  bool front = false;
};

struct XMotoVertex {
  Vec2 position{}; ///< Relative to the block's.
  /// What decorates the side to the next vertex, or empty. Where the file names one of the block's
  /// own edge materials, this is that material's edge.
  std::string edge{};
};

struct XMotoBlock {
  std::string id{};
  Vec2 position{};
  /// As written: either way round, perhaps with repeats, perhaps crossing itself.
  std::vector<XMotoVertex> vertices{};
  std::string texture = "default";
  double texture_scale = 1;
  bool background = false;
  bool dynamic = false; ///< Also if `physics`.
  bool physics = false;
  bool is_layer = false;
  std::optional<std::size_t> layer{}; ///< Index in XMotoLevel::layers, which may be out of range.
  ImportPlace place{};
};

struct XMotoEntity {
  std::string id{};
  std::string type{}; ///< Such as "PlayerStart" or "Strawberry".
  Vec2 position{};
  double angle = 0; ///< In radians, anticlockwise.
  bool reversed = false;
  double radius = 0.2;
  /// Names and values in file order. A joint's attributes follow, with "joint_" before each name.
  std::vector<std::pair<std::string, std::string>> parameters{};
  ImportPlace place{};
};

struct XMotoZone {
  std::string id{};
  std::vector<XMotoBox> boxes{};
  ImportPlace place{};
};

struct XMotoLevel {
  std::string id{};
  XMotoInfo info{};
  XMotoBox limits{-50, 50, -50, 50};
  std::vector<XMotoLayer> layers{};
  std::vector<XMotoBlock> blocks{};
  std::vector<XMotoEntity> entities{};
  std::vector<XMotoZone> zones{};
  std::string script{};      ///< Lua. It is never run.
  std::string script_file{}; ///< The name of a script kept elsewhere. It is never opened.
  ImportPlace place{};       ///< Of `limits`, or without those of the level.
  ImportText text{};
};

struct XMotoReadOptions {
  /// After an error in the XML, give what came before it, with the error.
  bool recover = false;
  ImportLimits limits{};
};

/// Reads a level. It fails if the text is not well-formed XML or not a level. A malformed number
/// is a warning, and has the value that the game gives it.
Result<XMotoLevel> parse_xmoto(std::string_view text, const XMotoReadOptions& options = {});

struct XMotoMapOptions {
  double scale = 32;  ///< Map units per metre.
  double depth = 128; ///< Of every block along Y, in map units. Solid ones are centred on 0.
  bool border = true; ///< Add the four blocks that the game puts round the limits.
  ImportLimits limits{};
};

/// The level as a Valve220 map, where (x, y) is (X, Z) and each block is a few convex prisms.
/// Diagnostics point into the level's text. A block without area is a warning.
Result<Map> to_map(const XMotoLevel& level, const XMotoMapOptions& options = {});

} // namespace quakemap
