#pragma once

// What changed between two loads of a map.

#include <quakemap/level/changes.hpp>
#include <quakemap/level/detail/chunk_changes.hpp>
#include <quakemap/level/detail/matcher.hpp>
#include <quakemap/level/level.hpp>

#include <cstddef>
#include <optional>
#include <vector>

namespace quakemap {

/// Returns what changed between two levels that were built with the same options, for hot reload.
/// Levels are compared by content, since an editor renumbers entities when it saves.
///
/// An edited entity is recognised if it keeps its classname and one of: its name, its position, or
/// all keys except those that set its position and rotation. Equal candidates pair up in file
/// order. Content is compared by 64-bit hashes.
[[nodiscard]] inline LevelChanges compare_levels(const Level& before, const Level& after) {
  const detail::EntityMatcher matcher(before, after);
  LevelChanges changes;
  Changes& entities = changes.entities;
  Changes& models = changes.models;
  std::vector<bool> model_taken(before.models().size());
  changes.chunks.resize(after.models().size());
  for (std::size_t now = 0; now < matcher.after.size(); ++now) {
    const std::optional<std::size_t> was = matcher.partners[now];
    if (was) {
      const bool same = matcher.before[*was].all == matcher.after[now].all;
      (same ? entities.kept : entities.changed).push_back({*was, now});
    } else {
      entities.added.push_back(now);
    }
    const std::optional<std::size_t> model = after.entities()[now].model;
    const std::optional<std::size_t> old_model = was ? before.entities()[*was].model : std::nullopt;
    if (!model) continue;
    detail::ChunkList earlier;
    if (old_model) {
      earlier = {matcher.before[*was].chunks, store_of(before).chunk_cells[*old_model]};
      const bool same = matcher.before[*was].model == matcher.after[now].model;
      (same ? models.kept : models.changed).push_back({*old_model, *model});
      model_taken[*old_model] = true;
    } else {
      models.added.push_back(*model);
    }
    changes.chunks[*model] = detail::compare_chunks(
        earlier, {matcher.after[now].chunks, store_of(after).chunk_cells[*model]});
  }
  for (std::size_t i = 0; i < matcher.taken.size(); ++i) {
    if (!matcher.taken[i]) entities.removed.push_back(i);
  }
  for (std::size_t i = 0; i < model_taken.size(); ++i) {
    if (!model_taken[i]) models.removed.push_back(i);
  }
  return changes;
}

} // namespace quakemap
