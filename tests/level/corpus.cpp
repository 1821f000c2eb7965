// Whole maps, built as an engine builds them.

#include "scenes.hpp"
#include "skin_oracle.hpp"
#include "support/test.hpp"

#include <quakemap/compiled.hpp>

using namespace quakemap;
using namespace quakemap::test;

namespace {

void check_default_level(const std::filesystem::path& path) {
  INFO(path.string());
  const Map map = must(compiled::load(path, {.recover = true}));
  const Level level = must(compiled::build_level(map));
  CHECK(fault_in(level) == no_fault);
  CHECK(SkinOracle(map, {}).fault_in(level) == no_fault);

  const std::string resaved = std::string(map.text()) + "\n// saved again\n";
  const Level again =
      must(compiled::build_level(must(compiled::parse(resaved, {.recover = true}))));
  const LevelChanges changes = compiled::compare_levels(level, again);
  CHECK(changes.entities.kept.size() == level.entities().size());
  CHECK(changes.models.kept.size() == level.models().size());
}

} // namespace

TEST_CASE("the skin oracle refuses an empty, holed, cracked or unclipped mesh") {
  const Map map = must(compiled::parse(
      world_text(box_text({0, 0, 0}, {64, 64, 16}) + box_text({16, 16, 16}, {32, 32, 64}))));
  const SkinOracle oracle(map, {});
  const auto finds = [&oracle](const Mesh& mesh, std::string_view words) {
    return oracle.fault_in(mesh, 0).find(words) != std::string::npos;
  };
  const Mesh right = must(compiled::build_level(map)).models()[0].mesh;
  CHECK(oracle.fault_in(right, 0) == no_fault);
  CHECK(finds({}, "is not drawn"));
  CHECK(finds(must(compiled::build_level(map, {.keep_hidden = true})).models()[0].mesh, "hidden"));

  for (std::size_t i = 0; i < right.batches.at(0).sources.size(); ++i) {
    Mesh holed = right;
    MeshBatch& batch = holed.batches[0];
    const auto at = static_cast<std::ptrdiff_t>(i);
    batch.sources.erase(batch.sources.begin() + at);
    batch.indices.erase(batch.indices.begin() + 3 * at, batch.indices.begin() + 3 * at + 3);
    CHECK(oracle.fault_in(holed, 0) != no_fault);
  }

  Mesh cracked = right;
  cracked.batches[0].vertices[0].position[0] += 0.001F;
  CHECK(finds(cracked, "is open"));
}

TEST_CASE("every sample gives a sound level") {
  for (const std::filesystem::path& path : files_in(sample(""))) check_default_level(path);
}

TEST_CASE("every real map gives a sound level", "[slow]") {
  NEEDS_REFERENCE_FILES();
  const auto paths = files_in(reference_file("corpus"));
  CHECK(paths.size() >= 152);
  for (const std::filesystem::path& path : paths) check_default_level(path);
}

// Here every brush is opaque, so every model must be closed.
TEST_CASE("without rules, a real map's level is the skin of all its brushes", "[slow]") {
  NEEDS_REFERENCE_FILES();
  const auto rows = read_table(reference_file("corpus/expected.tsv"));
  CHECK(rows.size() >= 146);
  for (const auto& row : rows) {
    INFO(row[0]);
    const Map map = must(compiled::load(reference_file("corpus/" + row[0]), {.recover = true}));
    const LevelOptions options{.use_preset = false, .keep_omitted_layers = true};
    const SkinOracle oracle(map, options);
    const double exact_area = std::stod(row[7]);
    CHECK(near(oracle.whole_area(), exact_area, 1e-5 * exact_area));
    CHECK(oracle.fault_in(must(compiled::build_level(map, options))) == no_fault);
  }
}
