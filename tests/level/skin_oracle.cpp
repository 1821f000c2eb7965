#include "skin_oracle.hpp"

#include <quakemap/compiled.hpp>
#include <quakemap/core/detail/pattern.hpp>
#include <quakemap/level/presets.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <stdexcept>
#include <vector>

namespace quakemap::test {
namespace {

/// Further than the mesher's tolerances reach, in map units.
constexpr double clearance = 0.05;

using BrushId = std::pair<std::size_t, std::size_t>;

BrushId id_of(Hull hull) { return {hull.map_entity(), hull.brush()}; }
BrushId id_of(Brush brush) { return {brush.entity_index(), brush.index()}; }

struct Triangle {
  std::array<Vec3, 3> corners;
  std::uint32_t source;
  std::uint32_t texture;
  std::size_t index; ///< In its batch.

  [[nodiscard]] Vec3 center() const { return (corners[0] + corners[1] + corners[2]) / 3; }
  /// Its length is twice the area.
  [[nodiscard]] Vec3 normal() const {
    return cross(corners[1] - corners[0], corners[2] - corners[0]);
  }

  /// Whether it is so thin that welding may take it away or turn it over.
  [[nodiscard]] bool is_sliver() const {
    double around = 0;
    for (std::size_t i = 0; i < 3; ++i) around += length(corners[(i + 1) % 3] - corners[i]);
    return length(normal()) < 2 * clearance * around;
  }

  [[nodiscard]] bool holds(Vec3 point) const {
    const Vec3 up = normalized(normal());
    for (std::size_t i = 0; i < 3; ++i) {
      const Vec3 inward = normalized(cross(up, corners[(i + 1) % 3] - corners[i]));
      if (dot(inward, point - corners[i]) < -clearance) return false;
    }
    return std::fabs(dot(up, point - corners[0])) < clearance;
  }
};

/// Sorted by source.
std::vector<Triangle> triangles_of(const Mesh& mesh) {
  std::vector<Triangle> triangles;
  for (const MeshBatch& batch : mesh.batches) {
    const auto corner = [&batch](std::size_t i) {
      const auto& p = batch.vertices.at(batch.indices.at(i)).position;
      return Vec3{p[0], p[1], p[2]};
    };
    for (std::size_t i = 0; i < batch.sources.size(); ++i) {
      triangles.push_back({{corner(3 * i), corner(3 * i + 1), corner(3 * i + 2)},
                           batch.sources[i],
                           batch.texture,
                           i});
    }
  }
  std::ranges::sort(triangles, {}, [](const Triangle& t) { return std::pair(t.source, t.index); });
  return triangles;
}

/// Below zero inside the hull.
double height_over(Hull hull, Vec3 point) {
  double height = -1e300;
  for (const Plane& plane : hull.planes()) {
    height = std::max(height, dot(plane.normal, point) - plane.distance);
  }
  return height;
}

/// Whether a rule on its name or contents, as on Quake II's `window`, keeps it from hiding.
bool is_window(Face face, std::span<const SurfaceRule> rules) {
  const std::uint32_t contents = face.flags().value_or(SurfaceFlags{}).contents;
  return std::ranges::any_of(rules, [&](const SurfaceRule& rule) {
    return rule.hides == false &&
           ((rule.contents_flags & contents) != 0 ||
            (!rule.texture.empty() && detail::fits_texture(rule.texture, face.texture())));
  });
}

std::string text_of(Vec3 v) { return fmt::format("{} {} {}", v.x, v.y, v.z); }

class ModelOracle {
public:
  ModelOracle(const Level& whole, const Level& all_solid, std::span<const SurfaceRule> preset,
              std::size_t model)
      : whole_(whole), hulls_(all_solid.models()[model].collider),
        faces_(triangles_of(whole.models()[model].mesh)) {
    std::map<BrushId, std::set<std::uint32_t>> opaque_faces;
    for (const Triangle& triangle : faces_) {
      const LevelTexture& look = whole.textures()[triangle.texture];
      const TriangleSource source = whole.source_of(triangle.source);
      if (source.face && look.transparency == Transparency::opaque && !look.liquid && !look.sky &&
          !is_window(*source.face, preset)) {
        opaque_faces[id_of(*source.brush)].insert(triangle.source);
      }
    }
    for (const Hull hull : whole.models()[model].collider.hulls()) {
      if (!hull.is_triangle() && hull.contents() == Contents::solid &&
          opaque_faces[id_of(hull)].size() == hull.planes().size()) {
        opaque_.insert(id_of(hull));
      }
    }
  }

  [[nodiscard]] std::string missing_part(const std::vector<Triangle>& skin) const {
    auto last_found = skin.begin();
    for (const Triangle& face : faces_) {
      const TriangleSource source = whole_.source_of(face.source);
      const Vec3 point = face.center();
      const auto is_other = [&](Hull hull) { return id_of(hull) != id_of(*source.brush); };
      if (face.is_sliver() || (source.brush && any_near(point, is_other))) continue;
      const auto [first, end] = std::ranges::equal_range(skin, face.source, {}, &Triangle::source);
      const auto holds = [&](const Triangle& part) { return part.holds(point); };
      // A patch has thousands of triangles, mostly in the same order in both meshes.
      last_found = std::find_if(std::clamp(last_found, first, end), end, holds);
      if (last_found == end) last_found = std::find_if(first, end, holds);
      if (last_found == end) {
        return fmt::format("line {} is not drawn at {}", source.line, text_of(point));
      }
    }
    return {};
  }

