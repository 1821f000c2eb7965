#pragma once

#include <quakemap/collision/collider_builder.hpp>
#include <quakemap/level/detail/classifier.hpp>
#include <quakemap/level/detail/placement.hpp>
#include <quakemap/level/detail/reporter.hpp>
#include <quakemap/level/level.hpp>
#include <quakemap/map/geometry.hpp>
#include <quakemap/mesh/build.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace quakemap::detail {

struct Smoothing {
  double angle = 0;
  std::uint32_t group = 0;
};

/// What an entity's `_phong` keys make of what it inherits.
inline Smoothing read_smoothing(Entity entity, Smoothing inherited, LevelReporter& reporter) {
  constexpr double default_angle = 89;
  const std::optional<double> phong = reporter.number(entity, "_phong");
  const std::optional<double> angle = reporter.number(entity, "_phong_angle");
  Smoothing own{inherited.angle, entity.flags("_phong_group").value_or(inherited.group)};
  if (phong == 0) {
    own.angle = 0;
  } else if (angle > 0) {
    own.angle = lesser(*angle, 180);
  } else if (phong && own.angle == 0) {
    own.angle = default_angle;
  }
  return own;
}

/// Makes one model after another: add() its entities, then finish().
class ModelBuilder {
public:
  ModelBuilder(LevelStore& store, const LevelOptions& options, Classifier& classifier,
               LevelReporter& reporter)
      : store_(store), options_(options), classifier_(classifier), reporter_(reporter),
        limits_(storage_of(store.map).limits) {
    std::uint32_t source = 0;
    std::size_t patches = 0;
    for (const Entity entity : store.map.entities()) {
      firsts_.push_back({store.first_sources.size(), patches});
      patches += entity.patches().size();
      for (const Brush brush : entity.brushes()) {
        store.first_sources.push_back(source);
        source += static_cast<std::uint32_t>(brush.planes().size());
      }
    }
    store.first_sources.push_back(source);
  }

  /// Takes an entity's brushes and patches into the model. The world has no use for an origin.
  void add(Entity entity, Smoothing smoothing, bool is_world) {
    const Classifier::Class& owner = classifier_.class_of(entity);
    for (const Brush brush : entity.brushes()) {
      if (!reporter_.failed()) add_brush(brush, owner, smoothing, is_world);
    }
    for (const Patch patch : entity.patches()) {
      if (!reporter_.failed()) add_patch(patch, owner);
    }
  }

  /// In map space, as is the next.
  [[nodiscard]] const Bounds& bounds() const { return bounds_; }
  [[nodiscard]] const Bounds& origin_brushes() const { return origin_brushes_; }

  /// Gives the model about `pivot`, and starts the next.
  Model finish(std::size_t entity, Vec3 pivot) {
    Model model{entity};
    if (!bounds_.empty() && !reporter_.failed()) {
      model.bounds = options_.space.bounds({bounds_.min - pivot, bounds_.max - pivot});
      if (options_.meshes) model.mesh = make_mesh(pivot);
      if (options_.collision) model.collider = make_collider(pivot);
    }
    bounds_ = origin_brushes_ = {};
    mesh_brushes_.clear();
    mesh_faces_.clear();
    hulls_.clear();
    patches_.clear();
    return model;
  }

private:
  struct Firsts {
    std::size_t brush;
    std::size_t patch;
  };

  struct PendingHull {
    Brush brush;
    Contents contents;
  };

  struct PendingPatch {
    Patch patch;
    Surface surface;
    Contents contents;
    std::uint32_t source;
    std::optional<std::uint32_t> texture;
  };

  void add_brush(Brush brush, const Classifier::Class& owner, Smoothing smoothing, bool is_world) {
    const BrushVerdict whole = classifier_.classify(owner, brush, sides_);
    if (whole.ignored) return;
    const Polyhedron& solid = build_polyhedron(brush, polyhedra_);
    for (Diagnostic& diagnostic : polyhedra_.diagnostics()) reporter_.add(std::move(diagnostic));
    if (solid.empty()) return;

    if (whole.origin && is_world) {
      reporter_.warn(Code::bad_origin_brush,
                     "the world has no pivot, so this origin brush is left out; move it into "
                     "the entity that should turn about it",
                     brush.entity_index(), brush.source().location, brush.index());
    } else if (whole.origin) {
      origin_brushes_.add(solid.bounds());
    } else {
      bounds_.add(solid.bounds());
      if (options_.meshes) add_mesh_brush(brush, whole, smoothing);
      if (!options_.collision || whole.contents == Contents::none) return;
      // Only the world's pivot is known yet.
      if (is_world) return add_hull(brush, whole.contents, solid);
      hulls_.push_back({brush, whole.contents});
    }
  }

  void add_mesh_brush(Brush brush, const BrushVerdict& whole, Smoothing smoothing) {
    std::uint32_t source =
        store_.first_sources[firsts_[brush.entity_index()].brush + brush.index()];
    for (const Face face : brush.faces()) {
      const Side& side = sides_[face.index()];
      MeshFace& made =
          mesh_faces_.emplace_back(MeshFace{.source = source++, .drawn = side.verdict.drawn});
      if (!made.drawn) continue;
      made.texture = classifier_.texture_of(*side.name, side.verdict, made.source);
      made.uv = in_repeats(face.uv_map(), store_.textures[made.texture]);
    }
    mesh_brushes_.push_back(
        {.planes = brush.planes(),
         .opaque = whole.hides,
         .liquid = static_cast<std::uint32_t>(whole.contents & Contents::liquid),
         .smoothing_angle = smoothing.angle,
         .smoothing_group = smoothing.group});
  }

