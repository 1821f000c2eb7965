/* The C API, from C. Its arguments are the sample level and the Quake III sample. */

#include <quakemap/quakemap.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check(int holds, const char* text, int line) {
  if (holds) return;
  printf("line %d: %s\n", line, text);
  exit(1);
}

#define CHECK(condition) check((condition), #condition, __LINE__)
#define OK(call) CHECK((call) == QM_OK)

static int is(qm_string text, const char* expected) {
  return text.length == strlen(expected) && memcmp(text.data, expected, text.length) == 0;
}

static int32_t size_of_texture(void* calls, const char* name, uint32_t* width, uint32_t* height) {
  ++*(int*)calls;
  *width = 32;
  *height = 16;
  return name[0] != '*';
}

static void check_entities(const qm_map* map) {
  qm_map_info info = {.size = sizeof info};
  OK(qm_map_get_info(map, &info));
  CHECK(strcmp(info.dialect, "quake3") == 0);
  CHECK(info.entity_count == 3 && info.brush_count == 3 && info.patch_count == 1);

  qm_entity door = {.size = sizeof door};
  OK(qm_map_get_entity(map, 1, &door));
  CHECK(is(door.classname, "func_door") && door.first_brush == 2 && door.brush_count == 1);
  qm_property property = {.size = sizeof property};
  OK(qm_map_get_property(map, 1, 0, &property));
  CHECK(is(property.key, "classname") && property.line == door.line + 1);
  CHECK(qm_map_get_property(map, 1, door.property_count, &property) == QM_OUT_OF_RANGE);

  qm_vec3 origin;
  qm_string text;
  double number = 7;
  OK(qm_map_find_vector(map, 2, "origin", &origin));
  CHECK(origin.x == 32 && origin.y == 16 && origin.z == 40);
  OK(qm_map_find_color(map, 2, "origin", &origin));
  CHECK(origin.x == 32 / 255.0);
  OK(qm_map_find_value(map, 2, "origin", &text));
  CHECK(is(text, "32 16 40"));
  CHECK(qm_map_find_number(map, 2, "origin", &number) == QM_NOT_FOUND && number == 7);

  qm_patch patch = {.size = sizeof patch};
  OK(qm_map_get_patch(map, 0, &patch));
  CHECK(patch.width == 3 && patch.height == 3 && patch.entity == 0);
}

static void check_polygons(const qm_map* map) {
  qm_brush brush = {.size = sizeof brush};
  OK(qm_map_get_brush(map, 1, &brush));
  CHECK(brush.face_count == 5);
  qm_polyhedron* wedge = NULL;
  OK(qm_polyhedron_build(map, 1, &wedge, NULL));
  qm_polyhedron_info info = {.size = sizeof info};
  OK(qm_polyhedron_get_info(wedge, &info));
  CHECK(info.vertex_count == 6 && info.polygon_count == 5 && info.volume == 49152);

  qm_polygon polygon = {.size = sizeof polygon};
  for (size_t i = 0; i < info.polygon_count; ++i) {
    qm_face face = {.size = sizeof face};
    OK(qm_polyhedron_get_polygon(wedge, i, &polygon));
    OK(qm_map_get_face(map, 1, polygon.face, &face));
    const qm_vec3 n = face.plane.normal;
    const qm_vec3 p = info.vertices[polygon.indices[polygon.index_count - 1]];
    CHECK(n.x * p.x + n.y * p.y + n.z * p.z == face.plane.distance && face.has_flags);
  }
  CHECK(qm_polyhedron_get_polygon(wedge, 5, &polygon) == QM_OUT_OF_RANGE);
  qm_polyhedron_free(wedge);
}

static void check_bad_maps(void) {
  const char* cut = "{\n\"classname\" \"worldspawn\"\n{\n}\n{\n( 0";
  qm_map* map = NULL;
  qm_diagnostics* list = NULL;
  qm_diagnostic problem = {.size = sizeof problem};
  CHECK(qm_map_parse(cut, strlen(cut), NULL, &map, &list) == QM_FAILED && map == NULL);
  CHECK(qm_diagnostics_count(list) == 1);
  OK(qm_diagnostics_get(list, 0, &problem));
  CHECK(strcmp(problem.code, "unexpected-end") == 0 && problem.is_error && problem.line == 6);
  CHECK(problem.brush == 1 && strncmp(problem.report, "<memory>:6:4: error", 19) == 0);
  CHECK(qm_diagnostics_get(list, 1, &problem) == QM_OUT_OF_RANGE);
  qm_diagnostics_free(list);

  const qm_parse_options options = {.size = sizeof options, .recover = 1, .threads = 2};
  qm_polyhedron* solid = NULL;
  OK(qm_map_parse(cut, strlen(cut), &options, &map, NULL));
  CHECK(qm_polyhedron_build(map, 0, &solid, &list) == QM_FAILED && solid == NULL);
  OK(qm_diagnostics_get(list, 0, &problem));
  CHECK(strcmp(problem.code, "open-brush") == 0 && !problem.is_error && problem.face == QM_NONE);
  qm_diagnostics_free(list);
  qm_map_free(map);
  CHECK(qm_map_load("no such file.map", NULL, &map, NULL) == QM_FAILED);
}

