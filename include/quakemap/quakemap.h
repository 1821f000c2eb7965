/* quakemap for C99 and for bindings. docs/c-api.md is its manual.
 *
 * Every function that can fail returns a qm_status, and none lets an exception out. A handle is
 * yours until you free it, and handles may be freed in any order. Pointers and strings that a
 * getter gives are valid until its handle is freed.
 *
 * A struct that starts with `size` may grow in later releases. Zero it and set `size` to its
 * sizeof before a call, whether it is read or written. In options zero means the default, and so
 * does a null pointer to them, unless they name what the call is to open.
 *
 * A call that lists things into your array sets `count` to how many there are. It gives
 * QM_OUT_OF_RANGE if `capacity` is less, and with a null array it only counts.
 */

#ifndef QUAKEMAP_H
#define QUAKEMAP_H

/* NOLINTBEGIN(readability-identifier-naming): this is C. */

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(QM_EXPORTS)
#define QM_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define QM_API __attribute__((visibility("default")))
#else
#define QM_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Basics ---- */

typedef int32_t qm_status;
enum {
  QM_OK = 0,
  QM_FAILED = 1,        /* The input is at fault, and the diagnostics say how. */
  QM_NULL_ARGUMENT = 2, /* A pointer that is needed is null. */
  QM_OUT_OF_RANGE = 3,  /* An index or an option. */
  QM_BAD_SIZE = 4,  /* A struct's `size` is not set, or it asks for what a later release adds. */
  QM_NOT_FOUND = 5, /* There is no such key, or its value has another form. */
  QM_OUT_OF_MEMORY = 6,
  QM_INTERNAL_ERROR = 7
};

/* In place of an index where there is none. */
#define QM_NONE ((size_t)-1)

/* Any bytes, and not ended by a NUL. Print it with "%.*s". */
typedef struct qm_string {
  const char* data;
  size_t length;
} qm_string;

typedef struct qm_vec3 {
  double x, y, z;
} qm_vec3;

/* Empty if `min` is above `max`. */
typedef struct qm_bounds {
  qm_vec3 min, max;
} qm_bounds;

/* The solid is where dot(normal, point) <= distance. */
typedef struct qm_plane {
  qm_vec3 normal;
  double distance;
} qm_plane;

/* Where a model's origin and unit axes stand. */
typedef struct qm_pose {
  qm_vec3 origin, x_axis, y_axis, z_axis;
} qm_pose;

/* Turned by `degrees` about `axis`, by the right-hand rule, and then put at `origin`. */
QM_API qm_status qm_pose_turned(qm_vec3 origin, qm_vec3 axis, double degrees, qm_pose* out);

/* Such as "0.1.0". */
QM_API const char* qm_version(void);
/* Such as "out of range". Never null. */
QM_API const char* qm_status_name(qm_status status);

/* ---- Diagnostics ----
 *
 * A function that takes `qm_diagnostics**` gives a list with QM_OK and QM_FAILED, and null with
 * any other status. Pass null if you do not want one. */

typedef struct qm_diagnostics qm_diagnostics;

typedef struct qm_diagnostic {
  size_t size;
  const char* code;    /* Stable, such as "open-brush". */
  const char* message; /* Safe to print. */
  const char* report;  /* As a compiler prints it, with the source line. Safe to print. */
  int32_t is_error;
  uint32_t line, column;      /* From 1, or 0 for no place. */
  size_t entity, brush, face; /* Each within the one before, or QM_NONE. */
  const char* file;           /* That `line` is in. Safe to print. */
} qm_diagnostic;

/* 0 for null. */
QM_API size_t qm_diagnostics_count(const qm_diagnostics* list);
QM_API qm_status qm_diagnostics_get(const qm_diagnostics* list, size_t index, qm_diagnostic* out);
/* Like every qm_..._free, it does nothing with null. */
QM_API void qm_diagnostics_free(qm_diagnostics* list);

/* ---- Maps ---- */

typedef struct qm_map qm_map;

typedef struct qm_parse_options {
  size_t size;
  int32_t recover;  /* After a syntax error, read on. The status is then QM_OK despite errors. */
  const char* game; /* Such as "quake3", where the file cannot tell. */
  uint32_t threads; /* Up to 1024. With 0 or 1, none is started. */
  size_t max_file_size, max_brush_faces, max_patch_size, max_patch_triangles, max_nesting;
  size_t max_diagnostics;
  double max_coordinate;
  size_t max_clipping_steps, max_patch_hulls; /* For the levels that are built from the map. */
  const char* name;                           /* What qm_map_parse's diagnostics call the file. */
} qm_parse_options;

typedef struct qm_map_info {
  size_t size;
  const char* dialect; /* Such as "quake-valve220". */
  const char* game;
  size_t entity_count, brush_count, patch_count;
  qm_string bytes; /* The whole file, as qm_map_save writes it. */
} qm_map_info;

typedef struct qm_entity {
  size_t size;
  qm_string classname;
  uint32_t line;
  size_t property_count;
  size_t first_brush, brush_count; /* Among all the map's brushes. */
  size_t first_patch, patch_count;
} qm_entity;

/* Raw, as in the file. */
typedef struct qm_property {
  size_t size;
  qm_string key, value;
  uint32_t line;
} qm_property;

typedef struct qm_brush {
  size_t size;
  size_t entity, face_count;
  uint32_t line;
} qm_brush;

