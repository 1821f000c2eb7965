#pragma once

#include <quakemap/game/detail/class_store.hpp>

namespace quakemap::detail {

/// Reads Radiant's XML .ent format. A build without pugixml reports that it cannot read it.
void read_ent(const GameText& file, ClassCollector& out);

} // namespace quakemap::detail
