#pragma once

// BZFlag worlds (.bzw). Link quakemap::import.
//
// Lengths are BZFlag units, with Z up and the ground at 0. Angles are degrees, anticlockwise.

#include <quakemap/core/result.hpp>
#include <quakemap/core/transform.hpp>
#include <quakemap/import/bzw_sections.hpp>
#include <quakemap/map/map.hpp>

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace quakemap {

enum class BzwKind : std::uint8_t {
  other = 0, ///< Any section that is only its properties, such as a weapon or a plug-in's.
  box = 1,
  pyramid = 2,
  base = 3,
  teleporter = 4,
  arc = 5,
  cone = 6,
  meshbox = 7,
  meshpyr = 8,
  sphere = 9,
  tetra = 10,
  mesh = 11,
  group = 12,
  zone = 13,
  water = 14,
};

/// The parts of a solid that can have a material of their own. Round walls are `outside`.
enum class BzwSide : std::uint8_t {
  x_plus = 0,
  x_minus = 1,
  y_plus = 2,
  y_minus = 3,
  top = 4,
  bottom = 5,
  outside = 6,
  inside = 7,
  start = 8,
  end = 9,
};

struct BzwMaterial {
  std::string name{};    ///< Empty for one that an object describes itself.
  std::string texture{}; ///< The first, as written: a name, a path or a URL. It is never opened.
};

/// An index in BzwWorld::materials, or none for the game's default.
using BzwMaterialIndex = std::optional<std::uint32_t>;

struct BzwFace {
  std::vector<std::uint32_t> vertices{}; ///< Indices in the mesh's, anticlockwise from outside.
  BzwMaterialIndex material{};
  bool drive_through = false;
};

/// An object with the game's defaults filled in. Each kind uses some of the fields.
struct BzwObject {
  BzwKind kind = BzwKind::other;
  std::string keyword{}; ///< The header's, in lower case.
  std::string name{};
  Vec3 position{}; ///< The bottom centre; a sphere's centre; water has only z.
  /// Half the width, half the depth and the whole height; a sphere's radii; the scale of a mesh or
  /// group. A box or pyramid with no material or transform has it without signs.
  Vec3 size{1, 1, 1};
  double rotation = 0;
  Transform transform{}; ///< Its shift, scale, spin, shear and xform lines, which apply last.
  bool drive_through = false;
  bool shoot_through = false;
  bool flipped = false; ///< A pyramid is turned over, before its size applies.
  bool hemisphere = false;
  double divisions = 16;
  double angle = 360;
  double ratio = 1;
  double border = 1.12;
  std::array<BzwMaterialIndex, 10> materials{}; ///< By BzwSide. A group's replace its contents'.
  std::vector<Vec3> vertices{};                 ///< Of a mesh or tetra.
  std::vector<BzwFace> faces{};
  std::string definition{}; ///< What a group places: a key of BzwWorld::definitions.
  /// A group's materials, old to new.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> swaps{};
  /// The lines as written, of a base, zone, group, teleporter, water or other section.
  std::vector<std::pair<std::string, std::string>> properties{};
  ImportPlace place{};
  /// No group can tilt or shear it, as for a base, a teleporter, and a box or pyramid with no
  /// material or transform.
  bool upright = false;
};

struct BzwLink {
  std::string from{}; ///< A teleporter's side: a number, or a name that may have wildcards.
  std::string to{};
  ImportPlace place{};
};

struct BzwWorld {
  double half_size = 400;
  double wall_height = 6.15;                                     ///< 0 with `noWalls`.
  std::vector<std::pair<std::string, std::string>> properties{}; ///< The `world` section's lines.
  std::vector<BzwMaterial> materials{};
  std::vector<BzwObject> objects{}; ///< Those outside any `define`.
  std::map<std::string, std::vector<BzwObject>> definitions{};
  std::vector<BzwLink> links{};
  ImportPlace place{}; ///< Of the `world` section.
  ImportText text{};
};

/// Reads a world. It fails as parse_bzw_sections() does. A line that is not understood is a
/// warning, and costs that line.
Result<BzwWorld> parse_bzw(std::string_view text, const BzwReadOptions& options = {});

struct BzwMapOptions {
  double scale = 8;          ///< Map units per BZFlag unit.
  double face_thickness = 1; ///< Of the brush behind each face of a mesh, in map units.
  bool ground = true;        ///< Add the floor, and the walls if the world has them.
  ImportLimits limits{};
};

/// The world as a Valve220 map, with its groups placed. Diagnostics point into the world's text.
/// An object without volume is a warning.
Result<Map> to_map(const BzwWorld& world, const BzwMapOptions& options = {});

} // namespace quakemap
