#pragma once

#include <quakemap/level/detail/reporter.hpp>
#include <quakemap/level/group.hpp>
#include <quakemap/map/detail/group_keys.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace quakemap::detail {

/// Where each of a map's entities stands among TrenchBroom's layers and groups.
class GroupTree {
public:
  GroupTree(const Map& map, bool keep_omitted, LevelReporter& reporter)
      : entities_(map.entities()), nodes_(entities_.size()) {
    find_parents(reporter);
    const std::optional<Entity> world = map.find("worldspawn");
    if (!keep_omitted) {
      default_layer_omitted_ = world && says_omit(*world);
      for (const Entity entity : entities_) {
        Node& node = nodes_[entity.index()];
        node.omitted = node.is_group && says_omit(entity);
      }
    }
    for (std::size_t i = 0; i < nodes_.size(); ++i) inherit(i, reporter);
    std::size_t count = 0;
    for (Node& node : nodes_) {
      if (node.is_group && !node.omitted) node.index = count++;
    }
  }

  [[nodiscard]] bool omitted(Entity entity) const { return nodes_[entity.index()].omitted; }
  [[nodiscard]] bool is_group(Entity entity) const { return nodes_[entity.index()].is_group; }

  /// The name of the layer that an entity is, or is in at any depth.
  [[nodiscard]] std::string_view layer_of(Entity entity) const {
    return nodes_[entity.index()].layer_name;
  }

  /// The index in groups() of what holds an entity that is not omitted.
  [[nodiscard]] std::optional<std::size_t> group_of(Entity entity) const {
    const std::optional<std::size_t> parent = nodes_[entity.index()].parent;
    return parent ? std::optional(nodes_[*parent].index) : std::nullopt;
  }

  /// Those that are not omitted, in file order.
  [[nodiscard]] std::vector<Group> groups() const {
    std::vector<Group> found;
    for (const Entity entity : entities_) {
      if (!is_group(entity) || omitted(entity)) continue;
      found.push_back({entity, entity.value("_tb_name").value_or(""),
                       nodes_[entity.index()].is_layer, group_of(entity)});
    }
    return found;
  }

private:
  enum class Visit : std::uint8_t { waiting, under_way, done };

  struct Node {
    std::optional<std::size_t> parent;
    std::size_t index = 0; ///< In groups().
    std::string_view layer_name = "Default Layer";
    bool is_group = false;
    bool is_layer = false;
    bool omitted = false;
    Visit visit = Visit::waiting;
  };

  static bool says_omit(Entity entity) {
    return entity.number("_tb_layer_omit_from_export").value_or(0) != 0;
  }

  static std::string kind_of(bool is_layer) { return is_layer ? "layer" : "group"; }

  void find_parents(LevelReporter& reporter) {
    // A layer and a group may have the same id.
    std::unordered_map<std::string_view, std::size_t> layers;
    std::unordered_map<std::string_view, std::size_t> groups;
    for (const Entity entity : entities_) {
      if (entity.classname() != "func_group") continue;
      Node& node = nodes_[entity.index()];
      const GroupKeys keys = group_keys_of(entity);
      node.is_layer = keys.is_layer;
      node.is_group = keys.is_group;
      if (node.is_layer) node.layer_name = entity.value("_tb_name").value_or("");
      const std::string_view id = keys.id;
      if (!node.is_group || id.empty()) continue;
      if ((node.is_layer ? layers : groups).emplace(id, entity.index()).second) continue;
      reporter.warn(Code::bad_group,
                    "an earlier " + kind_of(node.is_layer) + " has the id " + quote(id) +
                        " and takes this one's members; give each its own id",
                    entity, "_tb_id");
    }
    for (const Entity entity : entities_) {
      const GroupKeys keys = group_keys_of(entity);
      const std::string_view id = keys.parent_id;
      Node& node = nodes_[entity.index()];
      if (id.empty()) continue;
      const auto& by_id = keys.in_layer ? layers : groups;
      if (const auto found = by_id.find(id); found != by_id.end()) {
        node.parent = found->second;
      } else {
        reporter.warn(Code::bad_group,
                      "no " + kind_of(keys.in_layer) + " has the id " + quote(id) +
                          ", so this entity is put in the default layer",
                      entity, keys.parent_key());
      }
    }
  }

  /// Climbs to a node that is settled, then settles the way back. Chains may be too long to
  /// recurse.
  void inherit(std::size_t start, LevelReporter& reporter) {
    for (std::optional<std::size_t> at = start; at && nodes_[*at].visit == Visit::waiting;) {
      Node& node = nodes_[*at];
      node.visit = Visit::under_way;
      path_.push_back(*at);
      if (node.parent && nodes_[*node.parent].visit == Visit::under_way) {
        node.parent.reset();
        reporter.warn(Code::bad_group,
                      "this group is inside itself, so it is put in the default layer",
                      entities_[*at], group_keys_of(entities_[*at]).parent_key());
      }
      at = node.parent;
    }
    for (; !path_.empty(); path_.pop_back()) {
      Node& node = nodes_[path_.back()];
      node.omitted |=
          node.parent ? nodes_[*node.parent].omitted : default_layer_omitted_ && !node.is_layer;
      if (node.parent) node.layer_name = nodes_[*node.parent].layer_name;
      node.visit = Visit::done;
    }
  }

  EntityRange entities_;
  std::vector<Node> nodes_;
  std::vector<std::size_t> path_;
  bool default_layer_omitted_ = false;
};

} // namespace quakemap::detail
