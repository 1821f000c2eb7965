#include "level_json.hpp"

#include "json_parts.hpp"

#include <quakemap/cells/view.hpp>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

namespace dump_map {
namespace {

using namespace quakemap;

std::string index_or_null(std::optional<std::size_t> index) {
  return index ? std::to_string(*index) : "null";
}

/// One of the level's lists, with an item on each line.
template <class Range, class Write>
void write_list(Output& out, std::string_view key, const Range& items, Write write) {
  out.print(",\n \"{}\": ", key);
  write_array(out, items, write, ",\n  ");
}

void write_level_entity(Output& out, const LevelEntity& entity) {
  out.print(R"({{"classname": {}, "line": {}, "origin": )", json_string(entity.source.classname()),
            entity.source.line());
  write_vector(out, entity.pose.origin);
  out.print(R"(, "model": {}, "group": {}, "direction": )", index_or_null(entity.model),
            index_or_null(entity.group));
  write_vector(out, entity.direction);
  out.write(R"(, "links": )");
  write_array(out, entity.links, [&out](const Link& link) {
    out.print(R"({{"key": {}, "name": {}, "targets": {}}})", json_string(link.key),
              json_string(link.name), link.targets.size());
  });
  out.write("}");
}

double area_of(const MeshBatch& batch, std::span<const std::uint32_t> indices) {
  const auto corner = [&](std::size_t i) {
    const auto& p = batch.vertices[indices[i]].position;
    return Vec3{p[0], p[1], p[2]};
  };
  double twice = 0;
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    twice += length(cross(corner(i + 1) - corner(i), corner(i + 2) - corner(i)));
  }
  return twice / 2;
}

void write_level_model(Output& out, const Model& model, const Level& level) {
  std::size_t triangles = 0;
  double solid = 0;
  double sky = 0;
  double liquid = 0;
  for (const MeshBatch& batch : model.mesh.batches) {
    const LevelTexture& texture = level.textures()[batch.texture];
    triangles += batch.indices.size() / 3;
    (texture.sky ? sky : texture.liquid ? liquid : solid) += area_of(batch, batch.indices);
  }
  out.print(R"({{"entity": {}, "triangles": {}, "hulls": {}, )", model.entity, triangles,
            model.collider.hulls().size());
  out.print(R"("area": {{"solid": {}, "sky": {}, "liquid": {}}}}})", solid, sky, liquid);
}

void write_level_texture(Output& out, const LevelTexture& texture) {
  constexpr std::array looks{"opaque", "masked", "translucent"};
  out.print(R"({{"name": {}, "width": {}, "height": {}, "found": {}, "transparency": "{}", )",
            json_string(texture.name), texture.width, texture.height, texture.found,
            looks.at(static_cast<std::size_t>(texture.transparency)));
  out.print(R"("liquid": {}, "sky": {}, "two_sided": {}}})", texture.liquid, texture.sky,
            texture.two_sided);
}

void write_level_light(Output& out, const Light& light) {
  constexpr std::array kinds{"point", "spot", "sun", "sky", "ambient"};
  constexpr std::array falloffs{"linear", "inverse", "inverse_square", "none"};
  out.print(R"({{"kind": "{}", "entity": {}, "position": )",
            kinds.at(static_cast<std::size_t>(light.kind)), light.entity);
  write_vector(out, light.position);
  out.write(R"(, "direction": )");
  write_vector(out, light.direction);
  out.write(R"(, "color": )");
  write_vector(out, light.color);
  out.print(R"(, "brightness": {}, "falloff": "{}", "range": {}, )", light.brightness,
            falloffs.at(static_cast<std::size_t>(light.falloff)), light.range);
  out.print(R"("inner_angle": {}, "outer_angle": {}, "style": {}}})", light.inner_angle,
            light.outer_angle, light.style);
}

void write_level_group(Output& out, const Group& group) {
  out.print(R"({{"name": {}, "line": {}, "is_layer": {}, "parent": {}}})", json_string(group.name),
            group.source.line(), group.is_layer, index_or_null(group.parent));
}

void write_seal(Output& out, const Cells& cells) {
  const bool has_verdict =
      cells.seal() == SealStatus::sealed || cells.seal() == SealStatus::leaking;
  const Leak leak = cells.leak() != nullptr ? *cells.leak() : Leak();
  out.print(",\n \"seal\": {{\"sealed\": {}, \"entity\": {}, \"trail\": ",
            has_verdict ? fmt::to_string(cells.seal() == SealStatus::sealed) : "null",
            leak.trail.empty() ? "null" : std::to_string(leak.entity));
  write_array(out, leak.trail, [&out](Vec3 point) { write_vector(out, point); });
  out.write("}");
}

void write_views(Output& out, const Level& level, const Mesh& world, std::span<const Vec3> eyes) {
  constexpr std::array sights{"culled", "not-built", "not-sealed", "eye-in-solid", "eye-outside"};
  View view(level.cells());
  const auto area_in_view = [&] {
    double area = 0;
    for (const DrawRange& range : view.ranges()) {
      const MeshBatch& batch = world.batches[range.batch];
      area +=
          area_of(batch, std::span(batch.indices).subspan(range.first_index, range.index_count));
    }
    return area;
  };
  const double whole = area_in_view();
  write_list(out, "views", eyes, [&](Vec3 eye) {
    const ViewStatus sight = view.look_around(eye);
    out.write(R"({"from": )");
    write_vector(out, eye);
    out.print(R"(, "share": {}, "status": "{}"}})",
              whole > 0 ? std::min(area_in_view() / whole, 1.0) : 1.0,
              sights.at(static_cast<std::size_t>(sight)));
  });
}

void write_built(Output& out, const Level& level, const Options& options) {
  // A level keeps its models in file order, and worldspawn need not be the first entity.
  std::vector<const Model*> models;
  for (const Model& model : level.models()) models.push_back(&model);
  const LevelEntity* world = level.find("worldspawn");
  const std::size_t moved = world != nullptr ? world->model.value_or(0) : 0;
  if (moved != 0) std::swap(models[0], models[moved]);

  out.print(R"({{"game": "{}")", to_string(level.map().game()));
  write_list(out, "entities", level.entities(), [&](LevelEntity entity) {
    if (entity.model == moved || entity.model == 0U) entity.model = moved - *entity.model;
    write_level_entity(out, entity);
  });
  write_list(out, "models", models,
             [&](const Model* model) { write_level_model(out, *model, level); });
  write_list(out, "textures", level.textures(),
             [&](const LevelTexture& texture) { write_level_texture(out, texture); });
  write_list(out, "lights", level.lights(),
             [&](const Light& light) { write_level_light(out, light); });
  write_list(out, "groups", level.groups(),
             [&](const Group& group) { write_level_group(out, group); });
  if (options.seal) write_seal(out, level.cells());
  if (options.vis)
    write_views(out, level, world != nullptr ? models[0]->mesh : Mesh(), options.from);
}

} // namespace

void write_level(Output& out, const std::optional<Level>& level,
                 std::span<const Diagnostic> diagnostics, const Options& options) {
  if (level) {
    write_built(out, *level, options);
  } else {
    out.write(R"({"game": null, "entities": [], "models": [], "textures": [], "lights": [], )"
              R"("groups": [])");
  }
  write_list(out, "diagnostics", diagnostics,
             [&out](const Diagnostic& diagnostic) { write_diagnostic(out, diagnostic); });
  out.write("}\n");
}

} // namespace dump_map
