#include "describe.hpp"

#include <quakemap/core/report.hpp>
#include <quakemap/map/geometry.hpp>

#include <string>

namespace dump_map {
namespace {

using namespace quakemap;

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

std::string spelled(const Bounds& box) {
  return fmt::format("({:.7g} {:.7g} {:.7g}) to ({:.7g} {:.7g} {:.7g})", box.min.x, box.min.y,
                     box.min.z, box.max.x, box.max.y, box.max.z);
}

/// The first few textures, each once.
std::string textures_of(Brush brush) {
  constexpr std::size_t most = 6;
  std::vector<std::string_view> seen;
  std::string text;
  for (const Face face : brush.faces()) {
    if (std::find(seen.begin(), seen.end(), face.texture()) != seen.end()) continue;
    if (seen.size() == most) return text + ", ...";
    text += (seen.empty() ? "" : ", ") +
            (face.texture().empty() ? "(none)" : printable(face.texture()));
    seen.push_back(face.texture());
  }
  return text;
}

void describe_brush(Output& out, Brush brush, PolyhedronBuilder& builder) {
  const Polyhedron& solid = build_polyhedron(brush, builder);
  out.print("  brush {}, line {}: {}, ", brush.index(), brush.line(),
            counted(brush.faces().size(), "face", "faces"));
  if (solid.empty()) {
    out.write("invalid\n");
    return;
  }
  out.print("{} vertices, {}; {}\n", solid.vertices().size(), spelled(solid.bounds()),
            textures_of(brush));
}

void describe_entity(Output& out, Entity entity, PolyhedronBuilder& builder) {
  out.print("\nentity {}, line {}: {}\n", entity.index(), entity.line(),
            entity.classname().empty() ? "(no classname)" : printable(entity.classname()));
  for (const Property property : entity.properties()) {
    out.print("  \"{}\" \"{}\"\n", printable(property.key), printable(property.value));
  }
  for (const Brush brush : entity.brushes()) describe_brush(out, brush, builder);
  for (const Patch patch : entity.patches()) {
    out.print("  patch {}, line {}: {} by {} points; {}\n", patch.index(), patch.line(),
              patch.grid().width, patch.grid().height, printable(patch.texture()));
  }
  for (const Block& block : entity.unknown_blocks()) {
    out.print("  {}, line {}: not understood\n", printable(block.keyword),
              block.source.location.line);
  }
}

} // namespace

void describe(Output& out, const Inspection& inspection, std::string_view file) {
  if (!inspection.map) return;
  const Map& map = *inspection.map;
  const Measurements& totals = inspection.totals;
  out.print("{}: {}\n", printable(file), to_string(map.dialect()));
  out.print("{}, {} ({} invalid), {}, {}\n", counted(map.entities().size(), "entity", "entities"),
            counted(map.brushes().size(), "brush", "brushes"), totals.invalid_brushes,
            counted(totals.faces, "face", "faces"),
            counted(map.patches().size(), "patch", "patches"));
  if (!totals.bounds.empty()) {
    out.print("bounds {}, volume {:.12g}, area {:.12g}\n", spelled(totals.bounds), totals.volume,
              totals.area);
  }
  PolyhedronBuilder builder;
  for (const Entity entity : map.entities()) describe_entity(out, entity, builder);
}

} // namespace dump_map
