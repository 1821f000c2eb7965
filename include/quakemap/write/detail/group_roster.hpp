#pragma once

// The members of each layer and group, with the edits so far applied.

#include <quakemap/map/detail/group_keys.hpp>
#include <quakemap/write/detail/edit_records.hpp>

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// A map's entities followed by the added ones, in one range of indices.
struct EditedEntities {
  const Map& map;
  const EditRecords& records;

  [[nodiscard]] std::size_t size() const { return map.entities().size() + records.added.size(); }

  /// Returns null for an entity that has no edits.
  [[nodiscard]] const EntityEdit* edit(std::size_t entity) const {
    if (entity >= map.entities().size()) return &records.added[entity - map.entities().size()];
    const auto found = records.entities.find(entity);
    return found != records.entities.end() ? &found->second : nullptr;
  }

  [[nodiscard]] bool removed(std::size_t entity) const {
    return edit(entity) && edit(entity)->removed;
  }

  [[nodiscard]] std::string_view value(std::size_t entity, std::string_view key) const {
    const EntityEdit* changes = edit(entity);
    if (changes && changes->properties) return changes->properties->value(key);
    return map.entities()[entity].value(key).value_or("");
  }

  [[nodiscard]] GroupKeys keys(std::size_t entity) const {
    return read_group_keys(value(entity, "classname"),
                           [&](std::string_view key) { return value(entity, key); });
  }
};

/// Removed entities stay listed, so that removing one costs nothing here.
class GroupRoster {
public:
  /// Identifies a layer or group: whether it is a layer, and its id.
  using Name = std::pair<bool, std::string>;

  /// Takes in the entities that were added since the last call.
  void update(const EditedEntities& all) {
    for (; known_ < all.size(); ++known_) {
      const GroupKeys keys = all.keys(known_);
      if (!keys.parent_id.empty())
        members_[{keys.in_layer, std::string(keys.parent_id)}].push_back(known_);
      if (!keys.is_group) continue;
      if (!keys.id.empty()) holders_[{keys.is_layer, std::string(keys.id)}].push_back(known_);
      ++linked_[std::string(all.value(known_, linked_id_key))];
      raise(last_id_, keys.id);
      raise(last_layer_, all.value(known_, "_tb_layer_sort_index"));
    }
  }

  /// The group that owns the members of this name: the first with the name that is not removed.
  [[nodiscard]] std::optional<std::size_t> holder(const EditedEntities& all,
                                                  const Name& name) const {
    for (const std::size_t group : find(holders_, name)) {
      if (!all.removed(group)) return group;
    }
    return std::nullopt;
  }

  /// The entities that have this name as their parent and are not removed.
  [[nodiscard]] std::vector<std::size_t> members(const EditedEntities& all,
                                                 const Name& name) const {
    std::vector<std::size_t> left;
    for (const std::size_t member : find(members_, name)) {
      if (!all.removed(member)) left.push_back(member);
    }
    return left;
  }

  /// `top` and all that is in it at any depth, in file order.
  [[nodiscard]] std::set<std::size_t> family(const EditedEntities& all, std::size_t top) const {
    std::set<std::size_t> found;
    for (std::vector<std::size_t> waiting{top}; !waiting.empty();) {
      const std::size_t entity = waiting.back();
      waiting.pop_back();
      // A broken file may have a group inside itself.
      if (all.removed(entity) || !found.insert(entity).second) continue;
      const GroupKeys keys = all.keys(entity);
      const Name name{keys.is_layer, keys.id};
      if (!keys.is_group || holder(all, name) != entity) continue;
      for (const std::size_t member : members(all, name)) waiting.push_back(member);
    }
    return found;
  }

  /// TrenchBroom gives every group a link id. It is linked only if another has the same.
  [[nodiscard]] bool is_shared(std::string_view linked_id) const {
    const auto found = linked_.find(linked_id);
    return !linked_id.empty() && found != linked_.end() && found->second > 1;
  }

  std::string new_id() { return std::to_string(++last_id_); }
  std::string new_layer_index() { return std::to_string(++last_layer_); }

private:
  using Lists = std::map<Name, std::vector<std::size_t>>;

  static std::span<const std::size_t> find(const Lists& lists, const Name& name) {
    const auto found = lists.find(name);
    return found != lists.end() ? found->second : std::span<const std::size_t>();
  }

  /// Raises `last` to `number`. A number so large that counting on from it could overflow is
  /// ignored, since counting never reaches it.
  static void raise(std::int64_t& last, std::string_view number) {
    const std::optional<std::int64_t> value = parse_integer(number);
    if (value && *value < (std::int64_t{1} << 62U)) last = std::max(last, *value);
  }

  std::size_t known_ = 0;
  Lists members_;
  Lists holders_;
  std::map<std::string, std::size_t, std::less<>> linked_;
  std::int64_t last_id_ = 0;
  std::int64_t last_layer_ = -1;
};

/// Describes what the edits of one layer or group leave behind, or returns an empty string. `keys`
/// are the group's keys before the edits.
inline std::string stranding_by(const EditedEntities& all, const GroupRoster& roster,
                                std::size_t entity, const GroupKeys& keys) {
  const GroupRoster::Name name{keys.is_layer, keys.id};
  const std::optional<std::size_t> holder = roster.holder(all, name);
  const std::string kind = keys.is_layer ? "layer" : "group";
  const auto count_left = [&](bool unmoved_only) {
    return std::ranges::count_if(roster.members(all, name), [&](std::size_t member) {
      return !unmoved_only || !all.edit(member) || !all.edit(member)->moved;
    });
  };
  if (holder && holder != entity && entity >= all.map.entities().size()) {
    return "the new " + kind + " has the id " + quote(keys.id) +
           " of an earlier one, which keeps all members; copy_group() gives new ids";
  }
  if (const auto orphans = holder ? 0 : count_left(false); orphans > 0) {
    return "this " + kind + " or its id is gone, and " + std::to_string(orphans) +
           " of its members fall into the default layer; remove_group() takes them along";
  }
  if (const auto behind = holder == entity && all.edit(entity)->moved ? count_left(true) : 0;
      behind > 0) {
    return "this " + kind + "'s brushes move without " + std::to_string(behind) +
           " of its members; transform_group() takes them along";
  }
  return {};
}

/// For each entity whose edit has left members of a layer or group behind, the warning.
inline std::map<std::size_t, Diagnostic> find_stranded(const EditedEntities& all) {
  std::vector<std::pair<std::size_t, GroupKeys>> groups;
  for (const auto& [entity, edit] : all.records.entities) {
    const GroupKeys before = group_keys_of(all.map.entities()[entity]);
    if (before.is_group) groups.emplace_back(entity, before);
  }
  for (std::size_t entity = all.map.entities().size(); entity < all.size(); ++entity) {
    if (all.keys(entity).is_group && !all.removed(entity))
      groups.emplace_back(entity, all.keys(entity));
  }
  std::map<std::size_t, Diagnostic> warnings;
  if (groups.empty()) return warnings;

  GroupRoster roster;
  roster.update(all);
  for (const auto& [entity, keys] : groups) {
    std::string message = stranding_by(all, roster, entity, keys);
    if (!message.empty())
      warnings.emplace(entity, make_warning(Code::stranded_members, std::move(message)));
  }
  return warnings;
}

} // namespace quakemap::detail
