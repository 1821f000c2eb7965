#pragma once

#include <cstdint>
#include <string_view>

namespace quakemap {

/// What a diagnostic is about. Numbers and names are stable; later releases add more.
enum class Code : std::uint16_t {
  // Files and limits
  file_error = 1,           ///< A file could not be read or written.
  not_a_map = 2,            ///< The file is of another format, which the message names.
  bad_encoding = 3,         ///< The text is truncated UTF-16, or in an unsupported encoding.
  limit_exceeded = 4,       ///< The input exceeds a limit, which the message names.
  too_many_diagnostics = 5, ///< Further diagnostics are left out.
  invalid_argument = 6,     ///< The caller passed a value that the function does not accept.

  // Syntax
  unexpected_end = 100,   ///< The file is truncated.
  unexpected_token = 101, ///< The format does not allow this token here.
  missing_brace = 102,    ///< A brace is missing at or just before this location.
  stray_brace = 103,      ///< A brace has no matching brace.
  unclosed_string = 104,  ///< A quote is never closed.
  unclosed_comment = 105, ///< A block comment is never closed.
  missing_value = 106,    ///< A key has no value.
  bad_number = 107,       ///< A number is malformed, infinite or NaN.
  bad_patch = 108,        ///< A patch's size does not match its control points.
  bad_displacement = 109, ///< A displacement block has the wrong count of numbers.

  // Readable, but worth a look
  empty_map = 200,            ///< The file has no entity.
  missing_texture_name = 201, ///< A face has no texture name.
  unknown_face_data = 202,    ///< A plane line ends in something that is kept but not understood.
  unknown_block = 203,        ///< A block or line is kept but not understood.
  bad_property = 204,         ///< A value does not have the form that its key needs.

  // Geometry
  degenerate_plane = 300, ///< A face's points lie in a line. The face is left out.
  duplicate_plane = 301,  ///< A face repeats an earlier plane. The face is left out.
  open_brush = 302,       ///< The planes do not enclose a solid. The brush is left out.
  empty_brush = 303,      ///< The planes leave no volume. The brush is left out.

  // Editing, writing and converting
  unwritable_text = 400,      ///< The format cannot hold a key, value or texture name.
  alignment_lost = 401,       ///< A face cannot hold its texture's alignment exactly.
  data_lost = 402,            ///< The target format cannot store some of the data.
  unknown_texture_size = 403, ///< A texture's size is needed and not known, so 64x64 is used.

  // Textures and levels
  missing_texture = 500,  ///< A texture or an archive was not found.
  bad_archive = 501,      ///< A WAD, PAK or ZIP is damaged.
  bad_image = 502,        ///< An image or palette is damaged or in an unsupported format.
  unsafe_path = 503,      ///< A path leads outside the given folders.
  bad_group = 504,        ///< A layer or group has a missing parent, a repeated id or a cycle.
  dangling_target = 505,  ///< An entity's link, such as `target`, names no entity.
  bad_origin_brush = 506, ///< An origin brush is used where it has no meaning.
  far_model = 540,        ///< A model is too far from its pivot for a mesh's float precision.
  no_lights = 541,        ///< A level has no light, so its lightmaps are evenly bright.
  cancelled = 542,        ///< The caller's progress callback cancelled the work.
  bad_bake = 543,         ///< The bytes are not a saved bake, or are damaged.

  // A game's rules and entity classes
  unknown_game = 520,  ///< The map names a game that has no preset.
  bad_rule = 521,      ///< A rule has an unknown key or a bad value. The rule is left out.
  unused_rule = 522,   ///< A rule matches nothing in the map.
  bad_class = 523,     ///< An entity class is damaged, repeated or lacks a base.
  unknown_class = 524, ///< The game does not define an entity's class.
  unknown_key = 525,   ///< An entity has a key that its class does not define.

  // A game's configuration and prefabs
  bad_config = 560, ///< A GameConfig.cfg has a bad field, or names something that is not there.
  bad_prefab = 561, ///< A prefab is missing, empty or includes itself, or its entity has a bad key.

