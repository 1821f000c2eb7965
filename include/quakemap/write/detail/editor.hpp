#pragma once

// Applies the records of an Edits to its map's text.

#include <quakemap/write/detail/edit_records.hpp>
#include <quakemap/write/detail/group_roster.hpp>
#include <quakemap/write/detail/moving.hpp>
#include <quakemap/write/detail/rewriter.hpp>

#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace quakemap::detail {

/// The format for what is added to a map. A read-only dialect gets the nearest writable format.
inline Format format_of(const Map& map) {
  const int version = map.header().version;
  const Format* format = find_format(map.dialect());
  if (format == nullptr) {
    Notation notation = Notation::axial;
    if (!map.brushes().empty() && !map.brushes()[0].faces().empty()) {
      const Projection first = map.brushes()[0].faces()[0].alignment().projection;
      if (first == Projection::valve220) notation = Notation::valve;
      if (first == Projection::matrix) notation = Notation::matrix;
    }
    format = find_format(dialect_for(storage_of(map).form, notation, version));
  }
  Format result = *format;
  result.version = version;
  // Half-Life and Hexen II have no flags, but a map of theirs that has some can hold more.
  if (result.extras == Extras::none && version == 0 &&
      storage_of(map).records.traits.has(Trait::flags)) {
    result.extras = Extras::optional_flags;
  }
  return result;
}

class Editor {
public:
  Editor(const Map& map, const WriteOptions& options)
      : out_(map, format_of(map), style_of(map), options) {}

  Result<Map> apply(const EditRecords& records) {
    for (const Diagnostic& error : records.errors) out_.report.add(error);
    const EntityRange entities = out_.map.entities();
    stranded_ = find_stranded({out_.map, records});
    bool follows_a_removal = false;
    for (const Entity entity : entities) {
      const auto found = records.entities.find(entity.index());
      const EntityEdit* edit = found != records.entities.end() ? &found->second : nullptr;
      out_.report.at_entity(entity.index(), entity.source().location);
      warn_if_stranded(entity.index());
      if (edit != nullptr && edit->removed) {
        out_.changes.remove(entity.source().text);
      } else if (edit != nullptr) {
        change(entity, *edit, follows_a_removal);
      } else if (entity.implicit() && follows_a_removal) {
        change(entity, {}, true);
      } else {
        out_.expected.push_back({entity, {}, entity.brushes().size(), entity.patches().size()});
      }
      follows_a_removal = edit != nullptr && edit->removed;
    }
    add(records.added);
    return result_with(out_.finish(out_.map.game()), out_.report);
  }

private:
  void warn_if_stranded(std::size_t entity) {
    if (const auto found = stranded_.find(entity); found != stranded_.end())
      out_.report.add(found->second);
  }

  void print(const EntityEdit& added, std::size_t number) {
    EntityDefinition entity{.patches = added.added_patches};
    for (const auto& entry : added.properties->entries)
      entity.properties.emplace_back(entry.key, entry.value);
    for (const AddedBrush& brush : added.added_brushes) entity.brushes.push_back(brush.definition);
    const auto reshape = [&](std::size_t brush) {
      take_all(added.added_brushes[brush].steps, out_.encoder.origin);
    };
    out_.expected.push_back({{},
                             out_.printer.entity(entity, entity.properties, number, reshape),
                             entity.brushes.size(),
                             entity.patches.size()});
  }

  void add(const std::vector<EntityEdit>& added) {
    if (std::ranges::all_of(added, &EntityEdit::removed)) return;
    if (out_.format.version >= first_eternal_version) refuse_entity_def();
    const EntityRange entities = out_.map.entities();
    std::size_t number = entities.size();
    for (std::size_t i = 0; i < added.size(); ++i) {
      if (added[i].removed) continue;
      out_.report.at_entity(number);
      warn_if_stranded(entities.size() + i);
      for (const Diagnostic& note : added[i].notes) out_.report.add(note);
      print(added[i], number++);
    }
    std::string_view before = out_.lines().text();
    while (!before.empty() && is_blank(before.back())) before.remove_suffix(1);
    if (!entities.empty()) before = entities[entities.size() - 1].source().text;
    if (before.empty()) {
      out_.changes.insert(before.data(), out_.printer.take());
    } else {
      out_.changes.insert_below(end_of(before), out_.printer.take());
    }
  }

