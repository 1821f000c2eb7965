#pragma once

#include <quakemap/map/detail/storage.hpp>
#include <quakemap/map/dialect.hpp>
#include <quakemap/map/entity.hpp>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace quakemap {

/// A loaded map. It is immutable, so reading it is thread-safe. Copies are cheap and share their
/// data, and views into the map are valid until the last copy is destroyed.
class Map {
public:
  /// For the library's use. Maps come from load() and parse().
  explicit Map(std::shared_ptr<const detail::Storage> storage) : storage_(std::move(storage)) {}

  /// Returns all entities, in file order.
  [[nodiscard]] EntityRange entities() const {
    return {storage_.get(), 0, storage_->records.entities.size() - 1};
  }

  /// Returns the entities with exactly this classname, in file order.
  [[nodiscard]] std::vector<Entity> find_all(std::string_view classname) const {
    std::vector<Entity> found;
    for (const Entity entity : entities()) {
      if (entity.classname() == classname) found.push_back(entity);
    }
    return found;
  }

  /// Returns the first entity with exactly this classname, such as "worldspawn", or `std::nullopt`.
  [[nodiscard]] std::optional<Entity> find(std::string_view classname) const {
    for (const Entity entity : entities()) {
      if (entity.classname() == classname) return entity;
    }
    return std::nullopt;
  }

  /// Returns the brushes of all entities, in file order.
  [[nodiscard]] BrushRange brushes() const {
    return {storage_.get(), 0, storage_->records.brushes.size()};
  }

  /// Returns the patches of all entities, in file order.
  [[nodiscard]] PatchRange patches() const {
    return {storage_.get(), 0, storage_->records.patches.size()};
  }

  /// Returns worldspawn's list of WADs as written under `wad` or else `_wad`, or an empty string.
  [[nodiscard]] std::string wad_key() const {
    const std::optional<Entity> world = find("worldspawn");
    return std::string(world ? world->value("wad").value_or(world->value("_wad").value_or(""))
                             : "");
  }

  /// Returns the dialect detected from the text.
  [[nodiscard]] Dialect dialect() const { return storage_->dialect; }
  /// Returns ParseOptions::game if it was set, or else the likeliest game for the text.
  [[nodiscard]] Game game() const { return storage_->game; }
  /// Returns what the file declares before its first entity.
  [[nodiscard]] const Header& header() const { return storage_->header; }
  /// Returns the text encoding of bytes().
  [[nodiscard]] Encoding encoding() const { return storage_->input.encoding; }

  /// Returns the file's bytes, exactly as they were given.
  [[nodiscard]] std::string_view bytes() const { return storage_->bytes; }
  /// Returns the text that locations refer to: bytes(), converted to UTF-8 if the file is UTF-16.
  [[nodiscard]] std::string_view text() const { return storage_->input.text; }

private:
  friend const detail::Storage& storage_of(const Map& map) { return *map.storage_; }

  std::shared_ptr<const detail::Storage> storage_;
};

} // namespace quakemap
