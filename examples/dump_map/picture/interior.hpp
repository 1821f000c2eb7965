#pragma once

#include "scene.hpp"
#include "tracer.hpp"

#include <quakemap/core/parallel.hpp>

#include <vector>

namespace dump_map {

/// For each triangle, whether an overview shows it. Of a sealed level, those are the ones that face
/// the space with the entities in it, and of an open level all. The sky is never among them.
/// `parallel_for` must not be empty.
std::vector<bool> find_interior(const Scene& scene, const Tracer& tracer,
                                const quakemap::ParallelFor& parallel_for);

} // namespace dump_map
