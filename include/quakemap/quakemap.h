/* The C99 interface to quakemap, for C engines and for bindings. docs/c-api.md is its manual.
 *
 * **Statuses.** Every function that can fail returns a qm_status, and none lets an exception out.
 * Any of them may return these general statuses, which the entries do not repeat: QM_OK,
 * QM_NULL_ARGUMENT, QM_OUT_OF_RANGE for a bad index, QM_BAD_SIZE, QM_OUT_OF_MEMORY and
 * QM_INTERNAL_ERROR.
 *
 * **Ownership.** The caller owns each handle that a function creates, and frees it with the `_free`
 * function of its type. Handles may be freed in any order. A handle output is null unless the
 * status is QM_OK. Pointers and strings that a getter returns belong to the handle that it read,
 * and are valid until that handle is freed.
 *
 * **Sized structs.** A struct that starts with `size` may grow in later releases. Zero it and set
 * `size` to its sizeof before a call, whether the call reads or writes it. In an options struct,
 * zero selects a field's default. A null pointer to options selects all defaults, except where the
 * options name what the call is to open.
 *
 * **Arrays.** A function that fills the caller's array sets `*count` or `*length` to the number of
 * items that there are. It returns QM_OUT_OF_RANGE if `capacity` is smaller, and only counts if the
 * array is null.
 *
 * **Values.** Indices start at 0. An `int32_t` flag is true if it is not 0. A `const char*` ends in
 * a NUL unless a length goes with it. Paths are UTF-8 on Windows.
 *
 * **Spaces.** Map space has the units and axes of the map file, with Z up. Output space has those
 * chosen in qm_level_options, in output units. Model space is output space relative to a model's
 * pose.
 *
 * **Thread safety.** Any number of threads may use a handle through a `const` pointer. A function
 * that takes a handle without `const` changes it, and needs exclusive access.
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
/** Marks the functions that the shared library exports. */
#define QM_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Basics ----
 *
 * Statuses, strings, vectors and poses, which all other topics use. */

/** The result of a call: QM_OK, or one of the other status constants. */
typedef int32_t qm_status;
/** The values of a qm_status. */
enum {
  QM_OK = 0,            /**< The call succeeded. There may still be warnings in its diagnostics. */
  QM_FAILED = 1,        /**< The input is at fault, and the call's diagnostics say how. */
  QM_NULL_ARGUMENT = 2, /**< A required pointer is null. */
  QM_OUT_OF_RANGE = 3,  /**< An index or option is out of range, or a buffer is too small. */
  /** A struct's `size` is not set, or options set a field that only a later release has. */
  QM_BAD_SIZE = 4,
  QM_NOT_FOUND = 5,     /**< What was asked for does not exist, or a value has another form. */
  QM_OUT_OF_MEMORY = 6, /**< An allocation failed. */
  QM_INTERNAL_ERROR = 7 /**< An unexpected C++ exception was caught. */
};

/** The value of an index that refers to nothing. */
#define QM_NONE ((size_t)-1)

/** A borrowed string of any bytes, which need not end in a NUL. Print it with `%.*s`. */
typedef struct qm_string {
  const char* data; /**< The first byte. Never null in a string from the library. */
  size_t length;    /**< The number of bytes. */
} qm_string;

/** A point, a direction, or a colour with red, green and blue in x, y and z. */
typedef struct qm_vec3 {
  double x; /**< The X component. */
  double y; /**< The Y component. */
  double z; /**< The Z component. */
} qm_vec3;

/** An axis-aligned bounding box. The box is empty if `min` is above `max`. */
typedef struct qm_bounds {
  qm_vec3 min; /**< The corner with the lowest coordinates. */
  qm_vec3 max; /**< The corner with the highest coordinates. */
} qm_bounds;

/** A plane that bounds a solid. The solid is where `dot(normal, point) <= distance`. */
typedef struct qm_plane {
  qm_vec3 normal;  /**< Points out of the solid. */
  double distance; /**< The plane's distance from the origin, times the length of `normal`. */
} qm_plane;

/** A model's position and orientation: the transform from model space to output space. The axes
 * must have unit length and be at right angles, except in a transform for an edit. */
typedef struct qm_pose {
  qm_vec3 origin; /**< The position of the model's origin. */
  qm_vec3 x_axis; /**< The direction of the model's +X. */
  qm_vec3 y_axis; /**< The direction of the model's +Y. */
  qm_vec3 z_axis; /**< The direction of the model's +Z. */
} qm_pose;

/** Makes a pose that is rotated by `degrees` about `axis`, by the right-hand rule, and then moved
 * to `origin`. The axis may have any length, and a zero axis does not rotate.
 * In C++: quakemap::turned_pose(). */
QM_API qm_status qm_pose_turned(qm_vec3 origin, qm_vec3 axis, double degrees, qm_pose* out);

/** Returns the library's version as a static string of the form "major.minor.patch". */
QM_API const char* qm_version(void);
/** Returns a status's name as a static string, such as "out of range". Never returns null. */
QM_API const char* qm_status_name(qm_status status);

/* ---- Diagnostics ----
 *
 * Errors and warnings about the input, with their places in the file.
 *
 * A function with a `diagnostics` output sets it to a new list if the status is QM_OK or QM_FAILED,
 * and to null otherwise. The list may be empty, and the caller frees it with qm_diagnostics_free().
 * Pass null if you do not want the list. */

/** A handle to the list of errors and warnings from one call. */
typedef struct qm_diagnostics qm_diagnostics;

/** One error or warning. Its strings have no control characters from the input, so they are safe to
 * print. In C++: quakemap::Diagnostic. */
typedef struct qm_diagnostic {
  size_t size;         /**< Set this to the struct's sizeof before the call. */
  const char* code;    /**< An identifier that is stable between releases, such as "open-brush". */
  const char* message; /**< The text for a mapper. Its wording may change between releases. */
  /** The diagnostic as a compiler prints one, with the source line and a final line feed. */
  const char* report;
  int32_t is_error; /**< True for an error, and false for a warning. */
  uint32_t line;    /**< The line number from 1, or 0 if there is no location. */
  uint32_t column;  /**< The column in bytes from 1, or 0 if there is no location. */
  size_t entity;    /**< The index of the map's entity, or QM_NONE. */
  size_t brush;     /**< The index among the brushes of `entity`, or QM_NONE. */
  size_t face;      /**< The index among the faces of `brush`, or QM_NONE. */
  const char* file; /**< The name of the file that `line` is in. */
} qm_diagnostic;

/** Returns the number of diagnostics in a list, or 0 if `list` is null. */
QM_API size_t qm_diagnostics_count(const qm_diagnostics* list);
/** Gets the diagnostic at `index`. Its strings belong to the list. */
QM_API qm_status qm_diagnostics_get(const qm_diagnostics* list, size_t index, qm_diagnostic* out);
/** Frees a list of diagnostics. Passing null does nothing. */
QM_API void qm_diagnostics_free(qm_diagnostics* list);

/* ---- Maps ----
 *
 * Loading a map file, and reading its entities, brushes and patches in map space. */

/** A handle to a parsed map file, which never changes. In C++: quakemap::Map. */
typedef struct qm_map qm_map;

/** Options for reading a map. Input past a `max_` limit is the error `limit-exceeded`, even with
 * `recover`. In C++: quakemap::ParseOptions and quakemap::Limits. */
typedef struct qm_parse_options {
  size_t size; /**< Set this to the struct's sizeof before the call. */
  /** After a syntax error, drops the property, brush or patch that holds it and reads on. The
   * status is then QM_OK despite errors. */
  int32_t recover;
  /** The map's game, for files that do not show it, or null to detect it. One of "quake", "hexen2",
   * "half-life", "quake2", "daikatana", "quake3", "doom3", "quake4" and "custom". */
  const char* game;
  uint32_t threads;     /**< The number of threads, up to 1024. With 0 or 1, none is started. */
  size_t max_file_size; /**< The limit on the text, in bytes. Default 1 GiB; always under 2 GiB. */
  size_t max_brush_faces; /**< The limit on the faces of one brush. Default 4096. */
  size_t max_patch_size;  /**< The limit on control points along a patch's side. Default 1023. */
  /** The limit on the triangles of one patch, and of all a level's patches together. Default
   * 2^22. */
  size_t max_patch_triangles;
  size_t max_nesting; /**< The limit on the depth of nested braces. Default 64. */
  /** The limit on diagnostics from one call. Further warnings are dropped, and a further error ends
   * the call. Default 1000. */
  size_t max_diagnostics;
  /** The limit on any coordinate, in map units. A brush with a vertex beyond it is dropped with a
   * warning. Default 2^24; at most 2^29. */
  double max_coordinate;
  /** The limit on the work of removing hidden faces, in levels built from the map. Default 2^28,
   * which is a few seconds and about 1 GB. */
  size_t max_clipping_steps;
  /** The limit on collision hulls from patches, in levels built from the map. Default 2^20. */
  size_t max_patch_hulls;
  /** The file name that diagnostics use for text given to qm_map_parse(), or null. */
  const char* name;
} qm_parse_options;

/** A map's format and counts, from qm_map_get_info(). */
typedef struct qm_map_info {
  size_t size;         /**< Set this to the struct's sizeof before the call. */
  const char* dialect; /**< The file's format, such as "quake-valve220". */
  const char* game;    /**< The game named in qm_parse_options, or else the likeliest one. */
  size_t entity_count; /**< The number of entities. */
  size_t brush_count;  /**< The number of brushes in all entities. */
  size_t patch_count;  /**< The number of patches in all entities. */
  qm_string bytes;     /**< The whole file, as qm_map_save() writes it. */
} qm_map_info;

/** An entity as the map file has it, from qm_map_get_entity(). In C++: quakemap::Entity. */
typedef struct qm_entity {
  size_t size;           /**< Set this to the struct's sizeof before the call. */
  qm_string classname;   /**< The entity's class, or empty if it has none. */
  uint32_t line;         /**< The line on which the entity starts, from 1. */
  size_t property_count; /**< The number of properties, repeated keys included. */
  size_t first_brush;    /**< The index of the entity's first brush among all the map's brushes. */
  size_t brush_count;    /**< The number of the entity's brushes, which are consecutive. */
  size_t first_patch;    /**< The index of the entity's first patch among all the map's patches. */
  size_t patch_count;    /**< The number of the entity's patches, which are consecutive. */
} qm_entity;

/** A key and value of an entity, from qm_map_get_property(). */
typedef struct qm_property {
  size_t size;     /**< Set this to the struct's sizeof before the call. */
  qm_string key;   /**< The key as written, without its quotes. */
  qm_string value; /**< The value as written, without its quotes. Escapes are not resolved. */
  uint32_t line;   /**< The property's line, from 1. */
} qm_property;

/** A brush, which is a convex solid bounded by planes, from qm_map_get_brush().
 * In C++: quakemap::Brush. */
typedef struct qm_brush {
  size_t size;       /**< Set this to the struct's sizeof before the call. */
  size_t entity;     /**< The index of the map's entity that holds the brush. */
  size_t face_count; /**< The number of faces, including those that add no polygon. */
  uint32_t line;     /**< The line on which the brush starts, from 1. */
} qm_brush;

