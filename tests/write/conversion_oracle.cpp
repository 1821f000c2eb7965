#include "model.hpp"
#include "oracles.hpp"

#include <quakemap/write/convert.hpp>

#include <fmt/format.h>

namespace quakemap::test {
namespace {

std::string_view without_folder(std::string_view name) {
  while (detail::starts_with_ignoring_case(name, "textures/")) name.remove_prefix(9);
  return name;
}

std::string converted_brush_fault(Brush old, Brush now, const Transform& turn,
                                  const Warnings& warnings) {
  ModelBrush model = model_of(old);
  for (Vec3& vertex : model.vertices) vertex = turn(vertex);
  for (ModelFace& face : model.faces) {
    for (Vec3& corner : face.corners) corner = turn(corner);
  }
  if (now.faces().size() != model.faces.size()) return "the count of faces";
  const bool same_shape = same_vertices(model, now);
  if (!same_shape && !warnings.has(Code::data_lost, old.line())) return "the vertices";
  for (const Face face : now.faces()) {
    const ModelFace& was = model.faces[face.index()];
    if (without_folder(face.texture()) != without_folder(was.texture)) return "a texture";
    if (same_shape && !same_uvs(was, face) && !warnings.has(Code::alignment_lost, was.line)) {
      return fmt::format("the UVs of line {}", was.line);
    }
    if (face.flags().value_or(SurfaceFlags{}) !=
            old.faces()[face.index()].flags().value_or(SurfaceFlags{}) &&
        !warnings.has(Code::data_lost, was.line)) {
      return "the flags";
    }
  }
  return {};
}

bool is_turned_copy(const ControlGrid& old, const ControlGrid& now, const Transform& turn) {
  if (turn == Transform{}) return old == now;
  return std::equal(old.points.begin(), old.points.end(), now.points.begin(), now.points.end(),
                    [&turn](const ControlPoint& a, const ControlPoint& b) {
                      return length(turn(a.position) - b.position) < 1e-6 && a.uv == b.uv;
                    });
}

/// What leaving id Tech 4 does to an entity's brushes.
Transform turn_between(const Map& before, const Map& after, Entity entity) {
  if (!detail::stores_unturned(before) || detail::stores_unturned(after)) return {};
  const Vec3 origin = entity.vector("origin").value_or(Vec3{});
  return translation(origin) * Transform{detail::model_turn(entity)} * translation(-origin);
}

std::string converted_entity_fault(Entity old, Entity now, const Transform& turn,
                                   const Warnings& warnings) {
  Pairs before = pairs_of(old);
  Pairs after = pairs_of(now);
  for (Pairs* pairs : {&before, &after}) {
    std::erase_if(*pairs, [&](const auto& pair) {
      return pair.first == "mapversion" || (pair.first == "classname" && !old.value("classname"));
    });
  }
  const std::uint32_t last_line =
      before.empty() ? 0 : old.properties()[old.properties().size() - 1].line;
  if (before != after && !warnings.has(Code::data_lost, old.source(), last_line))
    return "properties";
  if (old.classname().empty() != now.classname().empty()) return "the classname";
  if (old.brushes().size() != now.brushes().size()) return "the count of brushes";
  for (const Brush brush : old.brushes()) {
    const std::string fault =
        converted_brush_fault(brush, now.brushes()[brush.index()], turn, warnings);
    if (!fault.empty()) return fmt::format("{} in the brush at line {}", fault, brush.line());
  }
  for (const Patch patch : old.patches()) {
    const bool kept =
        now.patches().size() == old.patches().size() &&
        is_turned_copy(patch.grid(), now.patches()[patch.index()].grid(), turn) &&
        without_folder(now.patches()[patch.index()].texture()) == without_folder(patch.texture());
    if (!kept && !warnings.has(Code::data_lost, patch.line())) return "a patch";
  }
  return {};
}

} // namespace

std::string conversion_fault(const Map& map, Dialect dialect) {
  const Result<Map> converted = convert(map, dialect, every_warning());
  if (!converted) return failure_of(converted);
  const Result<Map> again = parse(converted->bytes());
  if (!again) return failure_of(again);
  // Nothing but a face tells brushDef from Quake III's other form.
  const bool has_faces = std::any_of(map.brushes().begin(), map.brushes().end(),
                                     [](Brush brush) { return !brush.faces().empty(); });
  if (again->dialect() != dialect && (has_faces || dialect != Dialect::quake3_brushdef)) {
    return fmt::format("it reads as {}", to_string(again->dialect()));
  }
  if (again->entities().size() != map.entities().size()) return "the count of entities";
  const Warnings warnings(converted);
  for (const Entity entity : map.entities()) {
    std::string fault = converted_entity_fault(entity, again->entities()[entity.index()],
                                               turn_between(map, *again, entity), warnings);
    if (!fault.empty()) return fault;
  }
  return {};
}

} // namespace quakemap::test
