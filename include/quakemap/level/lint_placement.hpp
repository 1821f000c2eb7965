#pragma once

#include <quakemap/cells/cells.hpp>
#include <quakemap/level/detail/flood_origin.hpp>
#include <quakemap/level/detail/reporter.hpp>
#include <quakemap/level/level.hpp>
#include <quakemap/mesh/detail/boxes.hpp>

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace quakemap {

namespace detail {

/// The region at a point. A point on a wall belongs to the region that the wall faces.
inline Region region_near(const CellTree& regions, Vec3 point) {
  // More than a wall grows by to close hairline gaps.
  constexpr double margin = 0.25;
  for (const Region region : {Region::inside, Region::outside, Region::unknown}) {
    if (regions.any_in_box(padded({point, point}, margin), [region](std::uint32_t label) {
          return label == static_cast<std::uint32_t>(region);
        })) {
      return region;
    }
  }
  return Region::solid;
}

/// Whether there is no wall in at least half of the six directions.
inline bool is_in_the_open(const CellTree& regions, Vec3 point) {
  int open = 0;
  for (std::size_t side = 0; side < 6; ++side) {
    Vec3 end = point;
    end[side / 2] += side % 2 == 0 ? 0x1p31 : -0x1p31;
    open += int{!regions.first_hit(point, end,
                                   [](std::uint32_t label) { return label == CellTree::solid; })};
  }
  return open >= 3;
}

} // namespace detail

/// Returns a warning for each point entity that is inside a sealing brush (`entity-in-solid`), or
/// outside a level that has an inside (`entity-outside`). Rooms that a leak connects to the void do
/// not count as outside here. It finds nothing in a level built without LevelOptions::seal.
[[nodiscard]] inline std::vector<Diagnostic> lint_placement(const Level& level) {
  const Cells cells = level.cells();
  const detail::CellTree& regions = storage_of(cells).regions;
  struct Placed {
    Entity entity;
    Vec3 origin;
    Region region;
  };
  std::vector<Placed> placed;
  std::size_t inside = 0;
  std::size_t outside = 0;
  for (const LevelEntity& entity : level.entities()) {
    const std::optional<Vec3> origin = detail::flood_origin(entity.source, level.map().game());
    if (!origin || entity.model) continue;
    const Region region = detail::region_near(regions, *origin);
    placed.push_back({entity.source, *origin, region});
    inside += std::size_t{region == Region::inside};
    outside += std::size_t{region == Region::outside};
  }
  detail::LevelReporter reporter(level.map());
  for (const auto& [entity, origin, region] : placed) {
    const std::string subject = "this " + detail::quote(entity.classname());
    if (region == Region::solid) {
      reporter.warn(Code::entity_in_solid, subject + " stands in a solid brush; move it out",
                    entity, "origin");
    } else if (region == Region::outside && inside != 0 &&
               (inside >= outside || detail::is_in_the_open(regions, origin))) {
      reporter.warn(Code::entity_outside, subject + " stands outside the level; move it in", entity,
                    "origin");
    }
  }
  return reporter.take();
}

} // namespace quakemap
