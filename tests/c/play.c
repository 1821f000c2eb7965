/* A game and a tool through the C API. Its argument is a file that it may write. */

#include "check.h"

#include <stddef.h>

static int is_near(double a, double b) { return a - b < 0.02 && b - a < 0.02; }

static void add_box(qm_edits* edits, const char* const* properties, size_t count, qm_vec3 low,
                    qm_vec3 high, const char* texture) {
  const qm_plane planes[] = {{{-1, 0, 0}, -low.x}, {{1, 0, 0}, high.x},  {{0, -1, 0}, -low.y},
                             {{0, 1, 0}, high.y},  {{0, 0, -1}, -low.z}, {{0, 0, 1}, high.z}};
  const qm_new_brush brush = {planes, 6, texture};
  CHECK((count == 0 ? qm_edits_add_brush(edits, 0, &brush)
                    : qm_edits_add_entity(edits, properties, count, &brush, 1)) == QM_OK);
}

/* Frees the edits. */
static qm_map* applied(qm_edits* edits) {
  qm_map* map = NULL;
  CHECK(qm_edits_apply(edits, &map, NULL) == QM_OK);
  qm_edits_free(edits);
  return map;
}

enum { the_world, the_music, the_hurt, the_lift };

/* A floor with a step at x = 200 and a roof above, two triggers round zero, and a lift in a group.
 */
static qm_map* make_map(void) {
  const char* text = "{\n\"classname\" \"worldspawn\"\n}\n";
  const char* music[] = {"classname", "trigger_music"};
  const char* hurt[] = {"classname", "trigger_hurt", "dmg", "10"};
  const char* lift[] = {"classname", "func_plat", "targetname", "lift", "_tb_group", "1"};
  const char* group[] = {"classname", "func_group", "_tb_type", "_tb_group",
                         "_tb_id",    "1",          "_tb_name", "shaft"};
  qm_map* empty = NULL;
  qm_edits* edits = NULL;
  CHECK(qm_map_parse(text, strlen(text), NULL, &empty, NULL) == QM_OK);
  CHECK(qm_edits_create(empty, &edits) == QM_OK);
  qm_map_free(empty);
  add_box(edits, NULL, 0, (qm_vec3){-512, -512, -16}, (qm_vec3){512, 512, 0}, "floor");
  add_box(edits, NULL, 0, (qm_vec3){200, -64, 0}, (qm_vec3){512, 64, 16}, "step");
  add_box(edits, NULL, 0, (qm_vec3){-512, -512, 128}, (qm_vec3){512, 512, 144}, "sky1");
  add_box(edits, music, 1, (qm_vec3){-64, -64, 0}, (qm_vec3){64, 64, 64}, "trigger");
  add_box(edits, hurt, 2, (qm_vec3){-32, -32, 0}, (qm_vec3){32, 32, 32}, "trigger");
  add_box(edits, lift, 3, (qm_vec3){-364, -64, 0}, (qm_vec3){-236, 64, 8}, "lift");
  CHECK(qm_edits_add_entity(edits, group, 4, NULL, 0) == QM_OK);
  return applied(edits);
}

static const qm_shape capsule = {{0, 0, -8}, {0, 0, 16}, 16};

static void check_entities(const qm_level* level, const qm_world* world) {
  const qm_query triggers = {.size = sizeof triggers, .mask = QM_CONTENTS_TRIGGER};
  qm_overlap found[2];
  size_t count = 0;
  CHECK(qm_world_overlaps(world, &capsule, (qm_vec3){0, 0, 24}, &triggers, found, 1, &count) ==
            QM_OUT_OF_RANGE &&
        count == 2);
  CHECK(qm_world_overlaps(world, &capsule, (qm_vec3){0, 0, 24}, NULL, found, 2, &count) == QM_OK);
  CHECK(count == 2 && found[0].entity == the_music && found[1].entity == the_hurt);

  qm_map* map = NULL;
  qm_level_entity entity = {.size = sizeof entity};
  double damage = 0;
  CHECK(qm_level_get_entity(level, the_hurt, &entity) == QM_OK && entity.group == QM_NONE);
  CHECK(qm_level_get_map(level, &map) == QM_OK);
  CHECK(qm_map_find_number(map, entity.map_entity, "dmg", &damage) == QM_OK && damage == 10);
  qm_map_free(map);

  qm_link named = {.size = sizeof named};
  qm_group group = {.size = sizeof group};
  CHECK(qm_level_find_named(level, "nothing", &named) == QM_OK && named.target_count == 0);
  CHECK(qm_level_find_named(level, "lift", &named) == QM_OK && named.target_count == 1);
  CHECK(qm_level_get_entity(level, named.targets[0], &entity) == QM_OK && entity.model == the_lift);
  CHECK(qm_level_get_group(level, entity.group, &group) == QM_OK && is(group.name, "shaft"));
}