/** One plane of a brush with its texture mapping, from qm_map_get_face(). A point in map space has
 * the texture coordinates `U = dot(u_axis, point) + u_offset` and
 * `V = dot(v_axis, point) + v_offset`. V grows down the image. In C++: quakemap::Face. */
typedef struct qm_face {
  size_t size; /**< Set this to the struct's sizeof before the call. */
  /** The plane in map space. Its normal need not have unit length, and is zero if the face's three
   * points lie in a line. */
  qm_plane plane;
  qm_string texture;     /**< The texture's name as written. It may be empty. */
  qm_vec3 u_axis;        /**< The change in U for each map unit along X, Y and Z. */
  qm_vec3 v_axis;        /**< The change in V for each map unit along X, Y and Z. */
  double u_offset;       /**< U at the map's origin. */
  double v_offset;       /**< V at the map's origin. */
  int32_t uv_in_repeats; /**< True if U and V count texture repeats, and false if texels. */
  /** Whether the face's line has `contents_flags`, `surface_flags` and `value`. If not, they are
   * 0. */
  int32_t has_flags;
  uint32_t contents_flags; /**< The game's own contents bits as written, not QM_CONTENTS_ bits. */
  uint32_t surface_flags;  /**< The game's own surface bits as written. */
  double value;  /**< The number after the flags, such as a Quake II surface light's strength. */
  uint32_t line; /**< The face's line, from 1. */
} qm_face;

/** A curved surface of quadratic Bezier pieces, from qm_map_get_patch().
 * In C++: quakemap::Patch. */
typedef struct qm_patch {
  size_t size;       /**< Set this to the struct's sizeof before the call. */
  size_t entity;     /**< The index of the map's entity that holds the patch. */
  qm_string texture; /**< The texture's name as written. */
  size_t width;      /**< The number of columns of control points: odd, and at least 3. */
  size_t height;     /**< The number of control points in each column: odd, and at least 3. */
  /** Five numbers for each control point: x, y and z in map space, and U and V in texture repeats.
   * Point j of column i has the index `i * height + j`. */
  const double* points;
  uint32_t line; /**< The line on which the patch starts, from 1. */
} qm_patch;

/** Loads a map file of any dialect. Free the map with qm_map_free(). Returns QM_FAILED if the file
 * cannot be read, has a syntax error or passes a limit, and QM_OUT_OF_RANGE for an unknown `game`,
 * too many `threads` or a negative `max_coordinate`. In C++: quakemap::load(). */
QM_API qm_status qm_map_load(const char* path, const qm_parse_options* options, qm_map** map,
                             qm_diagnostics** diagnostics);
/** Parses a map from `length` bytes in memory, which are copied. Free the map with qm_map_free().
 * Returns QM_FAILED if the text has a syntax error or passes a limit, and QM_OUT_OF_RANGE for an
 * unknown `game`, too many `threads` or a negative `max_coordinate`. In C++: quakemap::parse(). */
QM_API qm_status qm_map_parse(const char* text, size_t length, const qm_parse_options* options,
                              qm_map** map, qm_diagnostics** diagnostics);
/** Frees a map. Levels and edits made from the map stay valid. Passing null does nothing. */
QM_API void qm_map_free(qm_map* map);

/** Gets a map's format, counts and text. The strings belong to the map. */
QM_API qm_status qm_map_get_info(const qm_map* map, qm_map_info* out);
/** Gets an entity by its index in file order. The classname belongs to the map. */
QM_API qm_status qm_map_get_entity(const qm_map* map, size_t entity, qm_entity* out);
/** Gets a property by its index within an entity, in file order. The strings belong to the map. */
QM_API qm_status qm_map_get_property(const qm_map* map, size_t entity, size_t property,
                                     qm_property* out);
/** Gets a brush by its index among all the map's brushes. */
QM_API qm_status qm_map_get_brush(const qm_map* map, size_t brush, qm_brush* out);
/** Gets one face of a brush. `brush` is an index among all the map's brushes, and `face` an index
 * within that brush. The texture's name belongs to the map. */
QM_API qm_status qm_map_get_face(const qm_map* map, size_t brush, size_t face, qm_face* out);
/** Gets a patch by its index among all the map's patches. Its pointers belong to the map. */
QM_API qm_status qm_map_get_patch(const qm_map* map, size_t patch, qm_patch* out);

/** Finds the raw value of an entity's last property with exactly this key. The string belongs to
 * the map. Returns QM_NOT_FOUND if the key is absent, and leaves `*out` unchanged, so you can store
 * a default there first. */
QM_API qm_status qm_map_find_value(const qm_map* map, size_t entity, const char* key,
                                   qm_string* out);
/** Reads an entity's last property with this key as a number. Returns QM_NOT_FOUND, and leaves
 * `*out` unchanged, if the key is absent or its value is not one finite number. */
QM_API qm_status qm_map_find_number(const qm_map* map, size_t entity, const char* key, double* out);
/** Reads an entity's last property with this key as a vector, such as an `origin`. Returns
 * QM_NOT_FOUND, and leaves `*out` unchanged, if the key is absent or its value is not three finite
 * numbers. */
QM_API qm_status qm_map_find_vector(const qm_map* map, size_t entity, const char* key,
                                    qm_vec3* out);
/** Reads an entity's last property with this key as red, green and blue, where 1 is full. If any
 * component is above 1, all are divided by 255. A fourth number is ignored. Returns QM_NOT_FOUND,
 * and leaves `*out` unchanged, if the key is absent or its value is not a colour. */
QM_API qm_status qm_map_find_color(const qm_map* map, size_t entity, const char* key, qm_vec3* out);

/* ---- Brush geometry ----
 *
 * The vertices and polygons of a single brush, in map space. */

/** A handle to one brush's closed convex solid. In C++: quakemap::Polyhedron. */
typedef struct qm_polyhedron qm_polyhedron;

/** A polyhedron's vertices and measures, from qm_polyhedron_get_info(). */
typedef struct qm_polyhedron_info {
  size_t size;             /**< Set this to the struct's sizeof before the call. */
  const qm_vec3* vertices; /**< The vertices in map space, which the polygons share. */
  size_t vertex_count;     /**< The number of `vertices`. */
  size_t polygon_count;    /**< The number of polygons. A face that misses the solid has none. */
  qm_bounds bounds;        /**< The bounding box, in map space. */
  double volume;           /**< The volume, in cubic map units. */
  double area;             /**< The surface area, in square map units. */
} qm_polyhedron_info;

/** One convex polygon of a polyhedron, from qm_polyhedron_get_polygon(). */
typedef struct qm_polygon {
  size_t size;             /**< Set this to the struct's sizeof before the call. */
  size_t face;             /**< The index of the brush's face that the polygon lies on. */
  const uint32_t* indices; /**< Indices of the vertices, anticlockwise seen from outside. */
  size_t index_count;      /**< The number of `indices`, which is at least 3. */
} qm_polygon;

/** Builds the solid of a brush, given by its index among all the map's brushes. Free the result
 * with qm_polyhedron_free(). Returns QM_FAILED for an open or empty brush.
 * In C++: quakemap::build_polyhedron(). */
QM_API qm_status qm_polyhedron_build(const qm_map* map, size_t brush, qm_polyhedron** polyhedron,
                                     qm_diagnostics** diagnostics);
/** Frees a polyhedron. Passing null does nothing. */
QM_API void qm_polyhedron_free(qm_polyhedron* polyhedron);
/** Gets a polyhedron's vertices, counts and measures. The vertices belong to the polyhedron. */
QM_API qm_status qm_polyhedron_get_info(const qm_polyhedron* polyhedron, qm_polyhedron_info* out);
/** Gets a polygon by its index. Its vertex indices belong to the polyhedron. */
QM_API qm_status qm_polyhedron_get_polygon(const qm_polyhedron* polyhedron, size_t polygon,
                                           qm_polygon* out);

/* ---- Game files and textures ----
 *
 * A game's configuration, folders and archives, textures and prefabs. */

/** A handle to a parsed TrenchBroom GameConfig.cfg. In C++: quakemap::GameConfig. */
typedef struct qm_game_config qm_game_config;
/** A handle to a virtual file system over folders, archives, memory and callbacks. Files are listed
 * once and read on demand. Names match in any case and with either kind of slash.
 * In C++: quakemap::Files. */
typedef struct qm_files qm_files;
/** A handle to a game's textures and materials. Images are read on demand.
 * In C++: quakemap::TextureLibrary. */
typedef struct qm_textures qm_textures;

/** The main fields of a GameConfig.cfg, from qm_game_config_get_info(). */
typedef struct qm_game_config_info {
  size_t size;           /**< Set this to the struct's sizeof before the call. */
  qm_string name;        /**< The game's name, as in the `Game:` comment of its maps. */
  const char* game;      /**< The value for qm_parse_options::game, such as "custom". */
  qm_string search_path; /**< The base folder within the game's folder, such as "id1". */
} qm_game_config_info;

/** Loads a GameConfig.cfg from disk. Free the result with qm_game_config_free(). Returns QM_FAILED
 * if the file cannot be read, has a syntax error or has a field of the wrong type. */
QM_API qm_status qm_game_config_load(const char* path, qm_game_config** config,
                                     qm_diagnostics** diagnostics);
/** Parses a GameConfig.cfg from `length` bytes in memory. Free the result with
 * qm_game_config_free(). Returns QM_FAILED for a syntax error or a field of the wrong type. */
QM_API qm_status qm_game_config_parse(const char* text, size_t length, qm_game_config** config,
                                      qm_diagnostics** diagnostics);
/** Frees a game configuration. Passing null does nothing. */
QM_API void qm_game_config_free(qm_game_config* config);
/** Gets the main fields of a game configuration. The strings belong to the configuration. */
QM_API qm_status qm_game_config_get_info(const qm_game_config* config, qm_game_config_info* out);

/** One place to search for files. Set `path` for the disk, `names` and `contents` for memory, or
 * `names` and `read` for your own file system. Archives and WADs that lie directly in the source
 * are opened. In C++: quakemap::FileSource. */
typedef struct qm_file_source {
  const char* path; /**< A folder, archive or WAD on disk, or null to use `names`. */
  /** The files' paths within the game's folder, such as "textures/a.png" or "pak0.pk3". They are
   * copied. */
  const char* const* names;
  size_t name_count; /**< The number of `names`. */
  /** The bytes of each of `names`, which are copied, or null to use `read`. */
  const qm_string* contents;
  /** A callback that reads one of `names`. It sets `*length` and returns the bytes, which are
   * copied at once, or returns null on failure. It is called on any thread that uses the files,
   * until the qm_files and all qm_textures made from it are freed. */
  const char* (*read)(void* user, const char* name, size_t* length);
  void* user; /**< The first argument of `read`. */
} qm_file_source;

/** What qm_files_open() is to open. In C++: quakemap::FileOptions. */
typedef struct qm_files_options {
  size_t size;                   /**< Set this to the struct's sizeof before the call. */
  const qm_file_source* sources; /**< The places to search. Earlier sources win. */
  size_t source_count;           /**< The number of `sources`. */
  /** The game's configuration, or null. It adds archive extensions, and the qm_textures and qm_game
   * that are made from these files follow it. */
  const qm_game_config* config;
  /** A map, or null. If `config` is from qm_game_config_load(), the game's folders for this map are
   * found on disk and searched after `sources`. */
  const qm_map* map;
  size_t max_files; /**< The limit on files in all folders and archives together. Default 2^20. */
  uint64_t max_unpacked_size; /**< The limit on one ZIP's unpacked bytes. Default 2 GiB. */
} qm_files_options;

