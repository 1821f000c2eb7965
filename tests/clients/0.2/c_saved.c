/* c_saved MAP BAKE SETS: a server that opens the light and the visible sets that release 0.2 saved
 * for halls.map. With a fourth argument it writes them first. */

#include <quakemap/quakemap.h>

#include <stdio.h>
#include <stdlib.h>

#define EXPECT(condition) expect(condition, __LINE__)

static void expect(int holds, int line) {
  if (holds) return;
  (void)fprintf(stderr, "c_saved.c:%d: wrong\n", line);
  exit(EXIT_FAILURE);
}

static char bytes[1 << 20];

static size_t read_file(const char* path) {
  FILE* file = fopen(path, "rb");
  EXPECT(file != NULL);
  const size_t length = fread(bytes, 1, sizeof bytes, file);
  EXPECT(fclose(file) == 0);
  return length;
}

static void write_file(const char* path, size_t length) {
  FILE* file = fopen(path, "wb");
  EXPECT(file != NULL && fwrite(bytes, 1, length, file) == length && fclose(file) == 0);
}

static void save(const qm_level* level, const char* bake_path, const char* sets_path) {
  const qm_bake_options baking = {.size = sizeof baking, .grid_spacing = 128};
  qm_bake* bake = NULL;
  qm_visible_sets* sets = NULL;
  size_t length = 0;
  EXPECT(qm_bake_create(level, &baking, &bake, NULL) == QM_OK);
  EXPECT(qm_bake_encode(bake, bytes, sizeof bytes, &length) == QM_OK);
  write_file(bake_path, length);
  EXPECT(qm_visible_sets_build(level, NULL, &sets, NULL) == QM_OK);
  EXPECT(qm_visible_sets_encode(sets, bytes, sizeof bytes, &length) == QM_OK);
  write_file(sets_path, length);
  qm_visible_sets_free(sets);
  qm_bake_free(bake);
}

static void open_bake(const char* path) {
  qm_bake* bake = NULL;
  qm_bake_info info = {.size = sizeof info};
  qm_light_style lamp = {.size = sizeof lamp};
  qm_light_layer page = {.size = sizeof page};
  EXPECT(qm_bake_decode(bytes, read_file(path), &bake, NULL) == QM_OK);
  EXPECT(qm_bake_get_info(bake, &info) == QM_OK && info.page_count == 1 && info.layer_count > 1);
  EXPECT(qm_bake_get_style(bake, 1, &lamp) == QM_OK && lamp.number == 32 && !lamp.starts_on);
  EXPECT(qm_bake_get_layer(bake, 0, &page) == QM_OK);
  float brightest = 0;
  for (size_t i = 0; i < (size_t)page.width * page.height * 3; ++i) {
    if (page.rgb[i] > brightest) brightest = page.rgb[i];
  }
  EXPECT(brightest > 0.75F && brightest < 1.25F);

  const float both_on[] = {1, 1};
  const qm_vec3 under_lamp = {128, 320, 64};
  qm_light_sample off = {.size = sizeof off};
  qm_light_sample on = {.size = sizeof on};
  EXPECT(qm_bake_light_at(bake, under_lamp, NULL, &off) == QM_OK);
  EXPECT(qm_bake_light_at(bake, under_lamp, both_on, &on) == QM_OK);
  EXPECT(on.color.x > off.color.x + 0.25);
  qm_bake_free(bake);
}

static void open_sets(const qm_level* level, const char* path) {
  const qm_bounds start = {{64, 64, 32}, {64, 64, 32}};
  const qm_bounds same_hall = {{224, 96, 32}, {224, 96, 32}};
  const qm_bounds other_hall = {{64, 320, 32}, {64, 320, 32}};
  qm_visible_sets* sets = NULL;
  int32_t seen = 0;
  EXPECT(qm_visible_sets_decode(level, bytes, read_file(path), &sets, NULL) == QM_OK);
  EXPECT(qm_visible_sets_may_see(sets, start, same_hall, &seen) == QM_OK && seen);
  EXPECT(qm_visible_sets_may_see(sets, start, other_hall, &seen) == QM_OK && !seen);
  qm_visible_sets_free(sets);
}

static void walk(const qm_level* level) {
  const qm_shape capsule = {{0, 0, -8}, {0, 0, 16}, 16};
  qm_world* world = NULL;
  qm_slide slide = {.size = sizeof slide};
  EXPECT(qm_world_create(level, &world) == QM_OK);
  EXPECT(qm_world_slide_shape(world, &capsule, (qm_vec3){64, 64, 32}, (qm_vec3){320, 0, -100}, 1,
                              NULL, &slide) == QM_OK);
  EXPECT(slide.on_ground && slide.position.x > 239 && slide.position.x <= 240);
  qm_world_free(world);
}

int main(int argc, char** argv) {
  EXPECT(argc == 4 || argc == 5);
  const qm_level_options options = {
      .size = sizeof options, .lightmap_uvs = 1, .luxel_size = 64, .visibility = 1};
  qm_map* map = NULL;
  qm_level* level = NULL;
  qm_cells cells = {.size = sizeof cells};
  EXPECT(qm_map_load(argv[1], NULL, &map, NULL) == QM_OK);
  EXPECT(qm_level_build(map, &options, &level, NULL) == QM_OK);
  EXPECT(qm_level_get_cells(level, &cells) == QM_OK && cells.seal == QM_SEAL_SEALED);
  if (argc == 5) save(level, argv[2], argv[3]);
  open_bake(argv[2]);
  open_sets(level, argv[3]);
  walk(level);
  qm_level_free(level);
  qm_map_free(map);
  return EXIT_SUCCESS;
}
