#include "read_map.hpp"

#include "system.hpp"

#include <quakemap/map/load.hpp>

namespace dump_map {

using namespace quakemap;

Result<Map> read_map(const Options& options, const ParallelFor& parallel_for) {
  const ParseOptions parsing{.recover = true,
                             .game = options.game,
                             .limits = options.limits,
                             .parallel_for = parallel_for};
  return options.file == "-" ? load(binary_input(), parsing) : load(options.file, parsing);
}

} // namespace dump_map
