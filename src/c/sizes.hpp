#pragma once

// The least `size` of each struct: where it ended in the release that brought it. A program that
// was compiled then still passes that, however the struct has grown. List a struct here before it
// first grows.

#include <quakemap/quakemap.h>

#include <cstddef>

namespace quakemap::c {

template <class Struct> inline constexpr size_t least_size = sizeof(Struct);

#define QM_FIRST_ENDED_WITH(Struct, field)                                                         \
  template <>                                                                                      \
  inline constexpr size_t least_size<Struct> = (offsetof(Struct, field) + sizeof(Struct::field))

QM_FIRST_ENDED_WITH(qm_diagnostic, face);
QM_FIRST_ENDED_WITH(qm_parse_options, max_coordinate);
QM_FIRST_ENDED_WITH(qm_map_info, patch_count);
QM_FIRST_ENDED_WITH(qm_entity, patch_count);
QM_FIRST_ENDED_WITH(qm_property, line);
QM_FIRST_ENDED_WITH(qm_brush, line);
QM_FIRST_ENDED_WITH(qm_face, line);
QM_FIRST_ENDED_WITH(qm_patch, line);
QM_FIRST_ENDED_WITH(qm_polyhedron_info, area);
QM_FIRST_ENDED_WITH(qm_polygon, index_count);
QM_FIRST_ENDED_WITH(qm_level_options, patch_error);
QM_FIRST_ENDED_WITH(qm_level_info, player_start);
QM_FIRST_ENDED_WITH(qm_level_entity, link_count);
QM_FIRST_ENDED_WITH(qm_link, target_count);
QM_FIRST_ENDED_WITH(qm_model, hull_count);
QM_FIRST_ENDED_WITH(qm_batch, bounds);
QM_FIRST_ENDED_WITH(qm_source, line);
QM_FIRST_ENDED_WITH(qm_texture, sky);
QM_FIRST_ENDED_WITH(qm_light, style);
QM_FIRST_ENDED_WITH(qm_hull, is_triangle);
QM_FIRST_ENDED_WITH(qm_trace, texture);
QM_FIRST_ENDED_WITH(qm_slide, obstacle_model);

#undef QM_FIRST_ENDED_WITH

} // namespace quakemap::c
