#pragma once

#include "scene.hpp"
#include "tracer.hpp"

#include <quakemap/core/parallel.hpp>

#include <vector>

namespace dump_map {

/// Returns, for each triangle, whether an overview shows it. A sealed level shows those that face
/// the space that holds the entities, and an open level shows all. Sky is never shown.
/// `parallel_for` must not be empty.
std::vector<bool> find_interior(const Scene& scene, const Tracer& tracer,
                                const quakemap::ParallelFor& parallel_for);

} // namespace dump_map
