#pragma once

#include "inspection.hpp"
#include "output.hpp"

#include <string_view>

namespace dump_map {

/// A summary, then entities and brushes, for a person to read.
void describe(Output& out, const Inspection& inspection, std::string_view file);

} // namespace dump_map
