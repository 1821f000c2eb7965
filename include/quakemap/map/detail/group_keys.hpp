#pragma once

// The keys by which TrenchBroom records its layers and groups.

#include <quakemap/core/detail/text.hpp>
#include <quakemap/map/entity.hpp>

#include <string_view>

namespace quakemap::detail {

inline constexpr std::string_view linked_id_key = "_tb_linked_group_id";

/// Layers and groups are numbered separately, so a layer and a group may have the same id.
struct GroupKeys {
  bool is_group = false; ///< Also for a layer.
  bool is_layer = false;
  std::string_view id{};
  std::string_view parent_id{}; ///< Empty in the default layer.
  bool in_layer = false;        ///< Whether the parent is a layer.

  [[nodiscard]] std::string_view parent_key() const { return in_layer ? "_tb_layer" : "_tb_group"; }
};

/// `value_of(key)` returns the entity's value for a key, or an empty string.
template <class ValueOf> GroupKeys read_group_keys(std::string_view classname, ValueOf value_of) {
  // Ids are numbers, so zeros in front do not count.
  const auto id_in = [&value_of](std::string_view key) {
    std::string_view id = trimmed(value_of(key));
    while (id.size() > 1 && id[0] == '0') id.remove_prefix(1);
    return id;
  };
  GroupKeys keys;
  if (classname == "func_group") {
    keys.is_layer = value_of("_tb_type") == "_tb_layer";
    keys.is_group = keys.is_layer || value_of("_tb_type") == "_tb_group";
    if (keys.is_group) keys.id = id_in("_tb_id");
  }
  if (keys.is_layer || classname == "worldspawn") return keys;
  // TrenchBroom reads `_tb_group` only if there is no `_tb_layer`.
  keys.parent_id = id_in("_tb_layer");
  keys.in_layer = !keys.parent_id.empty();
  if (!keys.in_layer) keys.parent_id = id_in("_tb_group");
  return keys;
}

inline GroupKeys group_keys_of(Entity entity) {
  return read_group_keys(entity.classname(), [&entity](std::string_view key) {
    return entity.value(key).value_or("");
  });
}

} // namespace quakemap::detail
