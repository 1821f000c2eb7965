#include "scenes.hpp"

#include "support/dice.hpp"

#include <quakemap/compiled.hpp>
#include <quakemap/map/values.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

namespace quakemap::test {
namespace {

std::string point_entity(std::string_view classname, Vec3 at) {
  return entity_text(classname, {{"origin", fmt::format("{} {} {}", at.x, at.y, at.z)}});
}

} // namespace

std::string plan_text(const FloorPlan& plan, const std::string& more_world) {
  const Vec3 size{static_cast<double>(plan[0].size()) * tile,
                  static_cast<double>(plan.size()) * tile, 0};
  std::string world = box_text({0, 0, -16}, size, {"floor"}) +
                      box_text({0, 0, tile}, size + Vec3{0, 0, tile + 16}, {"ceiling"});
  std::string entities;
  for (std::size_t row = 0; row < plan.size(); ++row) {
    for (std::size_t column = 0; column < plan[row].size(); ++column) {
      const Vec3 middle = middle_of(static_cast<double>(column), static_cast<double>(row));
      const auto block = [middle](std::string_view texture) {
        const Vec3 half{tile / 2, tile / 2, tile / 2};
        return box_text(middle - half, middle + half, {texture});
      };
      switch (plan[row][column]) {
      case '#': world += block("stone"); break;
      case 'W': world += block("{fence"); break;
      case '~': world += block("*water"); break;
      case 'D': entities += entity_text("func_door", {}, block("door")); break;
      case 'd': entities += entity_text("func_detail", {}, block("crate")); break;
      case 'P': entities += entity_text("func_areaportal", {}, block("trigger")); break;
      case '@': entities += point_entity("info_player_start", middle); break;
      case '*': entities += point_entity("light", middle); break;
      default: break;
      }
    }
  }
  return world_text(world + more_world) + entities;
}

FloorPlan maze(std::size_t side, std::uint64_t seed) {
  Dice dice(seed);
  FloorPlan plan(2 * side + 1, std::string(2 * side + 1, '#'));
  for (std::size_t row = 1; row < 2 * side; row += 2) {
    for (std::size_t column = 1; column < 2 * side; column += 2) {
      plan[row][column] = '.';
      const bool westwards = row == 1 || (column != 1 && dice.below(2) == 0);
      if (row + column > 2) (westwards ? plan[row][column - 1] : plan[row - 1][column]) = '.';
    }
  }
  plan[1][1] = '@';
  return plan;
}

FloorPlan pillars(std::size_t side) {
  const std::size_t size = 3 * side + 4;
  FloorPlan plan(size, '#' + std::string(size - 2, '.') + '#');
  plan.front() = plan.back() = std::string(size, '#');
  for (std::size_t i = 0; i < side * side; ++i) plan[3 + i / side * 3][3 + i % side * 3] = '#';
  plan[1][1] = '@';
  return plan;
}

std::string holed_room(Vec2 low, Vec2 high) {
  const std::array<Bounds, 9> walls{{{{-16, -16, -16}, {0, low.x, 272}},
                                     {{-16, high.x, -16}, {0, 272, 272}},
                                     {{-16, low.x, -16}, {0, high.x, low.y}},
                                     {{-16, low.x, high.y}, {0, high.x, 272}},
                                     {{256, -16, -16}, {272, 272, 272}},
                                     {{0, -16, -16}, {256, 0, 272}},
                                     {{0, 256, -16}, {256, 272, 272}},
                                     {{0, 0, -16}, {256, 256, 0}},
                                     {{0, 0, 256}, {256, 256, 272}}}};
  std::string brushes;
  for (const Bounds& wall : walls) brushes += box_text(wall.min, wall.max);
  return world_text(brushes) + point_entity("info_player_start", {200, 128, 24});
}

std::string turned_text(const std::string& text, int decimals) {
  const Transform turn =
      rotation({0, 0, 1}, 17) * rotation({0, 1, 0}, 41) * rotation({1, 0, 0}, 73);
  std::string result;
  for (std::size_t at = 0; at < text.size();) {
    result += text[at++];
    if (!result.ends_with("( ") && !result.ends_with(R"("origin" ")")) continue;
    const std::size_t end = text.find_first_of(")\"", at);
    const Vec3 p = turn(parse_vector(std::string_view(text).substr(at, end - at)).value());
    result += fmt::format("{1:.{0}f} {2:.{0}f} {3:.{0}f} ", decimals, p.x, p.y, p.z);
    at = end;
  }
  return result;
}

bool comes_within(double margin, Hull hull, Vec3 from, Vec3 to) {
  double enters = 0;
  double leaves = 1;
  for (const Plane& plane : hull.planes()) {
    const double start = dot(plane.normal, from) - plane.distance - margin;
    const double end = dot(plane.normal, to) - plane.distance - margin;
    if (start > 0) enters = std::max(enters, end > 0 ? 2 : start / (start - end));
    if (start <= 0 && end > 0) leaves = std::min(leaves, start / (start - end));
  }
  return enters <= leaves;
}

std::string drilled_text(const Level& level, Vec3 from, Vec3 to) {
  std::string text(level.map().text());
  for (const Hull hull : level.models()[0].collider.hulls()) {
    // With room to spare, so that the hole is no hairline.
    if (hull.is_triangle() || !comes_within(1, hull, from, to)) continue;
    const Source source =
        level.map().entities()[hull.map_entity()].brushes()[hull.brush()].source();
    for (char& letter : std::span(text).subspan(source.location.offset, source.text.size())) {
      if (letter != '\n') letter = ' ';
    }
  }
  return text;
}

} // namespace quakemap::test