  [[nodiscard]] std::string buried_part(const std::vector<Triangle>& skin) const {
    for (const Triangle& part : skin) {
      const TriangleSource source = whole_.source_of(part.source);
      if (!source.brush || part.is_sliver()) continue;
      const Vec3 point = part.center();
      const Vec3 before = point + normalized(part.normal()) * clearance;
      // A brush that only touches the centre with an edge hides nothing, so it must hold a disc.
      // The disc lies on the face's own plane, since welding may move a triangle across a gap.
      const Plane& plane = source.face->plane();
      std::array<Vec3, 3> rim = part.corners;
      for (Vec3& p : rim) {
        p = point + normalized(p - point) * clearance;
        p = p - plane.normal *
                    ((dot(plane.normal, p) - plane.distance) / dot(plane.normal, plane.normal));
      }
      const auto hides = [&](Hull hull) {
        return is_opaque(hull) && height_over(hull, before) < -clearance / 2 &&
               std::ranges::all_of(rim, [&](Vec3 p) { return height_over(hull, p) < 1e-6; });
      };
      if (any_near(point, hides)) {
        return fmt::format("line {} is drawn though hidden at {}", source.line, text_of(point));
      }
    }
    return {};
  }

  [[nodiscard]] std::string open_edge(const std::vector<Triangle>& skin) const {
    using Point = std::array<double, 3>;
    std::map<std::pair<Point, Point>, int> balances;
    for (const Triangle& part : skin) {
      if (!whole_.source_of(part.source).brush) continue;
      for (std::size_t i = 0; i < 3; ++i) {
        const auto from = std::bit_cast<Point>(part.corners[i]);
        const auto to = std::bit_cast<Point>(part.corners[(i + 1) % 3]);
        balances[std::minmax(from, to)] += from < to ? 1 : -1;
      }
    }
    for (const auto& [ends, balance] : balances) {
      const Vec3 middle = (std::bit_cast<Vec3>(ends.first) + std::bit_cast<Vec3>(ends.second)) / 2;
      if (balance != 0 && !any_near(middle, [this](Hull hull) { return !is_opaque(hull); })) {
        return "an edge is open at " + text_of(middle);
      }
    }
    return {};
  }

private:
  [[nodiscard]] bool is_opaque(Hull hull) const { return opaque_.contains(id_of(hull)); }

  template <class Test> [[nodiscard]] bool any_near(Vec3 point, Test test) const {
    constexpr Vec3 reach{clearance, clearance, clearance};
    bool found = false;
    compiled::for_each_overlap(hulls_, {-reach, reach}, point, Contents::all,
                               [&](std::size_t /*model*/, Hull hull) {
                                 found = found || (!hull.is_triangle() && test(hull));
                               });
    return found;
  }

  const Level& whole_;
  const Collider& hulls_;
  std::vector<Triangle> faces_;
  std::set<BrushId> opaque_; ///< Solid, and drawn opaque all round.
};

Level built(const Map& map, const LevelOptions& options) {
  const Result<Level> level = compiled::build_level(map, options);
  if (!level) throw std::runtime_error(level.diagnostics().back().message);
  return *level;
}

LevelOptions with_hidden(LevelOptions options) {
  options.keep_hidden = true;
  options.collision = true;
  return options;
}

LevelOptions with_all_solid(LevelOptions options) {
  options.meshes = false;
  options.collision = true;
  options.rules.push_back({.contents = Contents::solid});
  return options;
}

} // namespace

SkinOracle::SkinOracle(const Map& map, const LevelOptions& options)
    : whole_(built(map, with_hidden(options))), all_solid_(built(map, with_all_solid(options))) {
  if (options.use_preset) preset_ = preset_rules(map.game());
}

std::string SkinOracle::fault_in(const Mesh& mesh, std::size_t model) const {
  const ModelOracle oracle(whole_, all_solid_, preset_, model);
  const std::vector<Triangle> skin = triangles_of(mesh);
  std::string fault = oracle.missing_part(skin);
  if (fault.empty()) fault = oracle.buried_part(skin);
  if (fault.empty()) fault = oracle.open_edge(skin);
  return fault;
}

std::string SkinOracle::fault_in(const Level& level) const {
  const std::size_t count = level.models().size();
  if (whole_.models().size() != count || all_solid_.models().size() != count) {
    return "the number of models depends on the options";
  }
  for (std::size_t i = 0; i < count; ++i) {
    if (const std::string fault = fault_in(level.models()[i].mesh, i); !fault.empty()) {
      return fmt::format("model {}: {}", i, fault);
    }
  }
  return {};
}

double SkinOracle::whole_area() const {
  double area = 0;
  for (const Model& model : whole_.models()) {
    for (const Triangle& triangle : triangles_of(model.mesh)) {
      if (whole_.source_of(triangle.source).brush) area += length(triangle.normal()) / 2;
    }
  }
  return area;
}

} // namespace quakemap::test
