// Against the luxels that ericw-tools stored.

#include "rooms.hpp"

using namespace quakemap;
using namespace quakemap::test;

namespace {

/// Whether a row of room, point, normal, style and colour is met within `bytes` plus `share`.
bool meets(const Lit& lit, const std::vector<std::string>& row, double bytes, double share) {
  const auto vector_at = [&row](std::size_t i) {
    return Vec3{std::stod(row[i]), std::stod(row[i + 1]), std::stod(row[i + 2])};
  };
  const Vec3 found = lit.color(vector_at(1), normalized(vector_at(4)),
                               static_cast<std::uint32_t>(std::stoul(row[7])));
  const Vec3 stored = vector_at(8);
  bool is_near = true;
  for (std::size_t k = 0; k < 3; ++k)
    is_near &= near(found[k], stored[k], bytes + share * stored[k]);
  return is_near;
}

} // namespace

TEST_CASE("the test rooms have the compiler's light", "[slow]") {
  NEEDS_REFERENCE_FILES();
  std::map<std::string, Lit> rooms;
  for (const auto& row : read_table(reference_file("compilers/light-samples.tsv"))) {
    const std::string text = read_text(reference_file("compilers/rooms/" + row[0] + ".map"));
    const Lit& lit = rooms
                         .try_emplace(row[0], text, BakeOptions{}, std::nullopt,
                                      LevelOptions{.atlas = {.luxel_size = 8}})
                         .first->second;
    INFO(row[0] << " at " << row[1] << ' ' << row[2] << ' ' << row[3]);
    CHECK(meets(lit, row, 1.1, row[0] == "bounce" ? 0.25 : 0));
  }
  CHECK(rooms.size() == 14);
}

TEST_CASE("e1m1 has the compiler's light", "[slow]") {
  NEEDS_REFERENCE_FILES();
  const Lit lit(read_text(reference_file("corpus/quake/id__e1m1.map")));
  const auto rows = read_table(reference_file("compilers/light-real.tsv"));
  REQUIRE(rows.size() > 400);
  CHECK(std::ranges::count_if(rows, [&](const auto& row) { return !meets(lit, row, 3, 0.03); }) <=
        4);
}