static void check_misuse(const qm_map* map) {
  qm_map* other = NULL;
  qm_level* level = NULL;
  qm_polyhedron* solid = NULL;
  qm_entity entity = {.size = 0};
  qm_face face = {.size = sizeof face};
  CHECK(qm_map_get_entity(map, 0, &entity) == QM_BAD_SIZE);
  entity.size = sizeof entity;
  CHECK(qm_map_get_entity(NULL, 0, &entity) == QM_NULL_ARGUMENT);
  CHECK(qm_map_get_entity(map, 0, NULL) == QM_NULL_ARGUMENT);
  CHECK(qm_map_get_entity(map, QM_NONE, &entity) == QM_OUT_OF_RANGE);
  CHECK(qm_map_get_face(map, 0, 6, &face) == QM_OUT_OF_RANGE);
  CHECK(qm_map_find_value(map, 0, NULL, &entity.classname) == QM_NULL_ARGUMENT);
  CHECK(qm_polyhedron_build(map, 3, &solid, NULL) == QM_OUT_OF_RANGE);
  CHECK(qm_map_load(NULL, NULL, &other, NULL) == QM_NULL_ARGUMENT);
  CHECK(qm_map_parse("", 0, NULL, NULL, NULL) == QM_NULL_ARGUMENT);
  CHECK(strcmp(qm_status_name(QM_BAD_SIZE), "bad struct size") == 0 && qm_status_name(-1) != NULL);

  /* Options from a later release work unless they ask for something new. */
  struct {
    qm_parse_options known;
    int later;
  } grown;
  memset(&grown, 0, sizeof grown);
  grown.known.size = sizeof grown;
  OK(qm_map_parse("{}", 2, &grown.known, &other, NULL));
  qm_map_free(other);
  grown.known.game = "chess";
  CHECK(qm_map_parse("{}", 2, &grown.known, &other, NULL) == QM_OUT_OF_RANGE && other == NULL);
  grown.later = 1;
  CHECK(qm_map_parse("{}", 2, &grown.known, &other, NULL) == QM_BAD_SIZE);

  qm_level_options options = {.size = sizeof options, .up = 7};
  CHECK(qm_level_build(map, &options, &level, NULL) == QM_OUT_OF_RANGE);
  options.up = QM_AXIS_X;
  CHECK(qm_level_build(map, &options, &level, NULL) == QM_FAILED);
  qm_level_free(NULL);
}

static void check_buffers(const qm_level* level, const qm_map* map) {
  qm_model world = {.size = sizeof world};
  qm_batch batch = {.size = sizeof batch};
  qm_source source = {.size = sizeof source};
  OK(qm_level_get_model(level, 0, &world));
  CHECK(world.batch_count > 4 && world.hull_count > 100);
  for (size_t i = 0; i < world.batch_count; ++i) {
    qm_texture texture = {.size = sizeof texture};
    qm_face face = {.size = sizeof face};
    OK(qm_level_get_batch(level, 0, i, &batch));
    OK(qm_level_get_texture(level, batch.texture, &texture));
    CHECK(texture.width == (texture.liquid ? 64U : 32U));
    CHECK(batch.vertices[batch.indices[batch.index_count - 1]].position[1] <= batch.bounds.max.y);
    OK(qm_level_get_source(level, batch.sources[0], &source));
    OK(qm_map_get_face(map, source.brush, source.face, &face));
    CHECK(face.line == source.line &&
          memcmp(face.texture.data, texture.name.data, texture.name.length) == 0);
  }
  CHECK(qm_level_get_batch(level, 0, world.batch_count, &batch) == QM_OUT_OF_RANGE);
  CHECK(qm_level_get_source(level, 1382, &source) == QM_OUT_OF_RANGE);

  qm_hull hull = {.size = sizeof hull};
  qm_string name;
  OK(qm_level_get_hull(level, 0, 0, &hull));
  CHECK(hull.point_count >= 4 && hull.plane_count >= 4 && (hull.contents & QM_CONTENTS_SOLID) != 0);
  OK(qm_level_get_hull_texture(level, 0, 0, 0, &name));
  CHECK(qm_level_get_hull_texture(level, 0, 0, hull.plane_count, &name) == QM_OUT_OF_RANGE);
  CHECK(qm_level_get_hull(level, 0, world.hull_count, &hull) == QM_OUT_OF_RANGE);
}

