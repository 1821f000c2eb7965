#pragma once

#include "options.hpp"

#include <quakemap/core/parallel.hpp>
#include <quakemap/core/result.hpp>
#include <quakemap/map/map.hpp>

namespace dump_map {

/// The input, with recovery on, so that all that is readable comes back.
quakemap::Result<quakemap::Map> read_map(const Options& options,
                                         const quakemap::ParallelFor& parallel_for);

/// What to call the text that the map's lines are in. For an imported level that is not the file.
std::string map_text_name(const Options& options);

} // namespace dump_map
