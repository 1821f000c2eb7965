#include "baker.hpp"

#include <quakemap/compiled.hpp>

#include <chrono>
#include <utility>

namespace walk {

using namespace quakemap;

Baker::Outcome Baker::start(const Assets& assets) {
  cancel();
  if (assets.level.atlas().pages.empty()) return BakedLight{};
  BakeOptions options;
  options.texture_image = assets.textures.image_lookup();
  options.draft = true;
  options.parallel_for = all_cores_;
  Outcome draft = compiled::bake(assets.level, options);
  if (!draft) return draft;

  options.draft = false;
  options.supersampling = 2;
  options.parallel_for = spare_cores_;
  options.progress = [this](double /*done*/) { return wanted_.load(); };
  wanted_ = true;
  refining_ = std::async(std::launch::async, [level = assets.level, options] {
    return compiled::bake(level, options);
  });
  return draft;
}

std::optional<Baker::Outcome> Baker::refined() {
  if (!refining_.valid()) return std::nullopt;
  if (refining_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return std::nullopt;
  return refining_.get();
}

void Baker::cancel() {
  wanted_ = false;
  if (refining_.valid()) refining_.wait();
  refining_ = {};
}

} // namespace walk
