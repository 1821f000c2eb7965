/* The sample game through the C API. Its arguments are the map, the rules file and the FGD. */

#include "check.h"

static void check_level(const qm_game* game, const char* path) {
  const qm_parse_options parsing = {.size = sizeof parsing, .game = "custom"};
  const qm_level_options building = {.size = sizeof building, .game = game};
  qm_map* map = NULL;
  qm_level* level = NULL;
  qm_world* world = NULL;
  CHECK(qm_map_load(path, &parsing, &map, NULL) == QM_OK);
  CHECK(qm_level_build(map, &building, &level, NULL) == QM_OK);
  CHECK(qm_world_create(level, &world) == QM_OK);

  uint32_t contents = 0;
  CHECK(qm_world_point_contents(world, (qm_vec3){-64, 0, -16}, &contents) == QM_OK);
  CHECK(contents == QM_CONTENTS_WATER);
  qm_trace trace = {.size = sizeof trace};
  CHECK(qm_world_trace_ray(world, (qm_vec3){-400, 0, 24}, (qm_vec3){-400, 0, -24},
                           QM_CONTENTS_SOLID, &trace) == QM_OK);
  CHECK(is(trace.tag, "crunch"));
  qm_world_free(world);
  qm_level_free(level);
  qm_map_free(map);
}

static void check_values(const qm_game* game) {
  const char* text = "{ \"classname\" \"func_door\" \"speed\" \"fast\" \"spawnflags\" \"1\" }";
  qm_map* map = NULL;
  CHECK(qm_map_parse(text, strlen(text), NULL, &map, NULL) == QM_OK);
  double speed = 0;
  CHECK(qm_game_find_number(game, map, 0, "speed", &speed) == QM_FAILED && speed == 100);
  CHECK(qm_game_find_number(game, map, 0, "wait", &speed) == QM_NOT_FOUND);
  qm_string sound = {"", 0};
  CHECK(qm_game_find_value(game, map, 0, "sound", &sound) == QM_OK && is(sound, "none"));
  int32_t open = 0;
  CHECK(qm_game_find_flag(game, map, 0, "start_open", &open) == QM_OK && open);
  CHECK(qm_game_find_flag(game, map, 1, "start_open", &open) == QM_OUT_OF_RANGE);
  qm_diagnostics* warnings = NULL;
  CHECK(qm_game_lint(game, map, &warnings) == QM_OK && qm_diagnostics_count(warnings) == 2);
  qm_diagnostics_free(warnings);
  qm_map_free(map);
}

int main(int argc, char** argv) {
  CHECK(argc == 4);
  const char* classes = argv[3];
  qm_game_options options = {.size = sizeof options,
                             .rules_path = argv[2],
                             .entity_paths = &classes,
                             .entity_path_count = 1};
  qm_game* game = NULL;
  CHECK(qm_game_load(&options, &game, NULL) == QM_OK);
  check_level(game, argv[1]);
  check_values(game);
  qm_game_free(game);

  options.rules_text = "{ \"drwan\" \"0\" }";
  CHECK(qm_game_load(&options, &game, NULL) == QM_FAILED && game == NULL);
  options.recover = 1;
  CHECK(qm_game_load(&options, &game, NULL) == QM_OK);
  qm_game_free(game);
  return EXIT_SUCCESS;
}