static int32_t all_but_hull(void* hull, size_t model, size_t index) {
  return model != the_world || index != *(const size_t*)hull;
}

static void check_shots(const qm_level* level, const qm_world* world) {
  const qm_vec3 above = {272, 16, 200};
  const qm_vec3 below = {272, 16, -8};
  qm_trace entries[3] = {{.size = sizeof(qm_trace)}};
  qm_trace exits[3] = {{.size = sizeof(qm_trace)}};
  size_t count = 0;
  CHECK(qm_world_crossings(world, above, below, NULL, NULL, NULL, 0, &count) == QM_OK &&
        count == 3);
  CHECK(qm_world_crossings(world, above, below, NULL, entries, exits, 3, &count) == QM_OK);
  CHECK(is(entries[1].texture, "step") && is_near(exits[0].position.z, 128) && !exits[2].hit);

  qm_hit_surface surface = {.size = sizeof surface};
  qm_texture texture = {.size = sizeof texture};
  CHECK(qm_level_get_hit_surface(level, &entries[0], &surface) == QM_OK &&
        (surface.contents & QM_CONTENTS_SKY));
  CHECK(qm_level_get_hit_surface(level, &exits[2], &surface) == QM_NOT_FOUND);
  CHECK(qm_level_get_hit_surface(level, &entries[1], &surface) == QM_OK &&
        is_near(surface.u, 4.25));
  CHECK(qm_level_get_texture(level, surface.texture, &texture) == QM_OK &&
        is(texture.name, "step"));

  size_t roof = 2;
  const qm_query roofless = {.size = sizeof roofless, .filter = all_but_hull, .user = &roof};
  CHECK(qm_world_trace_shape(world, &capsule, above, below, &roofless, entries) == QM_OK);
  CHECK(is_near(entries[0].position.z, 40) && is_near(entries[0].point.z, 16));

  /* A program that was compiled when the struct ended sooner. */
  qm_trace old = {.size = offsetof(qm_trace, tag), .depth = -1};
  CHECK(qm_world_trace_ray(world, above, below, QM_CONTENTS_SOLID, &old) == QM_OK && old.hit &&
        old.depth == -1);
}

static void check_moving(qm_world* world) {
  const qm_query no_steps = {.size = sizeof no_steps, .step_height = -1};
  const qm_vec3 start = {0, 0, 24};
  const qm_vec3 pace = {320, 0, 0};
  qm_slide slide = {.size = sizeof slide};
  CHECK(qm_world_slide_shape(world, &capsule, start, pace, 1, NULL, &slide) == QM_OK &&
        is_near(slide.position.z, 40));
  CHECK(qm_world_slide_shape(world, &capsule, start, pace, 1, &no_steps, &slide) == QM_OK);
  CHECK(is_near(slide.position.x, 184) && slide.obstacle_normal.x < -0.99);

  qm_query monster = {.size = sizeof monster, .has_own_model = 1};
  qm_body body = {capsule, {-300, 0, 32}, 0, &monster};
  qm_pose pose;
  CHECK(qm_world_add_shape(world, &capsule, QM_CONTENTS_SOLID, &monster.own_model) == QM_OK);
  CHECK(qm_world_get_pose(world, monster.own_model, &pose) == QM_NOT_FOUND);
  CHECK(qm_pose_turned(body.position, (qm_vec3){0, 0, 1}, 0, &pose) == QM_OK);
  CHECK(qm_world_set_pose(world, monster.own_model, &pose) == QM_OK);

  qm_move move = {.size = sizeof move};
  CHECK(qm_pose_turned((qm_vec3){-300, 0, 44}, (qm_vec3){0, 0, 1}, 30, &pose) == QM_OK);
  CHECK(qm_world_move_model(world, the_lift, &pose, &body, 1, &move) == QM_OK && move.moved);
  CHECK(is_near(body.position.z, 72) && is_near(body.yaw, 30));
  pose.origin.z = 100;
  CHECK(qm_world_move_model(world, the_lift, &pose, &body, 1, &move) == QM_OK && !move.moved);
  CHECK(move.body == 0 && move.blocker_model == the_world && is_near(body.position.z, 72));
  CHECK(qm_world_move_model(world, 99, &pose, &body, 1, &move) == QM_OUT_OF_RANGE);

  qm_trace shot = {.size = sizeof shot};
  CHECK(qm_world_trace_shape(world, NULL, (qm_vec3){0, 0, 72}, body.position, NULL, &shot) ==
        QM_OK);
  CHECK(shot.model == monster.own_model && shot.map_entity == QM_NONE &&
        is_near(shot.position.x, -284));
  CHECK(qm_world_trace_shape(world, NULL, (qm_vec3){0, 0, 72}, body.position, &monster, &shot) ==
            QM_OK &&
        !shot.hit);
}

