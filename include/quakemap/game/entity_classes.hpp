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

/// A game's entity classes (entity definitions), as load_entity_classes() returns them.
///
/// The set is immutable and thread-safe. Copies are cheap and share their data. The pointers, spans
/// and string views that it returns are valid until the last copy is destroyed.
class EntityClasses {
public:
  /// Creates an empty set.
  EntityClasses() = default;
  /// For the library's use. Classes come from load_entity_classes().
  explicit EntityClasses(std::shared_ptr<const detail::ClassStore> store)
      : store_(std::move(store)) {}

  /// Returns every declaration in the order read, including base classes and repeated names.
  [[nodiscard]] std::span<const EntityClass> all() const;

  /// Returns the class with exactly this name and kind, or null. If a class is declared twice the
  /// last declaration wins, but within a .ent file the first does, as in the editors that read
  /// these formats.
  [[nodiscard]] const EntityClass* find(std::string_view name, ClassKind kind) const;

  /// Pairs an entity with its class, so that its keys can be read with their defaults. If the
  /// classname is both a point and a solid class, an entity with brushes or patches gets the solid
  /// one.
  [[nodiscard]] TypedEntity typed(Entity entity) const;

  /// Returns rules for LevelOptions::rules that link entities as these classes declare. Each key of
  /// KeyType::link becomes a Link, and each key of KeyType::name becomes a name that links can
  /// target.
  [[nodiscard]] std::vector<SurfaceRule> link_rules() const;

private:
  std::shared_ptr<const detail::ClassStore> store_;
};

/// Options for load_entity_classes() and parse_entity_classes().
struct EntityClassOptions {
  /// Whether to read the files that `@include` lines name. If false, those lines are skipped, and
  /// once one has been skipped, missing base classes are not reported.
  bool follow_includes = true;
  /// A callback that returns the bytes of an included file. `path` has forward slashes, is relative
  /// to the top-level file's folder and stays inside that folder. If the callback is empty,
  /// load_entity_classes() reads from that folder, and parse_entity_classes() reports
  /// `bad-include`.
  std::function<Result<std::string>(std::string_view path)> include{};
  /// The limit on the keys, choices and flags of all classes together. An inherited one counts
  /// again for each class that inherits it.
  std::size_t max_keys = std::size_t{1} << 21U;
  /// Limits on the input. Limits::max_file_size applies to all files together, and
  /// Limits::max_nesting to the depth of includes.
  Limits limits{};
};

/// Loads entity classes from FGD, .def and .ent files, choosing the format by file extension. Later
/// files override earlier ones, and any file may use another's base classes.
///
/// A class or include that has an error is skipped, so a result may have both a value and errors.
/// There is no value if one of `paths` cannot be read, or if a limit is exceeded. Each diagnostic
/// names its file.
Result<EntityClasses> load_entity_classes(std::span<const std::filesystem::path> paths,
                                          const EntityClassOptions& options = {});

/// Loads entity classes from one FGD, .def or .ent file, choosing the format by file extension. A
/// class or include that has an error is skipped. There is no value if the file cannot be read, or
/// if a limit is exceeded.
inline Result<EntityClasses> load_entity_classes(const std::filesystem::path& path,
                                                 const EntityClassOptions& options = {}) {
  return load_entity_classes(std::span(&path, 1), options);
}

/// Parses entity classes from text in memory, as load_entity_classes() does from a file. The file
/// extension of `name`, such as "game.fgd", selects the format. `@include` lines need
/// EntityClassOptions::include.
Result<EntityClasses> parse_entity_classes(std::string_view text, std::string_view name,
                                           const EntityClassOptions& options = {});

/// Returns whether a path has the file extension .fgd, .def or .ent, ignoring case.
[[nodiscard]] bool is_entity_class_file(const std::filesystem::path& path);

} // namespace quakemap