/* The U of a point is dot(u_axis, point) + u_offset, and likewise V, which grows down. */
typedef struct qm_face {
  size_t size;
  qm_plane plane; /* In map space. Its normal need not have unit length. */
  qm_string texture;
  qm_vec3 u_axis, v_axis;
  double u_offset, v_offset;
  int32_t uv_in_repeats; /* Otherwise in texels. */
  int32_t has_flags;     /* Whether the line gives the next three. */
  uint32_t contents_flags, surface_flags;
  double value;
  uint32_t line;
} qm_face;

typedef struct qm_patch {
  size_t size;
  size_t entity;
  qm_string texture;
  size_t width, height;
  const double* points; /* x, y, z, s, t for each. Point j of column i is number i * height + j. */
  uint32_t line;
} qm_patch;

/* `path` is UTF-8 on Windows. `*map` is null unless the status is QM_OK, as for every handle. */
QM_API qm_status qm_map_load(const char* path, const qm_parse_options* options, qm_map** map,
                             qm_diagnostics** diagnostics);
/* The map keeps a copy of the text. */
QM_API qm_status qm_map_parse(const char* text, size_t length, const qm_parse_options* options,
                              qm_map** map, qm_diagnostics** diagnostics);
QM_API void qm_map_free(qm_map* map);

QM_API qm_status qm_map_get_info(const qm_map* map, qm_map_info* out);
QM_API qm_status qm_map_get_entity(const qm_map* map, size_t entity, qm_entity* out);
QM_API qm_status qm_map_get_property(const qm_map* map, size_t entity, size_t property,
                                     qm_property* out);
QM_API qm_status qm_map_get_brush(const qm_map* map, size_t brush, qm_brush* out);
QM_API qm_status qm_map_get_face(const qm_map* map, size_t brush, size_t face, qm_face* out);
QM_API qm_status qm_map_get_patch(const qm_map* map, size_t patch, qm_patch* out);

/* The last property with this key. With QM_NOT_FOUND, `*out` keeps the default that you put in. */
QM_API qm_status qm_map_find_value(const qm_map* map, size_t entity, const char* key,
                                   qm_string* out);
QM_API qm_status qm_map_find_number(const qm_map* map, size_t entity, const char* key, double* out);
QM_API qm_status qm_map_find_vector(const qm_map* map, size_t entity, const char* key,
                                    qm_vec3* out);
/* From 0 to 1, whichever way it is written. */
QM_API qm_status qm_map_find_color(const qm_map* map, size_t entity, const char* key, qm_vec3* out);

/* ---- A brush's polygons ---- */

typedef struct qm_polyhedron qm_polyhedron;

typedef struct qm_polyhedron_info {
  size_t size;
  const qm_vec3* vertices; /* In map space. */
  size_t vertex_count, polygon_count;
  qm_bounds bounds;
  double volume, area;
} qm_polyhedron_info;

typedef struct qm_polygon {
  size_t size;
  size_t face;
  const uint32_t* indices; /* Anticlockwise seen from outside. */
  size_t index_count;
} qm_polygon;

/* QM_FAILED for an open or empty brush. */
QM_API qm_status qm_polyhedron_build(const qm_map* map, size_t brush, qm_polyhedron** polyhedron,
                                     qm_diagnostics** diagnostics);
QM_API void qm_polyhedron_free(qm_polyhedron* polyhedron);
QM_API qm_status qm_polyhedron_get_info(const qm_polyhedron* polyhedron, qm_polyhedron_info* out);
QM_API qm_status qm_polyhedron_get_polygon(const qm_polyhedron* polyhedron, size_t polygon,
                                           qm_polygon* out);

/* ---- A game's files: its configuration, folders and archives, textures and prefabs ---- */

typedef struct qm_game_config qm_game_config;
typedef struct qm_files qm_files;
typedef struct qm_textures qm_textures;

/* What TrenchBroom's GameConfig.cfg says. */
typedef struct qm_game_config_info {
  size_t size;
  qm_string name;
  const char* game;      /* For qm_parse_options, such as "custom". */
  qm_string search_path; /* The base folder within the game's. */
} qm_game_config_info;

QM_API qm_status qm_game_config_load(const char* path, qm_game_config** config,
                                     qm_diagnostics** diagnostics);
QM_API qm_status qm_game_config_parse(const char* text, size_t length, qm_game_config** config,
                                      qm_diagnostics** diagnostics);
QM_API void qm_game_config_free(qm_game_config* config);
QM_API qm_status qm_game_config_get_info(const qm_game_config* config, qm_game_config_info* out);

/* One place to look for files: `path`, or else `names` with either `contents` or `read`. The
 * archives and WADs that lie directly in it are opened. */
typedef struct qm_file_source {
  const char* path;         /* A folder, archive or WAD on disk. */
  const char* const* names; /* Such as "textures/a.png" or "pak0.pk3". They are copied. */
  size_t name_count;
  const qm_string* contents; /* The bytes for each name. They are copied. */
  /* Sets `*length` and returns the bytes for one of `names`, which are copied at once, or returns
   * null. It is called until the qm_files and all qm_textures made from them are freed. */
  const char* (*read)(void* user, const char* name, size_t* length);
  void* user;
} qm_file_source;

typedef struct qm_files_options {
  size_t size;
  const qm_file_source* sources; /* Earlier ones win. */
  size_t source_count;
  /* If given, textures and games that are made from these files follow it. With `map`, and if it
   * is from qm_game_config_load, the game's folders are found on disk and searched after `sources`.
   */
  const qm_game_config* config;
  const qm_map* map;
  size_t max_files;
  uint64_t max_unpacked_size; /* Of one ZIP, in bytes. */
} qm_files_options;

