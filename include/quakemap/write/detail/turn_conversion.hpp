#pragma once

// Preserves a model's rotation between dialects that store its brushes rotated and unrotated.

#include <quakemap/core/transform.hpp>
#include <quakemap/map/detail/model_turn.hpp>
#include <quakemap/write/detail/rewriter.hpp>

namespace quakemap::detail {

/// Changes the keys that would rotate the entity's model wrongly in the output, and returns the
/// transform to apply to its brushes and patches.
inline Transform convert_turn(Entity entity, PropertyList& properties, Rewriter& out) {
  const bool turned_before = stores_unturned(out.map);
  const bool turned_after = out.format.version != 0;
  if (turned_before == turned_after || (entity.brushes().empty() && entity.patches().empty())) {
    return {};
  }
  const Facing turn = model_turn(entity);
  if (turn == unturned) return {};
  if (turned_after) {
    properties.set("rotation", "1 0 0 0 1 0 0 0 1");
    out.report.warn(Code::data_lost,
                    "id Tech 4 would turn this entity's brushes by its 'angle' or 'rotation', so "
                    "it is given a 'rotation' that leaves them as they are");
    return {};
  }
  properties.remove("rotation");
  properties.remove("angle");
  out.report.warn(Code::data_lost, "this entity's brushes are turned as its 'rotation' or 'angle' "
                                   "says, and those keys are dropped, since " +
                                       std::string(to_string(out.format.dialect)) +
                                       " stores brushes as they are seen");
  const Vec3 origin = brush_origin(entity);
  return translation(origin) * Transform{turn} * translation(-origin);
}

} // namespace quakemap::detail
