// Each call of the C API that allocates, with one allocation after another made to fail.

#include "cells/scenes.hpp"
#include "handles.hpp"
#include "support/allocations.hpp"
#include "support/test.hpp"

#include <quakemap/quakemap.h>

#include <array>
#include <functional>

using namespace quakemap::test;

namespace {

/// Runs `call` until it has all the memory that it needs. The allocation that fails moves on one
/// by one at first, and then by a share, so that a call with many stays quick.
void starve(const std::function<qm_status()>& call, qm_status wanted = QM_OK) {
  REQUIRE(call() == wanted);
  std::size_t failures = 0;
  for (std::ptrdiff_t granted = 0;; granted += 1 + granted / 24) {
    const std::ptrdiff_t live = live_allocations;
    memory_stays_full = granted % 2 == 1;
    allocations_until_failure = granted;
    const qm_status status = call();
    const bool had_enough = allocations_until_failure.exchange(-1) > 0;
    const std::ptrdiff_t leaked = live_allocations - live;
    CAPTURE(granted);
    REQUIRE(leaked == 0);
    REQUIRE((status == wanted || (status == QM_OUT_OF_MEMORY && !had_enough)));
    failures += std::size_t{status == QM_OUT_OF_MEMORY};
    if (had_enough) break;
  }
  CHECK(failures > 0);
}

/// Starves `create(&handle, &diagnostics)`, which must leave both null if it runs out. Returns what
/// it makes with enough memory.
template <class Handle, class Create>
Owned<Handle> made(void (*release)(Handle*), Create create, qm_status wanted = QM_OK) {
  starve(
      [&]() -> qm_status {
        Handle* handle = nullptr;
        qm_diagnostics* diagnostics = nullptr;
        const qm_status status = create(&handle, &diagnostics);
        const bool is_stray =
            status == QM_OUT_OF_MEMORY && (handle != nullptr || diagnostics != nullptr);
        release(handle);
        qm_diagnostics_free(diagnostics);
        return is_stray ? QM_INTERNAL_ERROR : status;
      },
      wanted);
  Handle* handle = nullptr;
  REQUIRE(create(&handle, nullptr) == wanted);
  return {handle, release};
}

Owned<qm_map> parsed(const std::string& text, uint32_t threads = 0, qm_status wanted = QM_OK) {
  auto options = sized<qm_parse_options>();
  options.threads = threads;
  return made(
      qm_map_free,
      [&](auto... out) { return qm_map_parse(text.data(), text.size(), &options, out...); },
      wanted);
}

Owned<qm_level> built(const Owned<qm_map>& map, const qm_level_options& options) {
  return made(qm_level_free,
              [&](auto... out) { return qm_level_build(map.get(), &options, out...); });
}

void seal_light_and_cull(uint32_t threads) {
  const auto map = parsed(plan_text({"#####", "#@D*#", "#####"}, patch_text({140, 140, 8}, "mat")));
  auto options = sized<qm_level_options>();
  options.visibility = options.lightmap_uvs = options.merge_faces = 1;
  options.luxel_size = 64;
  options.threads = threads;
  const auto level = built(map, options);

  auto baking = sized<qm_bake_options>();
  baking.grid_spacing = 128;
  baking.threads = threads;
  const auto bake =
      made(qm_bake_free, [&](auto... out) { return qm_bake_create(level.get(), &baking, out...); });
  auto finding = sized<qm_visible_sets_options>();
  finding.threads = threads;
  const auto sets = made(qm_visible_sets_free, [&](auto... out) {
    return qm_visible_sets_build(level.get(), &finding, out...);
  });
  if (threads > 1) return;

  std::string bytes(1U << 20U, '\0');
  size_t length = 0;
  starve([&] { return qm_bake_encode(bake.get(), bytes.data(), bytes.size(), &length); });
  made(qm_bake_free, [&](auto... out) { return qm_bake_decode(bytes.data(), length, out...); });
  starve([&] { return qm_visible_sets_encode(sets.get(), bytes.data(), bytes.size(), &length); });
  made(qm_visible_sets_free, [&](auto... out) {
    return qm_visible_sets_decode(level.get(), bytes.data(), length, out...);
  });
  int32_t is_stale = 0;
  starve([&] { return qm_bake_is_stale(bake.get(), level.get(), &baking, &is_stale); });
  starve([&] {
    return qm_bake_get_lightmap(bake.get(), 0, nullptr, reinterpret_cast<uint8_t*>(bytes.data()),
                                bytes.size());
  });
  starve([&] { return qm_level_get_luxels(level.get(), 0, 1, 0, nullptr, 0, &length); });
  made(qm_view_free, [&](qm_view** view, auto) { return qm_view_create(level.get(), view); });
}

} // namespace

TEST_CASE("reading runs out of memory cleanly") {
  const auto map = parsed(read_text(sample("dialects/quake3.map")));
  parsed("{ \"classname\" ", 0, QM_FAILED);
  made(qm_polyhedron_free, [&](auto... out) { return qm_polyhedron_build(map.get(), 0, out...); });
  const std::string path = sample("dialects/doom3.map").string();
  made(qm_map_free, [&](auto... out) { return qm_map_load(path.c_str(), nullptr, out...); });
  made(qm_watcher_free, [&](qm_watcher** watcher, auto) {
    return qm_watcher_create(path.c_str(), nullptr, 0, watcher);
  });
}

