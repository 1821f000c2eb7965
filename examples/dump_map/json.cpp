#include "json.hpp"

#include "json_parts.hpp"

#include <quakemap/map/geometry.hpp>

#include <cstdint>
#include <string>

namespace dump_map {
namespace {

using namespace quakemap;

void write_face(Output& out, Face face, std::span<const std::uint32_t> polygon,
                std::span<const Vec3> vertices) {
  out.print(R"({{"line": {}, "texture": )", face.line());
  write_string(out, face.texture());
  if (const auto flags = face.flags()) {
    out.print(R"(, "flags": [{}, {}, {}])", flags->contents, flags->surface, flags->value);
  }
  out.write(R"(, "polygon": )");
  write_array(out, polygon, [&out](std::uint32_t index) { out.print("{}", index); });
  out.write(R"(, "uv": )");
  const UvMap uv_of = face.uv_map();
  write_array(out, polygon, [&](std::uint32_t index) {
    const Vec2 uv = uv_of(vertices[index]);
    write_numbers(out, {uv.x, uv.y});
  });
  out.write(uv_of.unit == UvUnit::texels ? R"(, "uv_unit": "texels"})"
                                         : R"(, "uv_unit": "repeats"})");
}

void write_brush(Output& out, Brush brush, PolyhedronBuilder& builder) {
  const Polyhedron& solid = build_polyhedron(brush, builder);
  out.print(R"({{"line": {}, "vertices": )", brush.line());
  write_array(out, solid.vertices(), [&out](Vec3 vertex) { write_vector(out, vertex); });
  out.write(",\n   \"faces\": ");
  const PolygonRange polygons = solid.polygons();
  std::size_t next = 0;
  const auto write = [&](Face face) {
    const bool has_polygon = next < polygons.size() && polygons[next].face() == face.index();
    write_face(out, face,
               has_polygon ? polygons[next++].indices() : std::span<const std::uint32_t>(),
               solid.vertices());
  };
  write_array(out, brush.faces(), write, ",\n    ");
  out.write("}");
}

void write_patch(Output& out, Patch patch) {
  out.print(R"({{"line": {}, "texture": )", patch.line());
  write_string(out, patch.texture());
  out.print(R"(, "width": {}, "height": {}, "points": )", patch.grid().width, patch.grid().height);
  write_array(out, patch.grid().points, [&out](const ControlPoint& p) {
    write_numbers(out, {p.position.x, p.position.y, p.position.z, p.uv.x, p.uv.y});
  });
  out.write("}");
}

void write_block(Output& out, const Block& block) {
  out.print(R"({{"line": {}, "keyword": )", block.source.location.line);
  write_string(out, block.keyword);
  out.write(R"(, "text": )");
  write_string(out, block.source.text);
  out.write("}");
}

void write_entity(Output& out, Entity entity, PolyhedronBuilder& builder) {
  out.print(R"({{"line": {}, "properties": )", entity.line());
  write_array(out, entity.properties(), [&out](const Property& property) {
    write_array(out, std::array{property.key, property.value},
                [&out](std::string_view text) { write_string(out, text); });
  });
  out.write(",\n  \"brushes\": ");
  write_array(
      out, entity.brushes(), [&](Brush brush) { write_brush(out, brush, builder); }, ",\n   ");
  out.write(", \"patches\": ");
  write_array(out, entity.patches(), [&out](Patch patch) { write_patch(out, patch); }, ",\n   ");
  if (!entity.unknown_blocks().empty()) {
    out.write(", \"unknown_blocks\": ");
    write_array(out, entity.unknown_blocks(),
                [&out](const Block& block) { write_block(out, block); });
  }
  out.write("}");
}

std::string_view dialect_of(const Inspection& inspection) {
  return to_string(inspection.map ? inspection.map->dialect() : Dialect::other);
}

} // namespace

void write_stats(Output& out, const Inspection& inspection) {
  const auto& map = inspection.map;
  const Measurements& totals = inspection.totals;
  out.print(R"({{"dialect": "{}", "entities": {}, "brushes": {}, "faces": {}, "patches": {}, )",
            dialect_of(inspection), map ? map->entities().size() : 0,
            map ? map->brushes().size() : 0, totals.faces, map ? map->patches().size() : 0);
  out.print(R"("invalid_brushes": {}, "volume": {}, "area": {}, "bounds": {{"min": )",
            totals.invalid_brushes, totals.volume, totals.area);
  const Bounds bounds = totals.bounds.empty() ? Bounds{{}, {}} : totals.bounds;
  write_vector(out, bounds.min);
  out.write(R"(, "max": )");
  write_vector(out, bounds.max);
  out.print("}}, \"errors\": {}, \"warnings\": {}}}\n", inspection.count(Severity::error),
            inspection.count(Severity::warning));
}

void write_json(Output& out, const Inspection& inspection) {
  out.print("{{\"dialect\": \"{}\",\n \"entities\": ", dialect_of(inspection));
  PolyhedronBuilder builder;
  write_array(
      out, inspection.map ? inspection.map->entities() : EntityRange(),
      [&](Entity entity) { write_entity(out, entity, builder); }, ",\n  ");
  out.write(",\n \"diagnostics\": ");
  write_array(
      out, inspection.diagnostics,
      [&out](const Diagnostic& diagnostic) { write_diagnostic(out, diagnostic); }, ",\n  ");
  out.write("}\n");
}

} // namespace dump_map
