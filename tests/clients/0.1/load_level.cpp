// Usage: load_level MAP - loads a level as an engine would, and prints a summary of it.
#include <quakemap/collision/slide.hpp>
#include <quakemap/collision/trace.hpp>
#include <quakemap/core/report.hpp>
#include <quakemap/level/build.hpp>
#include <quakemap/map/load.hpp>
#include <quakemap/texture/library.hpp>

#include <cmath>
#include <exception>
#include <filesystem>
#include <iostream>
#include <string>

namespace {

namespace qm = quakemap;

constexpr double metres_per_unit = 1.0 / 32;

template <class T> bool report(const qm::Result<T>& result, std::string_view path) {
  std::cerr << qm::format_diagnostics(result.diagnostics(), path);
  return static_cast<bool>(result);
}

std::string in_centimetres(qm::Vec3 point) {
  const auto text = [](double metres) { return std::to_string(std::lround(metres * 100)); };
  return text(point.x) + ' ' + text(point.y) + ' ' + text(point.z) + " cm";
}

// Patches are left out here and among the hulls, since their tessellation may change.
double brush_area(const qm::Level& level, const qm::MeshBatch& batch) {
  const auto corner = [&](std::size_t i) {
    const auto& position = batch.vertices[batch.indices[i]].position;
    return qm::Vec3{position[0], position[1], position[2]};
  };
  double area = 0;
  for (std::size_t i = 0; i < batch.indices.size(); i += 3) {
    if (level.source_of(batch.sources[i / 3]).patch) continue;
    area += qm::length(qm::cross(corner(i + 1) - corner(i), corner(i + 2) - corner(i))) / 2;
  }
  return area;
}

void upload(const qm::Level& level, const qm::TextureLibrary& library, std::string_view path) {
  std::size_t found = 0, hulls = 0;
  double area = 0;
  for (const auto& texture : level.textures()) {
    if (report(library.image(texture.name), path) && texture.found) ++found;
  }
  for (const auto& model : level.models()) {
    for (const qm::MeshBatch& batch : model.mesh.batches) area += brush_area(level, batch);
    for (const qm::Hull hull : model.collider.hulls()) hulls += hull.is_triangle() ? 0U : 1U;
  }
  std::cout << "textures: " << level.textures().size() << "\ntextures found: " << found
            << "\nmodels: " << level.models().size() << "\nbrush hulls: " << hulls
            << "\nbrush area: " << std::lround(area) << " m2\n";
}

void spawn(const qm::Level& level) {
  std::size_t links = 0, targets = 0, point_lights = 0;
  for (const qm::LevelEntity& entity : level.entities()) {
    links += entity.links.size();
    for (const qm::Link& link : entity.links) targets += link.targets.size();
  }
  for (const qm::Light& light : level.lights()) {
    if (light.kind == qm::LightKind::point) ++point_lights;
  }
  std::cout << "entities: " << level.entities().size() << "\nlinks: " << links
            << "\nlink targets: " << targets << "\nlights: " << level.lights().size()
            << "\npoint lights: " << point_lights << '\n';
}

void drop_player(const qm::Level& level) {
  const qm::LevelEntity* start = level.player_start();
  if (!start) {
    std::cout << "player start: none\n";
    return;
  }
  const qm::Vec3 from = start->pose.origin;
  std::cout << "player start: " << in_centimetres(from) << '\n';

  const qm::Bounds box = level.space().bounds({{-16, -16, -24}, {16, 16, 32}});
  const auto world = level.colliders();
  const qm::Trace fall = qm::trace_box(world, box, from, from + level.space().point({0, 0, -4096}));
  if (!fall.hit || fall.hit->started_inside) {
    std::cout << "player lands: " << (fall.hit ? "stuck" : "nowhere") << '\n';
    return;
  }
  const qm::Slide rest = qm::slide_box(world, box, fall.position, {}, 0.1);
  std::cout << "player lands: " << in_centimetres(rest.position) << "\nfloor: " << fall.hit->texture
            << "\non ground: " << (rest.ground ? "yes" : "no") << '\n';
}

} // namespace

int main(int argc, char** argv) try {
  if (argc != 2) {
    std::cerr << "usage: load_level MAP\n";
    return 2;
  }
  const char* path = argv[1];
  const auto map = qm::load(path);
  if (!report(map, path)) return 1;

  const auto library = qm::open_textures(
      {.wad_key = map->wad_key(), .map_folder = std::filesystem::absolute(path).parent_path()});
  if (!report(library, path)) return 1;

  const auto level = qm::build_level(*map, {.space = {.scale = metres_per_unit, .up = qm::Axis::y},
                                            .texture_header = library->lookup()});
  if (!report(level, path)) return 1;

  upload(*level, *library, path);
  spawn(*level);
  drop_player(*level);
  return 0;
} catch (const std::exception& error) {
  std::cerr << "load_level: " << error.what() << '\n';
  return 2;
}
