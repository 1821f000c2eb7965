#pragma once

// A level as the baker sees it: every model in its pose, as one list of triangles in map units with
// Z up, relative to a point near their centre.

#include <quakemap/level/level.hpp>
#include <quakemap/lightmap/detail/entity_light.hpp>
#include <quakemap/lightmap/detail/paints.hpp>
#include <quakemap/lightmap/detail/tracer.hpp>
#include <quakemap/map/geometry.hpp>

#include <vector>

namespace quakemap::detail {

/// The bits of TracedTriangle::kind.
inline constexpr std::uint32_t wall_kind = 1;  ///< Blocks the light of the default channel.
inline constexpr std::uint32_t sky_kind = 2;   ///< Blocks it too, but lets sunlight in.
inline constexpr std::uint32_t other_kind = 4; ///< Whether it blocks depends on the ray.

/// The triangles of one face or patch that follow one another in a batch.
struct SceneFace {
  Slice triangles;
  std::uint32_t model = 0;
  std::uint32_t keys = 0;           ///< An index into Scene::keys.
  std::uint32_t source = 0;         ///< For Level::source_of().
  const MeshBatch* batch = nullptr; ///< Null for an unseen brush that casts a shadow.
  std::uint32_t batch_start = 0;    ///< The index in the scene of the batch's first triangle.
  Exposure exposure{};
  bool is_sky = false;
  const Paint* paint = nullptr; ///< Set if it masks or tints light.
  float opacity = 1;            ///< Below 1 it tints.
  Vec3f reflects{};             ///< The share of its light that bounces.
  Vec3f minlight{};
  Vec3f glow{}; ///< The least light that it shows in `glow_style`.
  std::uint32_t glow_style = 0;
};

struct SceneModel {
  Transform to_scene; ///< From its mesh's space.
  Pose turn;          ///< The rotation of `to_scene`, for directions.
  std::vector<std::uint32_t> batch_starts;
  Bounds bounds;
  bool is_world = false;
};

inline Vec3 widen(const std::array<float, 3>& a) { return {a[0], a[1], a[2]}; }

struct Scene {
  Vec3 origin; ///< In map space.
  Space space;
  std::vector<SceneModel> models;
  std::vector<EntityLight> keys;
  std::vector<SceneFace> faces;
  std::vector<TracedTriangle> triangles;   ///< The `part` of each is its texture.
  std::vector<std::uint32_t> face_indices; ///< For each triangle.
  Bounds bounds;
  bool has_sky = false;
  Tracer tracer;

  [[nodiscard]] const SceneFace& face_of(std::uint32_t triangle) const {
    return faces[face_indices[triangle]];
  }

  /// Which of a mesh triangle's corners is corner `i` in the scene, where all run anticlockwise.
  [[nodiscard]] std::size_t mesh_corner(std::size_t i) const {
    return space.winding == Winding::clockwise ? (3 - i) % 3 : i;
  }

  /// The value at a hit, from `at_corner(i)` for the corners of its triangle in the mesh.
  template <class AtCorner>
  [[nodiscard]] Vec2 interpolate(const RayHit& hit, AtCorner at_corner) const {
    const auto& [a, b, c] = triangles[hit.triangle].corners;
    const Vec3f normal = outer(b - a, c - a);
    const Vec3f across = outer(hit.point - a, normal) * (1 / most(inner(normal, normal), 1e-20F));
    const Vec2 first = at_corner(0);
    return first + (at_corner(mesh_corner(1)) - first) * -inner(across, c - a) +
           (at_corner(mesh_corner(2)) - first) * inner(across, b - a);
  }

  /// Returns the texel at a hit. The face must have a `paint`.
  [[nodiscard]] Texel texel_at(const RayHit& hit) const {
    const SceneFace& face = face_of(hit.triangle);
    const std::size_t first = std::size_t{3} * (hit.triangle - face.batch_start);
    return face.paint->at(space.uv(interpolate(hit, [&](std::size_t i) {
      const auto [u, v] = face.batch->vertices[face.batch->indices[first + i]].uv;
      return Vec2{u, v};
    })));
  }

