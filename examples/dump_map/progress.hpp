#pragma once

#include <cstddef>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>

namespace dump_map {

/// One line on standard error that is rewritten in place, if that is a terminal.
class Progress {
public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  /// Shows the name of a step, and returns a thread-safe progress callback that adds a percentage.
  std::function<void(std::size_t done, std::size_t total)> start(std::string_view step);

  /// Leaves the line empty, for a diagnostic.
  void clear() { show({}); }

private:
  void show(std::string_view text);

  bool enabled_;
  std::mutex mutex_;
  std::size_t width_ = 0;
  std::size_t percent_ = 0;
};

} // namespace dump_map
