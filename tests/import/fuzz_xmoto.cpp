// Any bytes as an X-Moto level, and as the corners of one block. Seed it with maps/foreign.

#include "import/fuzzing.hpp"

using namespace quakemap;
using namespace quakemap::test;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  const Result<XMotoLevel> level = parse_xmoto(text, {.recover = true, .limits = fuzzing_limits});
  if (level) require_sound(to_map(*level, {.limits = fuzzing_limits}));
  if (level || size > 80) return 0;

  // So small that crossings round to one another.
  XMotoBlock block;
  for (std::size_t i = 0; i + 1 < size; i += 2)
    block.vertices.push_back({{data[i] / 2048.0, data[i + 1] / 2048.0}});
  require_sound(to_map(XMotoLevel{.blocks = {block}}, {.border = false, .limits = fuzzing_limits}));
  return 0;
}
