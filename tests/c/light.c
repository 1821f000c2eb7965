/* Lightmap UVs and the bake, through the C API. */

#include "check.h"

/* A floor of 64 by 64, and 128 above its middle a light that a switch turns off. */
static const char scene[] = "{\n\"classname\" \"worldspawn\"\n{\n"
                            "( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) a 0 0 0 1 1\n"
                            "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) a 0 0 0 1 1\n"
                            "( 0 0 -8 ) ( 1 0 -8 ) ( 0 1 -8 ) a 0 0 0 1 1\n"
                            "( 64 0 0 ) ( 64 0 1 ) ( 64 1 0 ) a 0 0 0 1 1\n"
                            "( 0 64 0 ) ( 1 64 0 ) ( 0 64 1 ) a 0 0 0 1 1\n"
                            "( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) a 0 0 0 1 1\n}\n}\n"
                            "{\n\"classname\" \"light\"\n\"origin\" \"32 32 128\"\n"
                            "\"targetname\" \"lamp\"\n}\n";

static qm_level* level_with(double luxel_size) {
  const qm_level_options options = {
      .size = sizeof options, .lightmap_uvs = luxel_size > 0, .luxel_size = luxel_size};
  qm_map* map = NULL;
  qm_level* level = NULL;
  CHECK(qm_map_parse(scene, strlen(scene), NULL, &map, NULL) == QM_OK);
  CHECK(qm_level_build(map, &options, &level, NULL) == QM_OK);
  qm_map_free(map);
  return level;
}

/* The index on the page of the luxel in the middle of the floor. */
static size_t middle_of_floor(const qm_level* level, qm_atlas_page page) {
  size_t found = QM_NONE;
  qm_chart chart = {.size = sizeof chart};
  for (size_t i = 0; qm_level_get_chart(level, i, &chart) == QM_OK; ++i) {
    qm_luxel luxels[25];
    size_t count = 0;
    CHECK(qm_level_get_luxels(level, i, 1, 0, luxels, 1, &count) == QM_OUT_OF_RANGE);
    CHECK(count == chart.width * chart.height);
    CHECK(qm_level_get_luxels(level, i, 1, 0, luxels, 25, &count) == QM_OK);
    if (luxels[0].normal.z == 1) found = luxels[12].y * page.width + luxels[12].x;
  }
  CHECK(found != QM_NONE);
  return found;
}

static int32_t cancel(void* user, double done) {
  *(double*)user = done;
  return 0;
}

static void check_refusals(const qm_level* level) {
  qm_level* plain = level_with(0);
  qm_bake* bake = NULL;
  double done = -1;
  const qm_bake_options cancelled = {.size = sizeof cancelled, .progress = cancel, .user = &done};
  CHECK(qm_bake_create(plain, NULL, &bake, NULL) == QM_FAILED && bake == NULL);
  CHECK(qm_bake_create(level, &cancelled, &bake, NULL) == QM_FAILED && done >= 0);
  CHECK(qm_bake_create(NULL, NULL, &bake, NULL) == QM_NULL_ARGUMENT);
  qm_level_free(plain);
}

static void check_saving(const qm_bake* bake, const qm_level* level,
                         const qm_bake_options* options) {
  size_t length = 0;
  CHECK(qm_bake_encode(bake, NULL, 0, &length) == QM_OK);
  char* bytes = malloc(length);
  qm_bake* loaded = NULL;
  qm_level* finer = level_with(8);
  int32_t stale = -1;
  CHECK(qm_bake_encode(bake, bytes, length, &length) == QM_OK);
  CHECK(qm_bake_decode(bytes, length - 1, &loaded, NULL) == QM_FAILED);
  CHECK(qm_bake_decode(bytes, length, &loaded, NULL) == QM_OK);
  CHECK(qm_bake_is_stale(loaded, level, options, &stale) == QM_OK && stale == 0);
  CHECK(qm_bake_is_stale(loaded, finer, options, &stale) == QM_OK && stale == 1);
  qm_level_free(finer);
  qm_bake_free(loaded);
  free(bytes);
}

int main(void) {
  qm_level* level = level_with(16);
  qm_level_info info = {.size = sizeof info};
  qm_batch batch = {.size = sizeof batch};
  qm_atlas_page page = {.size = sizeof page};
  CHECK(qm_level_get_info(level, &info) == QM_OK && info.page_count == 1 && info.chart_count == 6);
  CHECK(qm_level_get_batch(level, 0, 0, &batch) == QM_OK && batch.lightmap_uvs != NULL);
  CHECK(qm_level_get_atlas_page(level, batch.lightmap_page, &page) == QM_OK);
  const size_t middle = middle_of_floor(level, page);

  const qm_bake_options options = {.size = sizeof options, .grid_spacing = 32};
  qm_bake* bake = NULL;
  qm_light_style style = {.size = sizeof style};
  qm_light_layer layer = {.size = sizeof layer};
  qm_light_sample air = {.size = sizeof air};
  CHECK(qm_bake_create(level, &options, &bake, NULL) == QM_OK);
  CHECK(qm_bake_get_style(bake, 1, &style) == QM_OK && style.number == 32 && style.starts_on);
  CHECK(qm_bake_get_layer(bake, 0, &layer) == QM_OK && layer.width == page.width);
  CHECK(layer.rgb[3 * middle] == 0);
  CHECK(qm_bake_get_layer(bake, 1, &layer) == QM_OK && layer.style == 1);
  CHECK(qm_bake_light_at(bake, (qm_vec3){32, 32, 24}, NULL, &air) == QM_OK &&
        air.direction.z > 0.9);

  const size_t size = 4 * page.width * page.height;
  const float off[] = {1, 0};
  uint8_t* rgba = malloc(size);
  CHECK(qm_bake_get_lightmap(bake, 0, NULL, rgba, size - 1) == QM_OUT_OF_RANGE);
  CHECK(qm_bake_get_lightmap(bake, 0, NULL, rgba, size) == QM_OK && rgba[4 * middle] == 86);
  CHECK(qm_bake_get_lightmap(bake, 0, off, rgba, size) == QM_OK && rgba[4 * middle] == 0);
  free(rgba);

  check_saving(bake, level, &options);
  check_refusals(level);
  qm_bake_free(bake);
  qm_level_free(level);
  return 0;
}
