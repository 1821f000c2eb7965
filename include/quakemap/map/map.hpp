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

/// A loaded map. It never changes, so any number of threads may read it. Copies are cheap and
/// share their data, and views into it are valid until the last copy is gone.
class Map {
public:
  /// For the library's use. Maps come from load() and parse().
  explicit Map(std::shared_ptr<const detail::Storage> storage) : storage_(std::move(storage)) {}

  /// In file order.
  [[nodiscard]] EntityRange entities() const {
    return {storage_.get(), 0, storage_->records.entities.size() - 1};
  }

  /// Those with this classname, in file order.
  [[nodiscard]] std::vector<Entity> find_all(std::string_view classname) const {
    std::vector<Entity> found;
    for (const Entity entity : entities()) {
      if (entity.classname() == classname) found.push_back(entity);
    }
    return found;
  }

  /// The first with this classname, such as "worldspawn".
  [[nodiscard]] std::optional<Entity> find(std::string_view classname) const {
    for (const Entity entity : entities()) {
      if (entity.classname() == classname) return entity;
    }
    return std::nullopt;
  }

  /// Those of all entities, in file order.
  [[nodiscard]] BrushRange brushes() const {
    return {storage_.get(), 0, storage_->records.brushes.size()};
  }

  /// Those of all entities, in file order.
  [[nodiscard]] PatchRange patches() const {
    return {storage_.get(), 0, storage_->records.patches.size()};
  }

  /// The WADs that worldspawn names under `wad` or `_wad`, as written, or empty.
  [[nodiscard]] std::string wad_key() const {
    const std::optional<Entity> world = find("worldspawn");
    return std::string(world ? world->value("wad").value_or(world->value("_wad").value_or(""))
                             : "");
  }

  [[nodiscard]] Dialect dialect() const { return storage_->dialect; }
  /// The one that ParseOptions named, or else the likeliest.
  [[nodiscard]] Game game() const { return storage_->game; }
  [[nodiscard]] const Header& header() const { return storage_->header; }
  [[nodiscard]] Encoding encoding() const { return storage_->input.encoding; }

  /// The file, exactly as it was given.
  [[nodiscard]] std::string_view bytes() const { return storage_->bytes; }
  /// What locations refer to: bytes(), or its conversion to UTF-8 if it is UTF-16.
  [[nodiscard]] std::string_view text() const { return storage_->input.text; }

private:
  friend const detail::Storage& storage_of(const Map& map) { return *map.storage_; }

  std::shared_ptr<const detail::Storage> storage_;
};

} // namespace quakemap
