#include "model.hpp"
#include "oracles.hpp"

#include <quakemap/write/edits.hpp>
#include <quakemap/write/shapes.hpp>

#include <fmt/format.h>

#include <array>
#include <random>

namespace quakemap::test {
namespace {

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
        return pair.first == "origin" || pair.first == "rotation" || pair.first == "movedir" ||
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

std::string edit_fault(const Map& map, std::uint32_t seed, int count, bool with_geometry) {
  RandomEditor editor(map, seed);
  for (int i = 0; i < count; ++i) editor.edit();
  return editor.fault(with_geometry);
}

} // namespace quakemap::test
