#pragma once

// Detects that a map was saved, for hot reload.

#include <quakemap/map/load.hpp>

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <system_error>
#include <utility>
#include <vector>

namespace quakemap {

/// Options for MapWatcher.
struct WatchOptions {
  /// How long the file must stay unchanged before MapWatcher::changed() reports a save. A
  /// half-written file that ends after a complete entity parses as a whole map, so only this delay
  /// keeps it from being loaded.
  std::chrono::milliseconds settle_time{100};
  ParseOptions parse{}; ///< The options that MapWatcher::load() parses with.
};

/// Watches one map file for an editor's saves, for hot reload. It starts no thread: poll changed()
/// each frame.
class MapWatcher {
public:
  /// Starts watching `path`, which need not exist yet. The file's current state does not count as a
  /// change.
  explicit MapWatcher(std::filesystem::path path, WatchOptions options = {})
      : path_(std::move(path)), options_(std::move(options)), reported_(stamp()), seen_(reported_) {
  }

  /// Returns true once for each save, after WatchOptions::settle_time has passed. It reads only the
  /// file's size and modification time.
  [[nodiscard]] bool changed() {
    const Clock::time_point now = Clock::now();
    if (const Stamp current = stamp(); current != seen_) {
      seen_ = current;
      seen_since_ = now;
    }
    if (seen_ == reported_ || now - seen_since_ < options_.settle_time) return false;
    reported_ = seen_;
    return true;
  }

  /// Loads the file as it is now. This is stricter than quakemap::load(), so that a broken save
  /// never replaces a running level: it also fails, with `empty-map`, if there is no worldspawn,
  /// and it fails on an error even when recovery is on.
  [[nodiscard]] Result<Map> load() const {
    Result<Map> map = quakemap::load(path_, options_.parse);
    if (map && !has_errors(map.diagnostics()) && map->find("worldspawn")) return map;
    std::vector<Diagnostic> diagnostics = std::move(map).diagnostics();
    if (!has_errors(diagnostics)) {
      std::erase_if(diagnostics, [](const Diagnostic& d) { return d.code == Code::empty_map; });
      diagnostics.push_back(detail::make_error(
          Code::empty_map, "this file has no worldspawn, so it is not a whole level; save again"));
      diagnostics.back().location = {1, 1, 0};
    }
    return {std::nullopt, std::move(diagnostics)};
  }

private:
  using Clock = std::chrono::steady_clock;
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

  /// A missing file has a stamp too, so that it is reported once.
  [[nodiscard]] Stamp stamp() const {
    std::error_code missing;
    return {std::filesystem::last_write_time(path_, missing),
            std::filesystem::file_size(path_, missing)};
  }

  std::filesystem::path path_;
  WatchOptions options_;
  Stamp reported_;
  Stamp seen_;
  Clock::time_point seen_since_;
};

} // namespace quakemap