/** Lists the files in all sources. `options` is required. Free the result with qm_files_free().
 * Returns QM_FAILED if a source cannot be read, is a damaged archive or passes a limit. A damaged
 * archive within a folder is only a warning. In C++: quakemap::open_files(). */
QM_API qm_status qm_files_open(const qm_files_options* options, qm_files** files,
                               qm_diagnostics** diagnostics);
/** Frees a file system. Textures opened from it stay valid. Passing null does nothing. */
QM_API void qm_files_free(qm_files* files);
/** Gets a file's name by index. Names are sorted, in lower case and with forward slashes. Each is
 * followed by a NUL, and belongs to `files`. To list all, count up until QM_OUT_OF_RANGE. */
QM_API qm_status qm_files_get_name(const qm_files* files, size_t index, qm_string* out);
/** Reads a whole file into the caller's buffer, and sets `*length` to its size. With null `bytes`
 * it only sets `*length`, but still reads the file. Returns QM_OUT_OF_RANGE if `capacity` is too
 * small, and QM_FAILED if the file is missing, damaged or over 1 GiB. */
QM_API qm_status qm_files_read(const qm_files* files, const char* name, char* bytes,
                               size_t capacity, size_t* length, qm_diagnostics** diagnostics);

/** What qm_textures_open() is to open. In C++: quakemap::TextureOptions. */
typedef struct qm_textures_options {
  size_t size;           /**< Set this to the struct's sizeof before the call. */
  const qm_files* files; /**< The files to search for images, WADs and scripts, or null. */
  /** A map whose WADs to open, or null. They may be among `files` or beside the map on disk. */
  const qm_map* map;
  /** The palette's name among `files`, or null for the game's usual palette. */
  const char* palette;
  /** Also reads the `.shader` and `.mtr` scripts. They are always read if the files' configuration
   * names a shader folder. */
  int32_t materials;
} qm_textures_options;

/** Lists a game's textures, for levels, bakes and qm_image_load(). `options` is required. Free the
 * result with qm_textures_free(). Returns QM_FAILED if the palette cannot be read, a WAD that the
 * map names is damaged, a limit is passed, or the library was built without stb. A missing WAD is
 * only a warning. In C++: quakemap::open_textures(). */
QM_API qm_status qm_textures_open(const qm_textures_options* options, qm_textures** textures,
                                  qm_diagnostics** diagnostics);
/** Frees a set of textures. Images loaded from it stay valid. Passing null does nothing. */
QM_API void qm_textures_free(qm_textures* textures);

/** A handle to one decoded texture. In C++: quakemap::Image. */
typedef struct qm_image qm_image;

/** An image's size and pixels, from qm_image_get_info(). */
typedef struct qm_image_info {
  size_t size;     /**< Set this to the struct's sizeof before the call. */
  uint32_t width;  /**< The width in pixels. */
  uint32_t height; /**< The height in pixels. */
  /** Four bytes a pixel, top row first. Colours are sRGB and not premultiplied by alpha. */
  const uint8_t* rgba;
} qm_image_info;

/** Decodes the texture with this name, which need not end in a NUL. Free the result with
 * qm_image_free(). A texture that is missing, damaged or without its palette returns QM_OK, a 64x64
 * placeholder and one warning. */
QM_API qm_status qm_image_load(const qm_textures* textures, const char* name, size_t name_length,
                               qm_image** image, qm_diagnostics** diagnostics);
/** Frees an image. Passing null does nothing. */
QM_API void qm_image_free(qm_image* image);
/** Gets an image's size and pixels. The pixels belong to the image. */
QM_API qm_status qm_image_get_info(const qm_image* image, qm_image_info* out);

/** Options for qm_map_expand_prefabs(). In C++: quakemap::PrefabOptions. */
typedef struct qm_prefab_options {
  size_t size; /**< Set this to the struct's sizeof before the call. */
  /** Files to search for prefabs, or null. The folder of a map that was loaded from disk is
   * searched first. */
  const qm_files* files;
  size_t max_depth; /**< The limit on prefabs nested in prefabs. Default 16; at most 256. */
  /** The limit on faces and control points that all prefabs add. Default 2^20. */
  size_t max_faces;
} qm_prefab_options;

/** Makes a new map in which each `misc_external_map` has the brushes and patches of its prefab.
 * Line numbers stay those of the original file. Free the result with qm_map_free(). Returns
 * QM_FAILED if a key is bad, a limit is passed, or a prefab is missing, empty, damaged or includes
 * itself. In C++: quakemap::expand_prefabs(). */
QM_API qm_status qm_map_expand_prefabs(const qm_map* map, const qm_prefab_options* options,
                                       qm_map** expanded, qm_diagnostics** diagnostics);

/* ---- Rules and entity classes ----
 *
 * Your own game's rules file, and the entity definitions that its editor reads. */

/** A handle to a game's rules and entity classes. In C++: quakemap::RulesFile and
 * quakemap::EntityClasses. */
typedef struct qm_game qm_game;

/** What qm_game_load() is to load. */
typedef struct qm_game_options {
  size_t size;            /**< Set this to the struct's sizeof before the call. */
  const char* rules_path; /**< The path of a rules file, or null. */
  const char* rules_text; /**< The text of a rules file, or null. It overrides `rules_path`. */
  /** The paths of `.fgd`, `.def` and `.ent` files. Classes in later files win. */
  const char* const* entity_paths;
  size_t entity_path_count; /**< The number of `entity_paths`. */
  int32_t recover; /**< Skips a damaged rule or class. The status is then QM_OK despite errors. */
  /** Files to read from, or null for the disk. With files, `rules_path` and `entity_paths` are
   * names among them, and at most one entity path is allowed. Omitted paths default to
   * GameConfig.rules and to the definitions that the files' configuration names. */
  const qm_files* files;
} qm_game_options;

/** Loads a game's rules and entity classes. `options` is required. Free the result with
 * qm_game_free(). Returns QM_FAILED if a file cannot be read, passes a limit, or has an error and
 * `recover` is off, and also for several entity paths with `files`. */
QM_API qm_status qm_game_load(const qm_game_options* options, qm_game** game,
                              qm_diagnostics** diagnostics);
/** Frees a game's rules and entity classes. Passing null does nothing. */
QM_API void qm_game_free(qm_game* game);

/** Finds the raw value of an entity's key, or its class's default if the key is absent or blank.
 * `entity` is an index in the map. The string is valid while both the map and the game are. Returns
 * QM_NOT_FOUND, and leaves `*out` unchanged, if there is neither a value nor a default. */
QM_API qm_status qm_game_find_value(const qm_game* game, const qm_map* map, size_t entity,
                                    const char* key, qm_string* out);
/** Reads an entity's key as a number, or its class's default if the key is absent or blank.
 * `entity` is an index in the map. Returns QM_NOT_FOUND if there is neither a value nor a default.
 * Returns QM_FAILED if the value is not a number, and then sets `*out` to the default if there is
 * one. */
QM_API qm_status qm_game_find_number(const qm_game* game, const qm_map* map, size_t entity,
                                     const char* key, double* out);
/** Sets `*out` to whether the spawnflag with this label is set. `entity` is an index in the map.
 * Case, spaces and underscores do not count, so "start_open" finds "Start Open". Returns
 * QM_NOT_FOUND if the entity's class has no such flag. */
QM_API qm_status qm_game_find_flag(const qm_game* game, const qm_map* map, size_t entity,
                                   const char* label, int32_t* out);
/** Checks a map's entities against the game's classes. It warns of unknown classes and keys and of
 * values of the wrong type, and returns QM_OK even so. `diagnostics` is required; free the list
 * with qm_diagnostics_free(). In C++: quakemap::lint_entities(). */
QM_API qm_status qm_game_lint(const qm_game* game, const qm_map* map, qm_diagnostics** diagnostics);

/* ---- Levels ----
 *
 * The meshes, collision hulls, entities and lights that a game needs, in output units and axes.
 *
 * A level numbers its entities differently from its map, because entities that are omitted or
 * merged into the world are left out. A field named `map_entity` is an index in the map. */

/** A handle to a built level, which never changes and keeps its map alive.
 * In C++: quakemap::Level. */
typedef struct qm_level qm_level;

/** Directions in output space, for qm_level_options::up and qm_level_options::forward. */
enum {
  QM_AXIS_X = 1,       /**< The +X direction. */
  QM_AXIS_Y = 2,       /**< The +Y direction. */
  QM_AXIS_Z = 3,       /**< The +Z direction. */
  QM_AXIS_MINUS_X = 4, /**< The -X direction. */
  QM_AXIS_MINUS_Y = 5, /**< The -Y direction. */
  QM_AXIS_MINUS_Z = 6  /**< The -Z direction. */
};

/** Bits that say what fills a collision hull. A query's mask selects the hulls that share a bit
 * with it. Bits 16 to 31 are free for the game. In C++: quakemap::Contents. */
enum {
  QM_CONTENTS_SOLID = 1,        /**< Blocks players, monsters and shots. */
  QM_CONTENTS_PLAYER_CLIP = 2,  /**< Blocks players only. */
  QM_CONTENTS_MONSTER_CLIP = 4, /**< Blocks monsters only. */
  QM_CONTENTS_WATER = 8,        /**< A volume of water. */
  QM_CONTENTS_SLIME = 16,       /**< A volume of slime. */
  QM_CONTENTS_LAVA = 32,        /**< A volume of lava. */
  QM_CONTENTS_TRIGGER = 64,     /**< A trigger volume. */
  /** Sky. It is set together with QM_CONTENTS_SOLID, so that a game can let shots vanish there. */
  QM_CONTENTS_SKY = 128
};

/** How to draw a texture: the values of qm_texture::transparency. */
enum {
  QM_OPAQUE = 0,     /**< No transparency. */
  QM_MASKED = 1,     /**< Alpha-tested, as a fence. */
  QM_TRANSLUCENT = 2 /**< Alpha-blended, as glass. */
};
/** The values of qm_light::kind. */
enum {
  QM_LIGHT_POINT = 0,  /**< Shines from a position in all directions. */
  QM_LIGHT_SPOT = 1,   /**< Shines from a position in a cone. */
  QM_LIGHT_SUN = 2,    /**< A directional light, with parallel rays. */
  QM_LIGHT_SKY = 3,    /**< Shines from the whole upper half of the sky. */
  QM_LIGHT_AMBIENT = 4 /**< Lights everything equally. */
};
/** How a light fades with distance: the values of qm_light::falloff. */
enum {
  QM_FALLOFF_LINEAR = 0,  /**< Fades linearly, to 0 at the light's range. */
  QM_FALLOFF_INVERSE = 1, /**< Fades as 1 / distance, to 1/32 at the light's range. */
  /** Fades as 1 / distance squared, to 1/32 at the light's range. */
  QM_FALLOFF_INVERSE_SQUARE = 2,
  QM_FALLOFF_NONE = 3 /**< Does not fade. */
};

