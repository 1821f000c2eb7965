// Any bytes as an X-Moto level, and as the corners of one block. Seed it with maps/foreign.

#include "import/fuzzing.hpp"

using namespace quakemap;
using namespace quakemap::test;

std::string check_input(std::string_view bytes) {
  const Result<XMotoLevel> level = parse_xmoto(bytes, {.recover = true, .limits = fuzzing_limits});
  if (level) return fault_in(to_map(*level, {.limits = fuzzing_limits}));
  if (bytes.size() > 80) return {};

  // So small that crossings round to one another.
  const auto at = [bytes](std::size_t i) { return static_cast<unsigned char>(bytes[i]) / 2048.0; };
  XMotoBlock block;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2)
    block.vertices.push_back({{at(i), at(i + 1)}});
  return fault_in(
      to_map(XMotoLevel{.blocks = {block}}, {.border = false, .limits = fuzzing_limits}));
}
