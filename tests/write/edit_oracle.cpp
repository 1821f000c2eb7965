#include "oracles.hpp"

#include <quakemap/core/report.hpp>
#include <quakemap/map/geometry.hpp>
#include <quakemap/write/convert.hpp>
#include <quakemap/write/edits.hpp>
#include <quakemap/write/shapes.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>
#include <random>
#include <set>
#include <utility>
#include <vector>

namespace quakemap::test {
namespace {

using Pairs = std::vector<std::pair<std::string, std::string>>;

std::optional<Vec2> made_up_size(std::string_view name) {
  return Vec2{16.0 * static_cast<double>(1 + name.size() % 7), name.size() % 2 == 0 ? 128.0 : 48.0};
}

struct ModelFace {
  std::string texture;
  std::vector<Vec3> corners{};
  std::vector<Vec2> uvs{};
  UvUnit unit = UvUnit::texels;
  std::uint32_t line = 0; ///< In the input, or 0 for a new one.
};

struct ModelBrush {
  std::vector<ModelFace> faces{};
  std::vector<Vec3> vertices{};
  bool removed = false;
};

struct ModelPatch {
  PatchDefinition definition;
  bool removed = false;
};

struct ModelEntity {
  Pairs properties{};
  std::vector<ModelBrush> brushes{};
  std::vector<ModelPatch> patches{};
  bool removed = false;
};

template <class UvOf> void add_corners(ModelBrush& model, std::span<const Plane> planes, UvOf uv) {
  const Result<Polyhedron> solid = build_polyhedron(planes);
  if (!solid) return;
  model.vertices.assign(solid->vertices().begin(), solid->vertices().end());
  for (const Polygon polygon : solid->polygons()) {
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      model.faces[polygon.face()].corners.push_back(polygon[i]);
      model.faces[polygon.face()].uvs.push_back(uv(polygon.face(), polygon[i]));
    }
  }
}

ModelBrush model_of(Brush brush) {
  ModelBrush model;
  for (const Face face : brush.faces()) {
    model.faces.push_back({std::string(face.texture()), {}, {}, face.uv_map().unit, face.line()});
  }
  add_corners(model, brush.planes(), [&](std::size_t i, Vec3 p) { return brush.faces()[i].uv(p); });
  return model;
}

ModelBrush model_of(const BrushDefinition& brush) {
  ModelBrush model;
  std::vector<Plane> planes;
  for (const FaceDefinition& face : brush.faces) {
    model.faces.push_back({face.texture});
    planes.push_back(face.plane);
  }
  add_corners(model, planes, [&](std::size_t i, Vec3 p) { return brush.faces[i].uv(p); });
  return model;
}

Pairs pairs_of(Entity entity) {
  Pairs pairs;
  for (const Property item : entity.properties()) pairs.emplace_back(item.key, item.value);
  return pairs;
}

class Warnings {
public:
  explicit Warnings(const Result<Map>& result) {
    for (const Diagnostic& d : result.diagnostics()) seen_.emplace(d.code, d.location.line);
  }

  [[nodiscard]] bool has(Code code, std::uint32_t line) const {
    return seen_.contains({code, line});
  }