TEST_CASE("sealing, baking and visibility run out of memory cleanly") { seal_light_and_cull(0); }

TEST_CASE("other threads run out of memory cleanly", "[threads]") { seal_light_and_cull(3); }

TEST_CASE("reading in pieces runs out of memory cleanly", "[slow]") {
  parsed(world_text(lattice_brushes(3000)), 3);
}

TEST_CASE("rebuilding, comparing and playing run out of memory cleanly") {
  const auto map = parsed(plan_text({"###", "#@.", "###"}));
  auto options = sized<qm_level_options>();
  options.seal = 1;
  const auto first = built(map, options);
  options.previous = first.get();
  const auto second = built(map, options);
  options.previous = second.get();
  const auto third = built(parsed(plan_text({"###", "#@D", "###"})), options);
  size_t count = 0;
  starve([&] { return qm_level_compare(second.get(), third.get(), nullptr, 0, &count); });
  starve([&] { return qm_level_get_point_file(third.get(), nullptr, 0, &count); });
  made(qm_map_free, [&](qm_map** out, auto) { return qm_level_get_map(third.get(), out); });
  made(qm_world_free, [&](qm_world** out, auto) {
    const qm_status status = qm_world_create(third.get(), out);
    const qm_shape ball{{0, 0, 0}, {0, 0, 0}, 8};
    if (status != QM_OK) return status;
    const qm_status added = qm_world_add_shape(*out, &ball, QM_CONTENTS_SOLID, &count);
    if (added != QM_OK) qm_world_free(std::exchange(*out, nullptr));
    return added;
  });
}

TEST_CASE("a game's files run out of memory cleanly") {
  const std::string config_path = sample("lantern/GameConfig.cfg").string();
  const std::string map_path = sample("lantern/garden.map").string();
  const auto config = made(qm_game_config_free, [&](auto... out) {
    return qm_game_config_load(config_path.c_str(), out...);
  });
  const auto map = made(
      qm_map_free, [&](auto... out) { return qm_map_load(map_path.c_str(), nullptr, out...); });
  // In memory, because libstdc++ ends the program if an allocation fails while it lists a folder.
  constexpr std::array names{"lantern.fgd", "GameConfig.rules", "textures/plants/ivy.png"};
  std::array<std::string, names.size()> bytes;
  std::array<qm_string, names.size()> contents{};
  for (std::size_t i = 0; i < names.size(); ++i) {
    bytes[i] = read_text(sample("lantern") / names[i]);
    contents[i] = {bytes[i].data(), bytes[i].size()};
  }
  qm_file_source source{};
  source.names = names.data();
  source.name_count = names.size();
  source.contents = contents.data();
  auto opening = sized<qm_files_options>();
  opening.sources = &source;
  opening.source_count = 1;
  opening.config = config.get();
  const auto files =
      made(qm_files_free, [&](auto... out) { return qm_files_open(&opening, out...); });
  auto loading = sized<qm_game_options>();
  loading.files = files.get();
  const auto game = made(qm_game_free, [&](auto... out) { return qm_game_load(&loading, out...); });
  made(qm_diagnostics_free,
       [&](qm_diagnostics** out, auto) { return qm_game_lint(game.get(), map.get(), out); });
  auto finding = sized<qm_textures_options>();
  finding.files = files.get();
  finding.materials = 1;
  const auto textures =
      made(qm_textures_free, [&](auto... out) { return qm_textures_open(&finding, out...); });
  made(qm_image_free,
       [&](auto... out) { return qm_image_load(textures.get(), "plants/ivy", 10, out...); });
  size_t length = 0;
  starve([&] { return qm_files_read(files.get(), "lantern.fgd", nullptr, 0, &length, nullptr); });
}

TEST_CASE("editing and saving run out of memory cleanly, and keep the old file") {
  const auto map = parsed(plan_text({"#@D"}));
  const qm_pose aside{{0, 64, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  const auto edited = made(qm_map_free, [&](auto... out) {
    qm_edits* edits = nullptr;
    qm_status status = qm_edits_create(map.get(), &edits);
    if (status == QM_OK) status = qm_edits_set_property(edits, 1, "angle", "90");
    if (status == QM_OK) status = qm_edits_set_texture(edits, QM_BRUSH, 0, QM_NONE, "marble");
    if (status == QM_OK) status = qm_edits_transform(edits, QM_BRUSH, 1, &aside);
    if (status == QM_OK) status = qm_edits_copy_group(edits, 2, &aside);
    if (status == QM_OK) status = qm_edits_remove(edits, QM_BRUSH, 2);
    if (status == QM_OK) status = qm_edits_apply(edits, out...);
    qm_edits_free(edits);
    return status;
  });

  const TemporaryFolder folder;
  const std::string path = (folder / "saved.map").string();
  REQUIRE(qm_map_save(edited.get(), path.c_str(), nullptr) == QM_OK);
  const std::string whole = read_text(path);
  starve([&] { return qm_map_save(edited.get(), path.c_str(), nullptr); });
  CHECK(read_text(path) == whole);
  CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
}
