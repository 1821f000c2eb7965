#include "map/oracle.hpp"

#include "support/invariants.hpp"

#include <quakemap/quakemap.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace quakemap::test {
namespace {

std::string spell(Vec3 v) { return fmt::format("{} {} {}", v.x + 0.0, v.y + 0.0, v.z + 0.0); }

std::string spell(const Source& source, bool places) {
  if (!places) return {};
  const Location at = source.location;
  return fmt::format(" @{}:{}:{}+{}", at.line, at.column, at.offset, source.text.size());
}

std::string spell(Face face, bool places) {
  const UvMap uv = face.uv_map();
  std::string text = fmt::format("  {} {} <{}> {} {} {} {}", spell(face.plane().normal),
                                 face.plane().distance + 0.0, face.texture(), spell(uv.u_axis),
                                 spell(uv.v_axis), uv.offset.x + 0.0, uv.offset.y + 0.0);
  if (const auto flags = face.flags()) {
    text += fmt::format(" flags {} {} {}", flags->contents, flags->surface, flags->value);
  }
  if (const Displacement* shape = face.displacement())
    text += " displaced " + spell(shape->directions.back());
  return text + spell(face.source(), places) + '\n';
}

std::string spell(PropertyRange properties, bool places) {
  std::string text;
  for (const Property p : properties)
    text += fmt::format(" <{}> <{}> {}\n", p.key, p.value, places ? p.line : 0);
  return text;
}

bool same_face(const RawFace& raw, Face face, const Map& map) {
  if (raw.source.location != face.source().location || raw.source.text != face.source().text)
    return false;
  const FaceDefinition whole = face.definition();
  if (whole.texture != face.texture() || whole.flags != face.flags() ||
      (whole.alignment.projection != Projection::quark && whole.alignment != face.alignment())) {
    return false;
  }
  // A line alone cannot know of a Version header, which changes escapes and adds origins.
  if (map.header().version != 0 || !whole.points) return true;
  const auto alone = parse_face(raw.source);
  return alone && alone->plane == whole.plane && alone->texture == whole.texture &&
         alone->flags == whole.flags && alone->unknown == whole.unknown &&
         (whole.alignment.projection == Projection::quark || alone->alignment == whole.alignment);
}

bool same_entity(const RawEntity& raw, Entity entity, const Map& map) {
  const auto same_brush = [&map](const RawBrush& a, Brush b) {
    const FaceRange faces = b.faces();
    return a.source.text == b.source().text && a.keyword == b.keyword() &&
           std::equal(a.faces.begin(), a.faces.end(), faces.begin(), faces.end(),
                      [&map](const RawFace& x, Face y) { return same_face(x, y, map); });
  };
  const PropertyRange properties = entity.properties();
  const BrushRange brushes = entity.brushes();
  return raw.source.text == entity.source().text && raw.patches.size() == entity.patches().size() &&
         std::equal(raw.properties.begin(), raw.properties.end(), properties.begin(),
                    properties.end()) &&
         std::equal(raw.brushes.begin(), raw.brushes.end(), brushes.begin(), brushes.end(),
                    same_brush);
}

bool stages_agree(std::string_view text, const Map& map) {
  EntityReader reader(text);
  for (const Entity entity : map.entities()) {
    const RawEntity* raw = reader.next();
    if (raw == nullptr || !same_entity(*raw, entity, map)) return false;
  }
  return reader.next() == nullptr && !has_errors(reader.diagnostics());
}

std::string broken_geometry(const Map& map) {
  PolyhedronBuilder builder;
  for (const Brush brush : map.brushes()) {
    const Polyhedron& solid = build_polyhedron(brush, builder);
    if (solid.empty() && builder.diagnostics().empty()) return "a brush vanished without a word";
    const std::string broken = solid.empty() ? "" : broken_invariant(solid, brush.planes());
    if (!broken.empty()) return fmt::format("the brush on line {}: {}", brush.line(), broken);
  }
  for (const Patch patch : map.patches()) {
    const auto surface =
        tessellate(patch, {.max_error = 8, .limits = {.max_patch_triangles = 20000}});
    if (!surface && surface.diagnostics().empty()) return "a patch vanished without a word";
  }
  return {};
}

} // namespace

std::string describe(const Map& map, bool places) {
  std::string text = fmt::format("{}\n", to_string(map.dialect()));
  for (const Entity entity : map.entities()) {
    text += fmt::format("entity {}{}\n", entity.classname(), spell(entity.source(), places));
    text += spell(entity.properties(), places);
    for (const Brush brush : entity.brushes()) {
      text += fmt::format(" brush {} {}{}\n", brush.entity_index(), brush.index(),
                          spell(brush.source(), places));
      text += spell(brush.properties(), places);
      for (const Face face : brush.faces()) text += spell(face, places);
    }
    for (const Patch patch : entity.patches()) {
      text += fmt::format(" patch {} <{}>{}\n", patch.entity_index(), patch.texture(),
                          spell(patch.source(), places));
      for (const ControlPoint& p : patch.grid().points) {
        text += fmt::format("  {} {} {}\n", spell(p.position), p.uv.x, p.uv.y);
      }
    }
    for (const Block& block : entity.unknown_blocks()) {
      text += fmt::format(" block {}{}\n", block.keyword, spell(block.source, places));
    }
  }
  return text;
}

std::string broken_promise(std::string_view text) {
  const auto strict = parse_borrowed(text);
  const auto recovered = parse_borrowed(text, {.recover = true});
  if (static_cast<bool>(strict) == has_errors(strict.diagnostics()))
    return "errors and failure disagree";
  if (has_errors(strict.diagnostics()) != has_errors(recovered.diagnostics()))
    return "recovery hides an error";
  for (const Diagnostic& diagnostic : recovered.diagnostics()) {
    const bool located = diagnostic.location.line != 0 && diagnostic.location.column != 0;
    if (!located && diagnostic.code != Code::too_many_diagnostics)
      return "a diagnostic has no place";
  }
  EntityReader reader(text, {.recover = true});
  while (reader.next() != nullptr) {}
  if (!recovered) return {};

  const ParallelFor backwards = [](std::size_t count,
                                   const std::function<void(std::size_t)>& task) {
    while (count-- > 0) task(count);
  };
  const auto chunked =
      detail::parse_bytes(text, nullptr, {.recover = true, .parallel_for = backwards}, 150);
  if (!chunked || describe(*chunked, true) != describe(*recovered, true) ||
      chunked.diagnostics() != recovered.diagnostics()) {
    return "reading in chunks gives another result";
  }
  if (strict && !stages_agree(text, *strict)) return "the raw stage and the Map disagree";
  return broken_geometry(*recovered);
}

} // namespace quakemap::test
