// The C API's calls, with one argument after another made null, too large or of the wrong size.

#include "cells/scenes.hpp"
#include "handles.hpp"
#include "support/test.hpp"

#include <quakemap/quakemap.h>

#include <array>
#include <tuple>
#include <type_traits>

using namespace quakemap::test;

namespace {

/// Marks an argument as an index, or a count with a limit.
struct Index {
  std::uint32_t value;
  operator std::uint32_t() const { return value; }
};

template <std::size_t At, class Given, class... Parameter>
void spoil(qm_status (*call)(Parameter...), std::tuple<Parameter...> arguments, Given given) {
  INFO("argument " << At);
  if constexpr (std::is_same_v<Given, Index>) {
    std::get<At>(arguments) = 1U << 30U;
    CHECK(std::apply(call, arguments) == QM_OUT_OF_RANGE);
  } else if constexpr (std::is_pointer_v<Given>) {
    if constexpr (requires { given->size = 1; }) {
      const std::size_t size = std::exchange(given->size, 1);
      CHECK(std::apply(call, arguments) == QM_BAD_SIZE);
      given->size = size;
    }
    std::get<At>(arguments) = nullptr;
    CHECK(std::apply(call, arguments) == QM_NULL_ARGUMENT);
  }
}

/// The call must succeed as it is given, and refuse each spoilt pointer or Index.
template <class... Parameter, class... Given>
void check_guards(const char* name, qm_status (*call)(Parameter...), Given... given) {
  INFO(name);
  const std::tuple<Parameter...> arguments{static_cast<Parameter>(given)...};
  [&]<std::size_t... At>(std::index_sequence<At...>) {
    (spoil<At>(call, arguments, given), ...);
  }(std::index_sequence_for<Given...>());
  CHECK(std::apply(call, arguments) == QM_OK);
}

#define CHECK_GUARDS(call, ...) check_guards(#call, call, __VA_ARGS__)

/// Somewhere for a call to write a sized struct.
template <class Struct> Struct* room_for() {
  static auto value = sized<Struct>();
  return &value;
}

template <class Handle, class Create, class... Given>
Owned<Handle> owned(void (*release)(Handle*), Create create, Given... given) {
  Handle* handle = nullptr;
  if constexpr (std::is_invocable_v<Create, Given..., Handle**>) {
    REQUIRE(create(given..., &handle) == QM_OK);
  } else {
    REQUIRE(create(given..., &handle, nullptr) == QM_OK);
  }
  return {handle, release};
}

Owned<qm_map> guarded_map() {
  const std::string text =
      plan_text({"#####", "#@D*#", "#####"}) +
      entity_text("func_group", {{"_tb_type", "_tb_group"}, {"_tb_id", "1"}, {"_tb_name", "a"}}) +
      entity_text("relay", {{"targetname", "a"}, {"target", "a"}, {"spawnflags", "1"}});
  return owned(qm_map_free, qm_map_parse, text.data(), text.size(), nullptr);
}

Owned<qm_level> guarded_level() {
  auto options = sized<qm_level_options>();
  options.visibility = options.lightmap_uvs = 1;
  options.luxel_size = 64;
  return owned(qm_level_free, qm_level_build, guarded_map().get(), &options);
}

constexpr qm_vec3 in_the_room{192, 192, 64};
constexpr qm_pose at_rest{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

} // namespace

TEST_CASE("a level's getters refuse bad arguments") {
  const auto held = guarded_level();
  const qm_level* level = held.get();
  const Index first{0};
  qm_string text{};
  qm_vec3 point{};
  std::size_t count = 0;
  std::int32_t region = 0;
  CHECK_GUARDS(qm_level_get_info, level, room_for<qm_level_info>());
  const Index last{static_cast<std::uint32_t>(room_for<qm_level_info>()->entity_count - 1)};
  CHECK_GUARDS(qm_level_get_entity, level, first, room_for<qm_level_entity>());
  CHECK_GUARDS(qm_level_get_link, level, last, first, room_for<qm_link>());
  CHECK_GUARDS(qm_level_get_model, level, first, room_for<qm_model>());
  CHECK_GUARDS(qm_level_get_batch, level, first, first, room_for<qm_batch>());
  CHECK_GUARDS(qm_level_get_texture, level, first, room_for<qm_texture>());
  CHECK_GUARDS(qm_level_get_light, level, first, room_for<qm_light>());
  CHECK_GUARDS(qm_level_get_hull, level, first, first, room_for<qm_hull>());
  CHECK_GUARDS(qm_level_get_hull_texture, level, first, first, first, &text);
  CHECK_GUARDS(qm_level_get_group, level, first, room_for<qm_group>());
  CHECK_GUARDS(qm_level_find_named, level, "a", room_for<qm_link>());
  CHECK_GUARDS(qm_level_point_from_map, level, in_the_room, &point);
  CHECK_GUARDS(qm_level_point_in_map, level, in_the_room, &point);
  CHECK_GUARDS(qm_level_get_atlas_page, level, first, room_for<qm_atlas_page>());
  CHECK_GUARDS(qm_level_get_chart, level, first, room_for<qm_chart>());
  CHECK_GUARDS(qm_level_get_luxels, level, first, Index{1}, 0, nullptr, 0, &count);
  CHECK_GUARDS(qm_level_get_cells, level, room_for<qm_cells>());
  CHECK_GUARDS(qm_level_get_door, level, first, room_for<qm_door>());
  CHECK_GUARDS(qm_level_get_region, level, in_the_room, &region);
  CHECK_GUARDS(qm_level_get_point_file, level, nullptr, 0, &count);
  CHECK_GUARDS(qm_level_compare, level, level, nullptr, 0, &count);
  CHECK(qm_level_get_luxels(level, 0, 0, 0, nullptr, 0, &count) == QM_OUT_OF_RANGE);
  CHECK(qm_level_get_luxels(level, 0, 1, -1, nullptr, 0, &count) == QM_OUT_OF_RANGE);
}

TEST_CASE("light and visibility refuse bad arguments") {
  const auto level = guarded_level();
  auto baking = sized<qm_bake_options>();
  baking.grid_spacing = 128;
  const auto bake = owned(qm_bake_free, qm_bake_create, level.get(), &baking);
  const auto view = owned(qm_view_free, qm_view_create, level.get());
  const auto sets = owned(qm_visible_sets_free, qm_visible_sets_build, level.get(), nullptr);
  const qm_bounds box{in_the_room, in_the_room};
  std::vector<std::uint8_t> rgba(1U << 20U);
  std::size_t length = 0;
  std::int32_t answer = 0;
  CHECK_GUARDS(qm_bake_get_info, bake.get(), room_for<qm_bake_info>());
  CHECK_GUARDS(qm_bake_get_style, bake.get(), Index{0}, room_for<qm_light_style>());
  CHECK_GUARDS(qm_bake_get_layer, bake.get(), Index{0}, room_for<qm_light_layer>());
  CHECK_GUARDS(qm_bake_get_lightmap, bake.get(), Index{0}, nullptr, rgba.data(), rgba.size());
  CHECK_GUARDS(qm_bake_light_at, bake.get(), in_the_room, nullptr, room_for<qm_light_sample>());
  CHECK_GUARDS(qm_bake_encode, bake.get(), nullptr, 0, &length);
  CHECK_GUARDS(qm_bake_is_stale, bake.get(), level.get(), nullptr, &answer);
  CHECK_GUARDS(qm_view_set_closed, view.get(), Index{0}, 1);
  CHECK_GUARDS(qm_view_may_see, view.get(), box, nullptr, &answer);
  CHECK_GUARDS(qm_visible_sets_may_see, sets.get(), box, box, &answer);
  CHECK_GUARDS(qm_visible_sets_encode, sets.get(), nullptr, 0, &length);

  qm_bake* other = nullptr;
  baking.max_samples = 1;
  CHECK(qm_bake_create(level.get(), &baking, &other, nullptr) == QM_FAILED);
  baking.threads = 5000;
  CHECK(qm_bake_create(level.get(), &baking, &other, nullptr) == QM_OUT_OF_RANGE);
  baking.size = 1;
  CHECK(qm_bake_create(level.get(), &baking, &other, nullptr) == QM_BAD_SIZE);
}

TEST_CASE("a world's queries refuse bad arguments") {
  const auto level = guarded_level();
  const auto held = owned(qm_world_free, qm_world_create, level.get());
  qm_world* world = held.get();
  const qm_shape ball{{0, 0, 0}, {0, 0, 0}, 8};
  const qm_bounds box{{-8, -8, -8}, {8, 8, 8}};
  const qm_vec3 below{192, 192, -64};
  const std::uint32_t solid = QM_CONTENTS_SOLID;
  qm_pose pose{};
  std::size_t count = 0;
  std::uint32_t contents = 0;
  CHECK_GUARDS(qm_pose_turned, below, below, 90, &pose);
  CHECK_GUARDS(qm_world_get_pose, world, Index{1}, &pose);
  CHECK_GUARDS(qm_world_point_contents, world, below, &contents);
  CHECK_GUARDS(qm_world_box_contents, world, box, below, &contents);
  CHECK_GUARDS(qm_world_trace_box, world, box, in_the_room, below, solid, room_for<qm_trace>());
  CHECK_GUARDS(qm_world_trace_ray, world, in_the_room, below, solid, room_for<qm_trace>());
  CHECK_GUARDS(qm_level_get_hit_surface, level.get(), room_for<qm_trace>(),
               room_for<qm_hit_surface>());
  CHECK_GUARDS(qm_world_slide_box, world, box, in_the_room, below, 0, solid, room_for<qm_slide>());
  CHECK_GUARDS(qm_world_slide_shape, world, &ball, in_the_room, below, 0, nullptr,
               room_for<qm_slide>());
  CHECK_GUARDS(qm_world_crossings, world, in_the_room, below, nullptr, nullptr, nullptr, 0, &count);
  CHECK(count == 1);
  CHECK_GUARDS(qm_world_overlaps, world, &ball, qm_vec3{192, 192, 0}, nullptr, nullptr, 0, &count);
  CHECK(count == 1);
  CHECK_GUARDS(qm_world_move_model, world, Index{1}, &at_rest, nullptr, 0, room_for<qm_move>());
  CHECK_GUARDS(qm_world_set_pose, world, Index{1}, nullptr);
  CHECK_GUARDS(qm_world_add_shape, world, &ball, solid, &count);
}

TEST_CASE("edits refuse bad arguments") {
  const auto map = guarded_map();
  const auto edits = owned(qm_edits_free, qm_edits_create, map.get());
  const TemporaryFolder folder;
  CHECK_GUARDS(qm_edits_set_property, edits.get(), Index{0}, "message", nullptr);
  CHECK_GUARDS(qm_edits_set_texture, edits.get(), QM_BRUSH, Index{0}, Index{0}, "marble");
  CHECK_GUARDS(qm_edits_transform, edits.get(), QM_BRUSH, Index{0}, &at_rest);
  CHECK_GUARDS(qm_edits_transform, edits.get(), QM_GROUP, Index{0}, &at_rest);
  CHECK_GUARDS(qm_edits_copy_group, edits.get(), Index{1}, &at_rest);
  CHECK_GUARDS(qm_edits_remove, edits.get(), QM_BRUSH, Index{0});
  CHECK_GUARDS(qm_edits_remove, edits.get(), QM_GROUP, Index{1});
  CHECK_GUARDS(qm_map_save, map.get(), (folder / "a.map").string().c_str(), nullptr);
}

TEST_CASE("a game and its files refuse bad arguments") {
  constexpr std::string_view classes =
      R"(@SolidClass = worldspawn [ gravity(integer) : "" : 800 spawnflags(flags) = [ 1 : "Dark" : 0 ] ])";
  const char* name = "game.fgd";
  const qm_string contents{classes.data(), classes.size()};
  qm_file_source source{nullptr, &name, 1, &contents, nullptr, nullptr};
  auto opening = sized<qm_files_options>();
  opening.sources = &source;
  opening.source_count = 1;
  const auto files = owned(qm_files_free, qm_files_open, &opening);
  auto loading = sized<qm_game_options>();
  loading.entity_paths = &name;
  loading.entity_path_count = 1;
  loading.files = files.get();
  const auto game = owned(qm_game_free, qm_game_load, &loading);
  const auto map = guarded_map();
  qm_string text{};
  std::size_t length = 0;
  double number = 0;
  std::int32_t flag = 0;
  CHECK_GUARDS(qm_files_get_name, files.get(), Index{0}, &text);
  CHECK_GUARDS(qm_files_read, files.get(), name, nullptr, 0, &length, nullptr);
  CHECK_GUARDS(qm_game_find_value, game.get(), map.get(), Index{0}, "gravity", &text);
  CHECK_GUARDS(qm_game_find_number, game.get(), map.get(), Index{0}, "gravity", &number);
  CHECK(number == 800);
  CHECK_GUARDS(qm_game_find_flag, game.get(), map.get(), Index{0}, "Dark", &flag);
  CHECK(qm_game_find_value(game.get(), map.get(), 0, "wind", &text) == QM_NOT_FOUND);
  CHECK(qm_game_find_flag(game.get(), map.get(), 0, "Windy", &flag) == QM_NOT_FOUND);

  qm_files* other = nullptr;
  source.contents = nullptr;
  CHECK(qm_files_open(&opening, &other, nullptr) == QM_NULL_ARGUMENT);
  source.names = nullptr;
  CHECK(qm_files_open(&opening, &other, nullptr) == QM_NULL_ARGUMENT);
  opening.sources = nullptr;
  CHECK(qm_files_open(&opening, &other, nullptr) == QM_NULL_ARGUMENT);
}
