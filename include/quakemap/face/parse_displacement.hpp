#pragma once

// A Valve400 displacement block to its fields.

#include <quakemap/core/limits.hpp>
#include <quakemap/core/result.hpp>
#include <quakemap/face/detail/displacement_decoder.hpp>
#include <quakemap/face/detail/piece.hpp>
#include <quakemap/face/displacement.hpp>

namespace quakemap {

/// Decodes a Valve400 displacement block, braces included, such as RawFace::displacement.
inline Result<Displacement> parse_displacement(const Source& source, const Limits& limits = {}) {
  return detail::decode_piece<Displacement>(source, limits, detail::decode_displacement);
}

} // namespace quakemap
