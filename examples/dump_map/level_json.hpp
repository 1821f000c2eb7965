#pragma once

#include "options.hpp"
#include "output.hpp"

#include <quakemap/level/level.hpp>

#include <optional>
#include <span>

namespace dump_map {

/// --level. Without a level the lists are empty, and the diagnostics say why.
void write_level(Output& out, const std::optional<quakemap::Level>& level,
                 std::span<const quakemap::Diagnostic> diagnostics, const Options& options);

} // namespace dump_map
