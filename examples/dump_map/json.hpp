#pragma once

#include "inspection.hpp"
#include "output.hpp"

namespace dump_map {

/// --stats
void write_stats(Output& out, const Inspection& inspection);

/// --json
void write_json(Output& out, const Inspection& inspection);

} // namespace dump_map