/** Options for qm_level_build(). In C++: quakemap::LevelOptions. */
typedef struct qm_level_options {
  size_t size;  /**< Set this to the struct's sizeof before the call. */
  double scale; /**< Output units for each map unit, from 1e-9 to 1e9. Default 1. */
  int32_t up;   /**< The QM_AXIS_ constant along which the map's +Z points. Default QM_AXIS_Z. */
  /** The QM_AXIS_ constant along which the map's +X points, at right angles to `up`. Default
   * QM_AXIS_X. */
  int32_t forward;
  int32_t left_handed; /**< Makes output space left-handed. The level does not look mirrored. */
  int32_t clockwise;   /**< Winds front faces clockwise instead of anticlockwise. */
  int32_t v_up;        /**< Makes V grow up the image instead of down from the top row. */
  /** A callback for texture sizes, or null. It sets the size in texels and returns 1, or returns 0
   * to accept 64x64. It is called only during the build, on the calling thread. */
  int32_t (*texture_size)(void* user, const char* name, uint32_t* width, uint32_t* height);
  void* user;                  /**< The first argument of `texture_size`. */
  int32_t no_meshes;           /**< Builds no batches or textures, as for a server. */
  int32_t no_collision;        /**< Builds no collision hulls, as for an exporter. */
  int32_t keep_hidden;         /**< Skips hidden-surface removal, which is several times faster. */
  int32_t keep_omitted_layers; /**< Also builds the layers that TrenchBroom omits from an export. */
  /** Splits batches for culling on a grid of this many map units. With 0 they are not split. */
  double chunk_size;
  /** Smooths normals where faces meet at up to this many degrees. A `_phong` key on the entity or
   * worldspawn overrides it. */
  double smoothing_angle;
  /** The furthest that a patch's triangles may stray from its curve, in map units. Default 1. */
  double patch_error;
  const qm_game* game;  /**< The game whose rules and link keys apply, or null. */
  int32_t lightmap_uvs; /**< Generates lightmap UVs, which qm_bake_create() needs. */
  /** The greatest width and height of a lightmap page, in luxels: a multiple of 4 from 64 to 8192.
   * Default 2048. */
  uint32_t page_size;
  /** Map units from one luxel (lightmap pixel) to the next, from 1/1024 to 65536. Default 16. */
  double luxel_size;
  size_t max_luxels; /**< The limit on luxels in all lightmap pages together. Default 2^25. */
  /** The source of materials and texture sizes, or null. `texture_size` overrides it for sizes. */
  const qm_textures* textures;
  /** Checks for a leak and, if there is none, removes the outside faces from the world's mesh.
   * Collision stays whole. qm_level_get_cells() has the result. */
  int32_t seal;
  /** Builds the data that qm_view and qm_visible_sets need for culling. It implies `seal`. */
  int32_t visibility;
  /** The limit on convex cells of empty space, past which sealing gives up with a warning. Default
   * 250,000. */
  size_t max_cells;
  /** An earlier build of the same map for an incremental rebuild, or null. The result is the same,
   * but comes sooner if `previous` was itself built with a `previous`. The new level keeps what the
   * next rebuild needs, which about doubles its memory. */
  const qm_level* previous;
  uint32_t threads; /**< The number of threads, up to 1024. With 0 or 1, none is started. */
  /** Keeps a link inside its own copy of a TrenchBroom linked group, if an entity there has the
   * name. */
  int32_t local_links;
  /** Merges coplanar faces with the same texture, alignment and meaning, for fewer triangles. */
  int32_t merge_faces;
} qm_level_options;

/** A level's counts, from qm_level_get_info(). */
typedef struct qm_level_info {
  size_t size;          /**< Set this to the struct's sizeof before the call. */
  size_t entity_count;  /**< The number of the level's entities. */
  size_t model_count;   /**< The number of models, which are in the order of their entities. */
  size_t texture_count; /**< The number of textures that are drawn. */
  size_t light_count;   /**< The number of lights. */
  size_t player_start;  /**< The index of the level's entity where the player spawns, or QM_NONE. */
  size_t page_count;    /**< The number of lightmap pages. 0 without lightmap UVs. */
  size_t chart_count;   /**< The number of lightmap charts. 0 without lightmap UVs. */
  size_t group_count;   /**< The number of TrenchBroom layers and groups. */
} qm_level_info;

/** An entity for the game to spawn, from qm_level_get_entity(). In C++: quakemap::LevelEntity. */
typedef struct qm_level_entity {
  size_t size;         /**< Set this to the struct's sizeof before the call. */
  size_t map_entity;   /**< The entity's index in the map, for reading its properties. */
  qm_string classname; /**< The entity's class, or empty if it has none. */
  qm_pose pose;        /**< The pose of the entity, or of its model's pivot, in output space. */
  qm_vec3 direction;   /**< The unit vector along which the entity looks or moves. */
  size_t model;        /**< The index of the entity's model, or QM_NONE. */
  size_t link_count;   /**< The number of the entity's links, for qm_level_get_link(). */
  size_t group;        /**< The index of the layer or group that holds the entity, or QM_NONE. */
} qm_level_entity;

/** A property that names other entities, such as `target`, with the entities that it names.
 * In C++: quakemap::Link. */
typedef struct qm_link {
  size_t size;           /**< Set this to the struct's sizeof before the call. */
  qm_string key;         /**< The property's key, such as "target". */
  qm_string name;        /**< The property's value, which is the name of the targets. */
  const size_t* targets; /**< The indices of the level's entities with that name. */
  size_t target_count;   /**< The number of `targets`, which is 0 for a dangling link. */
} qm_link;

/** A TrenchBroom layer or group, from qm_level_get_group(). Its brushes are part of the world's
 * model. In C++: quakemap::Group. */
typedef struct qm_group {
  size_t size;       /**< Set this to the struct's sizeof before the call. */
  size_t map_entity; /**< The index in the map of the `func_group` that represents the group. */
  qm_string name;    /**< The name that the editor shows, as written. */
  int32_t is_layer;  /**< True for a layer, and false for a group. */
  size_t parent;     /**< The index of the enclosing layer or group, or QM_NONE. */
} qm_group;

/** The geometry of the world or of one brush entity, from qm_level_get_model(). It is in model
 * space, relative to its pivot, and its entity's pose puts it in place. In C++: quakemap::Model. */
typedef struct qm_model {
  size_t size;        /**< Set this to the struct's sizeof before the call. */
  size_t entity;      /**< The index of the level's entity that owns the model. */
  qm_bounds bounds;   /**< The box around all brushes and patches, drawn or not, in model space. */
  size_t batch_count; /**< The number of batches, for qm_level_get_batch(). */
  size_t hull_count;  /**< The number of collision hulls, for qm_level_get_hull(). */
} qm_model;

/** A mesh vertex of twelve floats with no padding. In C++: quakemap::MeshVertex. */
typedef struct qm_vertex {
  float position[3]; /**< The position in model space. */
  float normal[3];   /**< The unit normal. */
  /** The unit tangent towards growing U, and then +1 or -1. As in glTF, that sign times
   * `cross(normal, tangent)` points up the image. */
  float tangent[4];
  float uv[2]; /**< The texture coordinates, in repeats. */
} qm_vertex;

/** One draw call, from qm_level_get_batch(): an indexed triangle list with one texture and one
 * lightmap page. In C++: quakemap::MeshBatch. */
typedef struct qm_batch {
  size_t size;               /**< Set this to the struct's sizeof before the call. */
  size_t texture;            /**< The texture's index, for qm_level_get_texture(). */
  const qm_vertex* vertices; /**< The vertex buffer. */
  size_t vertex_count;       /**< The number of `vertices`. */
  /** The index buffer, with three for each triangle. Front faces are anticlockwise unless
   * qm_level_options::clockwise is set. */
  const uint32_t* indices;
  size_t index_count;      /**< The number of `indices`. */
  const uint32_t* sources; /**< One number for each triangle, for qm_level_get_source(). */
  qm_bounds bounds;        /**< The box around the vertices, in model space. */
  /** U and V on the lightmap page for each vertex, from 0 to 1. Null for sky, and without
   * qm_level_options::lightmap_uvs. */
  const float* lightmap_uvs;
  size_t lightmap_page; /**< The index of the lightmap page, if there are `lightmap_uvs`. */
} qm_batch;

/** The brush face or patch that a triangle was made from, from qm_level_get_source().
 * In C++: quakemap::TriangleSource. */
typedef struct qm_source {
  size_t size;   /**< Set this to the struct's sizeof before the call. */
  size_t entity; /**< The entity's index in the map, not in the level. */
  size_t brush;  /**< The index among all the map's brushes, or QM_NONE for a patch. */
  size_t face;   /**< The index among the faces of `brush`, or QM_NONE for a patch. */
  size_t patch;  /**< The index among all the map's patches, or QM_NONE for a brush face. */
  uint32_t line; /**< The line of the face or patch, from 1. */
  qm_string tag; /**< The tag that the game's rules give the surface, or empty. */
} qm_source;

/** A texture and how to draw it, from qm_level_get_texture(). A name that rules draw in two ways is
 * listed twice. In C++: quakemap::LevelTexture. */
typedef struct qm_texture {
  size_t size;          /**< Set this to the struct's sizeof before the call. */
  qm_string name;       /**< The name as first written in the map, for qm_image_load(). */
  uint32_t width;       /**< The width in texels, or 64 if the size is unknown. */
  uint32_t height;      /**< The height in texels, or 64 if the size is unknown. */
  int32_t transparency; /**< QM_OPAQUE, QM_MASKED or QM_TRANSLUCENT. */
  int32_t liquid;       /**< Whether the texture is the surface of water, slime or lava. */
  int32_t sky;          /**< Whether the texture is sky. */
  int32_t two_sided;    /**< Whether to draw the texture without back-face culling. */
} qm_texture;

/** A light as its entity describes it, from qm_level_get_light(). In C++: quakemap::Light. */
typedef struct qm_light {
  size_t size;       /**< Set this to the struct's sizeof before the call. */
  int32_t kind;      /**< A QM_LIGHT_ constant, such as QM_LIGHT_POINT. */
  int32_t falloff;   /**< A QM_FALLOFF_ constant, such as QM_FALLOFF_LINEAR. */
  size_t entity;     /**< The index of the level's entity that describes the light. */
  qm_vec3 position;  /**< The position of a point or spot light, in output space. */
  qm_vec3 direction; /**< The unit vector along which a spot, sun or sky light shines. */
  qm_vec3 color;     /**< Red, green and blue, from 0 to 1. */
  /** Quake's `light` value over 255, so 1 lights a texture fully. A negative light darkens. */
  double brightness;
  /** The distance at which the light ends, in output units. 0 with QM_FALLOFF_NONE. */
  double range;
  double inner_angle; /**< A spot light is at full strength within this many degrees of its axis. */
  double outer_angle; /**< A spot light is dark beyond this many degrees from its axis. */
  uint32_t style;     /**< Quake's light style, which selects a flicker pattern. 0 is steady. */
} qm_light;

/** A convex collision hull in model space, from qm_level_get_hull(). It is one brush, or one
 * triangle of a patch. In C++: quakemap::Hull. */
