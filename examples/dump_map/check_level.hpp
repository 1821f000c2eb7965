#pragma once

#include "game_files.hpp"
#include "inspection.hpp"
#include "options.hpp"

namespace dump_map {

/// --level and --lint. It reports the diagnostics that are not yet in `inspection` or `game`.
ExitCode check_level(const Inspection& inspection, const GameFiles& game, const Options& options);

} // namespace dump_map