QM_API qm_status qm_files_open(const qm_files_options* options, qm_files** files,
                               qm_diagnostics** diagnostics);
QM_API void qm_files_free(qm_files* files);
/* Sorted, in lower case. Each is followed by a NUL. */
QM_API qm_status qm_files_get_name(const qm_files* files, size_t index, qm_string* out);
/* Sets `*length`, and copies the file unless `bytes` is null. QM_OUT_OF_RANGE if it does not fit.
 */
QM_API qm_status qm_files_read(const qm_files* files, const char* name, char* bytes,
                               size_t capacity, size_t* length, qm_diagnostics** diagnostics);

typedef struct qm_textures_options {
  size_t size;
  const qm_files* files;
  const qm_map* map;   /* For the WADs that it names, which may also lie beside it. */
  const char* palette; /* Its name among the files, where it is not the game's usual one. */
  int32_t materials;   /* Reads the .shader and .mtr scripts too. */
} qm_textures_options;

/* QM_FAILED in a build without stb. */
QM_API qm_status qm_textures_open(const qm_textures_options* options, qm_textures** textures,
                                  qm_diagnostics** diagnostics);
QM_API void qm_textures_free(qm_textures* textures);

typedef struct qm_image qm_image;

typedef struct qm_image_info {
  size_t size;
  uint32_t width, height;
  const uint8_t* rgba; /* Top row first. */
} qm_image_info;

/* A texture that is missing or damaged gives QM_OK, a placeholder and one warning. */
QM_API qm_status qm_image_load(const qm_textures* textures, const char* name, size_t name_length,
                               qm_image** image, qm_diagnostics** diagnostics);
QM_API void qm_image_free(qm_image* image);
QM_API qm_status qm_image_get_info(const qm_image* image, qm_image_info* out);

typedef struct qm_prefab_options {
  size_t size;
  const qm_files* files; /* Searched after the folder of a map that is from qm_map_load. */
  size_t max_depth, max_faces;
} qm_prefab_options;

/* A new map, in which each misc_external_map has its brushes. Line numbers stay. */
QM_API qm_status qm_map_expand_prefabs(const qm_map* map, const qm_prefab_options* options,
                                       qm_map** expanded, qm_diagnostics** diagnostics);

/* ---- Your own game: its rules file and its entity classes ---- */

typedef struct qm_game qm_game;

typedef struct qm_game_options {
  size_t size;
  const char* rules_path;          /* A rules file, or null. */
  const char* rules_text;          /* The text of one, in place of `rules_path`. */
  const char* const* entity_paths; /* .fgd, .def and .ent files. Later ones win. */
  size_t entity_path_count;
  int32_t
      recover; /* Do without a damaged rule or class. The status is then QM_OK despite errors. */
  /* If given, the paths above are names among these files, and there may be one entity path. What
   * is not given comes from their configuration: its definitions, and GameConfig.rules. */
  const qm_files* files;
} qm_game_options;

QM_API qm_status qm_game_load(const qm_game_options* options, qm_game** game,
                              qm_diagnostics** diagnostics);
QM_API void qm_game_free(qm_game* game);

/* A key's value, or else its class's default, or else QM_NOT_FOUND. `entity` is the map's. */
QM_API qm_status qm_game_find_value(const qm_game* game, const qm_map* map, size_t entity,
                                    const char* key, qm_string* out);
/* The same as a number. A value that is none gives QM_FAILED, and the default if there is one. */
QM_API qm_status qm_game_find_number(const qm_game* game, const qm_map* map, size_t entity,
                                     const char* key, double* out);
/* Whether the spawnflag with this label is set, or QM_NOT_FOUND if the class has none such. */
QM_API qm_status qm_game_find_flag(const qm_game* game, const qm_map* map, size_t entity,
                                   const char* label, int32_t* out);
/* Warnings of unknown classes and keys, and of values of the wrong type. */
QM_API qm_status qm_game_lint(const qm_game* game, const qm_map* map, qm_diagnostics** diagnostics);

/* ---- Levels: what a game draws, spawns and collides with, all in the output space ---- */

typedef struct qm_level qm_level;

enum {
  QM_AXIS_X = 1,
  QM_AXIS_Y = 2,
  QM_AXIS_Z = 3,
  QM_AXIS_MINUS_X = 4,
  QM_AXIS_MINUS_Y = 5,
  QM_AXIS_MINUS_Z = 6
};

enum {
  QM_CONTENTS_SOLID = 1,
  QM_CONTENTS_PLAYER_CLIP = 2,
  QM_CONTENTS_MONSTER_CLIP = 4,
  QM_CONTENTS_WATER = 8,
  QM_CONTENTS_SLIME = 16,
  QM_CONTENTS_LAVA = 32,
  QM_CONTENTS_TRIGGER = 64,
  QM_CONTENTS_SKY = 128
};

enum { QM_OPAQUE = 0, QM_MASKED = 1, QM_TRANSLUCENT = 2 };
enum {
  QM_LIGHT_POINT = 0,
  QM_LIGHT_SPOT = 1,
  QM_LIGHT_SUN = 2,
  QM_LIGHT_SKY = 3,
  QM_LIGHT_AMBIENT = 4
};
enum {
  QM_FALLOFF_LINEAR = 0,
  QM_FALLOFF_INVERSE = 1,
  QM_FALLOFF_INVERSE_SQUARE = 2,
  QM_FALLOFF_NONE = 3
};

