// Any bytes as a BZFlag world, whose includes are its own second half. Seed it with maps/foreign.

#include "import/fuzzing.hpp"

using namespace quakemap;
using namespace quakemap::test;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  const auto include = [text](std::string_view) {
    return std::string(text.substr(text.size() / 2));
  };
  const Result<BzwWorld> world =
      parse_bzw(text, {.include = include, .recover = true, .limits = fuzzing_limits});
  if (world) require_sound(to_map(*world, {.limits = fuzzing_limits}));
  return 0;
}
