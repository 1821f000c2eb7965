#pragma once

// What a level's plan means for sealing: its walls, windows and doors, and where the flood starts.

#include <quakemap/cells/detail/partition.hpp>
#include <quakemap/cells/types.hpp>
#include <quakemap/core/detail/pattern.hpp>
#include <quakemap/level/detail/flood_origin.hpp>
#include <quakemap/level/detail/level_store.hpp>
#include <quakemap/level/detail/plan.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

namespace quakemap::detail {

struct Occupants {
  std::vector<Vec3> points;
  std::vector<std::size_t> entities; ///< For each point, an index into Level::entities().

  explicit Occupants(const LevelStore& store) {
    const Game game = store.map.game();
    // From Quake II on, compilers lift each origin, so that what stands on the floor counts.
    const bool lifts = game != Game::quake && game != Game::hexen2 && game != Game::half_life &&
                       game != Game::custom;
    for (std::size_t i = 0; i < store.entities.size(); ++i) {
      const std::optional<Vec3> origin = flood_origin(store.entities[i].source, game);
      if (!origin) continue;
      points.push_back(*origin);
      if (lifts) points.push_back(*origin + Vec3{0, 0, 1});
      entities.resize(points.size(), i);
    }
  }
};

/// Collects an Enclosure, and the doors that its panes refer to.
class EnclosurePlanner {
public:
  /// `plan` still has its shapes.
  EnclosurePlanner(const LevelStore& store, const LevelPlan& plan) : store_(store), plan_(plan) {}

  Enclosure enclosure;
  std::vector<Brush> sealing; ///< The walls' and the windows' sources.
  std::vector<const Solid*> sealing_solids;
  std::vector<Door> doors; ///< For each value of Pane::door, whether it fills an opening or not.

  void add_walls(std::size_t world) {
    const Slice brushes = plan_.shapes.models[world].brushes;
    for (std::uint32_t i = brushes.first; i < brushes.last; ++i) {
      const LevelPlan::PlannedBrush& brush = plan_.brushes[i];
      if (brush.role != BrushRole::sealing) continue;
      if (plan_.shapes.brushes[i].opaque) {
        enclosure.walls.push_back(brush.solved->exact);
      } else {
        enclosure.panes.push_back({brush.solved->exact});
      }
      sealing.push_back(brush.source);
      sealing_solids.push_back(brush.solved->exact.get());
    }
  }

  /// Area portals come first, since they lie inside doors and need cells of their own.
  void add_doors(std::size_t world, const Limits& limits) {
    for (const LevelPlan::PlannedBrush& brush : plan_.ignored) add_area_portal(brush, limits);
    for (std::size_t model = 0; model < store_.models.size(); ++model) {
      if (model != world) add_brush_entity(model);
    }
  }

private:
  /// A model with more faces is a prop, whose cells would cost more than they could save.
  static constexpr std::size_t most_door_faces = 400;

  void add_area_portal(const LevelPlan::PlannedBrush& brush, const Limits& limits) {
    constexpr std::uint32_t area_portal_contents = 0x8000;
    const Game game = store_.map.game();
    if (!brush.solved->exact) return;
    const Entity entity = store_.map.entities()[brush.source.entity_index()];
    const auto is_portal = [&](Face face) {
      return fits_texture("areaportal", face.texture()) ||
             fits_texture("visportal*", face.texture()) ||
             ((game == Game::quake2 || game == Game::daikatana) &&
              (face.flags().value_or(SurfaceFlags{}).contents & area_portal_contents) != 0);
    };
    const auto faces = brush.source.faces();
    const auto portal_faces = std::count_if(faces.begin(), faces.end(), is_portal);
    const bool is_own_entity = fits_pattern("func_areaportal*", entity.classname());
    if (portal_faces == 0 && !is_own_entity) return;

    std::shared_ptr<const Solid> solid = brush.solved->exact;
    // Then that face is the portal, and the rest of the brush may stick far out of the door.
    if (portal_faces == 1 && !is_own_entity) {
      std::vector<Plane> planes(brush.source.planes().begin(), brush.source.planes().end());
      const Plane face = planes[(*std::find_if(faces.begin(), faces.end(), is_portal)).index()];
      planes.push_back({-face.normal, largest_component(face.normal) / 8 - face.distance});
      const std::array<std::span<const Plane>, 1> sheet{planes};
      if (auto thin = solve_brushes(sheet, {}, limits, {})[0].exact) solid = std::move(thin);
    }
    if (!is_own_entity || doors.empty() || doors.back().map_entity != entity.index()) {
      doors.push_back({std::nullopt, entity.index(), {}});
    }
    add_to_last_door(solid);
  }

  void add_brush_entity(std::size_t model) {
    const LevelEntity& entity = store_.entities[store_.models[model].entity];
    const Slice brushes = plan_.shapes.models[model].brushes;
    std::size_t faces = 0;
    for (const ShapePlan::Brush& brush : brushes.of(plan_.shapes.brushes))
      faces += brush.faces.size();
    // If a key rotates the model, its stored brushes are not where it stands in the level.
    if (faces > most_door_faces || entity.pose != Pose{entity.pose.origin}) return;
    bool is_listed = false;
    for (std::uint32_t i = brushes.first; i < brushes.last; ++i) {
      const ShapePlan::Brush& brush = plan_.shapes.brushes[i];
      const std::span<const std::uint8_t> drawn = brush.faces.of(plan_.shapes.drawn);
      if (!brush.opaque || std::count(drawn.begin(), drawn.end(), 1) < 2) continue;
      if (!std::exchange(is_listed, true)) doors.push_back({model, entity.source.index(), {}});
      add_to_last_door(plan_.brushes[i].solved->exact);
    }
  }

  void add_to_last_door(const std::shared_ptr<const Solid>& solid) {
    enclosure.panes.push_back({solid, count_of(doors) - 1});
    doors.back().bounds.add(store_.space.bounds(solid->bounds));
  }

  const LevelStore& store_;
  const LevelPlan& plan_;
};

} // namespace quakemap::detail
