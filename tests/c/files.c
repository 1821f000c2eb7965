/* A game's files through the C API. Its arguments are the sample game's map and configuration. */

#include "check.h"

/* Builds the map with all that the files say, and counts its liquid and its found textures. */
static void build_with(const qm_map* map, const qm_files* files, int* liquids, int* found) {
  const qm_textures_options finding = {.size = sizeof finding, .files = files, .map = map};
  const qm_game_options loading = {.size = sizeof loading, .files = files};
  qm_textures* textures = NULL;
  qm_game* game = NULL;
  CHECK(qm_textures_open(&finding, &textures, NULL) == QM_OK);
  CHECK(qm_game_load(&loading, &game, NULL) == QM_OK);
  const qm_level_options building = {.size = sizeof building, .game = game, .textures = textures};
  qm_level* level = NULL;
  CHECK(qm_level_build(map, &building, &level, NULL) == QM_OK);

  *liquids = *found = 0;
  qm_texture texture = {.size = sizeof texture};
  for (size_t i = 0; qm_level_get_texture(level, i, &texture) == QM_OK; ++i) {
    qm_image* image = NULL;
    qm_image_info info = {.size = sizeof info};
    CHECK(qm_image_load(textures, texture.name.data, texture.name.length, &image, NULL) == QM_OK);
    CHECK(qm_image_get_info(image, &info) == QM_OK);
    CHECK(info.width == texture.width && info.height == texture.height);
    qm_image_free(image);
    *liquids += texture.liquid;
    *found += info.width != 64 || info.height != 64 || info.rgba[0] != 168; /* No placeholder. */
  }
  qm_level_free(level);
  qm_game_free(game);
  qm_textures_free(textures);
}

static void check_disk(const char* map_path, const char* config_path) {
  qm_game_config* config = NULL;
  qm_game_config_info info = {.size = sizeof info};
  CHECK(qm_game_config_load(config_path, &config, NULL) == QM_OK);
  CHECK(qm_game_config_get_info(config, &info) == QM_OK);
  const qm_parse_options parsing = {.size = sizeof parsing, .game = info.game};
  qm_map* map = NULL;
  CHECK(qm_map_load(map_path, &parsing, &map, NULL) == QM_OK);
  const qm_files_options opening = {.size = sizeof opening, .config = config, .map = map};
  qm_files* files = NULL;
  CHECK(qm_files_open(&opening, &files, NULL) == QM_OK);
  qm_game_config_free(config);
  int liquids = 0;
  int found = 0;
  build_with(map, files, &liquids, &found);
  CHECK(liquids == 1 && found > 4);
  qm_files_free(files);
  qm_map_free(map);
}

static const char* read_own(void* user, const char* name, size_t* length) {
  const char* text = NULL;
  ++*(int*)user;
  if (strcmp(name, "Looks/a.shader") == 0) {
    text = "textures/pond { surfaceparm water\n{ map grey } }";
  } else if (strcmp(name, "kit.map") == 0) {
    text = "{ \"classname\" \"worldspawn\" {\n"
           "( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) pond 0 0 0 1 1\n"
           "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) pond 0 0 0 1 1\n"
           "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) pond 0 0 0 1 1\n"
           "( 64 0 0 ) ( 0 0 64 ) ( 0 64 0 ) pond 0 0 0 1 1\n} }";
  }
  if (text != NULL) *length = strlen(text);
  return text;
}

static void check_memory(void) {
  const char* settings = "{name: 'Own', materials: {shaderSearchPath: 'looks'}}";
  const char* text = "{ \"classname\" \"worldspawn\" } { \"classname\" \"misc_external_map\" "
                     "\"_external_map\" \"kit.map\" \"_external_map_classname\" \"func_group\" }";
  /* A grey TGA of two pixels. */
  static const char tga[20] = {0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1, 0, 8, 0, 99, 99};
  const char* const held[] = {"textures/grey.tga"};
  const char* const asked[] = {"Looks/a.shader", "kit.map", "lost"};
  const qm_string bytes = {tga, sizeof tga};
  int reads = 0;
  const qm_file_source sources[] = {
      {.names = held, .name_count = 1, .contents = &bytes},
      {.names = asked, .name_count = 3, .read = read_own, .user = &reads}};
  qm_game_config* config = NULL;
  CHECK(qm_game_config_parse(settings, strlen(settings), &config, NULL) == QM_OK);
  const qm_files_options opening = {
      .size = sizeof opening, .sources = sources, .source_count = 2, .config = config};
  qm_files* files = NULL;
  CHECK(qm_files_open(&opening, &files, NULL) == QM_OK && reads == 0);

  qm_string name = {NULL, 0};
  char copy[20];
  size_t length = 0;
  CHECK(qm_files_get_name(files, 3, &name) == QM_OK);
  CHECK(qm_files_read(files, name.data, copy, 19, &length, NULL) == QM_OUT_OF_RANGE);
  CHECK(qm_files_read(files, name.data, copy, length, &length, NULL) == QM_OK);
  CHECK(memcmp(copy, tga, sizeof tga) == 0);
  CHECK(qm_files_read(files, "lost", NULL, 0, &length, NULL) == QM_FAILED);

  qm_map* map = NULL;
  qm_map* whole = NULL;
  const qm_prefab_options expanding = {.size = sizeof expanding, .files = files};
  CHECK(qm_map_parse(text, strlen(text), NULL, &map, NULL) == QM_OK);
  CHECK(qm_map_expand_prefabs(map, NULL, &whole, NULL) == QM_FAILED);
  CHECK(qm_map_expand_prefabs(map, &expanding, &whole, NULL) == QM_OK);
  int liquids = 0;
  int found = 0;
  build_with(whole, files, &liquids, &found);
  CHECK(liquids == 1 && found == 1);
  qm_map_free(whole);
  qm_map_free(map);
  qm_files_free(files);
  qm_game_config_free(config);
}

int main(int argc, char** argv) {
  CHECK(argc == 3);
  check_disk(argv[1], argv[2]);
  check_memory();
  return EXIT_SUCCESS;
}