static qm_map* edited(const qm_map* map) {
  const qm_pose aside = {{0, 256, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  qm_edits* edits = NULL;
  CHECK(qm_edits_create(map, &edits) == QM_OK);
  CHECK(qm_edits_copy_group(edits, 4, &aside) == QM_OK);
  CHECK(qm_edits_remove(edits, QM_ENTITY, the_music) == QM_OK);
  CHECK(qm_edits_set_property(edits, the_hurt, "dmg", NULL) == QM_OK);
  CHECK(qm_edits_set_texture(edits, QM_BRUSH, 1, QM_NONE, "marble") == QM_OK);
  CHECK(qm_edits_transform(edits, QM_BRUSH, 1, &aside) == QM_OK);
  CHECK(qm_edits_transform(edits, QM_PATCH, 0, &aside) == QM_OUT_OF_RANGE);
  CHECK(qm_edits_set_texture(edits, QM_BRUSH, 1, 6, "marble") == QM_OUT_OF_RANGE);
  return applied(edits);
}

/* Waits for the save that has just been made. */
static qm_status next_save(qm_watcher* watcher, qm_map** map) {
  qm_status status = QM_NOT_FOUND;
  for (long i = 0; i < 10000000 && status == QM_NOT_FOUND; ++i)
    status = qm_watcher_poll(watcher, map, NULL);
  return status;
}

static void check_reload(const qm_map* map, const qm_level* level, const char* path) {
  qm_watcher* watcher = NULL;
  qm_map* saved = NULL;
  qm_map* changed = edited(map);
  CHECK(qm_map_save(map, path, NULL) == QM_OK);
  CHECK(qm_watcher_create(path, NULL, 0.001, &watcher) == QM_OK);
  CHECK(qm_watcher_poll(watcher, &saved, NULL) == QM_NOT_FOUND && saved == NULL);
  CHECK(qm_map_save(changed, path, NULL) == QM_OK && next_save(watcher, &saved) == QM_OK);

  const qm_level_options again = {.size = sizeof again, .previous = level};
  qm_level* later = NULL;
  qm_change changes[16];
  size_t count = 0;
  int tally[2][4] = {{0}};
  CHECK(qm_level_build(saved, &again, &later, NULL) == QM_OK);
  CHECK(qm_level_compare(level, later, changes, 16, &count) == QM_OK && count == 10);
  for (size_t i = 0; i < count; ++i) ++tally[changes[i].is_model][changes[i].what];
  CHECK(tally[0][QM_CHANGED] == 2 && tally[0][QM_ADDED] == 1 && tally[0][QM_REMOVED] == 1);
  CHECK(tally[1][QM_KEPT] == 2 && tally[1][QM_CHANGED] == 1);
  qm_level_free(later);
  qm_map_free(saved);
  qm_map_free(changed);

  CHECK(remove(path) == 0 && next_save(watcher, &saved) == QM_FAILED);
  qm_watcher_free(watcher);
}

static void check_open_brush(const qm_map* map) {
  const qm_plane floor_only = {{0, 0, 1}, 0};
  const qm_new_brush brush = {&floor_only, 1, "floor"};
  qm_edits* edits = NULL;
  qm_map* result = NULL;
  qm_diagnostics* problems = NULL;
  qm_diagnostic problem = {.size = sizeof problem};
  CHECK(qm_edits_create(map, &edits) == QM_OK && qm_edits_add_brush(edits, 0, &brush) == QM_OK);
  CHECK(qm_edits_apply(edits, &result, &problems) == QM_FAILED && result == NULL);
  CHECK(qm_diagnostics_get(problems, 0, &problem) == QM_OK &&
        strcmp(problem.code, "open-brush") == 0);
  qm_diagnostics_free(problems);
  qm_edits_free(edits);
}

int main(int argc, char** argv) {
  CHECK(argc == 2);
  qm_map* map = make_map();
  qm_level* level = NULL;
  qm_world* world = NULL;
  CHECK(qm_level_build(map, NULL, &level, NULL) == QM_OK &&
        qm_world_create(level, &world) == QM_OK);
  check_entities(level, world);
  check_shots(level, world);
  check_moving(world);
  check_reload(map, level, argv[1]);
  check_open_brush(map);
  qm_world_free(world);
  qm_level_free(level);
  qm_map_free(map);
  return EXIT_SUCCESS;
}
