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

/// The type of a BzwObject.
enum class BzwKind : std::uint8_t {
  other = 0,      ///< A section of which only the lines are kept, such as a weapon or a plug-in's.
  box = 1,        ///< A `box`.
  pyramid = 2,    ///< A `pyramid` with four sides.
  base = 3,       ///< A team's `base`.
  teleporter = 4, ///< A `teleporter`, which has a front and a back side for links.
  arc = 5,        ///< An `arc`: a cylinder or tube, or a sector of one.
  cone = 6,       ///< A `cone`, or a sector of one.
  meshbox = 7,    ///< A `meshbox`: a box that the game builds as an arc.
  meshpyr = 8,    ///< A `meshpyr`: a pyramid that the game builds as a cone.
  sphere = 9,     ///< A `sphere`, which may be an ellipsoid or a hemisphere.
  tetra = 10,     ///< A `tetra`: a tetrahedron of four vertices.
  mesh = 11,      ///< A `mesh` of vertices and faces.
  group = 12,     ///< A `group`: an instance of a definition.
  zone = 13,      ///< A `zone`: a region where flags or tanks appear.
  water = 14,     ///< The `waterLevel`.
};

/// The parts of a solid that can have a material of their own. The values index
/// BzwObject::materials.
enum class BzwSide : std::uint8_t {
  x_plus = 0,  ///< The wall that faces +X in the object's own space.
  x_minus = 1, ///< The wall that faces -X in the object's own space.
  y_plus = 2,  ///< The wall that faces +Y in the object's own space.
  y_minus = 3, ///< The wall that faces -Y in the object's own space.
  top = 4,     ///< The top face.
  bottom = 5,  ///< The bottom face.
  outside = 6, ///< The curved outer wall of an arc, cone or sphere.
  inside = 7,  ///< The inner wall of a hollow arc.
  start = 8,   ///< The flat face where the sweep of an arc or cone starts.
  end = 9,     ///< The flat face where the sweep of an arc or cone ends.
};

/// A BZFlag material, reduced to its name and texture.
struct BzwMaterial {
  std::string name{}; ///< Empty for a material that an object describes inline.
  /// The material's first texture, as written: a name, a path or a URL. It is never opened.
  std::string texture{};
};

/// An index into BzwWorld::materials, or empty for the game's default material.
using BzwMaterialIndex = std::optional<std::uint32_t>;

/// One polygon of a BZFlag mesh.
struct BzwFace {
  /// Indices into BzwObject::vertices, anticlockwise seen from outside.
  std::vector<std::uint32_t> vertices{};
  BzwMaterialIndex material{}; ///< The face's own material, or else the mesh's.
  bool drive_through = false;  ///< Whether tanks pass through the face.
};

/// A BZFlag object with the game's defaults filled in. Each kind uses some of the fields. Lengths
/// are in BZFlag units, with Z up.
struct BzwObject {
  BzwKind kind = BzwKind::other; ///< Decides which other fields apply.
  std::string keyword{};         ///< The keyword that opens the section, in lower case.
  std::string name{};            ///< The object's name, or empty.
  /// The centre of the object's bottom, or the centre of a sphere. Water uses only z.
  Vec3 position{};
  /// Half the width, half the depth and the whole height. For a sphere these are the radii, and for
  /// a mesh or group the scale factors. A box or pyramid with no material or transform has the
  /// absolute values.
  Vec3 size{1, 1, 1};
  double rotation = 0; ///< About Z, in degrees anticlockwise.
  /// The combined shift, scale, spin, shear and xform lines, applied after size, rotation and
  /// position.
  Transform transform{};
  bool drive_through = false; ///< Whether tanks pass through the object.
  bool shoot_through = false; ///< Whether shots pass through the object.
  bool flipped = false;       ///< Whether a pyramid is turned upside down, before its size applies.
  bool hemisphere = false;    ///< Whether a sphere has only its upper half.
  /// The number of segments around an arc or cone, or of rings from a sphere's pole to its equator.
  double divisions = 16;
  double angle = 360;   ///< The sweep of an arc or cone, in degrees.
  double ratio = 1;     ///< An arc's wall thickness as a fraction of its radius. 1 is solid.
  double border = 1.12; ///< The thickness of a teleporter's frame.
  /// The material of each side, indexed by BzwSide. A group's materials replace those of its
  /// contents.
  std::array<BzwMaterialIndex, 10> materials{};
  std::vector<Vec3> vertices{}; ///< The vertices of a mesh or tetra, in the object's own space.
  std::vector<BzwFace> faces{}; ///< The faces of a mesh.
  std::string definition{}; ///< The definition that a group places: a key of BzwWorld::definitions.
  /// A group's material swaps, as pairs of old and new indices into BzwWorld::materials.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> swaps{};
  /// The section's lines as keys and values, for a base, zone, group, teleporter, water or
  /// BzwKind::other.
  std::vector<std::pair<std::string, std::string>> properties{};
  ImportPlace place{}; ///< Where the object's section starts.
  /// Whether the object stays upright when a group would tilt or shear it. True for a base, a
  /// teleporter, and a box or pyramid with no material or transform.
  bool upright = false;
};

/// A one-way link between teleporter sides.
struct BzwLink {
  std::string from{};  ///< The side that is entered: a number, or a name that may have wildcards.
  std::string to{};    ///< The side that is left: a number, or a name that may have wildcards.
  ImportPlace place{}; ///< Where the `link` section starts.
};

/// A BZFlag world, as parse_bzw() returns it. Lengths are in BZFlag units, with Z up.
struct BzwWorld {
  double half_size = 400;    ///< Half the width of the square world.
  double wall_height = 6.15; ///< The height of the outer walls, which is 0 with `noWalls`.
  std::vector<std::pair<std::string, std::string>> properties{}; ///< The `world` section's lines.
  /// The named and inline materials that a BzwMaterialIndex refers to.
  std::vector<BzwMaterial> materials{};
  std::vector<BzwObject> objects{}; ///< The objects outside any `define`.
  /// The objects of each `define` section, by its name.
  std::map<std::string, std::vector<BzwObject>> definitions{};
  std::vector<BzwLink> links{}; ///< The teleporter links, in file order.
  /// Where the `world` section starts, or else the option that sets the world's size.
  ImportPlace place{};
  ImportText text{}; ///< Keeps the source text alive for diagnostics.
};

/// Parses a BZFlag world. It fails as parse_bzw_sections() does. A line that is not understood is
/// left out with a warning.
Result<BzwWorld> parse_bzw(std::string_view text, const BzwReadOptions& options = {});

/// Options for converting a BzwWorld with to_map().
struct BzwMapOptions {
  double scale = 8; ///< Map units per BZFlag unit.
  /// The thickness of the brush behind each face of a mesh, in map units.
  double face_thickness = 1;
  bool ground = true;    ///< Add the floor, and the walls if the world has them.
  ImportLimits limits{}; ///< Caps on what the conversion may produce.
};

/// Converts a BZFlag world to a Valve220 map, with its groups instantiated. Diagnostics point into
/// the world's text. An object without volume gets a warning.
Result<Map> to_map(const BzwWorld& world, const BzwMapOptions& options = {});

} // namespace quakemap
