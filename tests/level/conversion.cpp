#include "scenes.hpp"
#include "support/test.hpp"

#include <quakemap/compiled.hpp>
#include <quakemap/write/convert.hpp>

#include <map>

using namespace quakemap;
using namespace quakemap::test;

namespace {

/// The box round each entity's brushes and that round its patches, where the level puts them.
std::map<std::pair<std::size_t, bool>, Bounds> posed_boxes(const Map& map) {
  const Level level =
      must(make_level(map, {.use_preset = false, .collision = false, .keep_hidden = true}));
  std::map<std::pair<std::size_t, bool>, Bounds> boxes;
  for (const Model& model : level.models()) {
    const Pose pose = level.entities()[model.entity].pose;
    for (const MeshBatch& batch : model.mesh.batches) {
      for (std::size_t i = 0; i < batch.indices.size(); i += 3) {
        const TriangleSource source = level.source_of(batch.sources[i / 3]);
        Bounds& box = boxes[{source.entity.index(), source.patch.has_value()}];
        for (std::size_t k = i; k < i + 3; ++k) {
          const auto [x, y, z] = batch.vertices[batch.indices[k]].position;
          box.add(pose.to_world({x, y, z}));
        }
      }
    }
  }
  return boxes;
}

/// The models of `map` must stand where they did, whether or not there is a warning.
void check_conversions(const Map& map) {
  const auto before = posed_boxes(map);
  for (std::uint8_t i = 0; is_writable(Dialect{i}); ++i) {
    INFO("to " << to_string(Dialect{i}));
    const auto after = posed_boxes(must(convert(map, Dialect{i})));
    for (const auto& [part, box] : before) {
      const auto& [entity, is_patch] = part;
      if (is_patch && Dialect{i} < Dialect::quake3) continue;
      INFO("the entity in line " << map.entities()[entity].line());
      REQUIRE(after.contains(part));
      // A patch may be cut into other triangles, each within a unit of its surface.
      const double within = is_patch ? 2 : 0.01;
      CHECK(near(after.at(part).min, box.min, within));
      CHECK(near(after.at(part).max, box.max, within));
    }
  }
}

/// The header and the brush entities, without the world, which nothing turns.
std::string models_in(const Map& map) {
  std::string text(map.text().substr(0, map.entities()[0].source().location.offset));
  text += world_text(box_text({0, 0, 0}, {8, 8, 8}));
  for (const Entity entity : map.entities()) {
    const bool has_keys =
        entity.value("angle") || entity.value("rotation") || entity.value("origin");
    if (entity.index() == 0 || !has_keys || entity.brushes().size() + entity.patches().size() == 0)
      continue;
    text += std::string(entity.source().text) + '\n';
  }
  return text;
}

} // namespace

TEST_CASE("a conversion leaves every model where it was") {
  const std::string_view version = GENERATE("", "Version 2\n");
  const std::string parts = box_text({100, 0, 0}, {164, 8, 8}) + patch_text({100, 0, 32}, "a/b");
  std::string text = std::string(version) + world_text(box_text({0, 0, 0}, {8, 8, 8}));
  for (const std::string_view classname : {"func_door", "func_static", "func_group"}) {
    text += entity_text(classname, {{"angle", "30"}}, parts);
    text += entity_text(classname, {{"angle", "-1"}}, parts);
    text +=
        entity_text(classname, {{"origin", "100 4 0"}, {"angle", "90"}, {"movedir", "0"}}, parts);
    text +=
        entity_text(classname, {{"origin", "96 0 0"}, {"rotation", "0 0 1 0 1 0 -1 0 0"}}, parts);
    text += entity_text(classname, {{"rotation", "0 2 0 -2 0 0 0 0 1"}}, parts);
  }
  check_conversions(must(compiled::parse(text)));
}

TEST_CASE("a conversion leaves the real maps' models where they were", "[slow]") {
  NEEDS_REFERENCE_FILES();
  std::size_t models = 0;
  for (const std::filesystem::path& path : files_in(reference_file("corpus"))) {
    INFO(path.string());
    const Result<Map> whole = compiled::load(path);
    if (!whole || whole->entities().empty()) continue;
    const Map map = must(compiled::parse(models_in(*whole), {.game = whole->game()}));
    models += map.entities().size() - 1;
    if (map.entities().size() > 1) check_conversions(map);
  }
  CHECK(models > 500);
}

TEST_CASE("a patch's own keys do not go into Quake III") {
  std::string patch = patch_text({}, "a/b");
  patch.insert(patch.rfind(')') + 1, "\n\"note\" \"a } b\"");
  const Map map = must(compiled::parse("Version 2\n" + world_text(patch)));
  CHECK(must(convert(map, Dialect::quake4)).patches()[0].definition().properties.size() == 1);
  const Result<Map> converted = convert(map, Dialect::quake3);
  REQUIRE(static_cast<bool>(converted));
  CHECK(converted->text().find("note") == std::string_view::npos);
  CHECK(converted.diagnostics().back().message.find("'note'") != std::string::npos);
}
