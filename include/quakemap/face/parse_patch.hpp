#pragma once

// A patchDef2 or patchDef3 block to a patch.

#include <quakemap/core/limits.hpp>
#include <quakemap/core/result.hpp>
#include <quakemap/face/detail/patch_decoder.hpp>
#include <quakemap/face/detail/piece.hpp>
#include <quakemap/face/patch_definition.hpp>

namespace quakemap {

/// Decodes a patchDef2 or patchDef3 block, outer braces included, such as an element of
/// RawEntity::patches.
inline Result<PatchDefinition> parse_patch(const Source& source, const Limits& limits = {}) {
  return detail::decode_piece<PatchDefinition>(source, limits, detail::PatchDecoder::decode);
}

} // namespace quakemap
