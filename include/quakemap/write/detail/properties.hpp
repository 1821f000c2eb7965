#pragma once

// An entity's properties while they are being changed.

#include <quakemap/map/entity.hpp>
#include <quakemap/write/detail/format.hpp>
#include <quakemap/write/detail/lines.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace quakemap::detail {

struct PropertyList {
  struct Entry {
    std::string key;
    std::string value;
    std::optional<std::size_t> source{}; ///< Its index in the input's entity.
  };

  PropertyList() = default;

  explicit PropertyList(Entity entity) {
    entries.reserve(entity.properties().size());
    for (const Property item : entity.properties()) {
      entries.push_back({std::string(item.key), std::string(item.value), entries.size()});
    }
  }

  /// The last entry with this key, which is the one that games use, or null.
  [[nodiscard]] const Entry* find(std::string_view key) const {
    for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
      if (entry->key == key) return &*entry;
    }
    return nullptr;
  }

  [[nodiscard]] std::string_view value(std::string_view key) const {
    const Entry* entry = find(key);
    return entry != nullptr ? std::string_view(entry->value) : std::string_view();
  }

  void add(std::string_view key, std::string_view value) {
    entries.push_back({std::string(key), std::string(value)});
  }

  /// Games read the last of several, and TrenchBroom the first, so all of them get the value.
  void set(std::string_view key, std::string_view value) {
    if (find(key) == nullptr) add(key, value);
    for (Entry& entry : entries) {
      if (entry.key == key) entry.value = value;
    }
  }

  void remove(std::string_view key) {
    std::erase_if(entries, [key](const Entry& entry) { return entry.key == key; });
  }

  Vec3 brush_origin() { return detail::brush_origin(value("classname"), value("origin")); }

  std::vector<Entry> entries;
};

/// Whether some of its properties come from an entityDef, and so have no quotes in the text.
inline bool has_entity_def(Entity entity, const Lines& lines) {
  bool found = false;
  for (const Property item : entity.properties()) found |= !lines.holds(item.key);
  return found && !entity.implicit();
}

} // namespace quakemap::detail