typedef struct qm_hull {
  size_t size;           /**< Set this to the struct's sizeof before the call. */
  const qm_vec3* points; /**< Each corner once, as a physics engine's convex shape needs. */
  size_t point_count;    /**< The number of `points`. */
  /** The bounding planes, with outward unit normals. A triangle has five: its front, its back and
   * one through each edge. */
  const qm_plane* planes;
  size_t plane_count;  /**< The number of `planes`. */
  uint32_t contents;   /**< What fills the hull, as QM_CONTENTS_ bits. */
  qm_bounds bounds;    /**< The box around the hull. */
  size_t map_entity;   /**< The index of the map's entity that holds the brush or patch. */
  int32_t is_triangle; /**< True for a patch's triangle, and false for a brush. */
} qm_hull;

/** Builds a level from a map. Free the level with qm_level_free(). A bad brush, value or link is
 * only a warning. Returns QM_OUT_OF_RANGE for an unknown axis or too many `threads`, and QM_FAILED
 * if another option is invalid or the map passes a limit. In C++: quakemap::build_level() and
 * quakemap::rebuild_level(). */
QM_API qm_status qm_level_build(const qm_map* map, const qm_level_options* options,
                                qm_level** level, qm_diagnostics** diagnostics);
/** Frees a level. Worlds, views, visible sets and bakes made from the level stay valid. Passing
 * null does nothing. */
QM_API void qm_level_free(qm_level* level);

/** Gets a level's counts and its player start. */
QM_API qm_status qm_level_get_info(const qm_level* level, qm_level_info* out);
/** Gets an entity by its index in the level. The classname belongs to the level. */
QM_API qm_status qm_level_get_entity(const qm_level* level, size_t entity, qm_level_entity* out);
/** Gets a link by its index within one of the level's entities, in file order. Its strings and
 * targets belong to the level. */
QM_API qm_status qm_level_get_link(const qm_level* level, size_t entity, size_t link, qm_link* out);
/** Gets a model by its index. Worldspawn always has a model, which may be empty. */
QM_API qm_status qm_level_get_model(const qm_level* level, size_t model, qm_model* out);
/** Gets a batch by its index within a model. Its buffers belong to the level. */
QM_API qm_status qm_level_get_batch(const qm_level* level, size_t model, size_t batch,
                                    qm_batch* out);
/** Gets the face or patch that a triangle was made from. `source` is a value from
 * qm_batch::sources. The tag belongs to the level. */
QM_API qm_status qm_level_get_source(const qm_level* level, uint32_t source, qm_source* out);
/** Gets a texture by its index, such as qm_batch::texture. The name belongs to the level. */
QM_API qm_status qm_level_get_texture(const qm_level* level, size_t texture, qm_texture* out);
/** Gets a light by its index. */
QM_API qm_status qm_level_get_light(const qm_level* level, size_t light, qm_light* out);
/** Gets a collision hull by its index within a model. Its arrays belong to the level. */
QM_API qm_status qm_level_get_hull(const qm_level* level, size_t model, size_t hull, qm_hull* out);
/** Gets the name of the texture on one side of a hull. `plane` is an index in qm_hull::planes. The
 * name belongs to the level. */
QM_API qm_status qm_level_get_hull_texture(const qm_level* level, size_t model, size_t hull,
                                           size_t plane, qm_string* out);
/** Gets a TrenchBroom layer or group by its index. The name belongs to the level. */
QM_API qm_status qm_level_get_group(const qm_level* level, size_t group, qm_group* out);
/** Makes a new handle to the map that a level was built from, without copying the map. Use it with
 * qm_level_entity::map_entity to read properties. Free it with qm_map_free(). */
QM_API qm_status qm_level_get_map(const qm_level* level, qm_map** map);
/** Finds the level's entities with this name, such as a `targetname`. Their indices are in the
 * `targets` of `*out`, which belong to the level; its `key` and `name` are empty. With no match it
 * returns QM_OK and a `target_count` of 0. */
QM_API qm_status qm_level_find_named(const qm_level* level, const char* name, qm_link* out);
/** Converts a position or offset from map space to the level's output space. */
QM_API qm_status qm_level_point_from_map(const qm_level* level, qm_vec3 point, qm_vec3* out);
/** Converts a position or offset from the level's output space to map space. */
QM_API qm_status qm_level_point_in_map(const qm_level* level, qm_vec3 point, qm_vec3* out);

/* ---- Lightmap UVs ----
 *
 * The layout of the lightmap atlas, for a light baker of your own.
 *
 * The level needs qm_level_options::lightmap_uvs. A luxel is a lightmap's pixel, and a page is one
 * lightmap image. Row 0 of a page is the top. */

/** The size of one lightmap image, from qm_level_get_atlas_page(). */
typedef struct qm_atlas_page {
  size_t size;     /**< Set this to the struct's sizeof before the call. */
  uint32_t width;  /**< The width in luxels, a multiple of 4. */
  uint32_t height; /**< The height in luxels, a multiple of 4. */
} qm_atlas_page;

/** A UV island, from qm_level_get_chart(): triangles that lie together on a lightmap page with no
 * seam. Charts share no luxels, but their rectangles may overlap. In C++: quakemap::Chart. */
typedef struct qm_chart {
  size_t size;       /**< Set this to the struct's sizeof before the call. */
  size_t model;      /**< The index of the model that has the triangles. */
  size_t page;       /**< The index of the lightmap page. */
  uint32_t x;        /**< The first column of the rectangle around the chart's luxels. */
  uint32_t y;        /**< The first row of the rectangle around the chart's luxels. */
  uint32_t width;    /**< The rectangle's width in luxels. */
  uint32_t height;   /**< The rectangle's height in luxels. */
  double luxel_size; /**< The distance from one luxel to the next, in output units. */
} qm_chart;

/** A point at which to sample the light for one lightmap pixel. In C++: quakemap::Luxel. */
typedef struct qm_luxel {
  uint32_t x;          /**< The column on the page. */
  uint32_t y;          /**< The row on the page, from the top. */
  qm_vec3 position;    /**< The point on the surface, in model space. */
  qm_vec3 normal;      /**< The unit normal interpolated from the vertices. */
  qm_vec3 face_normal; /**< The triangle's own unit normal. */
  uint32_t batch;      /**< The index of the batch within the chart's model. */
  uint32_t triangle;   /**< The index of the triangle within `batch`. */
} qm_luxel;

/** Gets the size of a lightmap page by its index. */
QM_API qm_status qm_level_get_atlas_page(const qm_level* level, size_t page, qm_atlas_page* out);
/** Gets a lightmap chart by its index. Charts are sorted by model. */
QM_API qm_status qm_level_get_chart(const qm_level* level, size_t chart, qm_chart* out);
/** Lists the sample points of a chart in the caller's array, row by row. There are `samples`
 * squared points for each luxel that bilinear filtering reads, so a page needs no dilation. Points
 * keep `inset` output units from the surface's border where they can.
 *
 * It sets `*count`, and only counts if `out` is null. A capacity of the chart's
 * `width * height * samples * samples` is always enough. Returns QM_OUT_OF_RANGE if `capacity` is
 * too small, `samples` is not from 1 to 16, or `inset` is negative or not finite.
 * In C++: quakemap::luxels_of(). */
QM_API qm_status qm_level_get_luxels(const qm_level* level, size_t chart, uint32_t samples,
                                     double inset, qm_luxel* out, size_t capacity, size_t* count);

/* ---- Baked light ----
 *
 * Baking lightmaps and a light grid, and saving the result. */

/** A handle to a level's baked lightmaps and light grid. In C++: quakemap::BakedLight. */
typedef struct qm_bake qm_bake;

/** Options for qm_bake_create(). In C++: quakemap::BakeOptions. */
typedef struct qm_bake_options {
  size_t size;            /**< Set this to the struct's sizeof before the call. */
  uint32_t threads;       /**< The number of threads, up to 1024. With 0 or 1, none is started. */
  uint32_t supersampling; /**< Samples along each side of a luxel, from 1 to 4. Default 1. */
  /** Bakes a fast preview, with no dirt (ambient occlusion) or bounced light and with fewer sky
   * samples. */
  int32_t draft;
  /** Map units between the points of the light grid, from 1 to 65536; 64 suits Quake. With 0 there
   * is no grid for qm_bake_light_at(). */
  double grid_spacing;
  size_t max_samples; /**< The limit on samples in the lightmaps and grid together. Default 2^25. */
  /** The limit on lights, counting glowing faces and the copies that `_samples` and `_surface`
   * make. Default 2^17. */
  size_t max_lights;
  /** A callback for the pixels of textures that affect the light, or null. It sets the size and
   * returns RGBA bytes, top row first, which are copied at once, or returns null for an unknown
   * texture. It is called on the calling thread. */
  const uint8_t* (*texture_image)(void* user, const char* name, uint32_t* width, uint32_t* height);
  /** A progress callback, or null. `done` runs from 0 to 1. It returns 1 to continue, or 0 to
   * cancel the bake with QM_FAILED. It is called on any of the bake's threads, but never on two at
   * once. */
  int32_t (*progress)(void* user, double done);
  void* user; /**< The first argument of `texture_image` and `progress`. */
  /** The source of texture pixels if `texture_image` is null. It may be null too. */
  const qm_textures* textures;
} qm_bake_options;

/** A bake's counts, from qm_bake_get_info(). */
typedef struct qm_bake_info {
  size_t size;       /**< Set this to the struct's sizeof before the call. */
  size_t page_count; /**< The number of lightmap pages. */
  /** The number of light styles, which is the length of a `strengths` array. */
  size_t style_count;
  size_t layer_count; /**< The number of layers, including the steady layer of each page. */
} qm_bake_info;

/** A set of lights that flicker or switch together, from qm_bake_get_style().
 * In C++: quakemap::LightStyle. */
typedef struct qm_light_style {
  size_t size;    /**< Set this to the struct's sizeof before the call. */
  qm_string name; /**< The `targetname` that switches the lights, or empty. */
  /** Quake's `style`: 0 is steady, 1 to 31 flicker, and switched lights start at 32. */
  uint32_t number;
  int32_t starts_on; /**< Whether the lights are on as the level starts. */
} qm_light_style;

/** One style's light on a rectangle of a lightmap page, from qm_bake_get_layer(). A page's light is
 * the sum of its layers. In C++: quakemap::LightLayer. */
typedef struct qm_light_layer {
  size_t size;     /**< Set this to the struct's sizeof before the call. */
  size_t style;    /**< The style's index, for qm_bake_get_style(). */
  size_t page;     /**< The index of the lightmap page. */
  uint32_t x;      /**< The rectangle's first column on the page. */
  uint32_t y;      /**< The rectangle's first row on the page, from the top. */
  uint32_t width;  /**< The rectangle's width in luxels. */
  uint32_t height; /**< The rectangle's height in luxels. */
  /** Red, green and blue for each luxel, row by row. 1 shows a texture's own colour, and there is
   * no upper limit. */
  const float* rgb;
} qm_light_layer;

/** The light grid's value at a point, from qm_bake_light_at(). To shade a model, multiply its
 * texture by `color * (1 - focus + focus * max(0, dot(normal, direction)))`.
 * In C++: quakemap::LightSample. */
typedef struct qm_light_sample {
  size_t size;       /**< Set this to the struct's sizeof before the call. */
  qm_vec3 color;     /**< The total light as red, green and blue. 1 shows a texture's own colour. */
  qm_vec3 direction; /**< The unit vector towards most of the light. Zero if `focus` is 0. */
  double focus;      /**< 1 if all light comes from one side, and 0 if evenly from all sides. */
} qm_light_sample;