typedef struct qm_level_options {
  size_t size;
  double scale;        /* Output units for each map unit. */
  int32_t up, forward; /* A QM_AXIS_...: where the map's +Z and +X point. */
  int32_t left_handed, clockwise, v_up;
  /* Sets a texture's size and returns 1, or returns 0 for 64x64. It is called during the build. */
  int32_t (*texture_size)(void* user, const char* name, uint32_t* width, uint32_t* height);
  void* user;
  int32_t no_meshes, no_collision, keep_hidden, keep_omitted_layers;
  double chunk_size;           /* In map units. */
  double smoothing_angle;      /* In degrees. */
  double patch_error;          /* In map units. */
  const qm_game* game;         /* Its rules and links, or null. */
  int32_t lightmap_uvs;        /* Gives batches lightmap UVs, which qm_bake_create needs. */
  uint32_t page_size;          /* The greatest side of a lightmap page, in luxels. */
  double luxel_size;           /* In map units. */
  size_t max_luxels;           /* In all pages together. */
  const qm_textures* textures; /* Gives sizes, unless `texture_size` does, and shaders. */
  int32_t seal;                /* Looks for a leak, and without one removes the outside. */
  int32_t visibility;          /* Seals too, and finds what a qm_view needs to cull. */
  size_t max_cells;            /* Past this, sealing gives up with a warning. */
  /* An earlier build of the same map, or null. The result is the same, but comes sooner if that
   * level had a `previous` too, and it keeps what the next build needs. */
  const qm_level* previous;
  uint32_t threads;    /* Up to 1024. With 0 or 1, none is started. */
  int32_t local_links; /* Keeps links inside their copy of a TrenchBroom linked group. */
  int32_t merge_faces; /* Joins flush faces that look alike. */
} qm_level_options;

typedef struct qm_level_info {
  size_t size;
  size_t entity_count, model_count, texture_count, light_count;
  size_t player_start;            /* An entity of the level, or QM_NONE. */
  size_t page_count, chart_count; /* Of the lightmaps. */
  size_t group_count;
} qm_level_info;

typedef struct qm_level_entity {
  size_t size;
  size_t map_entity; /* For its properties. */
  qm_string classname;
  qm_pose pose;
  qm_vec3 direction; /* Where it looks or moves. */
  size_t model;      /* Or QM_NONE. */
  size_t link_count;
  size_t group; /* The layer or group that holds it, or QM_NONE. */
} qm_level_entity;

/* A property such as `target`, and the level's entities that it names. */
typedef struct qm_link {
  size_t size;
  qm_string key, name;
  const size_t* targets;
  size_t target_count;
} qm_link;

/* A TrenchBroom layer or group. */
typedef struct qm_group {
  size_t size;
  size_t map_entity; /* The func_group that stands for it. */
  qm_string name;
  int32_t is_layer;
  size_t parent; /* Or QM_NONE. */
} qm_group;

/* About its pivot. Its entity's pose puts it in place. */
typedef struct qm_model {
  size_t size;
  size_t entity; /* Of the level. */
  qm_bounds bounds;
  size_t batch_count, hull_count;
} qm_model;

typedef struct qm_vertex {
  float position[3], normal[3], tangent[4], uv[2];
} qm_vertex;

/* One draw call. */
typedef struct qm_batch {
  size_t size;
  size_t texture;
  const qm_vertex* vertices;
  size_t vertex_count;
  const uint32_t* indices; /* Three for each triangle. */
  size_t index_count;
  const uint32_t* sources; /* One for each triangle, for qm_level_get_source. */
  qm_bounds bounds;
  const float* lightmap_uvs; /* Two for each vertex. Null for sky, or if not asked for. */
  size_t lightmap_page;
} qm_batch;

/* What a triangle was made from. The indices are the map's. */
typedef struct qm_source {
  size_t size;
  size_t entity, brush, face, patch; /* A brush and its face, or a patch. The rest are QM_NONE. */
  uint32_t line;
  qm_string tag; /* The word that the game's rules give it, or empty. */
} qm_source;

typedef struct qm_texture {
  size_t size;
  qm_string name;
  uint32_t width, height;
  int32_t transparency; /* QM_OPAQUE, QM_MASKED or QM_TRANSLUCENT. */
  int32_t liquid, sky;
  int32_t two_sided; /* Draw it without culling. */
} qm_texture;

typedef struct qm_light {
  size_t size;
  int32_t kind, falloff; /* A QM_LIGHT_... and a QM_FALLOFF_.... */
  size_t entity;         /* Of the level. */
  qm_vec3 position, direction, color;
  double brightness, range;
  double inner_angle, outer_angle; /* A spot's, in degrees from its axis. */
  uint32_t style;
} qm_light;

/* One brush, or one triangle of a patch, in its model's space. */
typedef struct qm_hull {
  size_t size;
  const qm_vec3* points;
  size_t point_count;
  const qm_plane* planes; /* With unit normals. */
  size_t plane_count;
  uint32_t contents; /* QM_CONTENTS_... bits. */
  qm_bounds bounds;
  size_t map_entity;
  int32_t is_triangle;
} qm_hull;

QM_API qm_status qm_level_build(const qm_map* map, const qm_level_options* options,
                                qm_level** level, qm_diagnostics** diagnostics);
QM_API void qm_level_free(qm_level* level);

QM_API qm_status qm_level_get_info(const qm_level* level, qm_level_info* out);
QM_API qm_status qm_level_get_entity(const qm_level* level, size_t entity, qm_level_entity* out);
QM_API qm_status qm_level_get_link(const qm_level* level, size_t entity, size_t link, qm_link* out);
QM_API qm_status qm_level_get_model(const qm_level* level, size_t model, qm_model* out);
QM_API qm_status qm_level_get_batch(const qm_level* level, size_t model, size_t batch,
                                    qm_batch* out);
