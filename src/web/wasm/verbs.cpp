// The functions of quakemap::compiled, for a module that must be both small and quick. The headers
// where inlining saves most time are optimised as usual, and the rest are marked `minsize`. A
// header belongs to the first part that includes it.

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
#include <quakemap/core/detail/hierarchy.hpp>
#include <quakemap/core/detail/name_table.hpp>
#include <quakemap/geometry/detail/bezier.hpp>
#include <quakemap/parse/detail/plane_syntax.hpp>

// Small.
#pragma clang attribute push(__attribute__((minsize)), apply_to = function)
#include <quakemap/geometry/detail/solve.hpp>
#include <quakemap/mesh/detail/merge.hpp>
#pragma clang attribute pop

// Quick.
#include <quakemap/mesh/detail/outliner.hpp>
#include <quakemap/mesh/detail/stitcher.hpp>

// Small.
#pragma clang attribute push(__attribute__((minsize)), apply_to = function)
#include "compiled/collision.cpp"
#include "compiled/level.cpp"
#include "compiled/lightmap.cpp"
#include "compiled/map.cpp"
#pragma clang attribute pop

// NOLINTEND(bugprone-suspicious-include)
