#pragma once

#include "options.hpp"

#include <quakemap/core/parallel.hpp>
#include <quakemap/core/result.hpp>
#include <quakemap/map/map.hpp>

namespace dump_map {

/// Reads the input with error recovery on, so that everything readable is returned.
quakemap::Result<quakemap::Map> read_map(const Options& options,
                                         const quakemap::ParallelFor& parallel_for);

/// The name, for diagnostics, of the text that the map's line numbers refer to. For an imported
/// level, that is not the input file.
std::string map_text_name(const Options& options);

} // namespace dump_map
