#pragma once

#include <quakemap/level/detail/digest.hpp>
#include <quakemap/level/level.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

namespace quakemap::detail {

/// Pairs the entities of two levels, trying the most reliable criteria first.
class EntityMatcher {
public:
  EntityMatcher(const Level& earlier, const Level& later)
      : before(digests_of(earlier)), after(digests_of(later)), partners(after.size()),
        taken(before.size()) {
    using Key = std::optional<Digest>;
    using Item = const EntityDigest&;
    pair_by([](Item e) { return Key(Digest(e.all)); });
    pair_by([](Item e) { return Key(Digest(e.name, e.position)); });
    pair_by([](Item e) { return Key(Digest(e.keys, e.model)); });
    pair_by([](Item e) { return e.name.empty() ? Key() : Key(Digest(e.name)); });
    pair_by([](Item e) { return Key(Digest(e.position)); });
    pair_by([](Item e) { return Key(Digest(e.keys)); });
  }

  std::vector<EntityDigest> before;
  std::vector<EntityDigest> after;
  std::vector<std::optional<std::size_t>> partners; ///< For each of `after`.
  std::vector<bool> taken;                          ///< For each of `before`.

private:
  static std::vector<EntityDigest> digests_of(const Level& level) {
    std::vector<EntityDigest> digests;
    for (const LevelEntity& entity : level.entities()) digests.push_back(digest_of(entity, level));
    return digests;
  }

  /// Pairs, in file order, the unpaired entities with equal classnames and equal `key_of()`.
  void pair_by(std::optional<Digest> (*key_of)(const EntityDigest&)) {
    std::unordered_map<std::uint64_t, std::vector<std::size_t>> waiting;
    const auto queue_for = [&](const EntityDigest& entity) {
      const std::optional<Digest> key = key_of(entity);
      return key ? &waiting[Digest(entity.classname, key->value()).value()] : nullptr;
    };
    for (std::size_t i = before.size(); i-- > 0;) {
      if (auto* queue = taken[i] ? nullptr : queue_for(before[i])) queue->push_back(i);
    }
    for (std::size_t i = 0; i < after.size(); ++i) {
      auto* queue = partners[i] ? nullptr : queue_for(after[i]);
      if (queue == nullptr || queue->empty()) continue;
      partners[i] = queue->back();
      taken[queue->back()] = true;
      queue->pop_back();
    }
  }
};

} // namespace quakemap::detail
