#include "collision/scenes.hpp"

#include <quakemap/map/geometry.hpp>

#include <stdexcept>

namespace quakemap::test {

Planes block(Vec3 min, Vec3 max) {
  return {{{-1, 0, 0}, -min.x}, {{1, 0, 0}, max.x},   {{0, -1, 0}, -min.y},
          {{0, 1, 0}, max.y},   {{0, 0, -1}, -min.z}, {{0, 0, 1}, max.z}};
}

Planes cut(Planes planes, Vec3 normal, Vec3 point) {
  planes.push_back({normal, dot(normal, point)});
  return planes;
}

void add_brush(ColliderBuilder& builder, const Planes& planes, const HullSource& source) {
  const Result<Polyhedron> solid = build_polyhedron(planes);
  if (!solid || !builder.add_hull(*solid, planes, source)) throw std::runtime_error("no hull");
}

Collider collider_of(const std::vector<Planes>& brushes, const ColliderOptions& options) {
  ColliderBuilder builder(options);
  for (std::uint32_t i = 0; i < brushes.size(); ++i) add_brush(builder, brushes[i], {.brush = i});
  return builder.build();
}

Collider clutter(Dice& dice, std::size_t count) {
  constexpr std::array kinds{Contents::solid, Contents::solid, Contents::solid,
                             Contents::player_clip, Contents::water};
  ColliderBuilder builder;
  for (std::uint32_t i = 0; i < count; ++i) {
    const HullSource source{kinds[dice.below(kinds.size())], 0, i};
    const Vec3 center = dice.within(350);
    if (i % 4 == 3) {
      const std::array corners{center + dice.within(90), center + dice.within(90)};
      builder.add_triangle(center, corners[0], corners[1], source);
      continue;
    }
    Vec3 half = dice.within(30) + Vec3{35, 35, 35};
    if (i % 5 == 0) half[dice.below(3)] = 0.05;
    Planes planes = block(center - half, center + half);
    for (std::size_t cuts = dice.below(3) * 3; cuts > 0; --cuts) {
      const Vec3 normal = dice.direction();
      planes = cut(planes, normal, center + normal * dice.between(1, 25));
    }
    add_brush(builder, planes, source);
  }
  return builder.build();
}

namespace {

void add_solids(Entity entity, std::vector<Arena::Solid>& solids) {
  for (const Brush brush : entity.brushes()) {
    const Result<Polyhedron> polyhedron = build_polyhedron(brush);
    if (!polyhedron) continue;
    Arena::Solid solid{*polyhedron,
                       {brush.planes().begin(), brush.planes().end()},
                       {},
                       {Contents::solid, static_cast<std::uint32_t>(entity.index()),
                        static_cast<std::uint32_t>(brush.index())}};
    for (const Face face : brush.faces()) solid.textures.push_back(face.texture());
    if (solid.textures[0].starts_with('*')) solid.source.contents = Contents::water;
    solids.push_back(std::move(solid));
  }
}

} // namespace

Arena::Arena(const std::filesystem::path& path) {
  Result<Map> loaded = compiled::load(path);
  if (!loaded) throw std::runtime_error("cannot load " + path.string());
  const auto map = std::make_shared<const Map>(*std::move(loaded));
  text = map;
  for (const Entity entity : map->entities()) {
    const std::string_view name = entity.classname();
    if (!name.starts_with("trigger_") && !name.ends_with("illusionary")) add_solids(entity, solids);
    if (name.starts_with("info_player_") || name.starts_with("item_")) {
      places.push_back(entity.vector("origin").value_or(Vec3{}) + Vec3{0, 0, 25});
    }
  }
  collider = builder().build();
  std::erase_if(places,
                [this](Vec3 at) { return compiled::trace_box(collider, player, at, at).hit; });
}

ColliderBuilder Arena::builder() const {
  ColliderBuilder builder;
  for (const Solid& solid : solids) {
    builder.add_hull(solid.polyhedron, solid.planes, solid.source, solid.textures);
  }
  return builder;
}

std::vector<Way> ways_through(const Arena& arena, std::size_t count, double distance) {
  Dice dice(7);
  std::vector<Way> ways;
  while (ways.size() < count) {
    const Vec3 place = arena.places[dice.below(arena.places.size())];
    const Trace stroll =
        compiled::trace_box(arena.collider, player, place, place + dice.within(200));
    const Vec3 start = (place + stroll.position) / 2;
    if (stroll.fraction > 0.05) ways.push_back({start, start + dice.direction() * distance});
  }
  return ways;
}

} // namespace quakemap::test
