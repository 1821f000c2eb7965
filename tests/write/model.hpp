#pragma once

// Brushes as plain vertices and UVs, for the oracles to compare the writer's output with.

#include <quakemap/core/report.hpp>
#include <quakemap/map/geometry.hpp>
#include <quakemap/map/map.hpp>
#include <quakemap/write/definitions.hpp>
#include <quakemap/write/options.hpp>

#include <algorithm>
#include <limits>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace quakemap::test {

using Pairs = std::vector<std::pair<std::string, std::string>>;

inline TextureHeader made_up_size(std::string_view name) {
  return {static_cast<std::uint32_t>(16 * (1 + name.size() % 7)),
          name.size() % 2 == 0 ? 128U : 48U};
}

struct ModelFace {
  std::string texture;
  std::vector<Vec3> corners{};
  std::vector<Vec2> uvs{};
  UvUnit unit = UvUnit::texels;
  std::uint32_t line = 0; ///< In the input, or 0 for a new one.
};

struct ModelBrush {
  std::vector<ModelFace> faces{};
  std::vector<Vec3> vertices{};
  bool removed = false;
};

class Warnings {
public:
  explicit Warnings(const Result<Map>& result) {
    for (const Diagnostic& d : result.diagnostics()) seen_.emplace(d.code, d.location.line);
  }

  [[nodiscard]] bool has(Code code, std::uint32_t line) const {
    return seen_.contains({code, line});
  }

  [[nodiscard]] bool has(Code code, const Source& source, std::uint32_t end_line) const {
    const auto found = seen_.lower_bound({code, source.location.line});
    return found != seen_.end() && found->first == code && found->second <= end_line;
  }

private:
  std::set<std::pair<Code, std::uint32_t>> seen_;
};

template <class UvOf> void add_corners(ModelBrush& model, std::span<const Plane> planes, UvOf uv) {
  const Result<Polyhedron> solid = build_polyhedron(planes);
  if (!solid) return;
  model.vertices.assign(solid->vertices().begin(), solid->vertices().end());
  for (const Polygon polygon : solid->polygons()) {
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      model.faces[polygon.face()].corners.push_back(polygon[i]);
      model.faces[polygon.face()].uvs.push_back(uv(polygon.face(), polygon[i]));
    }
  }
}

inline ModelBrush model_of(Brush brush) {
  ModelBrush model;
  for (const Face face : brush.faces()) {
    model.faces.push_back({std::string(face.texture()), {}, {}, face.uv_map().unit, face.line()});
  }
  add_corners(model, brush.planes(), [&](std::size_t i, Vec3 p) { return brush.faces()[i].uv(p); });
  return model;
}

inline ModelBrush model_of(const BrushDefinition& brush) {
  ModelBrush model;
  std::vector<Plane> planes;
  for (const FaceDefinition& face : brush.faces) {
    model.faces.push_back({face.texture});
    planes.push_back(face.plane);
  }
  add_corners(model, planes, [&](std::size_t i, Vec3 p) { return brush.faces[i].uv(p); });
  return model;
}

inline Pairs pairs_of(Entity entity) {
  Pairs pairs;
  for (const Property item : entity.properties()) pairs.emplace_back(item.key, item.value);
  return pairs;
}

inline WriteOptions every_warning() {
  return {made_up_size, Limits{.max_diagnostics = std::numeric_limits<std::size_t>::max()}};
}

inline std::string failure_of(const Result<Map>& result) {
  std::string text = "it failed: ";
  for (const Diagnostic& d : result.diagnostics()) {
    if (d.severity == Severity::error) text += format_diagnostic(d, "input");
  }
  return text;
}

inline bool has_all(std::span<const Vec3> points, std::span<const Vec3> wanted) {
  return std::all_of(wanted.begin(), wanted.end(), [points](Vec3 a) {
    return std::any_of(points.begin(), points.end(),
                       [a](Vec3 b) { return length(a - b) <= 0.001; });
  });
}

inline bool same_vertices(const ModelBrush& model, Brush brush) {
  const Result<Polyhedron> solid = build_polyhedron(brush.planes());
  const std::span<const Vec3> found = solid ? solid->vertices() : std::span<const Vec3>();
  return has_all(found, model.vertices) && has_all(model.vertices, found);
}

/// Within 0.01 texels, or the precision of a double where the UVs are astronomical.
inline bool same_uvs(const ModelFace& model, Face face) {
  const UvMap map = face.uv_map();
  const auto in_texels = [size = made_up_size(model.texture)](Vec2 uv, UvUnit unit) {
    return unit == UvUnit::texels ? uv : Vec2{uv.x * size.width, uv.y * size.height};
  };
  for (std::size_t i = 0; i < model.corners.size(); ++i) {
    const Vec2 error =
        in_texels(map(model.corners[i]), map.unit) - in_texels(model.uvs[i], model.unit);
    const double reach =
        (length(map.u_axis) + length(map.v_axis)) * (1 + length(model.corners[i])) +
        std::fabs(map.offset.x) + std::fabs(map.offset.y);
    if (reach < 1e9 && !(std::max(std::fabs(error.x), std::fabs(error.y)) <= 0.01)) return false;
  }
  return true;
}

} // namespace quakemap::test
