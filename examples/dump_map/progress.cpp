#include "progress.hpp"

#include "system.hpp"

#include <fmt/format.h>

#include <cstdio>

namespace dump_map {

Progress::Progress() : enabled_(errors_go_to_a_terminal()) {}

std::function<void(std::size_t, std::size_t)> Progress::start(std::string_view step) {
  percent_ = 0;
  show(step);
  return [this, name = std::string(step)](std::size_t done, std::size_t total) {
    const std::lock_guard lock(mutex_);
    if (done * 100 / total <= percent_) return;
    percent_ = done * 100 / total;
    show(fmt::format("{} {}%", name, percent_));
  };
}

void Progress::show(std::string_view text) {
  if (!enabled_ || (text.empty() && width_ == 0)) return;
  // Spaces wipe the old text on any terminal, even one that knows no escape codes.
  const std::string line = fmt::format("\r{:<{}}\r", text, width_);
  static_cast<void>(std::fwrite(line.data(), 1, line.size(), stderr));
  width_ = text.size();
}

} // namespace dump_map