/** Bakes a level's light, and blocks until done. The level needs qm_level_options::lightmap_uvs.
 * Free the result with qm_bake_free(). Returns QM_OUT_OF_RANGE for too many `threads`, and
 * QM_FAILED if the level has no lightmap UVs, another option is invalid, a limit is passed or the
 * progress callback cancels. In C++: quakemap::bake(). */
QM_API qm_status qm_bake_create(const qm_level* level, const qm_bake_options* options,
                                qm_bake** bake, qm_diagnostics** diagnostics);
/** Frees a bake. Passing null does nothing. */
QM_API void qm_bake_free(qm_bake* bake);

/** Gets a bake's counts of pages, styles and layers. */
QM_API qm_status qm_bake_get_info(const qm_bake* bake, qm_bake_info* out);
/** Gets a light style by its index. Index 0 is the steady light. The name belongs to the bake. */
QM_API qm_status qm_bake_get_style(const qm_bake* bake, size_t style, qm_light_style* out);
/** Gets a layer of light by its index. The first qm_bake_info::page_count layers are the steady
 * light on the whole of each page. The luxels belong to the bake. */
QM_API qm_status qm_bake_get_layer(const qm_bake* bake, size_t layer, qm_light_layer* out);
/** Writes a lightmap page, with all styles summed, into the caller's buffer. It has four bytes a
 * luxel, top row first, and 128 shows a texture's own colour. `strengths` has a factor for each
 * style, or is null for the light as the level starts. `rgba` is required. Returns QM_OUT_OF_RANGE
 * if `capacity` is below the page's `width * height * 4` bytes.
 * In C++: quakemap::lightmap_image(). */
QM_API qm_status qm_bake_get_lightmap(const qm_bake* bake, size_t page, const float* strengths,
                                      uint8_t* rgba, size_t capacity);
/** Samples the light grid at a point in output space, for lighting a moving model. `strengths` has
 * a factor for each style, or is null for the light as the level starts. Returns QM_NOT_FOUND if
 * the bake has no grid or the point is not finite. In C++: quakemap::light_at(). */
QM_API qm_status qm_bake_light_at(const qm_bake* bake, qm_vec3 point, const float* strengths,
                                  qm_light_sample* out);

/** Serialises a bake into the caller's buffer, in a format that is the same on every platform. It
 * sets `*length` to the buffer size needed, and does only that if `bytes` is null. Returns
 * QM_OUT_OF_RANGE if `capacity` is too small. In C++: quakemap::encode_bake(). */
QM_API qm_status qm_bake_encode(const qm_bake* bake, char* bytes, size_t capacity, size_t* length);
/** Loads a bake from the bytes that qm_bake_encode() wrote. Free the result with qm_bake_free().
 * Returns QM_FAILED if the bytes are damaged or in a later format. qm_bake_is_stale() tells whether
 * the bake still fits a level. In C++: quakemap::decode_bake(). */
QM_API qm_status qm_bake_decode(const char* bytes, size_t length, qm_bake** bake,
                                qm_diagnostics** diagnostics);
/** Sets `*out` to whether a bake is out of date for this level and these options. It is if the
 * surfaces, lightmap UVs, light keys, images or options differ from those that it was baked from.
 * No rays are traced. Returns QM_OUT_OF_RANGE for too many `threads`.
 * In C++: quakemap::is_stale(). */
QM_API qm_status qm_bake_is_stale(const qm_bake* bake, const qm_level* level,
                                  const qm_bake_options* options, int32_t* out);

/* ---- Sealing and visibility ----
 *
 * Leak detection, portal culling for a camera, and potentially visible sets.
 *
 * Points and boxes are in output space. Views and visible sets keep what they need of the level,
 * which may be freed first. */

/** A handle to one camera's visibility culling. Use each view on one thread at a time.
 * In C++: quakemap::View. */
typedef struct qm_view qm_view;
/** A handle to a level's precomputed potentially visible sets (PVS), with all doors open. Queries
 * are thread-safe. In C++: quakemap::VisibleSets. */
typedef struct qm_visible_sets qm_visible_sets;

/** The result of sealing a level: the values of qm_cells::seal. */
enum {
  QM_SEAL_NOT_TRIED = 0,  /**< The level was built without `seal` or `visibility`. */
  QM_SEAL_SEALED = 1,     /**< The level has no leak, and its outside faces are removed. */
  QM_SEAL_LEAKING = 2,    /**< An entity can reach the void outside the level. */
  QM_SEAL_UNOCCUPIED = 3, /**< No entity stands in empty space, so the level has no inside. */
  QM_SEAL_REFUSED = 4     /**< The level passes qm_level_options::max_cells. */
};

/** Where a point lies: the results of qm_level_get_region(). */
enum {
  QM_REGION_UNKNOWN = 0, /**< Sealing was not tried, or was refused. */
  /** In closed space that holds an entity. Detail and liquids count as space. */
  QM_REGION_INSIDE = 1,
  QM_REGION_OUTSIDE = 2, /**< In the void, in space that leaks, or in a pocket with no entity. */
  QM_REGION_SOLID = 3    /**< In a brush that seals. */
};

/** The values of qm_view_result::status. With any but QM_VIEW_CULLED, everything is visible. */
enum {
  QM_VIEW_CULLED = 0,       /**< The result holds only what may be visible. */
  QM_VIEW_NOT_BUILT = 1,    /**< The level was built without qm_level_options::visibility. */
  QM_VIEW_NOT_SEALED = 2,   /**< The level is not sealed. qm_cells::seal says why. */
  QM_VIEW_EYE_IN_SOLID = 3, /**< The camera is in a brush that seals. */
  QM_VIEW_EYE_OUTSIDE = 4   /**< The camera is in the void or a closed pocket, or is not finite. */
};

/** The result of sealing a level, from qm_level_get_cells(). In C++: quakemap::Cells. */
typedef struct qm_cells {
  size_t size;          /**< Set this to the struct's sizeof before the call. */
  int32_t seal;         /**< A QM_SEAL_ constant, such as QM_SEAL_SEALED. */
  size_t door_count;    /**< The number of doors. 0 without qm_level_options::visibility. */
  size_t leak_entity;   /**< The index of the level's entity that leaks, or QM_NONE. */
  const qm_vec3* trail; /**< The path from `leak_entity` to the void, or null without a leak. */
  size_t trail_count;   /**< The number of points in `trail`. */
} qm_cells;

/** Something that blocks sight while closed, from qm_level_get_door(). It is a brush entity that
 * fills an opening at its position in the map, or an area portal brush. In C++: quakemap::Door. */
typedef struct qm_door {
  size_t size;       /**< Set this to the struct's sizeof before the call. */
  size_t model;      /**< The index of the door's model, or QM_NONE for an area portal. */
  size_t map_entity; /**< The index of the door's entity in the map, which may be worldspawn. */
  qm_bounds bounds;  /**< The box around the closed door, in output space. */
} qm_door;

/** A perspective camera in output space, with no near or far plane. A degenerate frustum, as with
 * `up` along `forward`, sees in all directions. In C++: quakemap::Frustum. */
typedef struct qm_frustum {
  qm_vec3 eye;     /**< The camera's position. */
  qm_vec3 forward; /**< The view direction, of any length. */
  qm_vec3 up; /**< The up direction, of any length. It need not be perpendicular to `forward`. */
  double vertical_fov; /**< The vertical field of view in degrees. 0 sees in all directions. */
  double aspect;       /**< The screen's width over its height. */
} qm_frustum;

/** A run of triangles to draw, within one batch of the world's model. */
typedef struct qm_draw_range {
  uint32_t batch;       /**< The index of the batch. */
  uint32_t first_index; /**< The offset of the run in qm_batch::indices. */
  uint32_t index_count; /**< The number of indices to draw, three for each triangle. */
} qm_draw_range;

/** What a camera must draw of the world's model, from qm_view_look(). */
typedef struct qm_view_result {
  size_t size;    /**< Set this to the struct's sizeof before the call. */
  int32_t status; /**< QM_VIEW_CULLED, or the QM_VIEW_ constant that says why nothing was culled. */
  /** The triangles to draw, sorted by batch. They are valid until the next qm_view_look() on the
   * view, or until it is freed. */
  const qm_draw_range* ranges;
  size_t range_count; /**< The number of `ranges`. */
} qm_view_result;

/** Options for qm_visible_sets_build(). In C++: quakemap::VisibleSetOptions. */
typedef struct qm_visible_sets_options {
  size_t size;      /**< Set this to the struct's sizeof before the call. */
  uint32_t threads; /**< The number of threads, up to 1024. With 0 or 1, none is started. */
  /** The limit on tests of one portal against another. Past it the sets stay correct but cull less,
   * with a warning. Default 100,000,000. */
  size_t max_work;
} qm_visible_sets_options;

/** Gets whether a level is sealed, its leak, and its number of doors. The leak's trail belongs to
 * the level. */
QM_API qm_status qm_level_get_cells(const qm_level* level, qm_cells* out);
/** Gets a door by its index, which is below qm_cells::door_count. */
QM_API qm_status qm_level_get_door(const qm_level* level, size_t door, qm_door* out);
/** Sets `*out` to the QM_REGION_ constant for a point in output space: inside, outside or solid. A
 * point exactly on a wall may count for either side. */
QM_API qm_status qm_level_get_region(const qm_level* level, qm_vec3 point, int32_t* out);
/** Writes the leak's trail into the caller's buffer as a `.pts` point file for an editor. The text
 * is in map space, has no final NUL, and is empty without a leak. It sets `*length` to the buffer
 * size needed, and does only that if `text` is null. Returns QM_OUT_OF_RANGE if `capacity` is too
 * small. */
QM_API qm_status qm_level_get_point_file(const qm_level* level, char* text, size_t capacity,
                                         size_t* length);

/** Creates a view for one camera, with all doors open. To cull anything, the level needs
 * qm_level_options::visibility. No later call on the view allocates. Free it with
 * qm_view_free(). */
QM_API qm_status qm_view_create(const qm_level* level, qm_view** view);
/** Frees a view. Passing null does nothing. */
QM_API void qm_view_free(qm_view* view);
/** Sets whether a door blocks sight, from the next qm_view_look() on. `door` is an index as for
 * qm_level_get_door(). Close a door only while it stands at its position in the map. */
QM_API qm_status qm_view_set_closed(qm_view* view, size_t door, int32_t closed);
/** Culls the world's model for a camera, by its frustum and by portals. The result never omits a
 * visible triangle. Its ranges belong to the view, and are valid until the next look. */
QM_API qm_status qm_view_look(qm_view* view, const qm_frustum* frustum, qm_view_result* out);
/** Sets `*out` to whether any part of a box may be visible to the last qm_view_look(). For a model,
 * pass its bounds and current pose. With a null `pose` the box is in output space. */
QM_API qm_status qm_view_may_see(const qm_view* view, qm_bounds box, const qm_pose* pose,
                                 int32_t* out);

/** Computes a level's potentially visible sets, as Quake's vis does. In a level that leaks,
 * everything may see everything. Free the result with qm_visible_sets_free(). Returns QM_FAILED if
 * the level lacks the data of qm_level_options::visibility, and QM_OUT_OF_RANGE for too many
 * `threads`. In C++: quakemap::build_visible_sets(). */
