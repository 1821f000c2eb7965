#pragma once

// A game's entity classes, from the FGD, .def and .ent files that its editor reads. The functions
// are in the component quakemap::game.

#include <quakemap/core/limits.hpp>
#include <quakemap/core/result.hpp>
#include <quakemap/game/entity_class.hpp>
#include <quakemap/game/typed_entity.hpp>
#include <quakemap/level/rules.hpp>

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace quakemap {

namespace detail {
struct ClassStore;
}

/// A set of classes. It never changes, so any number of threads may read it. Copies are cheap and
/// share their data, and all that it hands out is valid until the last copy is gone.
class EntityClasses {
public:
  /// One with no classes.
  EntityClasses() = default;
  /// For the library's use. Classes come from load_entity_classes().
  explicit EntityClasses(std::shared_ptr<const detail::ClassStore> store)
      : store_(std::move(store)) {}

  /// Each declaration, in the order read. Bases are among them, and so are repeated names.
  [[nodiscard]] std::span<const EntityClass> all() const;

  /// The class with exactly this name and kind, or null. Of a repeated one the last counts, but
  /// within a .ent file the first, as in their editors.
  [[nodiscard]] const EntityClass* find(std::string_view name, ClassKind kind) const;

  /// The entity with its class. Where a name is both a point and a solid class, its brushes decide.
  [[nodiscard]] TypedEntity typed(Entity entity) const;

  /// Rules for LevelOptions::rules that make a Link of each key of KeyType::link, and let links
  /// name each key of KeyType::name.
  [[nodiscard]] std::vector<SurfaceRule> link_rules() const;

private:
  std::shared_ptr<const detail::ClassStore> store_;
};

struct EntityClassOptions {
  /// Off, `@include` lines are passed over, and no base is missed in a file that has one.
  bool follow_includes = true;
  /// Gives an included file's bytes. `path` has forward slashes, starts from the first file's
  /// folder and stays inside it. If this is empty, load_entity_classes() reads from that folder.
  std::function<Result<std::string>(std::string_view path)> include{};
  /// The keys, choices and flags of all classes, inherited ones counted each time.
  std::size_t max_keys = std::size_t{1} << 21U;
  /// `max_file_size` holds for all files together, and `max_nesting` for includes.
  Limits limits{};
};

/// Reads .fgd, .def and .ent files, as their extensions say. Later ones win, and any may use
/// another's bases.
///
/// An error costs the class or include that holds it, so a result may have both a value and errors.
/// There is no value if one of `paths` cannot be read, or a limit is passed. Diagnostics name their
/// files.
Result<EntityClasses> load_entity_classes(std::span<const std::filesystem::path> paths,
                                          const EntityClassOptions& options = {});

/// load_entity_classes() on one file.
inline Result<EntityClasses> load_entity_classes(const std::filesystem::path& path,
                                                 const EntityClassOptions& options = {}) {
  return load_entity_classes(std::span(&path, 1), options);
}

/// load_entity_classes() on text in memory. `name`, such as "game.fgd", tells the format.
Result<EntityClasses> parse_entity_classes(std::string_view text, std::string_view name,
                                           const EntityClassOptions& options = {});

/// Whether a path ends in .fgd, .def or .ent, in any case.
[[nodiscard]] bool is_entity_class_file(const std::filesystem::path& path);

} // namespace quakemap
