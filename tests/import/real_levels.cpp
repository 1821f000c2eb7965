#include "import/helpers.hpp"

#include <quakemap/map/load.hpp>
#include <quakemap/write/save.hpp>

#include <map>

using namespace quakemap;
using namespace quakemap::test;

namespace {

void check_level_counts(std::string_view text, const std::vector<std::string>& row) {
  const XMotoLevel level = must(parse_xmoto(text));
  std::size_t vertices = 0;
  for (const XMotoBlock& block : level.blocks) vertices += block.vertices.size();
  CHECK(level.blocks.size() == std::stoul(row[1]));
  CHECK(vertices == std::stoul(row[2]));
  CHECK(level.entities.size() == std::stoul(row[3]));
  CHECK(level.zones.size() == std::stoul(row[4]));
  const double expected = parse_number(row[6]).value();
  CHECK(std::fabs(area_of(level) - expected) <= expected * 0.001);
}

void check_world_counts(std::string_view text, const std::string& expected) {
  const BzwDocument document = must(parse_bzw_sections(text));
  std::map<std::string, int> counts;
  for (const BzwSection& section : document.root.sections) {
    std::string keyword(section.header.key);
    std::ranges::transform(keyword, keyword.begin(), detail::to_lower);
    ++counts[keyword];
  }
  std::string found;
  for (const auto& [keyword, count] : counts) found += keyword + '=' + std::to_string(count) + ' ';
  CHECK(found == expected + ' ');
}

} // namespace

TEST_CASE("real levels and worlds convert whole and survive saving", "[slow]") {
  NEEDS_REFERENCE_FILES();
  const auto rows = read_table(reference_file("foreign/expected.tsv"));
  REQUIRE(!rows.empty());
  const TemporaryFolder folder;
  for (const std::vector<std::string>& row : rows) {
    INFO(row[0]);
    const std::filesystem::path path = reference_file("foreign/" + row[0]);
    if (path.extension() == ".lvl") {
      check_level_counts(read_text(path), row);
    } else {
      check_world_counts(read_text(path), row.at(10));
    }
    const Map map = must(import_map(path));
    must(save(map, folder / "saved.map"));
    CHECK(sound_totals(must(load(folder / "saved.map"))).volume == sound_totals(map).volume);
  }
}
