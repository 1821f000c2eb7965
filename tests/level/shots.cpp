#include "scenes.hpp"
#include "support/dice.hpp"
#include "support/test.hpp"

#include <quakemap/collision/shape_collider.hpp>
#include <quakemap/compiled.hpp>

using namespace quakemap;
using namespace quakemap::test;

TEST_CASE("a hit tells whether the face that it met is sky") {
  const Level level = level_of(world_text(box_text({0, 0, 0}, {64, 64, 16}, {"sky1", {}, "floor"})),
                               {.rules = {{.texture = "floor", .tag = "gravel"}}});
  const auto surface = [&level](double from) {
    const Collider& world = level.models()[0].collider;
    return level.surface_of(compiled::trace_ray(world, {16, 16, from}, {16, 16, 8}).hit.value())
        .value();
  };
  CHECK(surface(99).contents == Contents::solid);
  CHECK(surface(99).tag == "gravel");
  CHECK(level.textures()[surface(99).texture.value()].name == "floor");
  CHECK(surface(99).source.face->index() == 5);
  CHECK(has_any(surface(-99).contents, Contents::sky));
  CHECK(surface(-99).tag.empty());

  const Collider monster = make_collider(Sphere{{}, 16}, level.models()[0].collider);
  const Hit hit = compiled::trace_ray(monster, {99, 0, 0}, {}).hit.value();
  CHECK(!level.surface_of(hit));
}

TEST_CASE("a hit has the texture and UV of the mesh, in any space and pose") {
  const Space space = GENERATE(Space{}, Space{.scale = 0.03,
                                              .up = Axis::y,
                                              .forward = Axis::z,
                                              .handedness = Handedness::left,
                                              .v_direction = VDirection::up});
  const auto size = [](std::string_view) { return TextureHeader{128, 32}; };
  const Level level =
      level_of(world_text(patch_text({500, 0, 0}, "arch")) +
                   entity_text("func_group", {}, box_text({0, 0, 0}, {40, 50, 60})) +
                   entity_text("func_door", {},
                               box_text({100, 30, 7}, {164, 90, 99}, {"wood", {}, "lid"}) +
                                   patch_text({200, 0, 9}, "flag")),
               {.space = space, .texture_header = size}, Game::quake3);
  Dice dice(1);
  int triangles = 0;
  for (const Model& model : level.models()) {
    const PosedCollider posed{&model.collider, dice.pose(100)};
    for (const MeshBatch& batch : model.mesh.batches) {
      for (std::size_t i = 0; i < batch.indices.size(); i += 3, ++triangles) {
        Vec3 point;
        Vec3 normal;
        Vec2 uv;
        for (std::size_t corner = 0; corner < 3; ++corner) {
          const MeshVertex& vertex = batch.vertices[batch.indices[i + corner]];
          const double share = std::array{0.2, 0.3, 0.5}[corner];
          point += Vec3{vertex.position[0], vertex.position[1], vertex.position[2]} * share;
          normal = Vec3{vertex.normal[0], vertex.normal[1], vertex.normal[2]} * space.scale;
          uv = uv + Vec2{vertex.uv[0], vertex.uv[1]} * share;
        }
        const Trace shot = compiled::trace_ray(posed, posed.pose.to_world(point + normal),
                                               posed.pose.to_world(point - normal));
        const HitSurface surface = level.surface_of(shot.hit.value()).value();
        const Vec2 apart = surface.uv - uv;
        CHECK(near(apart, {std::round(apart.x), std::round(apart.y)}, 1e-4));
        CHECK(surface.texture == batch.texture);
        CHECK(surface.source.line == level.source_of(batch.sources[i / 3]).line);
      }
    }
  }
  CHECK(triangles >= 28);
  CHECK(near(space.point_in_map(space.point({1, 2, 3})), {1, 2, 3}, 1e-12));
}