  // Sealing and visibility
  leak = 580,               ///< An entity can reach the void. The level's outside is not removed.
  hairline_gap = 581,       ///< A very thin gap leads to the void, and counts as closed.
  no_occupant = 582,        ///< No entity is in empty space. The level's outside is not removed.
  entity_in_solid = 583,    ///< A point entity is inside a brush that seals the level.
  entity_outside = 584,     ///< A point entity is in the void outside the level.
  bad_visible_sets = 585,   ///< Saved visible sets are damaged, or of another kind or version.
  stale_visible_sets = 586, ///< Saved visible sets were built for other walls or doors.

  // Importing
  bad_xml = 600,       ///< The XML is not well formed, or not a level.
  bad_object = 601,    ///< An object has missing or impossible values, or no volume.
  bad_reference = 602, ///< A name refers to nothing, or to itself.
  bad_include = 603,   ///< The level extends further than Quake's engine allows.
  large_level = 604,   ///< The level reaches further than Quake's engine allows.

  // Lightmap UVs
  coarse_lightmap = 610, ///< A triangle is larger than a lightmap page, so its luxels are enlarged.

  // Editing groups
  stranded_members = 620, ///< An edit of a layer or group leaves its members behind.
};

/// Returns the code's printed name, such as "open-brush".
constexpr std::string_view to_string(Code code) {
  switch (code) {
  case Code::file_error: return "file-error";
  case Code::not_a_map: return "not-a-map";
  case Code::bad_encoding: return "bad-encoding";
  case Code::limit_exceeded: return "limit-exceeded";
  case Code::too_many_diagnostics: return "too-many-diagnostics";
  case Code::invalid_argument: return "invalid-argument";
  case Code::unexpected_end: return "unexpected-end";
  case Code::unexpected_token: return "unexpected-token";
  case Code::missing_brace: return "missing-brace";
  case Code::stray_brace: return "stray-brace";
  case Code::unclosed_string: return "unclosed-string";
  case Code::unclosed_comment: return "unclosed-comment";
  case Code::missing_value: return "missing-value";
  case Code::bad_number: return "bad-number";
  case Code::bad_patch: return "bad-patch";
  case Code::bad_displacement: return "bad-displacement";
  case Code::empty_map: return "empty-map";
  case Code::missing_texture_name: return "missing-texture-name";
  case Code::unknown_face_data: return "unknown-face-data";
  case Code::unknown_block: return "unknown-block";
  case Code::bad_property: return "bad-property";
  case Code::degenerate_plane: return "degenerate-plane";
  case Code::duplicate_plane: return "duplicate-plane";
  case Code::open_brush: return "open-brush";
  case Code::empty_brush: return "empty-brush";
  case Code::unwritable_text: return "unwritable-text";
  case Code::alignment_lost: return "alignment-lost";
  case Code::data_lost: return "data-lost";
  case Code::unknown_texture_size: return "unknown-texture-size";
  case Code::missing_texture: return "missing-texture";
  case Code::bad_archive: return "bad-archive";
  case Code::bad_image: return "bad-image";
  case Code::unsafe_path: return "unsafe-path";
  case Code::bad_group: return "bad-group";
  case Code::dangling_target: return "dangling-target";
  case Code::bad_origin_brush: return "bad-origin-brush";
  case Code::far_model: return "far-model";
  case Code::unknown_game: return "unknown-game";
  case Code::bad_rule: return "bad-rule";
  case Code::unused_rule: return "unused-rule";
  case Code::bad_class: return "bad-class";
  case Code::unknown_class: return "unknown-class";
  case Code::unknown_key: return "unknown-key";
  case Code::no_lights: return "no-lights";
  case Code::cancelled: return "cancelled";
  case Code::bad_bake: return "bad-bake";
  case Code::bad_config: return "bad-config";
  case Code::bad_prefab: return "bad-prefab";
  case Code::leak: return "leak";
  case Code::hairline_gap: return "hairline-gap";
  case Code::no_occupant: return "no-occupant";
  case Code::entity_in_solid: return "entity-in-solid";
  case Code::entity_outside: return "entity-outside";
  case Code::bad_visible_sets: return "bad-visible-sets";
  case Code::stale_visible_sets: return "stale-visible-sets";
  case Code::bad_xml: return "bad-xml";
  case Code::bad_object: return "bad-object";
  case Code::bad_reference: return "bad-reference";
  case Code::bad_include: return "bad-include";
  case Code::large_level: return "large-level";
  case Code::coarse_lightmap: return "coarse-lightmap";
  case Code::stranded_members: return "stranded-members";
  }
  return "unknown";
}

} // namespace quakemap
