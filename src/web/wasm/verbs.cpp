// The verbs of quakemap::compiled, for a module that must be both small and quick. Nearly all the
// time goes to a third of the code. So that third is optimised as usual, and the rest is marked
// `minsize`. A header belongs to the first of the three parts that includes it.

// NOLINTBEGIN(bugprone-suspicious-include)

// Small.
#pragma clang attribute push(__attribute__((minsize)), apply_to = function)
#include <algorithm>
#include <filesystem>
#include <functional>
#include <string>
#include <unordered_map>
#include <vector>

#include <quakemap/core/result.hpp>
#pragma clang attribute pop

// Quick.
#include <quakemap/collision/detail/hull_store_builder.hpp>
#include <quakemap/geometry/detail/solve.hpp>
#include <quakemap/lightmap/detail/tracer.hpp>
#include <quakemap/map/detail/map_sink.hpp>
#include <quakemap/mesh/detail/batcher.hpp>
#include <quakemap/mesh/detail/shaper.hpp>
#include <quakemap/parse/detail/grammar.hpp>

// Small.
#pragma clang attribute push(__attribute__((minsize)), apply_to = function)
#include "compiled/collision.cpp"
#include "compiled/level.cpp"
#include "compiled/lightmap.cpp"
#include "compiled/map.cpp"
#pragma clang attribute pop

// NOLINTEND(bugprone-suspicious-include)
