#include <quakemap/compiled.hpp>
#include <quakemap/lightmap/bake.hpp>

namespace quakemap::compiled {

Result<BakedLight> bake(const Level& level, const BakeOptions& options) {
  return quakemap::bake(level, options);
}

bool is_stale(const BakedLight& light, const Level& level, const BakeOptions& options) {
  return quakemap::is_stale(light, level, options);
}

} // namespace quakemap::compiled
