#pragma once

#include "loader.hpp"

#include <quakemap/core/threads.hpp>
#include <quakemap/lightmap/baked_light.hpp>

#include <atomic>
#include <future>
#include <optional>

namespace walk {

/// Bakes each save twice: a draft to show at once, and then the finished light in the background.
class Baker {
public:
  using Outcome = quakemap::Result<quakemap::BakedLight>;

  ~Baker() { cancel(); }

  /// Whether `light` is still up to date as the finished light of these assets.
  [[nodiscard]] static bool still_fits(const quakemap::BakedLight& light, const Assets& assets);
  /// Returns the draft and starts the full bake, cancelling any that is still running.
  Outcome start(const Assets& assets);
  /// Returns the finished light, once, when it is ready.
  std::optional<Outcome> refined();

private:
  void cancel();

  quakemap::ParallelFor all_cores_ = quakemap::standard_threads();
  /// Leaves one core free for rendering.
  quakemap::ParallelFor spare_cores_ =
      quakemap::standard_threads(std::max(std::thread::hardware_concurrency(), 2U) - 1);
  std::atomic<bool> wanted_ = true;
  std::future<Outcome> refining_;
};

} // namespace walk
