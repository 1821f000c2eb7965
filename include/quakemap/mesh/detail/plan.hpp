#pragma once

// What the mesh stages work from. All models are in one plan, so that threads share them evenly.

#include <quakemap/core/detail/slice.hpp>
#include <quakemap/core/uv_map.hpp>
#include <quakemap/geometry/detail/solid.hpp>
#include <quakemap/mesh/input.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

namespace quakemap::detail {

/// All that decides the shape of the meshes.
struct ShapePlan {
  /// The fields that MeshBrush also has mean the same.
  struct Brush {
    std::shared_ptr<const Solid> solid; ///< Exact, or welded if hidden faces are kept. Not null.
    Slice faces;                        ///< One for each of its planes, in `drawn` and Looks.
    std::uint32_t model = 0;
    bool opaque = true;
    std::uint32_t liquid = 0;
    double smoothing_angle = 0; ///< Finite.
    std::uint32_t smoothing_group = 0;

    /// The opaque brushes, each liquid and the rest are stitched apart, so that glass gives a wall
    /// no vertices.
    [[nodiscard]] std::int64_t stitching_class() const {
      return opaque ? -1 : std::int64_t{liquid};
    }
  };

  struct Model {
    Slice brushes;
    Vec3 pivot;
  };

  std::vector<Model> models;
  std::vector<Brush> brushes;      ///< Model by model.
  std::vector<std::uint8_t> drawn; ///< For each face.

  [[nodiscard]] bool draws(const Brush& brush, const Solid::Face& face) const {
    return drawn[brush.faces.first + face.index] != 0;
  }

  [[nodiscard]] Vec3 pivot_of(std::uint32_t brush) const {
    return models[brushes[brush].model].pivot;
  }
};

/// The data that only the last stage needs. It changes with each save, so a rebuild reuses none.
struct Looks {
  struct Face {
    std::uint32_t texture = 0;
    std::uint32_t source = 0;
  };

  std::vector<Face> faces;
  /// Returns the UV map, in repeats, of a face of a planned brush. It is called only for visible
  /// faces, and from any thread.
  std::function<UvMap(std::uint32_t brush, std::uint32_t face)> uv_of;
  std::vector<MeshPatch> patches;
  std::vector<Slice> patches_of_models;
};

} // namespace quakemap::detail