QM_API qm_status qm_visible_sets_build(const qm_level* level,
                                       const qm_visible_sets_options* options,
                                       qm_visible_sets** sets, qm_diagnostics** diagnostics);
/** Frees potentially visible sets. Passing null does nothing. */
QM_API void qm_visible_sets_free(qm_visible_sets* sets);
/** Sets `*out` to whether two boxes in output space may see each other. It is 0 only if no line of
 * sight joins them, and 1 if either has no part inside a sealed level. For a point, pass a box with
 * `min` equal to `max`. */
QM_API qm_status qm_visible_sets_may_see(const qm_visible_sets* sets, qm_bounds from, qm_bounds to,
                                         int32_t* out);
/** Serialises visible sets into the caller's buffer. It sets `*length` to the buffer size needed,
 * and does only that if `bytes` is null. Returns QM_OUT_OF_RANGE if `capacity` is too small.
 * In C++: quakemap::encode_visible_sets(). */
QM_API qm_status qm_visible_sets_encode(const qm_visible_sets* sets, char* bytes, size_t capacity,
                                        size_t* length);
/** Loads visible sets for a level from the bytes that qm_visible_sets_encode() wrote. Free the
 * result with qm_visible_sets_free(). Returns QM_FAILED if the bytes are damaged, or were built for
 * a level with other walls. In C++: quakemap::decode_visible_sets(). */
QM_API qm_status qm_visible_sets_decode(const qm_level* level, const char* bytes, size_t length,
                                        qm_visible_sets** sets, qm_diagnostics** diagnostics);

/* ---- Collision with rays and boxes ----
 *
 * Raycasts, box sweeps and player movement against a level's models.
 *
 * Everything is in output space. No query allocates, and queries are thread-safe while no thread
 * changes the world. Input is unusable if a number is NaN, infinite or beyond 1e48, a box is empty
 * or a radius is negative. A query with such input returns QM_OK, but finds nothing and does not
 * move. */

/** A handle to a collision world: a level's models at their current poses, and any added shapes. It
 * keeps its level alive. */
typedef struct qm_world qm_world;

/** The result of a raycast or sweep. Without a hit, all fields after `hit` are zero or empty. Its
 * strings belong to the world. In C++: quakemap::Trace and quakemap::Hit. */
typedef struct qm_trace {
  size_t size; /**< Set this to the struct's sizeof before the call. */
  /** The part of the way that was travelled, from 0 to 1. It is 0 from inside a hull and for
   * unusable input. */
  double fraction;
  qm_vec3 position;       /**< Where the ray or shape stopped, in output space. */
  int32_t hit;            /**< Whether a hull was hit. */
  int32_t started_inside; /**< Whether the trace started inside the hull. */
  /** The outward unit normal at the hit. From inside a hull, the direction of the shortest way
   * out. */
  qm_vec3 normal;
  uint32_t contents; /**< The hull's QM_CONTENTS_ bits. */
  size_t model;      /**< The index of the model that was hit. */
  size_t hull;       /**< The index of the hull within `model`. */
  /** The index of the map's entity that holds the brush or patch, or QM_NONE for a shape from
   * qm_world_add_shape(). */
  size_t map_entity;
  /** The index among the brushes of `map_entity`, not among all the map's. With `is_triangle`, the
   * index among its patches. */
  size_t brush;
  size_t face; /**< The index of the brush's face, or with `is_triangle` of the patch's triangle. */
  qm_string texture; /**< The name of the texture that was hit. */
  qm_string tag;     /**< The tag that the game's rules give the surface, or empty. */
  /** The contact point in model space, so that a decal there moves with a door. For a box, the
   * point of the face's plane nearest to the box's centre. */
  qm_vec3 point;
  double depth;        /**< With `started_inside`, the penetration depth along `normal`. */
  int32_t is_triangle; /**< True if the hull is a patch's triangle. */
} qm_trace;

/** The result of moving a shape with collision response. In C++: quakemap::Slide. */
typedef struct qm_slide {
  size_t size;       /**< Set this to the struct's sizeof before the call. */
  qm_vec3 position;  /**< The position after the move. */
  qm_vec3 velocity;  /**< The velocity after the move, without the parts that surfaces blocked. */
  int32_t on_ground; /**< Whether the shape now stands on ground. */
  /** True if the shape did not move because it began too deep in a hull, or because the input is
   * unusable. */
  int32_t stuck;
  qm_vec3 ground_normal; /**< The ground's unit normal, or zero if not on ground. */
  size_t ground_model;   /**< The index of the model that the shape stands on, or QM_NONE. */
  /** The index of the last model whose wall, ceiling or steep slope deflected the shape, or that
   * holds it if it is stuck, or QM_NONE. */
  size_t obstacle_model;
  qm_vec3 obstacle_normal; /**< The obstacle's unit normal, or zero without an obstacle. */
  /** The tag that the game's rules give the ground, or empty. It belongs to the world. */
  qm_string ground_tag;
} qm_slide;

/** Creates a collision world with every model of a level at its position in the map. Models have
 * the same indices as in the level. Free the world with qm_world_free().
 * In C++: quakemap::Level::colliders(). */
QM_API qm_status qm_world_create(const qm_level* level, qm_world** world);
/** Frees a collision world. Passing null does nothing. */
QM_API void qm_world_free(qm_world* world);
/** Teleports a model to a pose, or with a null `pose` takes the model out of the world. It pushes
 * nothing; qm_world_move_model() does. */
QM_API qm_status qm_world_set_pose(qm_world* world, size_t model, const qm_pose* pose);

/** Casts a ray from `start` to `end`, and finds the first hull that shares a QM_CONTENTS_ bit with
 * `mask`. A miss also returns QM_OK, so test qm_trace::hit. In C++: quakemap::trace_ray(). */
QM_API qm_status qm_world_trace_ray(const qm_world* world, qm_vec3 start, qm_vec3 end,
                                    uint32_t mask, qm_trace* out);
/** Sweeps an axis-aligned box from `start` to `end`, and finds the first hull that shares a
 * QM_CONTENTS_ bit with `mask`. `box` is relative to the moving position. The box stops 1/128 map
 * unit short of the surface. A miss also returns QM_OK, so test qm_trace::hit.
 * In C++: quakemap::trace_box(). */
QM_API qm_status qm_world_trace_box(const qm_world* world, qm_bounds box, qm_vec3 start,
                                    qm_vec3 end, uint32_t mask, qm_trace* out);
/** Sets `*out` to the combined QM_CONTENTS_ bits of all hulls that contain a point, or have it on
 * their surface. In C++: quakemap::point_contents(). */
QM_API qm_status qm_world_point_contents(const qm_world* world, qm_vec3 point, uint32_t* out);
/** Sets `*out` to the combined QM_CONTENTS_ bits of all hulls that a box overlaps and does not
 * merely touch. `box` is relative to `position`. In C++: quakemap::box_contents(). */
QM_API qm_status qm_world_box_contents(const qm_world* world, qm_bounds box, qm_vec3 position,
                                       uint32_t* out);
/** Moves a box for `seconds`, sliding along walls and taking steps of up to 18 map units. `box` is
 * relative to the moving position, `velocity` is in output units a second, and `mask` has the
 * QM_CONTENTS_ bits that block. The caller applies gravity, friction and jumps to the velocity.
 * In C++: quakemap::slide_box(). */
QM_API qm_status qm_world_slide_box(const qm_world* world, qm_bounds box, qm_vec3 start,
                                    qm_vec3 velocity, double seconds, uint32_t mask, qm_slide* out);

/* ---- Collision with shapes and movers ----
 *
 * Capsules, filtered queries, penetrating shots, triggers, and doors and lifts that push.
 *
 * Everything is in output space, and a null `query` selects the defaults of qm_query. */

/** A box, capsule or sphere, relative to its position. With a `radius` of 0 it is the axis-aligned
 * box from `low` to `high`. Otherwise it is the capsule around the line from `low` to `high`, which
 * is a sphere if they are equal. In C++: quakemap::Shape. */
typedef struct qm_shape {
  qm_vec3 low;   /**< A box's lowest corner, or the centre of a capsule's bottom end. */
  qm_vec3 high;  /**< A box's highest corner, or the centre of a capsule's top end. */
  double radius; /**< The radius of a capsule or sphere, in output units, or 0 for a box. */
} qm_shape;

/** Options for a collision query: which hulls it can hit, and how a shape walks. */
typedef struct qm_query {
  size_t size; /**< Set this to the struct's sizeof before the call. */
  /** The QM_CONTENTS_ bits to hit. By default a ray hits solids, a moving shape also hits player
   * clip, and an overlap test finds everything. */
  uint32_t mask;
  int32_t has_own_model; /**< Whether `own_model` is set. */
  size_t own_model;      /**< The index of a model to ignore, such as the shooter's own. */
  /** A filter callback, or null. It returns non-zero if the query may hit this hull of this model.
   * qm_world_move_model() does not call it. */
  int32_t (*filter)(void* user, size_t model, size_t hull);
  void* user; /**< The first argument of `filter`. */
  /** For slides and bodies, the highest step, in output units. The default equals 18 map units, and
   * a negative value disables stepping. */
  double step_height;
  /** For slides and bodies, the cosine of the steepest slope that is ground. Default 0.7. */
  double min_ground_cosine;
  qm_vec3 up; /**< For slides and bodies, the up direction. The default is the level's. */
  /** For slides and bodies, treats nothing as ground, as when flying or swimming. */
  int32_t flying;
} qm_query;

/** The face or patch that a trace hit, from qm_level_get_hit_surface().
 * In C++: quakemap::HitSurface. */
typedef struct qm_hit_surface {
  size_t size; /**< Set this to the struct's sizeof before the call. */
  /** The QM_CONTENTS_ bits of this one surface, whereas qm_trace::contents has those of the whole
   * brush. */
  uint32_t contents;
  /** The index for qm_level_get_texture(), or QM_NONE if the surface is not drawn. */
  size_t texture;
  double u;      /**< The texture's U at the contact point, in repeats. */
  double v;      /**< The texture's V at the contact point, in repeats. */
  uint32_t line; /**< The line of the face or patch, from 1. */
} qm_hit_surface;

/** A hull that a shape overlaps, from qm_world_overlaps(). */
typedef struct qm_overlap {
  size_t model;      /**< The index of the model. */
  size_t hull;       /**< The index of the hull within `model`. */
  size_t entity;     /**< The index of the level's entity, or QM_NONE for an added shape. */
  uint32_t contents; /**< The hull's QM_CONTENTS_ bits. */
} qm_overlap;

/** A player, monster or crate that qm_world_move_model() can carry and push.
 * In C++: quakemap::Body. */
typedef struct qm_body {
  qm_shape shape;   /**< The body's shape, which never rotates. */
  qm_vec3 position; /**< The body's position, which the move updates. */
  double yaw; /**< The body's heading in degrees. A model that turns under the body adds to it. */
  /** What blocks the body and what it can stand on, or null for the defaults. The query's
   * `own_model` is moved with the body. */
  const qm_query* query;
} qm_body;

