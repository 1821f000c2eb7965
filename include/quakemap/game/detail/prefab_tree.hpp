#pragma once

// The prefabs that a map names, each read once, and where each copy goes.

#include <quakemap/compiled.hpp>
#include <quakemap/core/detail/facing.hpp>
#include <quakemap/core/detail/path_text.hpp>
#include <quakemap/core/transform.hpp>
#include <quakemap/files/detail/disk.hpp>
#include <quakemap/files/detail/file_table.hpp>
#include <quakemap/game/detail/game_text.hpp>
#include <quakemap/game/prefabs.hpp>

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace quakemap::detail {

struct Prefab;

/// A misc_external_map.
struct PrefabUse {
  Entity entity;
  const Prefab* prefab;
  Transform transform;
};

struct Prefab {
  Map map;
  std::string path{};                  ///< For messages. Empty for the map itself.
  std::filesystem::path disk_folder{}; ///< The prefab's folder, if it is a loose file.
  std::string listed_folder{};         ///< The prefab's folder, if it is among the game's files.
  std::vector<PrefabUse> uses{};
  std::size_t faces = 0; ///< The face count, including nested prefabs.
  std::size_t depth = 0; ///< How deeply prefabs nest within this one.
  bool done = false;     ///< Fully read. Reaching it again before that means a cycle.
};

inline bool is_prefab_use(Entity entity) {
  return equal_ignoring_case(entity.classname(), "misc_external_map");
}

/// Parses up to three numbers. Empty text is zero, and with fewer than three the first is used for
/// all. Returns nullopt if there are some but fewer than `least`.
inline std::optional<Vec3> up_to_three(std::string_view text, std::size_t least) {
  std::vector<double> found;
  for (const std::string_view word : words_in(text)) {
    const std::optional<double> number = parse_number(word);
    if (!number || std::fabs(*number) >= 1e12) return std::nullopt;
    found.push_back(*number);
  }
  if (found.empty()) return Vec3{};
  if (found.size() < least || found.size() > 3) return std::nullopt;
  return found.size() < 3 ? Vec3{found[0], found[0], found[0]} : Vec3{found[0], found[1], found[2]};
}

class PrefabTree {
public:
  PrefabTree(const Map& map, const PrefabOptions& options, DiagnosticList& diagnostics)
      : options_(options), diagnostics_(diagnostics), root_{map, {}, options.map_folder} {
    if (const FileTable* table = table_of(options.files)) roots_ = table->roots;
    add_root(roots_, options.map_folder);
    read_uses(root_, 0);
  }

  /// The prefab uses in the top-level map, in file order.
  [[nodiscard]] const std::vector<PrefabUse>& uses() const { return root_.uses; }

private:
  struct Found {
    ListedFile file;
    std::filesystem::path disk_folder;
  };

  // NOLINTBEGIN(misc-no-recursion): max_depth bounds it.
  void read_uses(Prefab& owner, std::size_t level) {
    for (const Entity entity : owner.map.entities()) {
      if (diagnostics_.stopped()) return;
      if (!is_prefab_use(entity)) continue;
      const std::optional<Transform> transform = read_keys(owner, entity);
      const Prefab* prefab = transform ? prefab_of(owner, entity, level + 1) : nullptr;
      if (prefab == nullptr) continue;
      owner.uses.push_back({entity, prefab, *transform});
      owner.depth = std::max(owner.depth, prefab->depth + 1);
      if (prefab->faces > options_.max_faces - std::min(owner.faces, options_.max_faces)) {
        fail(owner, entity, {},
             limit_error("the count of faces in prefabs", "max_faces", options_.max_faces));
      }
      owner.faces += prefab->faces;
    }
  }

  const Prefab* prefab_of(const Prefab& owner, Entity entity, std::size_t level) {
    const std::string_view name = trimmed(entity.value("_external_map").value_or(""));
    const std::optional<Found> found = find(owner, name);
    if (!found) {
      refuse(owner, entity, name,
             "the prefab " + quote(name) +
                 (leaves_its_folder(name)
                      ? " is not within the map's folder or the game's; add its folder to the paths"
                      : " is neither beside the map nor among the game's files"));
      return nullptr;
    }
    const auto [entry, is_new] = prefabs_.try_emplace(found->file.path());
    std::optional<Prefab>& prefab = entry->second;
    if (prefab && !prefab->done) {
      refuse(owner, entity, name, "the prefab " + quote(name) + " includes itself, by way of this");
      return nullptr;
    }
    const std::size_t most = std::min<std::size_t>(options_.max_depth, 256);
    if (level + (prefab ? prefab->depth : 0) > most) {
      fail(owner, entity, name, limit_error("the depth of prefabs", "max_depth", most));
      return nullptr;
    }
    if (is_new && load(owner, entity, *found, prefab)) {
      read_uses(*prefab, level);
      prefab->done = true;
      if (prefab->faces == 0 && !diagnostics_.failed()) {
        refuse(owner, entity, name, "the prefab " + quote(name) + " has no brush");
      }
    }
    return prefab ? &*prefab : nullptr;
  }
  // NOLINTEND(misc-no-recursion)

  bool load(const Prefab& owner, Entity entity, const Found& found, std::optional<Prefab>& prefab) {
    const Limits& limits = storage_of(root_.map).limits;
    const std::string path = found.file.path();
    const Result<FilePart> all = found.file.extent.read({.most = file_size_limit(limits)});
    if (!all) {
      fail(owner, entity, {}, unreadable("the prefab '" + path + '\'', all.diagnostics()[0]));
      return false;
    }
    const Result<Map> map = compiled::parse(all->bytes, {.limits = limits});
    for (Diagnostic& problem : in_file(map.diagnostics(), path))
      diagnostics_.add(std::move(problem));
    if (!map) return false;
    prefab = {*map, path, found.disk_folder, std::string(folder_of(found.file.name))};
    for (const Brush brush : map->brushes()) prefab->faces += brush.faces().size();
    for (const Patch patch : map->patches()) prefab->faces += patch.definition().grid.points.size();
    return true;
  }

  [[nodiscard]] std::optional<Found> find(const Prefab& owner, std::string_view name) const {
    for (const Prefab* beside : {&owner, &root_}) {
      if (const std::optional<Extent> file = find_on_disk(beside->disk_folder, name, roots_)) {
        // Use the canonical path, so that symbolic links cannot hide a cycle.
        std::error_code ignored;
        const auto real = std::filesystem::canonical(path_of(file->store->path()), ignored);
        return Found{{"", file->held() ? disk_file(real) : *file}, real.parent_path()};
      }
      const std::string listed = simplified(beside->listed_folder + folded_path(name));
      if (const ListedFile* file = find_file(options_.files, listed)) return Found{*file, {}};
    }
    const ListedFile* file = find_file(options_.files, simplified("maps/" + folded_path(name)));
    return file != nullptr ? std::optional(Found{*file, {}}) : std::nullopt;
  }

  /// As in ericw-tools: scaled, then rolled, pitched and yawed about its own origin, then moved.
  std::optional<Transform> read_keys(const Prefab& owner, Entity entity) {
    bool sound = true;
    const auto object = [&](std::string_view piece, std::string message) {
      refuse(owner, entity, piece, std::move(message));
      sound = false;
    };
    const auto numbers = [&](std::string_view key, std::size_t least) {
      const std::string_view text = entity.value(key).value_or("");
      const std::optional<Vec3> found = up_to_three(text, least);
      if (!found) {
        object(text, quote(key) + " takes " + (least == 3 ? "three numbers" : "numbers") +
                         ", not " + quote(text));
      }
      return found.value_or(Vec3{});
    };
    if (!entity.brushes().empty() || !entity.patches().empty()) {
      object({}, "a misc_external_map must be a point entity");
    }
    for (const std::string_view key : {"_external_map", "_external_map_classname"}) {
      // A nested prefab's brushes join the outermost entity, so only that one needs a class.
      const bool needed = &owner == &root_ || key == "_external_map";
      if (needed && trimmed(entity.value(key).value_or("")).empty()) {
        object({}, "a misc_external_map needs the key " + quote(key));
      }
    }
    Vec3 angles = numbers("_external_map_angles", 3);
    if (angles == Vec3{}) angles.y = numbers("_external_map_angle", 1).x;
    Vec3 scale = numbers("_external_map_scale", 1);
    if (scale == Vec3{}) scale = {1, 1, 1};
    if (std::fabs(scale.x * scale.y * scale.z) < 1e-18) {
      object(entity.value("_external_map_scale").value_or(""), "this scale flattens the prefab");
    }
    const Transform whole = Transform{facing_of(angles), numbers("origin", 3)} * scaling(scale);
    return sound ? std::optional(whole) : std::nullopt;
  }

  void refuse(const Prefab& owner, Entity entity, std::string_view piece, std::string message) {
    fail(owner, entity, piece, make_error(Code::bad_prefab, std::move(message)));
  }

  /// Points at `piece` if that is in the entity's text, and otherwise at the entity.
  void fail(const Prefab& owner, Entity entity, std::string_view piece, Diagnostic problem) {
    const auto [text, start] = entity.source();
    const GameText own("", std::string(text.substr(0, offset_in(text, piece).value_or(0))));
    const Location within = own.locate(own.text().size());
    const Location place{start.line + within.line - 1,
                         within.column + (within.line == 1 ? start.column - 1 : 0),
                         start.offset + within.offset};
    problem.file = owner.path;
    problem.entity = static_cast<std::uint32_t>(entity.index());
    diagnostics_.add(located(std::move(problem), owner.map.text(), place));
  }

  const PrefabOptions& options_;
  DiagnosticList& diagnostics_;
  Roots roots_;
  Prefab root_;
  std::map<std::string, std::optional<Prefab>> prefabs_; ///< By path. Empty if it is damaged.
};

} // namespace quakemap::detail