  [[nodiscard]] bool has(Code code, const Source& source, std::uint32_t end_line) const {
    const auto found = seen_.lower_bound({code, source.location.line});
    return found != seen_.end() && found->first == code && found->second <= end_line;
  }

private:
  std::set<std::pair<Code, std::uint32_t>> seen_;
};

WriteOptions every_warning() {
  return {made_up_size, Limits{.max_diagnostics = std::numeric_limits<std::size_t>::max()}};
}

std::string failure_of(const Result<Map>& result) {
  std::string text = "it failed: ";
  for (const Diagnostic& d : result.diagnostics()) {
    if (d.severity == Severity::error) text += format_diagnostic(d, "input");
  }
  return text;
}

bool has_all(std::span<const Vec3> points, std::span<const Vec3> wanted) {
  return std::all_of(wanted.begin(), wanted.end(), [points](Vec3 a) {
    return std::any_of(points.begin(), points.end(),
                       [a](Vec3 b) { return length(a - b) <= 0.001; });
  });
}

bool same_vertices(const ModelBrush& model, Brush brush) {
  const Result<Polyhedron> solid = build_polyhedron(brush.planes());
  const std::span<const Vec3> found = solid ? solid->vertices() : std::span<const Vec3>();
  return has_all(found, model.vertices) && has_all(model.vertices, found);
}

/// Within 0.01 texels, or the precision of a double where the UVs are astronomical.
bool same_uvs(const ModelFace& model, Face face) {
  const UvMap map = face.uv_map();
  const auto in_texels = [size = *made_up_size(model.texture)](Vec2 uv, UvUnit unit) {
    return unit == UvUnit::texels ? uv : Vec2{uv.x * size.x, uv.y * size.y};
  };
  for (std::size_t i = 0; i < model.corners.size(); ++i) {
    const Vec2 error =
        in_texels(map(model.corners[i]), map.unit) - in_texels(model.uvs[i], model.unit);
    const double reach =
        (length(map.u_axis) + length(map.v_axis)) * (1 + length(model.corners[i])) +
        std::fabs(map.offset.x) + std::fabs(map.offset.y);
    if (reach < 1e9 && !(std::max(std::fabs(error.x), std::fabs(error.y)) <= 0.01)) return false;
  }
  return true;
}

std::string_view without_folder(std::string_view name) {
  while (detail::starts_with_ignoring_case(name, "textures/")) name.remove_prefix(9);
  return name;
}

std::string converted_brush_fault(Brush old, Brush now, const Warnings& warnings) {
  const ModelBrush model = model_of(old);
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

std::string converted_entity_fault(Entity old, Entity now, const Warnings& warnings) {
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
    const std::string fault = converted_brush_fault(brush, now.brushes()[brush.index()], warnings);
    if (!fault.empty()) return fmt::format("{} in the brush at line {}", fault, brush.line());
  }
  for (const Patch patch : old.patches()) {
    const bool kept =
        now.patches().size() == old.patches().size() &&
        now.patches()[patch.index()].grid() == patch.grid() &&
        without_folder(now.patches()[patch.index()].texture()) == without_folder(patch.texture());
    if (!kept && !warnings.has(Code::data_lost, patch.line())) return "a patch";
  }
  return {};
}

/// Makes each edit twice: through the library, and directly to vertices and UVs.
class RandomEditor {
public:
  RandomEditor(const Map& map, std::uint32_t seed) : edits_(map), random_(seed) {
    for (const Entity entity : map.entities()) {
      ModelEntity& model = model_.emplace_back(ModelEntity{pairs_of(entity)});
      for (const Brush brush : entity.brushes()) model.brushes.push_back(model_of(brush));
      for (const Patch patch : entity.patches()) model.patches.push_back({patch.definition()});
    }
  }

  void edit() {
    const Map& map = edits_.map();
    const bool has_keys = map.dialect() != Dialect::doom_eternal;
    const std::size_t kind = below(10);
    if (kind == 0 && has_keys) {
      add_entity();
    } else if (kind < 4 && has_keys && !map.entities().empty()) {
      edit(map.entities()[below(map.entities().size())]);
    } else if (kind == 4 && !map.patches().empty()) {
      edit(map.patches()[below(map.patches().size())]);
    } else if (!map.brushes().empty()) {
      edit(map.brushes()[below(map.brushes().size())]);
    }
  }

  std::string fault(bool with_geometry) {
    const Result<Map> edited = apply_edits(edits_, every_warning());
    if (!edited) return failure_of(edited);
    const Result<Map> again = parse(edited->bytes(), {.game = edits_.map().game()});
    if (!again) return failure_of(again);
    if (again->encoding() != edits_.map().encoding()) return "the encoding";
    std::erase_if(model_, [](const auto& item) { return item.removed; });
    if (again->entities().size() != model_.size()) return "the count of entities";
    const Warnings warnings(edited);
    for (const Entity entity : again->entities()) {
      const std::string found = fault(entity, warnings, with_geometry);
      if (!found.empty()) return fmt::format("{} in entity {}", found, entity.index());
    }
    return {};
  }

private:
  std::size_t below(std::size_t end) { return random_() % end; }
  double whole(int reach) {
    return static_cast<double>(below(2 * static_cast<std::size_t>(reach) + 1)) - reach;
  }
  Vec3 point() { return {whole(512), whole(512), whole(512)}; }

  template <std::size_t N> std::string one_of(const std::array<const char*, N>& words) {
    return words[below(N)];
  }

  std::string text() {
    return one_of(
        std::array{"light", "target", "a b", "}", "{ ( 0 0 0 )", "// c", "c:\\\\x", "\xC3\xA9"});
  }

