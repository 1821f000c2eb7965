// The C API refers to these, but the package never leads it there: it passes no path on disk, and
// no entity classes. Their real definitions would only make the module larger.

#include <quakemap/files/detail/disk.hpp>
#include <quakemap/game/entity_classes.hpp>
#include <quakemap/game/game_config.hpp>

#include <cstdlib>

namespace quakemap {

Result<EntityClasses> load_entity_classes(std::span<const std::filesystem::path> paths,
                                          const EntityClassOptions& /*options*/) {
  if (!paths.empty()) std::abort();
  return EntityClasses();
}

Result<EntityClasses> parse_entity_classes(std::string_view /*text*/, std::string_view /*name*/,
                                           const EntityClassOptions& /*options*/) {
  std::abort();
}

Result<GamePaths> find_game_paths(const GameConfig& /*config*/, const Map& /*map*/,
                                  const std::filesystem::path& /*map_folder*/) {
  std::abort();
}

namespace detail {

void add_root(Roots& /*roots*/, const std::filesystem::path& /*path*/) {}

// NOLINTNEXTLINE(performance-unnecessary-value-param): as it is declared.
Extent disk_file(std::filesystem::path /*path*/) { std::abort(); }

Result<std::vector<ListedFile>> list_folder(const std::filesystem::path& /*folder*/,
                                            const Roots& /*roots*/, std::size_t /*max_files*/) {
  std::abort();
}

std::optional<Extent> find_on_disk(const std::filesystem::path& /*folder*/,
                                   std::string_view /*path*/, const Roots& /*roots*/) {
  return std::nullopt;
}

} // namespace detail
} // namespace quakemap
