#pragma once

// What --seal and --pointfile add to any mode that builds a level.

#include "options.hpp"

#include <quakemap/level/level.hpp>

#include <vector>

namespace dump_map {

/// Removes the diagnostics of sealing unless a flag asked for them, since lint and overviews seal
/// the level even without one.
std::vector<quakemap::Diagnostic> asked_for(std::vector<quakemap::Diagnostic> diagnostics,
                                            const Options& options);

/// Writes the leak's trail, if --pointfile names a file. Without a leak it removes that file, as
/// qbsp does, so that the editor shows no old trail. Reports a failure, and then returns false.
bool save_point_file(const quakemap::Level& level, const Options& options);

} // namespace dump_map