  void refuse_entity_def() {
    out_.report.fail(Code::invalid_argument, "Doom Eternal's entityDef is only read; convert the "
                                             "map to add, move or change its entities");
  }

  /// Brushes with no entity around them get one where they could otherwise merge with their
  /// neighbours or vanish.
  void change(Entity entity, const EntityEdit& edit, bool follows_a_removal) {
    for (const Diagnostic& note : edit.notes) out_.report.add(note);
    if (edit.properties &&
        (out_.format.version >= first_eternal_version || has_entity_def(entity, out_.lines()))) {
      refuse_entity_def();
      return;
    }
    Expectation expected{entity, {}, entity.brushes().size(), entity.patches().size()};
    for (const auto& [index, brush] : edit.brushes) expected.brushes -= brush.removed ? 1 : 0;
    for (const auto& [index, patch] : edit.patches) expected.patches -= patch.removed ? 1 : 0;
    expected.brushes += edit.added_brushes.size();
    expected.patches += edit.added_patches.size();

    const PropertyList unchanged(entity);
    PropertyList properties = edit.properties.value_or(unchanged);
    const bool wraps =
        entity.implicit() && (follows_a_removal || expected.brushes + expected.patches == 0 ||
                              !edit.added_brushes.empty() || !edit.added_patches.empty() ||
                              Rewriter::pairs_of(properties) != Rewriter::pairs_of(unchanged));
    if (entity.implicit() ? wraps : edit.properties.has_value()) {
      expected.properties = out_.properties(entity, properties);
    }
    for (const auto& [index, brush] : edit.brushes)
      change(entity.brushes()[index], brush, edit.origin);
    for (const auto& [index, patch] : edit.patches) change(entity.patches()[index], patch);
    print_additions(entity, edit, out_.format.is_id_tech4() ? properties.brush_origin() : Vec3{});
    if (wraps || !entity.implicit()) out_.close(entity);
    out_.expected.push_back(std::move(expected));
  }

  void print_additions(Entity entity, const EntityEdit& edit, Vec3 origin) {
    std::size_t index = entity.brushes().size();
    std::size_t number = index + entity.patches().size();
    for (const AddedBrush& brush : edit.added_brushes) {
      out_.report.at_brush(index++);
      out_.printer.draft(brush.definition);
      take_all(brush.steps, origin);
      out_.printer.brush(number++);
    }
    out_.report.at_item();
    for (const PatchDefinition& patch : edit.added_patches) out_.printer.patch(patch, number++);
  }

  /// Applies the steps to a brush that is given in map space and will be written relative to
  /// `origin`.
  void take_all(const std::vector<BrushStep>& steps, Vec3 origin) {
    out_.encoder.origin = {};
    for (const BrushStep& step : steps) take({step.change, {}});
    out_.encoder.origin = origin;
  }

  void take(const BrushStep& step) {
    BrushEncoder& encoder = out_.encoder;
    if (const auto* realignment = std::get_if<Realignment>(&step.change)) {
      encoder.origin = step.origin;
      Draft& draft = encoder.drafts[realignment->face];
      draft.face.alignment = realignment->alignment;
      draft.uv = encoder.mapping(draft.face.alignment, draft.face.plane);
    } else if (const auto* movement = std::get_if<Movement>(&step.change)) {
      const bool lock = movement->options.texture_lock;
      if (!lock) encoder.settle();
      encoder.origin = step.origin;
      for (Draft& draft : encoder.drafts) {
        move_plane(draft.face, movement->transform);
        if (lock) {
          draft.uv = moved(draft.uv, movement->transform);
        } else if (draft.projection != Projection::quark) {
          draft.uv = encoder.mapping(draft.face.alignment, draft.face.plane);
        }
      }
    }
  }

