#include "scene.hpp"

#include <algorithm>
#include <utility>

namespace dump_map {
namespace {

using namespace quakemap;

/// Above a player's origin, in Quake.
constexpr double eye_height = 22;

Vec3 to_vec3(const std::array<float, 3>& v) { return {v[0], v[1], v[2]}; }

Finish finish_of(const LevelTexture& texture) {
  if (texture.sky) return Finish::sky;
  if (texture.transparency == Transparency::masked) return Finish::masked;
  return texture.transparency == Transparency::opaque && !texture.liquid ? Finish::opaque
                                                                         : Finish::translucent;
}

void add_batch(Scene& scene, const MeshBatch& batch, const LevelEntity& entity, bool two_sided,
               const Image* lightmap, const std::vector<bool>& seen) {
  const Pose& pose = entity.pose;
  // As in Quake's compilers. A lift would otherwise be dark inside.
  const bool casts_shadow = entity.source.classname() == "worldspawn" || entity.source.implicit() ||
                            entity.source.number("_shadow").value_or(0) > 0;
  for (std::size_t first = 0; first < batch.indices.size(); first += 3) {
    Triangle front{{}, {}, {}, batch.texture, casts_shadow, lightmap};
    front.culled = !seen[first / 3];
    Triangle back = front;
    for (std::size_t i = 0; i < 3; ++i) {
      const MeshVertex& vertex = batch.vertices[batch.indices[first + i]];
      back.corners[2 - i] = front.corners[i] = pose.to_world(to_vec3(vertex.position));
      back.uvs[2 - i] = front.uvs[i] = {vertex.uv[0], vertex.uv[1]};
      front.normals[i] = pose.direction_to_world(to_vec3(vertex.normal));
      back.normals[2 - i] = -front.normals[i];
      scene.bounds.add(front.corners[i]);
      if (lightmap == nullptr) continue;
      const auto [u, v] = batch.lightmap_uvs[batch.indices[first + i]];
      back.lightmap_uvs[2 - i] = front.lightmap_uvs[i] = {u, v};
    }
    scene.triangles.push_back(front);
    if (two_sided) scene.triangles.push_back(back);
  }
}

/// For each of a batch's triangles, whether the view may see it.
std::vector<bool> triangles_in(const View* view, const LevelEntity& entity, const Model& model,
                               std::size_t batch) {
  const bool is_world = entity.source.classname() == "worldspawn";
  std::vector<bool> seen(model.mesh.batches[batch].sources.size(),
                         view == nullptr ||
                             (!is_world && view->may_see(model.bounds, entity.pose)));
  if (view == nullptr || !is_world) return seen;
  for (const DrawRange& range :
       std::ranges::equal_range(view->ranges(), batch, {}, &DrawRange::batch)) {
    std::fill_n(seen.begin() + range.first_index / 3, range.index_count / 3, true);
  }
  return seen;
}

} // namespace

Scene make_scene(const Level& level, const LevelImages<Mipmap>& textures,
                 std::span<const Image> lightmaps, const View* view) {
  Scene scene;
  scene.sealed = level.cells().seal() == SealStatus::sealed;
  scene.baked = !lightmaps.empty();
  for (std::size_t i = 0; i < level.textures().size(); ++i) {
    const LevelTexture& texture = level.textures()[i];
    scene.paints.push_back({&textures.items[textures.item_of[i]].image, finish_of(texture),
                            std::min(textures.opacity(level, i), texture.liquid ? 0.75 : 1.0),
                            texture.liquid ? 0.4 : 0.0});
  }
  for (const LevelEntity& entity : level.entities()) {
    if (!entity.model) {
      if (entity.source.value("origin")) scene.entities.push_back(entity.pose.origin);
      continue;
    }
    const Model& model = level.models()[*entity.model];
    for (std::size_t i = 0; i < model.mesh.batches.size(); ++i) {
      const MeshBatch& batch = model.mesh.batches[i];
      const bool lit = scene.baked && !batch.lightmap_uvs.empty();
      add_batch(scene, batch, entity, level.textures()[batch.texture].two_sided,
                lit ? &lightmaps[batch.lightmap_page] : nullptr,
                triangles_in(view, entity, model, i));
    }
  }
  scene.lights.assign(level.lights().begin(), level.lights().end());
  if (const LevelEntity* start = level.player_start()) {
    // In id Tech 4 the origin is at the feet.
    const Game game = level.map().game();
    const double height = game == Game::doom3 || game == Game::quake4 ? 68 : eye_height;
    scene.start = {start->pose.origin + Vec3{0, 0, height}, start->direction};
  }
  return scene;
}

} // namespace dump_map
