// Any bytes as a BZFlag world, whose includes are its own second half. Seed it with maps/foreign.

#include "import/fuzzing.hpp"

using namespace quakemap;
using namespace quakemap::test;

std::string check_input(std::string_view bytes) {
  const auto include = [bytes](std::string_view) {
    return std::string(bytes.substr(bytes.size() / 2));
  };
  const Result<BzwWorld> world =
      parse_bzw(bytes, {.include = include, .recover = true, .limits = fuzzing_limits});
  return world ? fault_in(to_map(*world, {.limits = fuzzing_limits})) : "";
}
