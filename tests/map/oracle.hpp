#pragma once

// What must hold for any bytes at all. The fuzzer and the seeded tests share it.

#include <quakemap/map/map.hpp>

#include <string>
#include <string_view>

namespace quakemap::test {

/// Everything that a map says, as text, for comparing two. With `places`, lines and offsets too.
std::string describe(const Map& map, bool places);

/// The first broken promise for this input, or an empty string: diagnostics are located, recovery
/// and cutting into chunks change nothing that they should not, the raw stage and the face parser
/// agree with the Map, and every brush is a sound solid or says why not.
std::string broken_promise(std::string_view text);

} // namespace quakemap::test
