#pragma once

// The functions that are slow to compile, built once into the library quakemap::compiled. A file
// that uses them compiles quickly, and they are optimised even in a debug build.
//
// Each has the arguments, results and contract of the function of the same name in namespace
// quakemap, and works on the same types, so a program may mix the two. Call them by their qualified
// names, as in quakemap::compiled::load().

#include <quakemap/cells/visible_sets.hpp>
#include <quakemap/collision/body.hpp>
#include <quakemap/collision/collider.hpp>
#include <quakemap/collision/hit.hpp>
#include <quakemap/collision/slide_types.hpp>
#include <quakemap/core/detail/function_ref.hpp>
#include <quakemap/core/result.hpp>
#include <quakemap/level/changes.hpp>
#include <quakemap/level/level.hpp>
#include <quakemap/level/options.hpp>
#include <quakemap/lightmap/baked_light.hpp>
#include <quakemap/lightmap/options.hpp>
#include <quakemap/map/map.hpp>
#include <quakemap/map/options.hpp>
#include <quakemap/mesh/input.hpp>
#include <quakemap/mesh/mesh.hpp>

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

namespace quakemap::compiled {

/// Reads a map of any dialect from a copy of `text`. See quakemap::parse().
Result<Map> parse(std::string_view text, const ParseOptions& options = {});

/// Reads a map from `text`, which must outlive the map. See quakemap::parse_borrowed().
Result<Map> parse_borrowed(std::string_view text, const ParseOptions& options = {});

/// Deleted, because a temporary string would be destroyed before the map is used.
template <class Text>
  requires std::is_same_v<std::remove_const_t<Text>, std::string>
Result<Map> parse_borrowed(Text&& text, const ParseOptions& options = {}) = delete;

/// Reads a map from a file. See quakemap::load().
Result<Map> load(const std::filesystem::path& path, const ParseOptions& options = {});

/// Reads a map from the rest of a stream that is open in binary mode. See quakemap::load().
Result<Map> load(std::FILE* stream, const ParseOptions& options = {});

/// Builds the triangle mesh of one model's visible surface. See quakemap::build_mesh().
Result<Mesh> build_mesh(const MeshInput& input, const MeshOptions& options = {});

/// Builds a map's meshes, colliders and entities. See quakemap::build_level().
Result<Level> build_level(const Map& map, const LevelOptions& options = {});

/// Builds a level incrementally, from the level before an edit. See quakemap::rebuild_level().
Result<Level> rebuild_level(const Level& previous, const Map& map,
                            const LevelOptions& options = {});

/// Computes which parts of a level may see which (a PVS). See quakemap::build_visible_sets().
Result<VisibleSets> build_visible_sets(const Cells& cells, const VisibleSetOptions& options = {});

/// Returns what changed between two levels that were built with the same options. See
/// quakemap::compare_levels().
[[nodiscard]] LevelChanges compare_levels(const Level& before, const Level& after);

/// Bakes a level's lights into lightmaps. See quakemap::bake().
Result<BakedLight> bake(const Level& level, const BakeOptions& options = {});

/// Returns whether `light` was baked from a different level or with different options. See
/// quakemap::is_stale().
[[nodiscard]] bool is_stale(const BakedLight& light, const Level& level,
                            const BakeOptions& options = {});

/// Casts a ray from `start` to `end`, and returns the first hit. See quakemap::trace_ray().
Trace trace_ray(const ColliderSet& world, Vec3 start, Vec3 end, Contents mask = Contents::solid);

/// Sweeps `box` from `start` towards `end` until it hits a hull. See quakemap::trace_box().
Trace trace_box(const ColliderSet& world, const Bounds& box, Vec3 start, Vec3 end,
                Contents mask = Contents::blocks_player);

/// Returns the contents of all hulls that contain `point`. See quakemap::point_contents().
Contents point_contents(const ColliderSet& world, Vec3 point, Contents mask = Contents::all);

/// Calls `visit` for each hull that `box` overlaps at `position`. See quakemap::for_each_overlap().
void for_each_overlap(const ColliderSet& world, const Bounds& box, Vec3 position, Contents mask,
                      detail::FunctionRef<void(std::size_t model, Hull hull)> visit);

/// Returns the contents of all hulls that `box` overlaps at `position`. See
/// quakemap::box_contents().
Contents box_contents(const ColliderSet& world, const Bounds& box, Vec3 position,
                      Contents mask = Contents::all);

/// Moves `box` from `start` at `velocity`, along walls and over steps. See quakemap::slide_box().
Slide slide_box(const ColliderSet& world, const Bounds& box, Vec3 start, Vec3 velocity,
                double seconds, const SlideOptions& options = {});

/// Sweeps a box, sphere or capsule until it hits a hull. See quakemap::trace_shape().
Trace trace_shape(const ColliderSet& world, const Shape& shape, Vec3 start, Vec3 end,
                  Contents mask = Contents::blocks_player);

/// Calls `visit` for each hull that `shape` overlaps. See quakemap::for_each_overlap().
void for_each_overlap(const ColliderSet& world, const Shape& shape, Vec3 position, Contents mask,
                      detail::FunctionRef<void(std::size_t model, Hull hull)> visit);

/// Returns the contents of all hulls that `shape` overlaps at `position`. See
/// quakemap::shape_contents().
Contents shape_contents(const ColliderSet& world, const Shape& shape, Vec3 position,
                        Contents mask = Contents::all);

/// Moves a box, sphere or capsule along walls and over steps. See quakemap::slide_shape().
Slide slide_shape(const ColliderSet& world, const Shape& shape, Vec3 start, Vec3 velocity,
                  double seconds, const SlideOptions& options = {});

/// Calls `visit` for each hull along a ray, nearest first. See quakemap::for_each_crossing().
void for_each_crossing(const ColliderSet& world, Vec3 start, Vec3 end, Contents mask,
                       detail::FunctionRef<bool(const Crossing&)> visit);

/// Moves a model, and the bodies that it carries or pushes. See quakemap::move_model().
Move move_model(std::span<PosedCollider> world, std::size_t model, const Pose& pose,
                std::span<Body> bodies);

/// Moves a model, and a single body that it may carry or push. See quakemap::move_model().
Move move_model(std::span<PosedCollider> world, std::size_t model, const Pose& pose, Body& body);

} // namespace quakemap::compiled
