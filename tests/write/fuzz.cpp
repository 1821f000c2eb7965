// Any text that reads as a map must round-trip, take edits and convert. Seed it with maps/.

#include "oracles.hpp"

#include <quakemap/map/parse.hpp>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

using namespace quakemap;

namespace {

/// Text that the output cannot hold, and coordinates pushed past the limit, are rightly refused.
/// So is a file that is left with nothing but a comment that reads like a linker's. Any other
/// output that does not read again is a fault.
void check(const char* what, const std::string& fault, bool may_refuse) {
  const auto has = [&fault](const char* part) { return fault.find(part) != std::string::npos; };
  const bool refusal = has("[limit-exceeded]") || has("cannot hold") || has("is not finite") ||
                       has("entityDef is only read") || has("but a linker map");
  if (fault.empty() || (may_refuse && refusal)) return;
  static_cast<void>(std::fprintf(stderr, "%s: %s\n", what, fault.c_str()));
  std::abort();
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const Result<Map> map = parse_borrowed({reinterpret_cast<const char*>(data), size});
  if (!map) return 0;
  std::uint32_t seed = 0;
  for (std::size_t i = 0; i < size; ++i) seed = seed * 31 + data[i];
  const auto dialect = static_cast<Dialect>(seed % 12);
  check("round trip", test::round_trip_fault(*map), false);
  check("edits", test::edit_fault(*map, seed, 6, false), true);
  check(to_string(dialect).data(), test::conversion_fault(*map, dialect), true);
  return 0;
}
