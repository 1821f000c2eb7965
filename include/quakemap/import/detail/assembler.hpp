#pragma once

// Collects an imported level's entities, and ensures that every brush and string in them is valid
// in a .map file.

#include <quakemap/core/detail/text.hpp>
#include <quakemap/import/detail/report.hpp>
#include <quakemap/write/builder.hpp>

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// Six decimals, which is enough for any level and hides the noise of sines and scales.
inline Vec3 to_six_decimals(Vec3 v) {
  const auto round = [](double value) { return std::round(value * 1e6) / 1e6; };
  return {round(v.x), round(v.y), round(v.z)};
}

inline bool is_positive(double value) { return is_finite(value) && value > 0; }

/// `text` with only the characters that any tool takes in a class or texture name.
inline std::string tool_safe_name(std::string_view text) {
  std::string name(text.substr(0, 63));
  for (char& c : name) {
    if (!is_letter(c) && !is_digit(c) && c != '-' && c != '.') c = '_';
  }
  return name;
}

/// Returns `text` in a form that is safe between quotes. Only a value can have line breaks.
inline std::string quotable(std::string_view text, bool is_value) {
  std::string result(text);
  for (char& c : result) {
    if (c == '"') c = '\'';
    if (is_blank(c) && (c != '\n' || !is_value)) c = ' ';
  }
  // A trailing backslash would escape the closing quote.
  if (result.ends_with('\\')) result += ' ';
  return result;
}

class MapAssembler {
public:
  static constexpr std::size_t worldspawn = 0;

  /// `prefix` goes before foreign keys that mean something else in a map.
  MapAssembler(ImportReport& report, const ImportLimits& limits, std::string_view prefix)
      : report_(&report), limits_(limits), prefix_(prefix) {
    add_entity("worldspawn", {});
  }

  std::size_t add_entity(std::string_view classname, ImportPlace place) {
    place_ = place;
    entities_.emplace_back();
    set(entities_.size() - 1, "classname", classname);
    return entities_.size() - 1;
  }

  /// For when the entity that was added last turns out to have no brush.
  void drop_last_entity() { entities_.pop_back(); }

  /// An empty value is left out.
  void set(std::size_t entity, std::string_view key, std::string_view value) {
    if (!value.empty()) add_property(entity, key, value);
  }

  void set_foreign(std::size_t entity, std::string_view key, std::string_view value) {
    constexpr std::array reserved{"", "classname", "origin", "angle", "model", "mapversion", "wad"};
    const auto is_key = [key](std::string_view name) { return equal_ignoring_case(key, name); };
    const bool clashes = std::ranges::any_of(reserved, is_key) || key.starts_with("_tb_");
    add_property(entity, clashes ? prefix_ + std::string(key) : key, value);
  }

  /// Returns false, and sets nothing, if the point exceeds the coordinate limit.
  bool set_origin(std::size_t entity, Vec3 point) {
    if (!within_reach(point)) return false;
    set(entity, "origin", format_vector(to_six_decimals(point)));
    return true;
  }

  [[nodiscard]] bool within_reach(Vec3 point) const {
    return is_within(point, coordinate_limit(limits_.map));
  }

  /// Takes faces that have points and a texture. Returns false, and adds nothing, unless they
  /// make a solid as they will be written.
  bool add_brush(std::size_t entity, BrushDefinition brush, ImportPlace place) {
    for (FaceDefinition& face : brush.faces) {
      for (Vec3& point : *face.points) {
        if (!within_reach(point)) return false;
        point = to_six_decimals(point);
      }
      face.plane = plane_through(*face.points);
    }
    const Polyhedron* solid = &build(brush);
    if (!solid->empty() && solid->polygons().size() < brush.faces.size()) {
      BrushDefinition needed;
      for (const Polygon polygon : solid->polygons()) {
        needed.faces.push_back(std::move(brush.faces[polygon.face()]));
      }
      brush = std::move(needed);
      solid = &build(brush);
    }
    if (solid->empty() || !builder_.diagnostics().empty()) return false;
    brushes_ += 1;
    faces_ += brush.faces.size();
    if (!fits(brushes_, faces_, place)) return false;
    warn_if_far(solid->bounds(), place);
    entities_[entity].brushes.push_back(std::move(brush));
    return true;
  }

  bool add_box(std::size_t entity, const Bounds& box, std::string_view texture, ImportPlace place) {
    Result<BrushDefinition> brush = make_box(box, texture);
    return brush && add_brush(entity, *std::move(brush), place);
  }

  /// Whether these counts are within the limits. If not, the work is stopped.
  bool fits(std::size_t brushes, std::size_t faces, ImportPlace place) {
    return report_->within(brushes, limits_.max_brushes, "the number of brushes", "max_brushes",
                           place) &&
           report_->within(faces, limits_.max_faces, "the number of faces", "max_faces", place);
  }

  /// Counts generated text against its limit.
  bool spend_text(std::size_t bytes, ImportPlace place) {
    text_bytes_ += bytes;
    return report_->within(text_bytes_, limits_.max_property_bytes, "the size of all properties",
                           "max_property_bytes", place);
  }

  Result<Map> finish() {
    if (report_->stopped()) return report_->failure<Map>();
    Result<Map> map = build_map(entities_, Dialect::quake_valve220, {.limits = limits_.map});
    // The writer's warnings are about Quake's own limits, such as the length of a texture's name.
    if (!map) report_->adopt(map.diagnostics());
    return map ? report_->result(*std::move(map), false) : report_->failure<Map>();
  }

private:
  void add_property(std::size_t entity, std::string_view key, std::string_view value) {
    if (!spend_text(key.size() + value.size() + 6, place_)) return;
    entities_[entity].properties.emplace_back(quotable(key, false), quotable(value, true));
  }

  const Polyhedron& build(const BrushDefinition& brush) {
    planes_.clear();
    for (const FaceDefinition& face : brush.faces) planes_.push_back(face.plane);
    return builder_.build(planes_, limits_.map);
  }

  void warn_if_far(const Bounds& bounds, ImportPlace place) {
    if (far_ || greater(largest_component(bounds.min), largest_component(bounds.max)) <= 4096) {
      return;
    }
    far_ = true;
    report_->warn(Code::large_level,
                  "the level reaches beyond 4096 map units here, which Quake's own engine does "
                  "not allow; for that engine, import it at a smaller scale",
                  place);
  }

  ImportReport* report_;
  ImportLimits limits_;
  std::string prefix_;
  std::vector<EntityDefinition> entities_;
  ImportPlace place_{}; ///< Of the latest entity.
  PolyhedronBuilder builder_;
  std::vector<Plane> planes_;
  std::size_t brushes_ = 0;
  std::size_t faces_ = 0;
  std::size_t text_bytes_ = 0;
  bool far_ = false;
};

} // namespace quakemap::detail
