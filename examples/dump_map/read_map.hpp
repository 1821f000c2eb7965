#pragma once

#include "options.hpp"

#include <quakemap/core/parallel.hpp>
#include <quakemap/core/result.hpp>
#include <quakemap/map/map.hpp>

namespace dump_map {

/// The input, with recovery on, so that all that is readable comes back.
quakemap::Result<quakemap::Map> read_map(const Options& options,
                                         const quakemap::ParallelFor& parallel_for);

} // namespace dump_map