  /// Returns the nearest hit on a wall or on sky.
  [[nodiscard]] std::optional<RayHit> nearest_wall(const Ray& ray) const {
    return tracer.nearest(
        ray, [this](const RayHit& hit) { return triangles[hit.triangle].kind != other_kind; });
  }
};

/// Makes all of a Scene but its tracer.
class SceneBuilder {
public:
  SceneBuilder(const Level& level, StyleTable& styles, PaintBox& paints, LevelReporter& reporter)
      : level_(level), lighting_(store_of(level).lighting), styles_(styles), paints_(paints),
        reporter_(reporter), keys_of_entity_(level.map().entities().size(), no_index) {}

  Scene build() {
    scene_.space = level_.space();
    std::size_t count = 0;
    for (const Model& model : level_.models()) {
      for (const MeshBatch& batch : model.mesh.batches) count += batch.sources.size();
    }
    scene_.triangles.reserve(count);
    scene_.face_indices.reserve(count);
    scene_.faces.reserve(count / 2);
    find_origin();
    for (const Model& model : level_.models()) add_model(model);
    return std::move(scene_);
  }

private:
  [[nodiscard]] Vec3 in_map(Vec3 in_output) const {
    return axes_of(scene_.space).direction_to_model(in_output) / scene_.space.scale;
  }

  /// Centres the scene, since floats are most precise near zero. The origin is a round number, so
  /// that subtracting it adds no rounding error.
  void find_origin() {
    Vec3 sum;
    double count = 0;
    for (const Model& model : level_.models()) {
      for (const MeshBatch& batch : model.mesh.batches) {
        const auto weight = static_cast<double>(batch.sources.size());
        sum +=
            in_map(level_.entities()[model.entity].pose.to_world(batch.bounds.center())) * weight;
        count += weight;
      }
    }
    for (std::size_t axis = 0; axis < 3; ++axis) {
      scene_.origin[axis] = 1024 * std::round(sum[axis] / greater(count, 1) / 1024);
    }
  }

  void add_model(const Model& model) {
    const LevelEntity& entity = level_.entities()[model.entity];
    const Pose& pose = entity.pose;
    const Pose axes = axes_of(scene_.space);
    SceneModel& made = scene_.models.emplace_back();
    made.is_world = entity.source.classname() == "worldspawn";
    made.turn = {{},
                 axes.direction_to_model(pose.x_axis),
                 axes.direction_to_model(pose.y_axis),
                 axes.direction_to_model(pose.z_axis)};
    made.to_scene = {{in_map(pose.x_axis), in_map(pose.y_axis), in_map(pose.z_axis)},
                     in_map(pose.origin) - scene_.origin};
    for (const MeshBatch& batch : model.mesh.batches) add_batch(batch, made);
    if (model.mesh.batches.empty() && !made.is_world) add_unseen(entity.source);
    scene_.bounds.add(made.bounds);
  }

  void add_batch(const MeshBatch& batch, SceneModel& model) {
    model.batch_starts.push_back(count_of(scene_.triangles));
    points_.clear();
    for (const MeshVertex& vertex : batch.vertices) {
      const Vec3 point = model.to_scene(widen(vertex.position));
      model.bounds.add(point);
      points_.push_back(narrow(point));
    }
    std::uint32_t kind = 0;
    for (std::size_t i = 0; i < batch.sources.size(); ++i) {
      if (i == 0 || batch.sources[i] != batch.sources[i - 1])
        kind = add_face(batch, batch.sources[i], model);
      const auto corner = [&](std::size_t k) {
        return points_[batch.indices[3 * i + scene_.mesh_corner(k)]];
      };
      add_triangle({{corner(0), corner(1), corner(2)}, kind, batch.texture});
    }
  }

  void add_triangle(const TracedTriangle& triangle) {
    scene_.triangles.push_back(triangle);
    scene_.face_indices.push_back(count_of(scene_.faces) - 1);
    scene_.faces.back().triangles.last = count_of(scene_.triangles);
  }

