#include "scenes.hpp"

#include <quakemap/compiled.hpp>
#include <quakemap/core/detail/texture_name.hpp>

#include <fmt/format.h>

#include <stdexcept>

namespace quakemap::test {

namespace {

template <class Term> double sum_over_triangles(const Mesh& mesh, Term term) {
  double sum = 0;
  for (const MeshBatch& batch : mesh.batches) {
    const auto corner = [&batch](std::size_t i) {
      const auto& p = batch.vertices[batch.indices[i]].position;
      return Vec3{p[0], p[1], p[2]};
    };
    for (std::size_t i = 0; i < batch.indices.size(); i += 3) {
      sum += term(corner(i), corner(i + 1), corner(i + 2));
    }
  }
  return sum;
}

bool is_finite(Vec3 v) { return detail::is_finite(detail::component_sum(v)); }
bool is_unit(Vec3 v) { return std::fabs(length(v) - 1) < 1e-9; }

std::string fault_in(const Model& model, const Level& level) {
  for (const MeshBatch& batch : model.mesh.batches) {
    if (batch.texture >= level.textures().size()) return "a batch has no texture";
    for (const std::uint32_t id : batch.sources) {
      const TriangleSource source = level.source_of(id);
      const std::string_view name = source.face ? source.face->texture() : source.patch->texture();
      if (detail::folded_name(name) != detail::folded_name(level.textures()[batch.texture].name)) {
        return fmt::format("a triangle of line {} has another's texture", source.line);
      }
    }
  }
  Bounds reach = model.bounds;
  const double slack = 1e-6 * (length(reach.min) + length(reach.max) + level.space().scale);
  reach = {reach.min - Vec3{slack, slack, slack}, reach.max + Vec3{slack, slack, slack}};
  for (const Hull hull : model.collider.hulls()) {
    Bounds both = reach;
    both.add(hull.bounds());
    if (both != reach) return "a hull lies outside its model's bounds";
    const Entity entity = level.map().entities()[hull.map_entity()];
    if (hull.brush() >= (hull.is_triangle() ? entity.patches().size() : entity.brushes().size())) {
      return "a hull has no source";
    }
  }
  return {};
}

std::string fault_in(const LevelEntity& entity, const Level& level) {
  const auto& [origin, x, y, z] = entity.pose;
  if (!is_finite(origin) || !is_unit(x) || !is_unit(y) || length(cross(x, y) - z) > 1e-9) {
    return "a pose is not rigid";
  }
  if (!is_unit(entity.direction)) return "a direction is not a unit vector";
  if (entity.model && &level.entities()[level.models()[*entity.model].entity] != &entity) {
    return "a model belongs to another entity";
  }
  for (const Link& link : entity.links) {
    for (const std::size_t target : link.targets) {
      if (target >= level.entities().size()) return "a link leads nowhere";
    }
  }
  std::size_t depth = 0;
  for (auto group = entity.group; group; group = level.groups()[*group].parent) {
    if (*group >= level.groups().size() || ++depth > level.groups().size()) return "a bad group";
  }
  return entity.model ? fault_in(level.models()[*entity.model], level) : "";
}

} // namespace

std::string box_text(Vec3 min, Vec3 max, const Coat& coat) {
  std::string text = "{\n";
  for (std::size_t side = 0; side < 6; ++side) {
    const std::size_t axis = side / 2;
    const bool high = side % 2 == 1;
    std::array<Vec3, 3> points;
    points.fill(high ? max : min);
    points[high ? 2 : 1][(axis + 1) % 3] += 16;
    points[high ? 1 : 2][(axis + 2) % 3] += 16;
    for (const Vec3 p : points) text += fmt::format("( {} {} {} ) ", p.x, p.y, p.z);
    text += fmt::format("{} 0 0 0 1 1 {}\n",
                        side == 5 && !coat.top.empty() ? coat.top : coat.texture, coat.flags);
  }
  return text + "}\n";
}

std::string patch_text(Vec3 corner, std::string_view texture) {
  std::string text = fmt::format("{{\npatchDef2\n{{\n{}\n( 3 3 0 0 0 )\n(\n", texture);
  for (const double i : {0, 1, 2}) {
    text += "( ";
    for (const double j : {0, 1, 2}) {
      text += fmt::format("( {} {} {} {} {} ) ", corner.x + 32 * i, corner.y + 32 * j, corner.z,
                          i / 2, j / 2);
    }
    text += ")\n";
  }
  return text + ")\n}\n}\n";
}

std::string entity_text(std::string_view classname, Keys keys, std::string_view brushes) {
  std::string text = fmt::format("{{\n\"classname\" \"{}\"\n", classname);
  for (const auto& [key, value] : keys) text += fmt::format("\"{}\" \"{}\"\n", key, value);
  return text.append(brushes).append("}\n");
}

std::string spire_text(int wedges) {
  const auto rim = [wedges](int index) {
    const double angle = 2 * std::numbers::pi * (index % wedges) / wedges;
    return fmt::format("( {:.6f} {:.6f} 0 )", 800 * std::cos(angle), 800 * std::sin(angle));
  };
  std::string brushes;
  for (int i = 0; i < wedges; ++i) {
    brushes +=
        fmt::format("{{\n{0} {3} {1} {4}{2} {0} {1} {4}{2} {3} {0} {4}{2} {1} {3} {4}}}\n", rim(i),
                    rim(i + 1), "( 0 0 0 )", "( 0.3 0.7 400.1 )", "stone 0 0 0 1 1\n");
  }
  return world_text(brushes);
}

std::string lattice_brushes(int bars) {
  std::string brushes;
  for (int i = 0; i < bars / 2; ++i) {
    brushes += box_text({0, i * 16.0, 0}, {bars * 8.0, i * 16.0 + 8, 8});
    brushes += box_text({i * 16.0, 0, 0}, {i * 16.0 + 8, bars * 8.0, 8});
  }
  return brushes;
}

Result<Level> make_level(const Map& map, const LevelOptions& options) {
  return compiled::build_level(map, options);
}

Result<Level> try_level(std::string text, const LevelOptions& options, std::optional<Game> game,
                        const Limits& limits) {
  const Result<Map> map = compiled::parse(std::move(text), {.game = game, .limits = limits});
  if (!map) throw std::runtime_error(map.diagnostics().front().message);
  return make_level(*map, options);
}

Level level_of(std::string text, const LevelOptions& options, std::optional<Game> game) {
  const Result<Level> level = try_level(std::move(text), options, game);
  if (!level) throw std::runtime_error(level.diagnostics().front().message);
  if (const std::string fault = fault_in(*level); !fault.empty()) throw std::runtime_error(fault);
  return *level;
}

double area_of(const Mesh& mesh) {
  return sum_over_triangles(mesh,
                            [](Vec3 a, Vec3 b, Vec3 c) { return length(cross(b - a, c - a)) / 2; });
}

double volume_of(const Mesh& mesh) {
  return sum_over_triangles(mesh, [](Vec3 a, Vec3 b, Vec3 c) { return dot(a, cross(b, c)); }) / 6;
}

std::string fault_in(const Level& level) {
  for (const LevelEntity& entity : level.entities()) {
    if (const std::string fault = fault_in(entity, level); !fault.empty()) {
      return fmt::format("line {}: {}", entity.source.line(), fault);
    }
  }
  for (const Light& light : level.lights()) {
    if (!is_finite(illumination(light, {1, 2, 3}, {0, 0, 1})) || !(light.range >= 0)) {
      return "a light is not finite";
    }
  }
  return {};
}

} // namespace quakemap::test