QM_API qm_status qm_level_get_source(const qm_level* level, uint32_t source, qm_source* out);
QM_API qm_status qm_level_get_texture(const qm_level* level, size_t texture, qm_texture* out);
QM_API qm_status qm_level_get_light(const qm_level* level, size_t light, qm_light* out);
QM_API qm_status qm_level_get_hull(const qm_level* level, size_t model, size_t hull, qm_hull* out);
QM_API qm_status qm_level_get_hull_texture(const qm_level* level, size_t model, size_t hull,
                                           size_t plane, qm_string* out);
QM_API qm_status qm_level_get_group(const qm_level* level, size_t group, qm_group* out);
/* A new handle, yours to free, for the map that the level was built from. With an entity's
 * `map_entity` it gives that entity's properties. */
QM_API qm_status qm_level_get_map(const qm_level* level, qm_map** map);
/* The level's entities that a link to `name` can lead to, as a link's `targets`. */
QM_API qm_status qm_level_find_named(const qm_level* level, const char* name, qm_link* out);
/* A position or offset from the map's units and axes to the level's, and back. */
QM_API qm_status qm_level_point_from_map(const qm_level* level, qm_vec3 point, qm_vec3* out);
QM_API qm_status qm_level_point_in_map(const qm_level* level, qm_vec3 point, qm_vec3* out);

/* ---- Lightmap UVs ----
 *
 * A luxel is a lightmap's pixel. Row 0 of a page is the top of its image. */

typedef struct qm_atlas_page {
  size_t size;
  uint32_t width, height;
} qm_atlas_page;

/* Triangles that lie together on a page. */
typedef struct qm_chart {
  size_t size;
  size_t model, page;
  uint32_t x, y, width, height; /* The box around its luxels, which may hold other charts' too. */
  double luxel_size;            /* In output units. */
} qm_chart;

/* Where to measure the light for one pixel of a page, in its model's space. */
typedef struct qm_luxel {
  uint32_t x, y;
  qm_vec3 position, normal, face_normal;
  uint32_t batch, triangle;
} qm_luxel;

QM_API qm_status qm_level_get_atlas_page(const qm_level* level, size_t page, qm_atlas_page* out);
QM_API qm_status qm_level_get_chart(const qm_level* level, size_t chart, qm_chart* out);
/* For a baker of your own: `samples` squared points (1 to 16) for each luxel that the chart reads,
 * `inset` output units from the surface's border. The chart's box times that is room enough. It
 * sets `count`, and gives QM_OUT_OF_RANGE if `out` is not null and `capacity` is less. */
QM_API qm_status qm_level_get_luxels(const qm_level* level, size_t chart, uint32_t samples,
                                     double inset, qm_luxel* out, size_t capacity, size_t* count);

/* ---- Baked light ----
 *
 * `strengths` has a factor for each style, or is null for the light as the level starts. */

typedef struct qm_bake qm_bake;

typedef struct qm_bake_options {
  size_t size;
  uint32_t threads;       /* 0 and 1 mean the calling thread alone. */
  uint32_t supersampling; /* Samples along each side of a luxel, up to 4. */
  int32_t draft;          /* Leaves out dirt and bounce, for a first look. */
  double grid_spacing;    /* In map units. With 0 there is no grid for qm_bake_light_at. */
  size_t max_samples, max_lights;
  /* Sets a texture's size and returns its RGBA bytes, which are copied at once, or returns null. */
  const uint8_t* (*texture_image)(void* user, const char* name, uint32_t* width, uint32_t* height);
  /* Is told how much is done, from 0 to 1, on any of the threads but never on two at once. It
   * returns 1 to go on, or 0 to end the bake with QM_FAILED. */
  int32_t (*progress)(void* user, double done);
  void* user;
  const qm_textures* textures; /* Gives images, unless `texture_image` does. */
} qm_bake_options;

typedef struct qm_bake_info {
  size_t size;
  size_t page_count, style_count, layer_count;
} qm_bake_info;

/* Lights that flicker or switch together. The first style is the steady one. */
typedef struct qm_light_style {
  size_t size;
  qm_string name;  /* The `targetname` that switches it, or empty. */
  uint32_t number; /* Quake's `style`. */
  int32_t starts_on;
} qm_light_style;

/* One style's light on a rectangle of a page. Layers add up. The first `page_count` are the steady
 * light on the whole of each page. */
typedef struct qm_light_layer {
  size_t size;
  size_t style, page;
  uint32_t x, y, width, height;
  const float* rgb; /* Three for each luxel, row by row. 1 shows a texture's own colour. */
} qm_light_layer;

/* Shade a model by color * (1 - focus + focus * max(0, dot(normal, direction))). */
typedef struct qm_light_sample {
  size_t size;
  qm_vec3 color, direction;
  double focus;
} qm_light_sample;

QM_API qm_status qm_bake_create(const qm_level* level, const qm_bake_options* options,
                                qm_bake** bake, qm_diagnostics** diagnostics);
QM_API void qm_bake_free(qm_bake* bake);

QM_API qm_status qm_bake_get_info(const qm_bake* bake, qm_bake_info* out);
QM_API qm_status qm_bake_get_style(const qm_bake* bake, size_t style, qm_light_style* out);
QM_API qm_status qm_bake_get_layer(const qm_bake* bake, size_t layer, qm_light_layer* out);
/* Writes a page with all styles summed, at four bytes a luxel, where 128 shows a texture's own
 * colour. It gives QM_OUT_OF_RANGE if `capacity` bytes are too few. */