  SceneFace& start_face(Entity entity) {
    std::uint32_t& keys = keys_of_entity_[entity.index()];
    if (keys == no_index) {
      keys = count_of(scene_.keys);
      scene_.keys.push_back(EntityLightReader(entity, level_.map(), lighting_, styles_, reporter_)
                                .read(scene_.models.back().is_world));
    }
    const std::uint32_t first = count_of(scene_.triangles);
    return scene_.faces.emplace_back(SceneFace{.triangles = {first, first},
                                               .model = count_of(scene_.models) - 1,
                                               .keys = keys,
                                               .exposure = scene_.keys[keys].exposure});
  }

  [[nodiscard]] static std::uint32_t kind_of(const EntityLight& keys) {
    if (keys.shadow == Shadow::none) return 0;
    const bool is_plain = keys.shadow == Shadow::all && keys.exposure.channels == 1 &&
                          keys.exposure.shadow_style == 0;
    return is_plain ? wall_kind : other_kind;
  }

  /// Adds a face, and returns the TracedTriangle::kind of its triangles.
  std::uint32_t add_face(const MeshBatch& batch, std::uint32_t source, const SceneModel& model) {
    const TriangleSource from = level_.source_of(source);
    const LevelTexture& texture = level_.textures()[batch.texture];
    SceneFace& face = start_face(from.entity);
    const EntityLight& keys = scene_.keys[face.keys];
    face.source = source;
    face.batch = &batch;
    face.batch_start = model.batch_starts.back();
    face.is_sky = texture.sky;
    const bool is_glazed =
        keys.opacity ? *keys.opacity < 1 : texture.transparency == Transparency::translucent;
    face.exposure.two_sided = keys.two_sided.value_or(texture.liquid || texture.two_sided ||
                                                      (is_glazed && !model.is_world));
    face.exposure.takes_dirt &= !texture.liquid;
    const auto names_it = [&](std::string_view name) {
      return !name.empty() && equal_ignoring_case(name, texture.name);
    };
    if (std::none_of(keys.without_minlight.begin(), keys.without_minlight.end(), names_it))
      face.minlight = keys.minlight;

    const std::uint32_t kind = kind_of(keys);
    if (kind == 0) return 0;
    scene_.has_sky |= texture.sky;
    if (texture.sky) return sky_kind;
    if (is_glazed) {
      face.opacity = narrow(keys.opacity.value_or(glass_opacity(from)));
      if (face.opacity == 0) return 0;
    } else if (texture.transparency != Transparency::masked) {
      return texture.liquid && model.is_world ? 0 : kind;
    }
    face.paint = &paints_.pixels(texture.name);
    return face.paint->image.rgba.empty() ? 0 : other_kind;
  }

  /// Only Quake II maps state the opacity of glass. Other glass lets all light through.
  [[nodiscard]] double glass_opacity(const TriangleSource& from) const {
    if (!has_quake2_light(level_.map().game()) || !from.face) return 0;
    const std::uint32_t flags = from.face->flags().value_or(SurfaceFlags{}).surface;
    return (flags & 0x20U) != 0 ? 0.66 : 0.33;
  }

  /// Mappers shape shadows with models that are all `skip`.
  void add_unseen(Entity entity) {
    if (is_id_tech4(level_.map().game())) return;
    const std::uint32_t kind = kind_of(scene_.keys[start_face(entity).keys]);
    if (kind == 0) return;
    PolyhedronBuilder builder;
    for (const Brush brush : entity.brushes()) {
      const Polyhedron& solid = build_polyhedron(brush, builder);
      for (const Polygon polygon : solid.polygons()) {
        if (equal_ignoring_case(brush.faces()[polygon.face()].texture(), "origin")) continue;
        const auto corner = [&](std::size_t i) { return narrow(polygon[i] - scene_.origin); };
        for (std::size_t i = 2; i < polygon.size(); ++i)
          add_triangle({{corner(0), corner(i - 1), corner(i)}, kind});
      }
    }
  }

  const Level& level_;
  const Lighting& lighting_;
  StyleTable& styles_;
  PaintBox& paints_;
  LevelReporter& reporter_;
  std::vector<std::uint32_t> keys_of_entity_;
  std::vector<Vec3f> points_;
  Scene scene_;
};

} // namespace quakemap::detail
