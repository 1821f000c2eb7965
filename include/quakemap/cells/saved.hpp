#pragma once

// Saves and loads potentially visible sets (PVS), to keep beside a map or in
// BakedLight::visible_sets.

#include <quakemap/cells/detail/saved_sets.hpp>
#include <quakemap/cells/visible_sets.hpp>
#include <quakemap/core/result.hpp>

#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace quakemap {

/// Serialises potentially visible sets (PVS) to bytes, for a file. decode_visible_sets() loads them
/// on any machine, for a level with the same cells.
[[nodiscard]] inline std::string encode_visible_sets(const VisibleSets& sets) {
  return detail::encode_sets(storage_of(sets.cells()).graph, storage_of(sets));
}

/// Loads the potentially visible sets (PVS) that encode_visible_sets() wrote.
///
/// Fails with `stale-visible-sets` if the sets were built for other cells, as after an edit to a
/// wall, and with `bad-visible-sets` if the bytes are damaged or in another format. In either case,
/// call build_visible_sets() again.
inline Result<VisibleSets> decode_visible_sets(const Cells& cells, std::string_view bytes) {
  Result<detail::BitRows> rows = detail::decode_sets(storage_of(cells).graph, bytes);
  if (!rows) return {std::nullopt, std::move(rows).diagnostics()};
  return VisibleSets(cells, std::make_shared<detail::BitRows>(*std::move(rows)));
}

} // namespace quakemap
