// Any text that reads as a map must round-trip, take edits and convert. Seed it with maps/.

#include "support/fuzz.hpp"

#include "oracles.hpp"

#include <quakemap/map/parse.hpp>

#include <cstdint>
#include <string>
#include <string_view>

using namespace quakemap;

namespace {

/// Text that the output cannot hold, and coordinates pushed past the limit, are rightly refused.
/// So is a file that is left with nothing but a comment that reads like a linker's. Any other
/// output that does not read again is a fault.
std::string unless_refused(const std::string& fault) {
  const auto has = [&fault](const char* part) { return fault.find(part) != std::string::npos; };
  const bool refusal = has("[limit-exceeded]") || has("cannot hold") || has("is not finite") ||
                       has("entityDef is only read") || has("but a linker map");
  return refusal ? "" : fault;
}

} // namespace

std::string check_input(std::string_view bytes) {
  const Result<Map> map = parse_borrowed(bytes);
  if (!map) return {};
  std::uint32_t seed = 0;
  for (const char byte : bytes) seed = seed * 31 + static_cast<unsigned char>(byte);
  return test::round_trip_fault(*map) + unless_refused(test::edit_fault(*map, seed, 6, false)) +
         unless_refused(test::conversion_fault(*map, static_cast<Dialect>(seed % 12)));
}