QM_API qm_status qm_bake_get_lightmap(const qm_bake* bake, size_t page, const float* strengths,
                                      uint8_t* rgba, size_t capacity);
/* The light in the air. QM_NOT_FOUND without a grid, or if the point is not finite. */
QM_API qm_status qm_bake_light_at(const qm_bake* bake, qm_vec3 point, const float* strengths,
                                  qm_light_sample* out);

/* Bytes to save. It sets `length`, and gives QM_OUT_OF_RANGE if `bytes` is not null and `capacity`
 * is less. */
QM_API qm_status qm_bake_encode(const qm_bake* bake, char* bytes, size_t capacity, size_t* length);
QM_API qm_status qm_bake_decode(const char* bytes, size_t length, qm_bake** bake,
                                qm_diagnostics** diagnostics);
/* Whether baking this level with these options would start from anything else than `bake` did. */
QM_API qm_status qm_bake_is_stale(const qm_bake* bake, const qm_level* level,
                                  const qm_bake_options* options, int32_t* out);

/* ---- Sealing and visibility ----
 *
 * Points and boxes are in output space. A view and visible sets keep what they need of the level,
 * which may be freed first. */

typedef struct qm_view qm_view;
typedef struct qm_visible_sets qm_visible_sets;

enum {
  QM_SEAL_NOT_TRIED = 0,
  QM_SEAL_SEALED = 1,
  QM_SEAL_LEAKING = 2,
  QM_SEAL_UNOCCUPIED = 3, /* No entity stands in empty space. */
  QM_SEAL_REFUSED = 4     /* The level passes `max_cells`. */
};

enum { QM_REGION_UNKNOWN = 0, QM_REGION_INSIDE = 1, QM_REGION_OUTSIDE = 2, QM_REGION_SOLID = 3 };

/* With any but the first, a view sees everything. */
enum {
  QM_VIEW_CULLED = 0,
  QM_VIEW_NOT_BUILT = 1, /* The level was built without `visibility`. */
  QM_VIEW_NOT_SEALED = 2,
  QM_VIEW_EYE_IN_SOLID = 3,
  QM_VIEW_EYE_OUTSIDE = 4
};

/* Its trail lives as long as the level, and is empty without a leak. */
typedef struct qm_cells {
  size_t size;
  int32_t seal;         /* A QM_SEAL_... */
  size_t door_count;    /* 0 without `visibility`. */
  size_t leak_entity;   /* An entity of the level, or QM_NONE. */
  const qm_vec3* trail; /* From that entity to the void. */
  size_t trail_count;
} qm_cells;

/* A brush entity that fills an opening where the map puts it, or an area portal brush. */
typedef struct qm_door {
  size_t size;
  size_t model; /* QM_NONE for an area portal. */
  size_t map_entity;
  qm_bounds bounds;
} qm_door;

typedef struct qm_frustum {
  qm_vec3 eye, forward, up;
  double vertical_fov; /* In degrees. 0 looks all round. */
  double aspect;       /* The screen's width over its height. */
} qm_frustum;

/* Indices of one batch of the world's model. */
typedef struct qm_draw_range {
  uint32_t batch, first_index, index_count;
} qm_draw_range;

typedef struct qm_view_result {
  size_t size;
  int32_t status;              /* A QM_VIEW_... */
  const qm_draw_range* ranges; /* What to draw, until the view's next look. */
  size_t range_count;
} qm_view_result;

typedef struct qm_visible_sets_options {
  size_t size;
  uint32_t threads;
  size_t max_work; /* Past this the sets get looser, with a warning. */
} qm_visible_sets_options;

QM_API qm_status qm_level_get_cells(const qm_level* level, qm_cells* out);
QM_API qm_status qm_level_get_door(const qm_level* level, size_t door, qm_door* out);
/* Gives a QM_REGION_... */
QM_API qm_status qm_level_get_region(const qm_level* level, qm_vec3 point, int32_t* out);
/* The text of a .pts file. It sets `length`, and gives QM_OUT_OF_RANGE if `text` is not null and
 * `capacity` is less. */
QM_API qm_status qm_level_get_point_file(const qm_level* level, char* text, size_t capacity,
                                         size_t* length);

/* One for each camera, on one thread at a time. Only making it allocates. */
QM_API qm_status qm_view_create(const qm_level* level, qm_view** view);
QM_API void qm_view_free(qm_view* view);
/* All doors start open. Close one only while it stands where the map puts it. */
QM_API qm_status qm_view_set_closed(qm_view* view, size_t door, int32_t closed);
QM_API qm_status qm_view_look(qm_view* view, const qm_frustum* frustum, qm_view_result* out);
/* Whether the last look may see any of a box, such as a model's bounds. `pose` may be null. */
QM_API qm_status qm_view_may_see(const qm_view* view, qm_bounds box, const qm_pose* pose,
                                 int32_t* out);

/* Stored visibility, with all doors open. Any number of threads may query it. */
QM_API qm_status qm_visible_sets_build(const qm_level* level,
                                       const qm_visible_sets_options* options,
                                       qm_visible_sets** sets, qm_diagnostics** diagnostics);
QM_API void qm_visible_sets_free(qm_visible_sets* sets);
/* Gives 0 only if no line joins the two boxes. A point is a box with `min` equal to `max`. */
QM_API qm_status qm_visible_sets_may_see(const qm_visible_sets* sets, qm_bounds from, qm_bounds to,
                                         int32_t* out);