/** The result of qm_world_move_model(). In C++: quakemap::Move. */
typedef struct qm_move {
  size_t size;   /**< Set this to the struct's sizeof before the call. */
  int32_t moved; /**< Whether the model moved. If not, no body moved either. */
  size_t body;   /**< The index of the body that would be crushed, or QM_NONE if the model moved. */
  /** The index of the model that `body` would be crushed against, or QM_NONE if the model moved. */
  size_t blocker_model;
  qm_vec3 blocker_normal; /**< The blocking surface's unit normal, or zero if the model moved. */
} qm_move;

/** Adds a model made of one shape, such as a monster's hitbox, and sets `*model` to its index.
 * `contents` has its QM_CONTENTS_ bits. Queries ignore the model until qm_world_set_pose() places
 * it. Returns QM_OUT_OF_RANGE for an empty box, a negative radius or a number that is not finite.
 * In C++: quakemap::make_collider(). */
QM_API qm_status qm_world_add_shape(qm_world* world, const qm_shape* shape, uint32_t contents,
                                    size_t* model);
/** Gets a model's current pose. Returns QM_NOT_FOUND if the model was taken out of the world, or is
 * an added shape that has no pose yet. */
QM_API qm_status qm_world_get_pose(const qm_world* world, size_t model, qm_pose* out);

/** Sweeps a shape from `start` to `end`, and finds the first hull that it hits. A null `shape`
 * casts a ray. A miss also returns QM_OK, so test qm_trace::hit.
 * In C++: quakemap::trace_shape(). */
QM_API qm_status qm_world_trace_shape(const qm_world* world, const qm_shape* shape, qm_vec3 start,
                                      qm_vec3 end, const qm_query* query, qm_trace* out);
/** Casts a ray through all hulls, and lists where it enters and leaves each, nearest first. An exit
 * has no hit if the ray ends inside the hull.
 *
 * `entries` and `exits` are the caller's arrays of `capacity` items. Set `size` in the first item
 * of each. Either may be null, and with both null the call only counts. It sets `*count` to the
 * number of hulls; if `capacity` is smaller, it writes the nearest and returns QM_OUT_OF_RANGE.
 * In C++: quakemap::for_each_crossing(). */
QM_API qm_status qm_world_crossings(const qm_world* world, qm_vec3 start, qm_vec3 end,
                                    const qm_query* query, qm_trace* entries, qm_trace* exits,
                                    size_t capacity, size_t* count);
/** Gets the contents, texture and UV of the surface that a trace hit. The trace must be from a
 * world of this level. Returns QM_NOT_FOUND if the trace hit nothing, or hit a shape from
 * qm_world_add_shape(). In C++: quakemap::Level::surface_of(). */
QM_API qm_status qm_level_get_hit_surface(const qm_level* level, const qm_trace* trace,
                                          qm_hit_surface* out);
/** Lists the hulls, such as triggers, that a shape at `position` overlaps and does not merely
 * touch. It sets `*count`, and only counts if `out` is null. If `capacity` is too small, it fills
 * the caller's array and returns QM_OUT_OF_RANGE. In C++: quakemap::for_each_overlap(). */
QM_API qm_status qm_world_overlaps(const qm_world* world, const qm_shape* shape, qm_vec3 position,
                                   const qm_query* query, qm_overlap* out, size_t capacity,
                                   size_t* count);
/** Moves a shape for `seconds`, sliding along walls and walking up and down steps and slopes.
 * `velocity` is in output units a second, and the caller applies gravity, friction and jumps to it.
 * A capsule should stand upright. In C++: quakemap::slide_shape(). */
QM_API qm_status qm_world_slide_shape(const qm_world* world, const qm_shape* shape, qm_vec3 start,
                                      qm_vec3 velocity, double seconds, const qm_query* query,
                                      qm_slide* out);
/** Moves a model such as a door or lift to `pose`, carrying the bodies on it and pushing those in
 * its way. It updates `bodies` in place, and does not allocate for up to 64 of them. If a body
 * would be crushed, nothing moves and the status is still QM_OK, so test qm_move::moved. Returns
 * QM_OUT_OF_RANGE if the pose is not finite, or would mirror the model while there are bodies.
 * In C++: quakemap::move_model(). */
QM_API qm_status qm_world_move_model(qm_world* world, size_t model, const qm_pose* pose,
                                     qm_body* bodies, size_t body_count, qm_move* out);

/* ---- Reloading ----
 *
 * Hot reloading: noticing that a map was saved, and finding what changed. */

/** A handle that watches one map file for saves. In C++: quakemap::MapWatcher. */
typedef struct qm_watcher qm_watcher;

/** The values of qm_change::what. */
enum {
  QM_KEPT = 0,    /**< The item is unchanged, though its index may differ. */
  QM_CHANGED = 1, /**< The item is in both levels, and was edited. */
  QM_ADDED = 2,   /**< The item is only in the later level. */
  QM_REMOVED = 3  /**< The item is only in the earlier level. */
};

/** What happened to one entity or model between two levels, from qm_level_compare(). A model that
 * only moved counts as kept, so its uploaded buffers stay valid. */
typedef struct qm_change {
  int32_t what;     /**< QM_KEPT, QM_CHANGED, QM_ADDED or QM_REMOVED. */
  int32_t is_model; /**< True for a model, and false for an entity. */
  size_t before;    /**< The index in the earlier level, or QM_NONE if the item was added. */
  size_t after;     /**< The index in the later level, or QM_NONE if the item was removed. */
} qm_change;

/** Starts watching a map file for later saves, without a thread. A save counts once the file has
 * stayed the same for `settle_seconds`, from 0 to 3600, where 0 selects 0.1. Each save is loaded
 * with `options`. Free the watcher with qm_watcher_free(). Returns QM_OUT_OF_RANGE for a bad
 * `settle_seconds` or option. */
QM_API qm_status qm_watcher_create(const char* path, const qm_parse_options* options,
                                   double settle_seconds, qm_watcher** watcher);
/** Frees a watcher. Passing null does nothing. */
QM_API void qm_watcher_free(qm_watcher* watcher);
/** Checks for a new save, and loads it. Call this each frame. Returns QM_NOT_FOUND while there is
 * no new save. Once for each save it returns QM_OK and a map to free with qm_map_free(), or
 * QM_FAILED if the file is missing, has no worldspawn or has an error, even with `recover`. */
QM_API qm_status qm_watcher_poll(qm_watcher* watcher, qm_map** map, qm_diagnostics** diagnostics);

/** Compares two levels that were built with the same options. It lists every entity and then every
 * model in the caller's array, matched by content, since editors renumber entities. It sets
 * `*count`, and only counts if `out` is null. The sum of both levels' entity and model counts is
 * always enough capacity. Returns QM_OUT_OF_RANGE if `capacity` is too small.
 * In C++: quakemap::compare_levels(). */
QM_API qm_status qm_level_compare(const qm_level* before, const qm_level* after, qm_change* out,
                                  size_t capacity, size_t* count);

/* ---- Editing and saving ----
 *
 * Recording changes to a map, applying them, and writing the file.
 *
 * Edits are in map space, and copy their arguments. Indices are those of the original map, and stay
 * valid whatever is removed. An edit that cannot be honoured is still recorded, and makes
 * qm_edits_apply() fail with the reason. */

/** A handle to a list of pending changes to one map, which itself stays unchanged.
 * In C++: quakemap::Edits. */
typedef struct qm_edits qm_edits;

/** The values of an edit's `kind` argument, which says what its `index` refers to. */
enum {
  QM_ENTITY = 0, /**< One of the map's entities, with its own brushes and patches. */
  /** One of the map's entities, and all its members if it is a TrenchBroom layer or group. It
   * cannot be worldspawn. */
  QM_GROUP = 1,
  QM_BRUSH = 2, /**< A brush, by its index among all the map's brushes. */
  QM_PATCH = 3  /**< A patch, by its index among all the map's patches. */
};

/** A brush to add to a map. If its planes enclose no volume, qm_edits_apply() fails. */
typedef struct qm_new_brush {
  const qm_plane* planes; /**< One plane for each face, in map space, with outward normals. */
  size_t plane_count;     /**< The number of `planes`. */
  const char* texture;    /**< The texture for all faces, which get the default alignment. */
} qm_new_brush;

/** Creates an empty list of edits, which keeps the map alive. Free it with qm_edits_free(). */
QM_API qm_status qm_edits_create(const qm_map* map, qm_edits** edits);
/** Frees a list of edits. Passing null does nothing. */
QM_API void qm_edits_free(qm_edits* edits);

/** Sets every property of an entity with this key to `value`, or adds the property. A null `value`
 * removes the key. Bare quotes and line breaks in the value are escaped. */
QM_API qm_status qm_edits_set_property(qm_edits* edits, size_t entity, const char* key,
                                       const char* value);
/** Sets the texture of a face, a whole brush or a patch. With QM_BRUSH, `face` is an index within
 * the brush, or QM_NONE for all faces. With QM_PATCH, `face` must be QM_NONE. Returns
 * QM_OUT_OF_RANGE for any other `kind`. */
QM_API qm_status qm_edits_set_texture(qm_edits* edits, int32_t kind, size_t index, size_t face,
                                      const char* texture);
/** Adds an entity at the end of the map. `properties` has `2 * property_count` strings, with each
 * key followed by its value. `brushes` may be null if `brush_count` is 0. */
QM_API qm_status qm_edits_add_entity(qm_edits* edits, const char* const* properties,
                                     size_t property_count, const qm_new_brush* brushes,
                                     size_t brush_count);
/** Adds a brush at the end of one of the map's entities. */
QM_API qm_status qm_edits_add_brush(qm_edits* edits, size_t entity, const qm_new_brush* brush);
/** Removes an entity, group, brush or patch. Returns QM_OUT_OF_RANGE unless `kind` is QM_ENTITY,
 * QM_GROUP, QM_BRUSH or QM_PATCH. */
QM_API qm_status qm_edits_remove(qm_edits* edits, int32_t kind, size_t index);
/** Transforms an entity, group, brush or patch, with texture lock. `by` says where the map's origin
 * and axes go, so it may also scale or mirror. An entity's `origin` and angle keys follow. Returns
 * QM_OUT_OF_RANGE unless `kind` is QM_ENTITY, QM_GROUP, QM_BRUSH or QM_PATCH. */
QM_API qm_status qm_edits_transform(qm_edits* edits, int32_t kind, size_t index, const qm_pose* by);
/** Adds a transformed copy of a TrenchBroom layer or group with all its members, or of any other
 * entity but worldspawn. `entity` is an index in the map, and `by` says where the map's origin and
 * axes go. Copied layers and groups get new ids, and keep their names. */
QM_API qm_status qm_edits_copy_group(qm_edits* edits, size_t entity, const qm_pose* by);
/** Makes a new map with all edits applied, in which only the changed lines differ. Free it with
 * qm_map_free(). Returns QM_FAILED if an edit cannot be honoured, the result would pass a limit, or
 * the original map has syntax errors. In C++: quakemap::apply_edits(). */
QM_API qm_status qm_edits_apply(const qm_edits* edits, qm_map** map, qm_diagnostics** diagnostics);

/** Writes a map to a file atomically, so that a full disk or a crash leaves the old file whole.
 * Returns QM_FAILED if the file cannot be written or is read-only. In C++: quakemap::save(). */
QM_API qm_status qm_map_save(const qm_map* map, const char* path, qm_diagnostics** diagnostics);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(readability-identifier-naming) */

#endif