  std::string texture() {
    return one_of(
        std::array{"rock", "{grate", "*lava", "a b", "//x", "64", "(old)", "[", "a\\b", "}", ""});
  }

  Transform transform() {
    switch (below(5)) {
    case 0: return translation(point());
    case 1: return rotation({0, 0, 1}, 90 * whole(2), point());
    case 2: return rotation({whole(3), whole(3), 1}, whole(180), point());
    case 3: return scaling({1 + whole(1) / 2, 1 + whole(1) / 4, 1}, point());
    default: return mirroring({1, whole(1), 0}, point());
    }
  }

  BrushDefinition new_brush() {
    const Vec3 corner = point();
    const std::array<Vec2, 3> outline{
        {{corner.x, corner.y}, {corner.x + 48, corner.y + 16}, {corner.x, corner.y + 80}}};
    return *make_prism(outline, corner.z, corner.z + 24, texture());
  }

  void add_entity() {
    const EntityDefinition entity{
        {{"classname", "func_wall"}, {"origin", "8 16 24"}, {text(), text()}}, {new_brush()}};
    model_.push_back({entity.properties, {model_of(entity.brushes[0])}});
    edits_.add(entity);
  }

  void edit(Entity entity) {
    ModelEntity& model = model_[entity.index()];
    const std::string key = text();
    const std::string value = text();
    switch (below(6)) {
    case 0: {
      edits_.set_property(entity, key, value);
      int count = 0;
      for (auto& pair : model.properties) {
        if (pair.first == key) pair.second = value, ++count;
      }
      if (count == 0) model.properties.emplace_back(key, value);
      break;
    }
    case 1:
      edits_.add_property(entity, key, value);
      model.properties.emplace_back(key, value);
      break;
    case 2: {
      if (model.properties.empty()) break;
      const std::string old = model.properties[below(model.properties.size())].first;
      if (old == "origin" || old == "classname") break; // In Doom 3 these place the brushes.
      edits_.remove_property(entity, old);
      std::erase_if(model.properties, [&old](const auto& pair) { return pair.first == old; });
      break;
    }
    case 3:
      edits_.remove(entity);
      model.removed = true;
      break;
    case 4: {
      const BrushDefinition brush = new_brush();
      edits_.add(entity, brush);
      model.brushes.push_back(model_of(brush));
      break;
    }
    default: {
      const Transform by = transform();
      edits_.transform(entity, by);
      for (ModelBrush& brush : model.brushes) move(brush, by);
      for (ModelPatch& patch : model.patches) move(patch, by);
    }
    }
  }

  static void move(ModelBrush& brush, const Transform& by) {
    for (Vec3& vertex : brush.vertices) vertex = by(vertex);
    for (ModelFace& face : brush.faces) {
      for (Vec3& corner : face.corners) corner = by(corner);
    }
  }

  static void move(ModelPatch& patch, const Transform& by) {
    ControlGrid& grid = patch.definition.grid;
    const ControlGrid old = grid;
    const bool mirrors = dot(cross(by.axes[0], by.axes[1]), by.axes[2]) < 0;
    for (std::size_t i = 0; i < grid.points.size(); ++i) {
      const std::size_t column = mirrors ? grid.width - 1 - i / grid.height : i / grid.height;
      const ControlPoint from = old.points[column * grid.height + i % grid.height];
      grid.points[i] = {by(from.position), from.uv};
    }
  }

  void edit(Patch patch) {
    ModelPatch& model = model_[patch.entity_index()].patches[patch.index()];
    const std::size_t kind = below(4);
    if (kind == 0) {
      edits_.remove(patch);
      model.removed = true;
    } else if (kind == 1) {
      edits_.set_texture(patch, model.definition.texture = texture());
    } else if (kind == 2) {
      const Transform by = transform();
      edits_.transform(patch, by);
      move(model, by);
    } else if (edits_.map().game() >= Game::quake3) {
      PatchDefinition copy{texture(), patch.grid()};
      edits_.add(edits_.map().entities()[patch.entity_index()], copy);
      model_[patch.entity_index()].patches.push_back({std::move(copy)});
    }
  }

  void edit(Brush brush) {
    ModelBrush& model = model_[brush.entity_index()].brushes[brush.index()];
    const std::size_t kind = below(6);
    if (kind == 0) {
      edits_.remove(brush);
      model.removed = true;
    } else if (kind < 3 || brush.faces().empty()) {
      const Transform by = transform();
      edits_.transform(brush, by);
      move(model, by);
    } else if (const Face face = brush.faces()[below(brush.faces().size())]; kind < 5) {
      edits_.set_texture(face, model.faces[face.index()].texture = texture());
    } else {
      realign(face, model.faces[face.index()]);
    }
  }