  static UvMap in_repeats(const UvMap& map, const LevelTexture& texture) {
    if (map.unit == UvUnit::repeats) return map;
    const Vec2 texel{1.0 / texture.width, 1.0 / texture.height};
    return {map.u_axis * texel.x,
            map.v_axis * texel.y,
            {map.offset.x * texel.x, map.offset.y * texel.y},
            UvUnit::repeats};
  }

  void add_patch(Patch patch, const Classifier::Class& owner) {
    Classifier::Name& name = classifier_.name_of(patch.texture());
    const Verdict verdict = classifier_.classify(owner, name, SurfaceFlags{});
    if (verdict.ignored || verdict.origin) return;
    Result<Surface> surface =
        tessellate(patch, {.max_error = options_.patch_error, .limits = limits_});
    for (const Diagnostic& diagnostic : surface.diagnostics()) reporter_.add(diagnostic);
    if (!surface) return;

    // A few lines can ask for millions of triangles, so the limit holds for their sum too.
    patch_triangles_ += 2 * (surface->width - 1) * (surface->height - 1);
    if (patch_triangles_ > limits_.max_patch_triangles) {
      Diagnostic error = limit_error("the number of triangles for all patches up to this one",
                                     "max_patch_triangles", limits_.max_patch_triangles);
      error.entity = static_cast<std::uint32_t>(patch.entity_index());
      reporter_.add(located(std::move(error), store_.map.text(), patch.source().location));
      return;
    }
    for (const SurfaceVertex& vertex : surface->vertices) bounds_.add(vertex.position);
    const auto source = static_cast<std::uint32_t>(
        store_.first_sources.back() + firsts_[patch.entity_index()].patch + patch.index());
    std::optional<std::uint32_t> texture;
    if (verdict.drawn && options_.meshes) texture = classifier_.texture_of(name, verdict, source);
    // A sheet has no inside for a liquid to fill.
    patches_.push_back(
        {patch, *std::move(surface), verdict.contents & ~Contents::liquid, source, texture});
  }

  Mesh make_mesh(Vec3 pivot) {
    std::span<const MeshFace> faces = mesh_faces_;
    for (MeshBrush& brush : mesh_brushes_) {
      brush.faces = faces.first(brush.planes.size());
      faces = faces.subspan(brush.planes.size());
    }
    std::vector<MeshPatch> patches;
    for (const PendingPatch& patch : patches_) {
      if (!patch.texture) continue;
      patches.push_back(
          {patch.surface.vertices, patch.surface.indices, *patch.texture, patch.source});
    }
    Result<Mesh> mesh =
        build_mesh({mesh_brushes_, patches, pivot}, {.space = options_.space,
                                                     .keep_hidden = options_.keep_hidden,
                                                     .chunk_size = options_.chunk_size,
                                                     .limits = limits_});
    for (Diagnostic diagnostic : mesh.diagnostics()) {
      if (diagnostic.brush) {
        const std::uint32_t source = mesh_brushes_[*diagnostic.brush].faces.front().source;
        const Brush brush = *store_.source_of(source).brush;
        diagnostic = located(std::move(diagnostic), store_.map.text(), brush.source().location);
        diagnostic.entity = static_cast<std::uint32_t>(brush.entity_index());
        diagnostic.brush = static_cast<std::uint32_t>(brush.index());
      }
      // add_brush() has reported single faces.
      if (!diagnostic.face) reporter_.add(std::move(diagnostic));
    }
    return mesh ? *std::move(mesh) : Mesh{};
  }

  [[nodiscard]] ColliderBuilder collider_about(Vec3 pivot) const {
    Pose pose = axes_of(options_.space);
    pose.origin = options_.space.point(-pivot);
    return ColliderBuilder({options_.space.scale, pose});
  }

  template <class Part> static HullSource source_of(Part part, Contents contents) {
    return {contents, static_cast<std::uint32_t>(part.entity_index()),
            static_cast<std::uint32_t>(part.index())};
  }

  void add_hull(Brush brush, Contents contents, const Polyhedron& solid) {
    face_textures_.clear();
    for (const Face face : brush.faces()) face_textures_.push_back(face.texture());
    collider_.add_hull(solid, brush.planes(), source_of(brush, contents), face_textures_);
  }

  Collider make_collider(Vec3 pivot) {
    if (pivot != Vec3{}) collider_ = collider_about(pivot);
    for (const auto& [brush, contents] : hulls_) {
      add_hull(brush, contents, polyhedra_.build(brush.planes(), limits_));
    }
    for (const PendingPatch& patch : patches_) {
      if (patch.contents == Contents::none) continue;
      const auto corner = [&patch](std::size_t i) {
        return patch.surface.vertices[patch.surface.indices[i]].position;
      };
      for (std::size_t i = 0; i < patch.surface.indices.size(); i += 3) {
        collider_.add_triangle(corner(i), corner(i + 1), corner(i + 2),
                               source_of(patch.patch, patch.contents), patch.patch.texture(),
                               static_cast<std::uint32_t>(i / 3));
      }
    }
    return std::exchange(collider_, collider_about({})).build();
  }

  LevelStore& store_;
  const LevelOptions& options_;
  Classifier& classifier_;
  LevelReporter& reporter_;
  Limits limits_;
  std::vector<Firsts> firsts_; ///< For each of the map's entities.
  std::size_t patch_triangles_ = 0;
  PolyhedronBuilder polyhedra_;
  std::vector<Side> sides_;
  std::vector<std::string_view> face_textures_;

  Bounds bounds_;
  Bounds origin_brushes_;
  std::vector<MeshBrush> mesh_brushes_;
  std::vector<MeshFace> mesh_faces_;
  ColliderBuilder collider_ = collider_about({});
  std::vector<PendingHull> hulls_;
  std::vector<PendingPatch> patches_;
};

} // namespace quakemap::detail
