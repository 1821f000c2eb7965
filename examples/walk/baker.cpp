#include "baker.hpp"

#include <quakemap/compiled.hpp>

#include <chrono>
#include <utility>

namespace walk {

using namespace quakemap;

namespace {

BakeOptions finished_options(const Assets& assets) {
  BakeOptions options;
  options.texture_image = assets.textures.image_lookup();
  options.supersampling = 2;
  return options;
}

} // namespace

bool Baker::still_fits(const BakedLight& light, const Assets& assets) {
  return !light.pages.empty() && !compiled::is_stale(light, assets.level, finished_options(assets));
}

Baker::Outcome Baker::start(const Assets& assets) {
  cancel();
  if (assets.level.atlas().pages.empty()) return BakedLight{};
  BakeOptions quick = finished_options(assets);
  quick.draft = true;
  quick.supersampling = 1;
  quick.parallel_for = all_cores_;
  Outcome draft = compiled::bake(assets.level, quick);
  if (!draft) return draft;

  BakeOptions options = finished_options(assets);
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
