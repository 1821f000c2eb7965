#pragma once

// The plan stage, for brushes and patches: what each is, and which model it belongs to.

#include <quakemap/level/detail/classifier.hpp>
#include <quakemap/level/detail/level_store.hpp>
#include <quakemap/level/detail/plan.hpp>
#include <quakemap/level/detail/reporter.hpp>
#include <quakemap/map/geometry.hpp>

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace quakemap::detail {

struct Smoothing {
  double angle = 0;
  std::uint32_t group = 0;
};

/// Applies an entity's `_phong` keys to the inherited smoothing.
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

/// Plans one model after another: add() its entities, then finish().
class ModelPlanner {
public:
  /// `solved` has one for each of the map's brushes, and must outlive the plan.
  ModelPlanner(LevelStore& store, const SolvedBrushes& solved, const LevelOptions& options,
               Classifier& classifier, LevelReporter& reporter)
      : store_(store), solved_(solved), options_(options), classifier_(classifier),
        reporter_(reporter), limits_(storage_of(store.map).limits) {
    std::uint32_t source = 0;
    std::uint32_t patches = 0;
    store.first_sources.reserve(solved.size() + 1);
    for (const Entity entity : store.map.entities()) {
      firsts_.push_back({count_of(store.first_sources), patches});
      patches += count_of(entity.patches());
      for (const Brush brush : entity.brushes()) {
        store.first_sources.push_back(source);
        source += count_of(brush.planes());
      }
    }
    store.first_sources.push_back(source);
    store.meanings.resize(std::size_t{source} + patches);
    store.surfaces.resize(patches);
    plan_.brushes.reserve(solved.size());
    plan_.shapes.brushes.reserve(solved.size());
    plan_.shapes.drawn.reserve(source);
    plan_.looks.faces.reserve(source);
    plan_.spelling_of_face.reserve(source);
  }

  /// Adds an entity's brushes and patches to the model. The world has no use for origin brushes.
  void add(Entity entity, Smoothing smoothing, bool is_world) {
    const Classifier::Class& owner = classifier_.class_of(entity);
    for (const Brush brush : entity.brushes()) {
      if (!reporter_.failed()) add_brush(brush, owner, smoothing, is_world);
    }
    for (const Patch patch : entity.patches()) {
      if (!reporter_.failed()) add_patch(patch, owner);
    }
  }

  /// Of what has been added to the model, in map space.
  [[nodiscard]] const Bounds& bounds() const { return bounds_; }
  /// Of the model's origin brushes, in map space.
  [[nodiscard]] const Bounds& origin_brushes() const { return origin_brushes_; }

  /// Adds the model to the level, relative to `pivot` and still without its mesh and collider.
  void finish(std::size_t entity, Vec3 pivot) {
    Model& model = store_.models.emplace_back(Model{entity});
    if (!bounds_.empty()) {
      model.bounds = options_.space.bounds({bounds_.min - pivot, bounds_.max - pivot});
    }
    store_.pivots.push_back(pivot);
    store_.chunk_cells.emplace_back();
    const auto since = [](std::uint32_t& first, std::uint32_t last) {
      return Slice{std::exchange(first, last), last};
    };
    plan_.shapes.models.push_back({since(first_brush_, count_of(plan_.brushes)), pivot});
    plan_.patches_of_models.push_back(since(first_patch_, count_of(plan_.patches)));
    plan_.looks.patches_of_models.push_back(
        since(first_drawn_patch_, count_of(plan_.looks.patches)));
    skip();
  }

  /// In place of finish(), for an entity whose bounds() are empty.
  void skip() { bounds_ = origin_brushes_ = {}; }

  LevelPlan take_plan() {
    plan_.spellings = classifier_.spellings();
    return std::move(plan_);
  }

private:
  /// An entity's first brush and patch, among all of the map's.
  struct Firsts {
    std::uint32_t brush;
    std::uint32_t patch;
  };

  void add_brush(Brush brush, const Classifier::Class& owner, Smoothing smoothing, bool is_world) {
    const BrushVerdict whole = classifier_.classify(owner, brush, sides_);
    const std::size_t index = firsts_[brush.entity_index()].brush + brush.index();
    const SolvedBrush& solved = solved_[index];
    if (whole.ignored) {
      plan_.ignored.push_back(
          {brush, &solved, whole.role, whole.contents, count_of(plan_.spelling_of_face)});
      return;
    }
    if (!solved.diagnostics.empty()) {
      std::vector<Diagnostic> diagnostics = solved.diagnostics;
      locate_in_brush(diagnostics, brush);
      for (Diagnostic& diagnostic : diagnostics) reporter_.add(std::move(diagnostic));
    }
    if (!solved.exact) return;

    if (whole.origin && is_world) {
      reporter_.warn(Code::bad_origin_brush,
                     "the world has no pivot, so this origin brush is left out; move it into "
                     "the entity that should turn about it",
                     brush.entity_index(), brush.source().location, brush.index());
    } else if (whole.origin) {
      origin_brushes_.add(solved.welded->bounds);
    } else {
      bounds_.add(solved.welded->bounds);
      plan_.brushes.push_back(
          {brush, &solved, whole.role, whole.contents, count_of(plan_.spelling_of_face)});
      plan_.shapes.brushes.push_back(
          {.solid = options_.keep_hidden ? solved.welded : solved.exact,
           .faces = add_faces(store_.first_sources[index]),
           .model = count_of(store_.models),
           .opaque = whole.hides,
           .liquid = static_cast<std::uint32_t>(whole.contents & Contents::liquid),
           .smoothing_angle = smoothing.angle,
           .smoothing_group = smoothing.group});
    }
  }

  Slice add_faces(std::uint32_t source) {
    const std::uint32_t first = count_of(plan_.shapes.drawn);
    for (const Side& side : sides_) {
      plan_.spelling_of_face.push_back(side.spelling);
      plan_.shapes.drawn.push_back(std::uint8_t{side.verdict.drawn});
      plan_.looks.faces.push_back({note_meaning(*side.name, side.verdict, source), source});
      ++source;
    }
    return {first, count_of(plan_.shapes.drawn)};
  }

  /// Records a source's contents and texture. Returns the texture, or `no_index` if it has no
  /// triangles.
  std::uint32_t note_meaning(Classifier::Name& name, const Verdict& verdict, std::uint32_t source) {
    const std::uint32_t texture =
        verdict.drawn && options_.meshes ? classifier_.texture_of(name, verdict, source) : no_index;
    store_.meanings[source] = {verdict.contents, texture};
    return texture;
  }

  void add_patch(Patch patch, const Classifier::Class& owner) {
    Classifier::Name& name = classifier_.name_of(patch.texture());
    const Verdict verdict = classifier_.classify(owner, name, SurfaceFlags{});
    if (verdict.ignored || verdict.origin) return;
    Result<Surface> made =
        tessellate(patch, {.max_error = options_.patch_error, .limits = limits_});
    for (const Diagnostic& diagnostic : made.diagnostics()) reporter_.add(diagnostic);
    // A patch has no inside for a liquid to fill.
    const Contents contents = verdict.contents & ~Contents::liquid;
    if (!made || !is_within_limits(patch, *made, contents)) return;

    const std::uint32_t index =
        firsts_[patch.entity_index()].patch + static_cast<std::uint32_t>(patch.index());
    const Surface& surface = store_.surfaces[index] = *std::move(made);
    for (const SurfaceVertex& vertex : surface.vertices) bounds_.add(vertex.position);
    plan_.patches.push_back({patch, &surface, contents});
    const std::uint32_t source = store_.first_sources.back() + index;
    if (const std::uint32_t texture = note_meaning(name, verdict, source); texture != no_index) {
      plan_.looks.patches.push_back({surface.vertices, surface.indices, texture, source});
    }
  }

  /// A few lines can ask for millions of triangles, so the limits apply to the totals.
  bool is_within_limits(Patch patch, const Surface& surface, Contents contents) {
    patch_triangles_ += 2 * (surface.width - 1) * (surface.height - 1);
    if (options_.collision && contents != Contents::none)
      patch_hulls_ += surface.indices.size() / 3;
    Diagnostic error;
    if (patch_triangles_ > limits_.max_patch_triangles) {
      error = limit_error("the number of triangles for all patches up to this one",
                          "max_patch_triangles", limits_.max_patch_triangles);
    } else if (patch_hulls_ > limits_.max_patch_hulls) {
      error = limit_error("the number of hulls for all patches up to this one", "max_patch_hulls",
                          limits_.max_patch_hulls);
    } else {
      return true;
    }
    error.entity = static_cast<std::uint32_t>(patch.entity_index());
    reporter_.add(located(std::move(error), store_.map.text(), patch.source().location));
    return false;
  }

  LevelStore& store_;
  const SolvedBrushes& solved_;
  const LevelOptions& options_;
  Classifier& classifier_;
  LevelReporter& reporter_;
  Limits limits_;
  std::vector<Firsts> firsts_; ///< For each of the map's entities.
  std::vector<Side> sides_;
  std::size_t patch_triangles_ = 0;
  std::size_t patch_hulls_ = 0;
  LevelPlan plan_;

  // The current model.
  Bounds bounds_;
  Bounds origin_brushes_;
  std::uint32_t first_brush_ = 0;
  std::uint32_t first_patch_ = 0;
  std::uint32_t first_drawn_patch_ = 0;
};

} // namespace quakemap::detail