  /// Doom 3 measures Valve220 faces from the entity, which the model does not follow.
  void realign(Face face, ModelFace& model) {
    const Alignment alignment{Projection::valve220, {whole(64), whole(64)}, 0, {0.5, 2},
                              {1, 0.5, 0.25},       {0.25, -1, -0.5}};
    if (edits_.map().game() >= Game::doom3) return;
    edits_.set_alignment(face, alignment);
    model.unit = UvUnit::texels;
    for (std::size_t i = 0; i < model.corners.size(); ++i) {
      model.uvs[i] = uv_map(alignment, {})(model.corners[i]);
    }
  }

  std::string fault(Entity entity, const Warnings& warnings, bool with_geometry) {
    ModelEntity& model = model_[entity.index()];
    Pairs found = pairs_of(entity);
    for (Pairs* pairs : {&found, &model.properties}) {
      std::erase_if(*pairs, [](const auto& pair) {
        return pair.first == "origin" || pair.first == "rotation" ||
               pair.first.find("angle") != std::string::npos;
      });
    }
    if (found != model.properties) return "the properties";
    std::erase_if(model.brushes, [](const auto& item) { return item.removed; });
    std::erase_if(model.patches, [](const auto& item) { return item.removed; });
    if (entity.brushes().size() != model.brushes.size()) return "the count of brushes";
    if (entity.patches().size() != model.patches.size()) return "the count of patches";
    for (const Brush brush : entity.brushes()) {
      const std::string wrong = fault(brush, model.brushes[brush.index()], warnings, with_geometry);
      if (!wrong.empty()) return fmt::format("{} of brush {}", wrong, brush.index());
    }
    const auto same_point = [](const ControlPoint& a, const ControlPoint& b) {
      return length(a.position - b.position) < 1e-6 && a.uv == b.uv;
    };
    for (const Patch patch : entity.patches()) {
      const PatchDefinition& meant = model.patches[patch.index()].definition;
      if (patch.texture() != meant.texture ||
          !std::ranges::equal(patch.grid().points, meant.grid.points, same_point)) {
        return "a patch";
      }
    }
    return {};
  }

  static std::string fault(Brush brush, const ModelBrush& model, const Warnings& warnings,
                           bool with_geometry) {
    if (brush.faces().size() != model.faces.size()) return "the count of faces";
    if (with_geometry && !model.vertices.empty() && !same_vertices(model, brush))
      return "the vertices";
    for (const Face face : brush.faces()) {
      const ModelFace& meant = model.faces[face.index()];
      if (face.texture() != meant.texture) return "a texture";
      // Valve220 and matrices can hold anything, so they have no excuse.
      const bool excused = face.alignment().projection == Projection::axial &&
                           warnings.has(Code::alignment_lost, meant.line);
      if (with_geometry && !same_uvs(meant, face) && !excused) {
        return fmt::format("the UVs from line {}", meant.line);
      }
    }
    return {};
  }

  Edits edits_;
  std::mt19937 random_;
  std::vector<ModelEntity> model_;
};

} // namespace

std::string round_trip_fault(const Map& map) {
  Edits edits(map);
  const Result<Map> untouched = apply_edits(edits);
  if (!untouched) return failure_of(untouched);
  if (untouched->bytes() != map.bytes()) return "no edit changed the bytes";
  for (const Brush brush : map.brushes()) {
    for (const Face face : brush.faces()) edits.set_texture(face, face.texture());
  }
  for (const Patch patch : map.patches()) edits.set_texture(patch, patch.texture());
  const Result<Map> same = apply_edits(edits);
  if (!same) return failure_of(same);
  return same->bytes() == map.bytes() ? "" : "edits that change nothing changed the bytes";
}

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
    std::string fault = converted_entity_fault(entity, again->entities()[entity.index()], warnings);
    if (!fault.empty()) return fault;
  }
  return {};
}

std::string edit_fault(const Map& map, std::uint32_t seed, int count, bool with_geometry) {
  RandomEditor editor(map, seed);
  for (int i = 0; i < count; ++i) editor.edit();
  return editor.fault(with_geometry);
}

} // namespace quakemap::test