/* Bytes to save, as for qm_bake_encode. They decode only for a level with the same walls. */
QM_API qm_status qm_visible_sets_encode(const qm_visible_sets* sets, char* bytes, size_t capacity,
                                        size_t* length);
QM_API qm_status qm_visible_sets_decode(const qm_level* level, const char* bytes, size_t length,
                                        qm_visible_sets** sets, qm_diagnostics** diagnostics);

/* ---- Traces ----
 *
 * A world is a level's models where they stand now. Any number of threads may query it while none
 * changes it. `mask` picks hulls by their QM_CONTENTS_... bits. */

typedef struct qm_world qm_world;

typedef struct qm_trace {
  size_t size;
  double fraction; /* Of the way, from 0 to 1. */
  qm_vec3 position;
  int32_t hit; /* The rest is zero unless this is set. */
  int32_t started_inside;
  qm_vec3 normal;
  uint32_t contents;
  size_t model, hull;
  /* Each within the one before. For a patch, `brush` is that and `face` its triangle. */
  size_t map_entity, brush, face;
  qm_string texture;
  qm_string tag; /* The word that the game's rules give the face, or empty. */
  qm_vec3 point; /* Where it touches the hull, in the model's own space. */
  double depth;  /* From inside, the way out along `normal`. */
  int32_t is_triangle;
} qm_trace;

typedef struct qm_slide {
  size_t size;
  qm_vec3 position, velocity;
  int32_t on_ground, stuck;
  qm_vec3 ground_normal;
  size_t ground_model, obstacle_model; /* Or QM_NONE. */
  qm_vec3 obstacle_normal;
  qm_string ground_tag; /* The word that the game's rules give the ground, or empty. */
} qm_slide;

/* Every model starts where the map puts it. */
QM_API qm_status qm_world_create(const qm_level* level, qm_world** world);
QM_API void qm_world_free(qm_world* world);
/* A null pose takes the model out of the world. */
QM_API qm_status qm_world_set_pose(qm_world* world, size_t model, const qm_pose* pose);

QM_API qm_status qm_world_trace_ray(const qm_world* world, qm_vec3 start, qm_vec3 end,
                                    uint32_t mask, qm_trace* out);
/* `box` is relative to its position. */
QM_API qm_status qm_world_trace_box(const qm_world* world, qm_bounds box, qm_vec3 start,
                                    qm_vec3 end, uint32_t mask, qm_trace* out);
QM_API qm_status qm_world_point_contents(const qm_world* world, qm_vec3 point, uint32_t* out);
QM_API qm_status qm_world_box_contents(const qm_world* world, qm_bounds box, qm_vec3 position,
                                       uint32_t* out);
/* Slides a box along walls, and up and down steps of 18 map units. Gravity is the caller's. */
QM_API qm_status qm_world_slide_box(const qm_world* world, qm_bounds box, qm_vec3 start,
                                    qm_vec3 velocity, double seconds, uint32_t mask, qm_slide* out);

/* ---- Playing: shapes, shots, triggers, doors and lifts ---- */

/* Relative to its position. With no radius, the box from `low` to `high`. With one, all within that
 * of the line between them, which is a capsule or a sphere. */
typedef struct qm_shape {
  qm_vec3 low, high;
  double radius;
} qm_shape;

typedef struct qm_query {
  size_t size;
  /* By default a ray meets solids, a moving shape also player clip, and an overlap all. */
  uint32_t mask;
  int32_t has_own_model; /* Then the query passes through `own_model`. */
  size_t own_model;
  /* Returns whether the query may meet this hull. qm_world_move_model does not ask it. */
  int32_t (*filter)(void* user, size_t model, size_t hull);
  void* user;
  /* The rest is for slides and bodies. */
  double step_height;       /* By default 18 map units. Below zero it takes no steps. */
  double min_ground_cosine; /* Of the steepest slope that is ground, by default 0.7. */
  qm_vec3 up;               /* By default the level's. */
  int32_t flying;           /* Nothing is ground. */
} qm_query;

/* The one face or patch that a trace has met. */
typedef struct qm_hit_surface {
  size_t size;
  uint32_t contents; /* Its own, whereas a trace has the whole brush's. */
  size_t texture;    /* For qm_level_get_texture, or QM_NONE if it is not drawn. */
  double u, v;       /* In repeats. */
  uint32_t line;
} qm_hit_surface;

typedef struct qm_overlap {
  size_t model, hull;
  size_t entity; /* Of the level, or QM_NONE for a shape that was added. */
  uint32_t contents;
} qm_overlap;

/* What a door or lift can carry and push. */
typedef struct qm_body {
  qm_shape shape;
  qm_vec3 position;
  double yaw;            /* In degrees. A model that turns under the body adds to it. */
  const qm_query* query; /* Or null. Its `own_model` is moved along. */
} qm_body;

typedef struct qm_move {
  size_t size;
  int32_t moved; /* If not, the model and all bodies are where they were. */
  /* The body that had no room, and what it is caught against. Both are QM_NONE if it moved. */
  size_t body, blocker_model;
  qm_vec3 blocker_normal;
} qm_move;

/* Adds a model of this shape, such as a monster. It is in the world once it is given a pose. A hit
 * on it has QM_NONE as its `map_entity`. */
QM_API qm_status qm_world_add_shape(qm_world* world, const qm_shape* shape, uint32_t contents,
                                    size_t* model);
/* QM_NOT_FOUND if the model is out of the world. */
QM_API qm_status qm_world_get_pose(const qm_world* world, size_t model, qm_pose* out);

