/* Sealing and visibility, through the C API. Its arguments are the courtyard and an open scene. */

#include "check.h"

static qm_level* level_from(const char* path, size_t max_cells) {
  const qm_level_options options = {
      .size = sizeof options, .visibility = 1, .max_cells = max_cells};
  qm_map* map = NULL;
  qm_level* level = NULL;
  CHECK(qm_map_load(path, NULL, &map, NULL) == QM_OK);
  CHECK(qm_level_build(map, &options, &level, NULL) == QM_OK);
  qm_map_free(map);
  return level;
}

static size_t indices_seen(qm_view* view, const qm_frustum* frustum, int32_t wanted) {
  qm_view_result sight = {.size = sizeof sight};
  size_t count = 0;
  CHECK(qm_view_look(view, frustum, &sight) == QM_OK && sight.status == wanted);
  for (size_t i = 0; i < sight.range_count; ++i) count += sight.ranges[i].index_count;
  return count;
}

static void check_leak(const char* path) {
  qm_level* level = level_from(path, 0);
  qm_cells cells = {.size = sizeof cells};
  char text[256];
  size_t length = 0;
  CHECK(qm_level_get_cells(level, &cells) == QM_OK && cells.seal == QM_SEAL_LEAKING);
  CHECK(cells.leak_entity == 2 && cells.trail_count == 2 && cells.trail[0].z == 40);
  CHECK(qm_level_get_point_file(level, text, 3, &length) == QM_OUT_OF_RANGE);
  CHECK(qm_level_get_point_file(level, text, sizeof text, &length) == QM_OK);
  CHECK(memcmp(text, "32.0000 16.0000 40.0000\n", 24) == 0);
  qm_level_free(level);

  level = level_from(path, 1);
  CHECK(qm_level_get_cells(level, &cells) == QM_OK && cells.seal == QM_SEAL_REFUSED);
  qm_level_free(level);
}

static void check_sets(const qm_level* level, qm_bounds here) {
  qm_visible_sets* sets = NULL;
  size_t length = 0;
  int32_t seen = 0;
  CHECK(qm_visible_sets_build(level, NULL, &sets, NULL) == QM_OK);
  CHECK(qm_visible_sets_encode(sets, NULL, 0, &length) == QM_OK);
  char* bytes = malloc(length);
  CHECK(qm_visible_sets_encode(sets, bytes, length, &length) == QM_OK);
  qm_visible_sets_free(sets);
  CHECK(qm_visible_sets_decode(level, bytes, length - 1, &sets, NULL) == QM_FAILED);
  CHECK(qm_visible_sets_decode(NULL, bytes, length, &sets, NULL) == QM_NULL_ARGUMENT);
  CHECK(qm_visible_sets_decode(level, bytes, length, &sets, NULL) == QM_OK);
  CHECK(qm_visible_sets_may_see(sets, here, here, &seen) == QM_OK && seen);
  qm_visible_sets_free(sets);
  free(bytes);
}

int main(int argc, char** argv) {
  CHECK(argc == 3);
  check_leak(argv[2]);

  qm_level* level = level_from(argv[1], 0);
  qm_cells cells = {.size = sizeof cells};
  qm_level_info info = {.size = sizeof info};
  qm_level_entity start = {.size = sizeof start};
  qm_door door = {.size = sizeof door};
  int32_t answer = 0;
  CHECK(qm_level_get_cells(level, &cells) == QM_OK && cells.seal == QM_SEAL_SEALED);
  CHECK(cells.leak_entity == QM_NONE && cells.door_count > 0);
  CHECK(qm_level_get_door(level, 0, &door) == QM_OK && door.model != QM_NONE);
  CHECK(qm_level_get_door(level, cells.door_count, &door) == QM_OUT_OF_RANGE);
  CHECK(qm_level_get_info(level, &info) == QM_OK);
  CHECK(qm_level_get_entity(level, info.player_start, &start) == QM_OK);
  CHECK(qm_level_get_region(level, start.pose.origin, &answer) == QM_OK);
  CHECK(answer == QM_REGION_INSIDE);
  const qm_bounds here = {start.pose.origin, start.pose.origin};
  check_sets(level, here);

  qm_view* view = NULL;
  CHECK(qm_view_create(level, &view) == QM_OK);
  qm_level_free(level);
  const qm_frustum round = {.eye = start.pose.origin};
  const qm_frustum down = {start.pose.origin, {0, 0, -1}, {1, 0, 0}, 30, 1};
  const qm_frustum lost = {.eye = {1e5, 0, 0}};
  const size_t with_doors_open = indices_seen(view, &round, QM_VIEW_CULLED);
  CHECK(indices_seen(view, &lost, QM_VIEW_EYE_OUTSIDE) >= with_doors_open);
  for (size_t i = 0; i < cells.door_count; ++i) CHECK(qm_view_set_closed(view, i, 1) == QM_OK);
  CHECK(qm_view_set_closed(view, cells.door_count, 1) == QM_OUT_OF_RANGE);
  CHECK(indices_seen(view, &round, QM_VIEW_CULLED) < with_doors_open);
  CHECK(qm_view_may_see(view, door.bounds, NULL, &answer) == QM_OK && answer);
  CHECK(indices_seen(view, &down, QM_VIEW_CULLED) > 0);
  CHECK(qm_view_may_see(view, door.bounds, NULL, &answer) == QM_OK && !answer);
  qm_view_free(view);
  return 0;
}
