#pragma once

// What the tests and the fuzzer hold writing to. Each gives the first broken promise, or an empty
// string. They judge by what the reader makes of the output, and share no code with the writer.

#include <quakemap/map/map.hpp>

#include <cstdint>
#include <string>

namespace quakemap::test {

/// An empty set of edits, and one that sets each texture to itself, give the same bytes.
std::string round_trip_fault(const Map& map);

/// The output reads as `dialect`, and each property, vertex, UV, flag and patch is as before or has
/// a warning on its line.
std::string conversion_fault(const Map& map, Dialect dialect);

/// Seeded edits of every kind, made both to the map and to a plain model of it, agree.
/// `with_geometry` also compares vertices and UVs, which presumes sane numbers.
std::string edit_fault(const Map& map, std::uint32_t seed, int count, bool with_geometry = true);

} // namespace quakemap::test
