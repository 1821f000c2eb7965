#pragma once

// Tells the mapper where a leak is.

#include <quakemap/cells/detail/gap.hpp>
#include <quakemap/cells/detail/trail.hpp>
#include <quakemap/level/detail/enclosure.hpp>
#include <quakemap/level/detail/reporter.hpp>
#include <quakemap/level/detail/surface_lookup.hpp>

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

namespace quakemap::detail {

class LeakReport {
public:
  LeakReport(const LevelStore& store, const EnclosurePlanner& plan, const CellComplex& complex,
             const Trail& trail)
      : store_(store), plan_(plan), trail_(trail), gap_(find_gap(complex, trail.points)) {
    if (gap_) {
      for (const Vec3 point : gap_->rim) add_brush_at(point);
    } else {
      add_brush_at(trail.points[0]);
    }
  }

  /// `entity` is the trail's, as an index into Level::entities().
  Leak report_leak(std::size_t entity, LevelReporter& reporter) const {
    const Entity source = store_.entities[entity].source;
    std::string message =
        "the level leaks, and so keeps its outside: this " + quote(source.classname());
    if (gap_) {
      message += " reaches the void through a gap " + where() + "; close the gap";
    } else {
      message += " stands in the open";
      if (!brushes_.empty()) message += ", nearest to " + lines();
      message += "; move it inside, or enclose it";
    }
    reporter.warn(Code::leak, std::move(message), source.index(), source.source().location);

    Leak leak{entity};
    for (const Vec3 point : trail_.points) leak.trail.push_back(store_.space.point(point));
    leak.trail[0] = store_.space.point(source.vector("origin").value_or(Vec3{}));
    for (const Brush brush : brushes_) {
      leak.brushes.push_back(count_before(store_.map.brushes(), brush.entity_index()) +
                             brush.index());
    }
    return leak;
  }

  void report_hairline(LevelReporter& reporter) const {
    const Brush brush = brushes_[0];
    reporter.warn(Code::hairline_gap,
                  "a gap of under 0.2 units " + (gap_ ? where() : "near " + lines()) +
                      " leads to the void and counts as closed; put these brushes on the grid",
                  brush.entity_index(), brush.source().location, brush.index());
  }

private:
  void add_brush_at(Vec3 point) {
    std::optional<std::size_t> nearest;
    double least = 0;
    for (std::size_t i = 0; i < plan_.sealing.size(); ++i) {
      double distance = gap_between(plan_.sealing_solids[i]->bounds, {point, point});
      if (nearest && distance >= least) continue;
      for (const Solid::Face& face : plan_.sealing_solids[i]->faces) {
        distance = greater(
            distance, height(point, normalized(Plane{face.plane.normal, face.plane.distance})));
      }
      if (nearest && distance >= least) continue;
      nearest = i;
      least = distance;
    }
    if (!nearest) return;
    const Brush found = plan_.sealing[*nearest];
    if (std::none_of(brushes_.begin(), brushes_.end(), [&](Brush known) {
          return known.entity_index() == found.entity_index() && known.index() == found.index();
        })) {
      brushes_.push_back(found);
    }
  }

  [[nodiscard]] std::string where() const {
    std::string text = "at";
    for (std::size_t axis = 0; axis < 3; ++axis) {
      text += ' ' + std::to_string(std::llround(gap_->position[axis]));
    }
    return text + ", beside " + lines();
  }

  [[nodiscard]] std::string lines() const {
    std::string text = brushes_.size() == 1 ? "the brush on line " : "the brushes on lines ";
    for (std::size_t i = 0; i < brushes_.size(); ++i) {
      if (i != 0) text += i + 1 == brushes_.size() ? " and " : ", ";
      text += std::to_string(brushes_[i].line());
    }
    return text;
  }

  const LevelStore& store_;
  const EnclosurePlanner& plan_;
  const Trail& trail_;
  std::optional<Gap> gap_;
  std::vector<Brush> brushes_;
};

} // namespace quakemap::detail
