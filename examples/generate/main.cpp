// Generates a sealed Quake level: a hall with a ring of pillars, a ramp and a dais.
//
//   generate OUT.map

#include <quakemap/core/report.hpp>
#include <quakemap/write/builder.hpp>
#include <quakemap/write/save.hpp>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <utility>
#include <vector>

using namespace quakemap;

namespace {

/// Prints a result's diagnostics, and ends the program if it has no value.
template <class T> T checked(Result<T> result, const char* file = "generate") {
  static_cast<void>(std::fputs(format_diagnostics(result.diagnostics(), file).c_str(), stderr));
  if (!result) std::exit(EXIT_FAILURE);
  return *std::move(result);
}

/// Six slabs round a space.
void add_shell(EntityDefinition& world, const Bounds& space) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    Bounds low = space;
    Bounds high = space;
    low.max[axis] = space.min[axis];
    low.min[axis] -= 16;
    high.min[axis] = space.max[axis];
    high.max[axis] += 16;
    world.brushes.push_back(checked(make_box(low, axis == 2 ? "paving" : "ashlar")));
    world.brushes.push_back(checked(make_box(high, "ashlar")));
  }
}

BrushDefinition octagon(Vec2 center, double radius, double height) {
  std::vector<Vec2> outline{{2, 1}, {1, 2}, {-1, 2}, {-2, 1}, {-2, -1}, {-1, -2}, {1, -2}, {2, -1}};
  for (Vec2& corner : outline) corner = center + corner * (radius / 2);
  return checked(make_prism(outline, 0, height, "marble"));
}

EntityDefinition point_entity(const char* classname, Vec3 origin) {
  return {.properties = {{"classname", classname}, {"origin", format_vector(origin)}}};
}

} // namespace

int main(int argc, char** argv) {
  if (argc != 2 || argv[1][0] == '-') {
    static_cast<void>(std::fputs("usage: generate OUT.map\n", stderr));
    return 2;
  }
  EntityDefinition world{.properties = {{"classname", "worldspawn"},
                                        {"message", "The Pillared Hall"},
                                        {"wad", "courtyard.wad"}}};
  add_shell(world, {{-512, -512, 0}, {512, 512, 256}});
  world.brushes.push_back(octagon({0, 0}, 128, 48));
  const std::array<Plane, 5> ramp{
      {{{0, 0, -1}, 0}, {{1, 0, 0}, -128}, {{0, 1, 0}, 64}, {{0, -1, 0}, 64}, {{-1, 0, 4}, 320}}};
  world.brushes.push_back(checked(make_brush(ramp, "paving")));

  std::vector<EntityDefinition> entities{point_entity("info_player_start", {-448, 0, 32}),
                                         point_entity("weapon_supershotgun", {0, 0, 64})};
  for (const Vec2 place : {Vec2{-288, -288}, {288, -288}, {288, 288}, {-288, 288}}) {
    world.brushes.push_back(octagon(place, 48, 256));
    entities.push_back(point_entity("light", {place.x / 2, place.y / 2, 192}));
  }
  entities.insert(entities.begin(), std::move(world));

  checked(save(checked(build_map(entities)), argv[1]), argv[1]);
}