/* Returns where the player starts. */
static qm_vec3 check_spawning(const qm_level* level) {
  qm_level_info info = {.size = sizeof info};
  qm_level_entity entity = {.size = sizeof entity};
  qm_light light = {.size = sizeof light};
  size_t targets = 0;
  OK(qm_level_get_info(level, &info));
  for (size_t i = 0; i < info.entity_count; ++i) {
    qm_link link = {.size = sizeof link};
    if (qm_level_get_link(level, i, 0, &link) == QM_OK) targets += link.target_count;
  }
  CHECK(targets > 0);
  OK(qm_level_get_light(level, info.light_count - 1, &light));
  CHECK(light.brightness > 0);
  CHECK(qm_level_get_light(level, info.light_count, &light) == QM_OUT_OF_RANGE);
  OK(qm_level_get_entity(level, info.player_start, &entity));
  CHECK(entity.model == QM_NONE && entity.pose.origin.y == 12 && entity.pose.origin.z == 168);
  return entity.pose.origin;
}

static void check_traces(qm_world* world, qm_vec3 start) {
  const qm_bounds player = {{-8, -12, -8}, {8, 16, 8}};
  const qm_vec3 below = {start.x, start.y - 24, start.z};
  const qm_vec3 in_floor = {start.x, -1, start.z};
  qm_trace trace = {.size = sizeof trace};
  OK(qm_world_trace_ray(world, start, below, QM_CONTENTS_SOLID, &trace));
  CHECK(trace.hit && trace.fraction == 0.5 && trace.normal.y == 1 && trace.texture.length > 0);
  OK(qm_world_trace_box(world, player, start, below, QM_CONTENTS_SOLID, &trace));
  CHECK(trace.hit && trace.fraction == 0 && !trace.started_inside);

  uint32_t contents = 0;
  OK(qm_world_point_contents(world, in_floor, &contents));
  CHECK(contents == QM_CONTENTS_SOLID);
  OK(qm_world_box_contents(world, player, start, &contents));
  CHECK(contents == 0);

  const qm_vec3 velocity = {0, 0, -10};
  qm_slide slide = {.size = sizeof slide};
  OK(qm_world_slide_box(world, player, start, velocity, 1, QM_CONTENTS_SOLID, &slide));
  CHECK(slide.on_ground && slide.ground_model == 0 && slide.position.z == start.z - 10);

  const qm_pose lowered = {{0, -6, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  OK(qm_world_set_pose(world, 0, &lowered));
  OK(qm_world_trace_ray(world, start, below, QM_CONTENTS_SOLID, &trace));
  CHECK(trace.fraction == 0.75);
  OK(qm_world_set_pose(world, 0, NULL));
  OK(qm_world_trace_ray(world, start, below, QM_CONTENTS_SOLID, &trace));
  CHECK(!trace.hit && trace.fraction == 1);
  CHECK(qm_world_set_pose(world, QM_NONE, NULL) == QM_OUT_OF_RANGE);
}

int main(int argc, char** argv) {
  CHECK(argc == 3 && qm_version()[0] == '0');
  qm_map* map = NULL;
  OK(qm_map_load(argv[2], NULL, &map, NULL));
  check_entities(map);
  check_polygons(map);
  check_misuse(map);
  check_bad_maps();
  qm_map_free(map);

  int calls = 0;
  const qm_level_options options = {.size = sizeof options,
                                    .scale = 0.5,
                                    .up = QM_AXIS_Y,
                                    .texture_size = size_of_texture,
                                    .user = &calls};
  qm_level* level = NULL;
  qm_world* world = NULL;
  OK(qm_map_load(argv[1], NULL, &map, NULL));
  OK(qm_level_build(map, &options, &level, NULL));
  CHECK(calls > 4);
  check_buffers(level, map);
  qm_map_free(map);
  const qm_vec3 start = check_spawning(level);
  OK(qm_world_create(level, &world));
  qm_level_free(level);
  check_traces(world, start);
  qm_world_free(world);
  return 0;
}
