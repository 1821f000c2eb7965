#pragma once

// A ray tracer for pictures of levels. It needs no GPU, and its output depends on no thread count.

#include "scene.hpp"

#include <quakemap/core/parallel.hpp>
#include <quakemap/texture/image.hpp>

#include <cstddef>
#include <functional>
#include <optional>

namespace dump_map {

struct PictureOptions {
  unsigned width;
  unsigned height;
  std::optional<Viewpoint> viewpoint; ///< Absent for an overview.
  quakemap::ParallelFor parallel_for;
  std::function<void(std::size_t done, std::size_t total)> progress; ///< Called from any thread.
};

quakemap::Image render(const Scene& scene, const PictureOptions& options);

} // namespace dump_map