/* A null `shape` is a ray. */
QM_API qm_status qm_world_trace_shape(const qm_world* world, const qm_shape* shape, qm_vec3 start,
                                      qm_vec3 end, const qm_query* query, qm_trace* out);
/* Lists where a ray enters and leaves each hull, nearest first. An exit has no hit if the ray ends
 * inside. Set `size` in the first of each array. Either may be null. */
QM_API qm_status qm_world_crossings(const qm_world* world, qm_vec3 start, qm_vec3 end,
                                    const qm_query* query, qm_trace* entries, qm_trace* exits,
                                    size_t capacity, size_t* count);
/* QM_NOT_FOUND if the trace has met nothing, or a shape that was added. */
QM_API qm_status qm_level_get_hit_surface(const qm_level* level, const qm_trace* trace,
                                          qm_hit_surface* out);
/* Lists each hull that the shape is in and does not merely touch. */
QM_API qm_status qm_world_overlaps(const qm_world* world, const qm_shape* shape, qm_vec3 position,
                                   const qm_query* query, qm_overlap* out, size_t capacity,
                                   size_t* count);
/* If the shape is stuck, `obstacle_model` is what holds it. */
QM_API qm_status qm_world_slide_shape(const qm_world* world, const qm_shape* shape, qm_vec3 start,
                                      qm_vec3 velocity, double seconds, const qm_query* query,
                                      qm_slide* out);
/* Moves a model to `pose`, and with it the bodies that stand on it or are in its way, unless one of
 * them has no room. QM_OUT_OF_RANGE if the pose is not finite or would mirror the model. */
QM_API qm_status qm_world_move_model(qm_world* world, size_t model, const qm_pose* pose,
                                     qm_body* bodies, size_t body_count, qm_move* out);

/* ---- Reloading ---- */

typedef struct qm_watcher qm_watcher;

enum { QM_KEPT = 0, QM_CHANGED = 1, QM_ADDED = 2, QM_REMOVED = 3 };

/* What became of one entity or model. A model that only moved is kept. */
typedef struct qm_change {
  int32_t what;         /* QM_KEPT, QM_CHANGED, QM_ADDED or QM_REMOVED. */
  int32_t is_model;     /* Otherwise an entity. */
  size_t before, after; /* Its index in each level, or QM_NONE. */
} qm_change;

/* Follows a file through an editor's saves, without a thread. A save counts once the file has
 * stayed the same for `settle_seconds`, from 0 to 3600, where 0 means 0.1. */
QM_API qm_status qm_watcher_create(const char* path, const qm_parse_options* options,
                                   double settle_seconds, qm_watcher** watcher);
QM_API void qm_watcher_free(qm_watcher* watcher);
/* Call it each frame. It gives QM_NOT_FOUND until there is a new save, and then once either the map
 * or, for one that is broken or has no worldspawn, QM_FAILED. */
QM_API qm_status qm_watcher_poll(qm_watcher* watcher, qm_map** map, qm_diagnostics** diagnostics);

/* Lists every entity and then every model of two levels that were built with the same options. The
 * sum of both levels' counts is room enough. */
QM_API qm_status qm_level_compare(const qm_level* before, const qm_level* after, qm_change* out,
                                  size_t capacity, size_t* count);

/* ---- Editing and saving ----
 *
 * Edits are only recorded, in map space. Indices are the map's, and name the same things whatever
 * is removed. An edit that cannot be honoured makes qm_edits_apply fail with the reason. */

typedef struct qm_edits qm_edits;

/* What an index counts. QM_GROUP is an entity with all that is in it, if it is a layer or group. */
enum { QM_ENTITY = 0, QM_GROUP = 1, QM_BRUSH = 2, QM_PATCH = 3 };

typedef struct qm_new_brush {
  const qm_plane* planes;
  size_t plane_count;
  const char* texture;
} qm_new_brush;

QM_API qm_status qm_edits_create(const qm_map* map, qm_edits** edits);
QM_API void qm_edits_free(qm_edits* edits);

/* A null `value` removes the key. */
QM_API qm_status qm_edits_set_property(qm_edits* edits, size_t entity, const char* key,
                                       const char* value);
/* `kind` is QM_BRUSH or QM_PATCH. `face` is one of the brush's, or QM_NONE for the whole. */
QM_API qm_status qm_edits_set_texture(qm_edits* edits, int32_t kind, size_t index, size_t face,
                                      const char* texture);
/* `properties` has a key and then a value for each. */
QM_API qm_status qm_edits_add_entity(qm_edits* edits, const char* const* properties,
                                     size_t property_count, const qm_new_brush* brushes,
                                     size_t brush_count);
QM_API qm_status qm_edits_add_brush(qm_edits* edits, size_t entity, const qm_new_brush* brush);
QM_API qm_status qm_edits_remove(qm_edits* edits, int32_t kind, size_t index);
/* `by` says where the map's origin and axes go, so it may also stretch or mirror. Textures move
 * with their faces. */
QM_API qm_status qm_edits_transform(qm_edits* edits, int32_t kind, size_t index, const qm_pose* by);
/* Adds a transformed copy of a QM_GROUP, whose layers and groups have new ids. */
QM_API qm_status qm_edits_copy_group(qm_edits* edits, size_t entity, const qm_pose* by);
/* A new map, in which only the changed lines differ. */
QM_API qm_status qm_edits_apply(const qm_edits* edits, qm_map** map, qm_diagnostics** diagnostics);

/* A full disk or a crash leaves the old file whole. */
QM_API qm_status qm_map_save(const qm_map* map, const char* path, qm_diagnostics** diagnostics);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(readability-identifier-naming) */

#endif