  void change(Brush brush, const BrushEdit& edit, Vec3 origin) {
    if (edit.removed) {
      out_.changes.remove(brush.source().text);
      return;
    }
    out_.report.at_brush(brush.index(), brush.source().location);
    BrushEncoder& encoder = out_.encoder;
    std::vector<FaceTokens> tokens;
    tokens.reserve(brush.faces().size());
    encoder.drafts.clear();
    for (const Face face : brush.faces()) {
      tokens.emplace_back(brush, face, out_.lines());
      encoder.drafts.push_back(Rewriter::draft_of(face, tokens.back()));
    }
    for (const auto& [face, texture] : edit.textures) encoder.drafts[face].face.texture = texture;

    bool has_moved = false;
    std::vector<bool> realigned(tokens.size());
    encoder.origin = origin_in(out_.map, brush.entity_index());
    for (const BrushStep& step : edit.steps) {
      take(step);
      const auto* realignment = std::get_if<Realignment>(&step.change);
      if (realignment != nullptr) realigned[realignment->face] = true;
      has_moved |= realignment == nullptr;
    }
    encoder.origin = origin;
    if (!edit.steps.empty()) encoder.settle();

    for (const Face face : brush.faces()) {
      const FaceTokens& old = tokens[face.index()];
      const Draft& draft = encoder.drafts[face.index()];
      out_.report.at_face(face.index(), draft.location);
      // After a matrix, a numeric name and two more numbers would be read as flags without a name.
      const bool unclear = old.tail.notation == Notation::matrix && !old.tail.unknown.empty() &&
                           parse_number(draft.face.texture);
      const std::string_view name = name_for(old.name, face.texture(), draft.face.texture, unclear);
      if (has_moved || realigned[face.index()]) {
        out_.face(old, line_like(old.tail, draft), name, true);
      } else {
        out_.rename(old.name, name);
      }
      if (has_moved && face.displacement() != nullptr) {
        out_.report.warn(Code::data_lost, "this face's displacement is kept as it is, not turned "
                                          "or scaled with its brush");
      }
    }
  }

  /// A name that was quoted unnecessarily stays quoted.
  std::string_view name_for(std::string_view token, std::string_view old, const std::string& name,
                            bool quoted = false) {
    if (name == old) return token;
    out_.encoder.check_length(name, out_.format);
    return out_.printer.name(name, quoted || (token.starts_with('"') && !name_needs_quotes(old)));
  }

  /// The draft's line, with what the old one had after its alignment.
  [[nodiscard]] FaceLine line_like(const TailSyntax& old, const Draft& draft) const {
    FaceLine line = out_.encoder.line_of(draft);
    std::size_t first_kept = alignment_size(old.notation);
    if (draft.quark != 0) {
      line.notation = old.notation;
      line.count = first_kept = 0;
    } else if (old.notation == Notation::qtest) {
      shorten_to_qtest(line, draft.face.alignment);
    }
    for (std::size_t i = first_kept; i < old.count; ++i) line.add({old.numbers[i]});
    return line;
  }

  static void shorten_to_qtest(FaceLine& line, const Alignment& alignment) {
    for (const double flips : {0, 1, 2, 3, 4, 5, 6, 7}) {
      const std::array numbers{alignment.offset.x, alignment.offset.y, flips};
      if (uv_map(qtest_alignment(numbers), {0, 0, 1}) != uv_map(alignment, {0, 0, 1})) continue;
      line.notation = Notation::qtest;
      line.count = 2;
      line.add({flips});
    }
  }

  void change(Patch patch, const PatchEdit& edit) {
    if (edit.removed) {
      out_.changes.remove(patch.source().text);
      return;
    }
    out_.report.at_item(patch.source().location);
    const PatchTokens tokens(patch, out_.lines());
    out_.rename(tokens.name, name_for(tokens.name, patch.texture(), edit.definition.texture));
    for (std::size_t i = 0; i < patch.grid().points.size(); ++i) {
      const std::array<double, 5> old = numbers_of(patch.grid().points[i]);
      const std::array<double, 5> now = numbers_of(edit.definition.grid.points[i]);
      for (std::size_t k = 0; k < 5; ++k) out_.renumber(tokens.points[5 * i + k], old[k], now[k]);
    }
  }

  Rewriter out_;
  std::map<std::size_t, Diagnostic> stranded_;
};

} // namespace quakemap::detail
