#pragma once

#include <quakemap/write/detail/drift.hpp>
#include <quakemap/write/detail/header_conversion.hpp>
#include <quakemap/write/detail/moving.hpp>
#include <quakemap/write/detail/rewriter.hpp>
#include <quakemap/write/detail/turn_conversion.hpp>

#include <algorithm>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// Whether there is nothing to convert. The map's dialect is only a summary: it may cover older
/// kinds of brush, or rest on a game that the caller named and the file does not.
inline bool conforms(const Map& map, const Format& format) {
  if (map.dialect() != format.dialect || map.header().version != format.version) return false;
  bool alike = true;
  for (const Brush brush : map.brushes()) {
    alike &= equal_ignoring_case(brush.keyword(), format.keyword);
  }
  for (const Patch patch : map.patches()) {
    alike &= format.is_id_tech4() || (format.has_patches() && !patch.definition().subdivisions);
  }
  if (const auto world = map.find("worldspawn");
      world && format.dialect == Dialect::quake_valve220) {
    alike &= world->value("mapversion") == "220";
  }
  if (!alike) return false;
  const Result<Map> unaided = parse_borrowed(map.bytes(), {.limits = storage_of(map).limits});
  return unaided && unaided->dialect() == format.dialect;
}

class Converter {
public:
  Converter(const Map& map, const Format& format, const WriteOptions& options)
      : out_(map, format, unquoted(style_of(map)), options),
        world_(map.find("worldspawn") ? map.find("worldspawn")->index() : 0) {}

  Result<Map> convert() {
    convert_header(out_);
    for (const Entity entity : out_.map.entities()) convert(entity);
    std::optional<Map> result =
        out_.finish(out_.map.game() == Game::custom ? std::optional(Game::custom) : std::nullopt);
    if (result) report_drift(out_.map, *result, out_.limits, out_.report, turns_);
    return result_with(std::move(result), out_.report);
  }

private:
  static constexpr std::string_view folder = "textures/";

  static Style unquoted(Style style) {
    style.quoted_names = false;
    return style;
  }

  [[nodiscard]] bool from_id_tech4() const { return is_id_tech4(storage_of(out_.map).form); }

  void drop(std::string_view text, const std::string& what) {
    out_.changes.remove(text);
    out_.report.warn(Code::data_lost, what + " is dropped, since " +
                                          std::string(to_string(out_.format.dialect)) +
                                          " has no place for it");
  }

  void convert(Entity entity) {
    out_.report.at_entity(entity.index(), entity.source().location);
    PropertyList properties = properties_for(entity);
    out_.encoder.origin = out_.format.is_id_tech4() ? properties.brush_origin() : Vec3{};
    turns_.push_back(convert_turn(entity, properties, out_));
    warn_of_origin(entity);
    Expectation expected{entity,
                         {},
                         entity.brushes().size(),
                         out_.format.has_patches() ? entity.patches().size() : 0};
    if (has_entity_def(entity, out_.lines())) {
      expected.properties = flatten(entity, properties);
    } else {
      const char* start = entity.source().text.data();
      out_.changes.replace(text_between(start, out_.opening_brace(entity)), {});
      expected.properties = out_.properties(entity, properties);
      out_.close(entity);
    }
    out_.expected.push_back(std::move(expected));

    for (const Brush brush : entity.brushes()) convert(brush);
    for (const Patch patch : entity.patches()) convert(patch);
    for (const Block& block : entity.unknown_blocks()) {
      const bool is_mesh = equal_ignoring_case(block.keyword, "meshDef");
      if (is_mesh && from_id_tech4() && out_.format.is_id_tech4() &&
          !has_entity_def(entity, out_.lines())) {
        continue;
      }
      out_.report.at_item(block.source.location);
      drop(block.source.text, "the unknown block " + quote(block.keyword));
    }
  }

  void warn_of_origin(Entity entity) {
    const auto displaces = [](Game game) { return game == Game::quake || game == Game::hexen2; };
    if (entity.brushes().empty() || brush_origin(entity) == Vec3{} ||
        keeps_game(out_.map, out_.format) ||
        displaces(out_.map.game()) == displaces(out_.format.game)) {
      return;
    }
    out_.report.warn(Code::data_lost,
                     "this entity's brushes stay where they are drawn, but Quake and Hexen II also "
                     "shift a model by its 'origin' and other games do not; check its place");
  }

  PropertyList properties_for(Entity entity) {
    PropertyList list(entity);
    for (PropertyList::Entry& entry : list.entries) {
      const Property old = entity.properties()[*entry.source];
      entry.key = without_escapes(old.key, old);
      entry.value = without_escapes(old.value, old);
    }
    out_.report.at_item(entity.source().location);
    if (list.find("classname") == nullptr && !entity.classname().empty()) {
      list.entries.insert(list.entries.begin(), {"classname", std::string(entity.classname())});
    }
    if (entity.index() == 0 || entity.index() == world_) set_map_version(entity, list);
    return list;
  }

  /// id Tech 4 has no way to put a quote or a line break in a string.
  std::string without_escapes(std::string_view text, const Property& property) {
    if (out_.format.has_escapes() || text.find_first_of("\"\r\n") == std::string_view::npos) {
      return std::string(text);
    }
    std::string result;
    for (const char c : escape_value(text, false)) {
      if (c == '"' && result.ends_with('\\')) result.pop_back();
      result += c == '"' ? '\'' : c;
    }
    out_.report.place.location = out_.location_of(property);
    out_.report.warn(Code::data_lost,
                     "id Tech 4 cannot hold this property's quotes or line breaks, "
                     "so they become ' and \\n");
    return result;
  }

  void set_map_version(Entity entity, PropertyList& list) const {
    if (out_.format.projection != Projection::valve220) {
      std::erase_if(list.entries, [](const PropertyList::Entry& entry) {
        return entry.key == "mapversion" && (entry.value == "220" || entry.value == "400");
      });
    } else if (list.find("mapversion") != nullptr) {
      list.set("mapversion", "220");
    } else if (entity.index() == world_) {
      // Half-Life's compiler needs "mapversion" before the first brush.
      const auto late = [entity](const PropertyList::Entry& entry) {
        return entry.source && !entity.brushes().empty() &&
               entity.properties()[*entry.source].line > entity.brushes()[0].line();
      };
      list.entries.insert(std::find_if(list.entries.begin(), list.entries.end(), late),
                          {"mapversion", "220"});
    }
  }

  /// Replaces everything around an entity's brushes and patches with plain properties.
  Pairs flatten(Entity entity, const PropertyList& properties) {
    out_.report.warn(Code::data_lost, "this entityDef becomes flat keys such as 'edit.name', which "
                                      "the game will not know, and comments in it are dropped");
    std::vector<std::string_view> kept;
    for (const Brush brush : entity.brushes()) kept.push_back(brush.source().text);
    for (const Patch patch : entity.patches()) kept.push_back(patch.source().text);
    std::sort(kept.begin(), kept.end(), [](auto a, auto b) { return a.data() < b.data(); });
    const std::string_view text = entity.source().text;
    kept.push_back(text.substr(text.size() - 1));

    out_.printer.line("", "{");
    Pairs spelled = out_.printer.properties(Rewriter::pairs_of(properties));
    const char* gap = text.data();
    for (const std::string_view piece : kept) {
      out_.printer.out += out_.lines().indent(piece.data());
      out_.changes.replace(text_between(gap, piece.data()), out_.printer.take());
      out_.printer.line("", "");
      gap = end_of(piece);
    }
    out_.printer.out.clear();
    return spelled;
  }

  /// Doom Eternal's `handle` and `groups`, between a primitive's brace and its `content`.
  void drop_editor_state(std::string_view primitive, const char* content) {
    const std::string_view state =
        trimmed(text_between(out_.lines().token(primitive.data() + 1), content));
    if (state.starts_with("handle") || state.starts_with("groups")) {
      drop(state, "the editor's handle and groups");
    } else if (!state.empty()) {
      out_.changes.remove(state); // Unknown statements, which are reported as such.
    }
  }

  void convert(Brush brush) {
    out_.report.at_brush(brush.index(), brush.source().location);
    BrushEncoder& encoder = out_.encoder;
    tokens_.clear();
    encoder.drafts.clear();
    for (const Face face : brush.faces()) {
      tokens_.emplace_back(brush, face, out_.lines());
      Draft& draft = encoder.drafts.emplace_back(Rewriter::draft_of(face, tokens_.back()));
      draft.projection = out_.format.projection;
      draft.as_equation = out_.format.has_equations();
      draft.quark = 0;
      if (turns_.back() == Transform{}) continue;
      move_plane(draft.face, turns_.back());
      draft.uv = moved(draft.uv, turns_.back());
    }
    convert_braces(brush);
    encoder.settle();
    for (const Face face : brush.faces()) {
      const FaceTokens& old = tokens_[face.index()];
      const Draft& draft = encoder.drafts[face.index()];
      out_.report.at_face(face.index(), draft.location);
      FaceLine line = encoder.line_of(draft);
      encoder.add_extras(line, draft.face, out_.format);
      if (draft.face.flags) warn_of_flags(*draft.face.flags);
      out_.face(old, line, name_for(face.texture(), !old.plane.is_equation), false);
      if (face.displacement() != nullptr) {
        drop(displacement_after(old.source.text, out_.lines()), "this face's displacement");
      }
    }
  }

  /// Adds, changes or removes the keyword and the inner braces.
  void convert_braces(Brush brush) {
    const std::string_view text = brush.source().text;
    const std::string_view old = brush.keyword();
    const std::string_view keyword = out_.format.keyword;
    const char* last_brace = end_of(text) - 1;
    const char* content = tokens_.empty() ? last_brace : tokens_[0].source.text.data();
    drop_editor_state(text, old.empty() ? content : old.data());
    if (old.empty() && !keyword.empty()) {
      const std::string_view indent = out_.lines().indent(text.data());
      out_.printer.line(indent, keyword);
      out_.printer.line(indent, "{");
      out_.changes.insert_below(text.data() + 1, out_.printer.take());
      out_.printer.line(indent, "}");
      out_.changes.insert_above(last_brace, out_.printer.take());
    } else if (!keyword.empty()) {
      out_.changes.replace(old, keyword);
      for (const Property item : brush.properties()) {
        out_.changes.replace(item.key, without_escapes(item.key, item));
        out_.changes.replace(item.value, without_escapes(item.value, item));
      }
    } else if (!old.empty()) {
      remove_body(brush);
    }
  }

  void remove_body(Brush brush) {
    const std::string_view keyword = brush.keyword();
    const char* open = out_.lines().token(end_of(keyword));
    if (trimmed(text_between(end_of(keyword), open)).empty()) {
      out_.changes.remove(text_between(keyword.data(), open + 1));
    } else {
      out_.changes.remove(keyword);
      out_.changes.remove({open, 1});
    }
    const char* last = open + 1;
    if (!tokens_.empty()) {
      const std::string_view face = tokens_.back().source.text;
      const bool displaced = brush.faces()[tokens_.size() - 1].displacement() != nullptr;
      last = end_of(displaced ? displacement_after(face, out_.lines()) : face);
    }
    for (const Property item : brush.properties()) {
      out_.report.place.location = out_.location_of(item);
      drop(text_of(item), "the brush's own property " + quote(item.key));
      last = std::max(last, end_of(text_of(item)));
    }
    out_.changes.remove({out_.lines().token(last), 1});
  }

  /// Flags are copied as numbers, but apart from a few shared bits each game interprets them
  /// differently.
  void warn_of_flags(const SurfaceFlags& flags) {
    const Format& format = out_.format;
    if (format.extras == Extras::none || format.extras == Extras::light ||
        keeps_game(out_.map, format) || format.game == out_.map.game() ||
        (format.is_id_tech4() && from_id_tech4())) {
      return;
    }
    // Solid, liquids, areaportal, clips, origin and detail; slick, sky, nodraw, hint and skip.
    const std::uint32_t shared_contents = format.is_id_tech4() ? 0 : 0x09038039;
    const std::uint32_t shared_surface = format.is_id_tech4() ? 0 : 0x386;
    if ((flags.contents & ~shared_contents) == 0 && (flags.surface & ~shared_surface) == 0 &&
        flags.value == 0) {
      return;
    }
    out_.report.warn(Code::data_lost, "this face's flags are kept as numbers, but " +
                                          std::string(format.game_name) +
                                          " ignores them or gives them another meaning");
  }

  /// Names have "textures/" in front from `Version 2` on. The prefix is implied everywhere else,
  /// and on a face with points in any version.
  std::string_view name_for(std::string_view texture, bool has_points = false) {
    const bool has_folder = starts_with_ignoring_case(texture, folder);
    const bool was_complete = out_.map.header().version >= 2 && (has_folder || !has_points);
    const bool is_complete = out_.format.version >= 2;
    name_ = texture;
    if (is_complete && !was_complete && !has_folder && !texture.empty()) {
      name_.insert(0, folder);
    } else if (was_complete && !is_complete && has_folder) {
      name_.erase(0, folder.size());
    } else if (was_complete && !is_complete && !texture.empty() && strays_.insert(name_).second) {
      out_.report.warn(Code::data_lost, "the game will look under textures/ for " + quote(texture) +
                                            ", here and wherever else it occurs");
    }
    out_.encoder.check_length(name_, out_.format);
    return out_.printer.name(name_);
  }

  void convert(Patch patch) {
    const Source source = patch.source();
    out_.report.at_item(source.location);
    if (!out_.format.has_patches()) {
      drop(source.text, "this patch");
      return;
    }
    const PatchTokens tokens(patch, out_.lines());
    drop_editor_state(source.text, tokens.keyword.data());
    out_.rename(tokens.name, name_for(patch.texture()));
    if (patch.definition().subdivisions && !out_.format.is_id_tech4()) {
      out_.printer.warn_of_subdivisions(patch.definition());
      out_.changes.replace(tokens.keyword, "patchDef2");
      out_.changes.remove(tokens.size[2]);
      out_.changes.remove(tokens.size[3]);
    }
    if (!out_.format.is_id_tech4()) drop_properties(patch, tokens);
    if (turns_.back() == Transform{}) return;
    for (std::size_t i = 0; i < patch.grid().points.size(); ++i) {
      const Vec3 old = patch.grid().points[i].position;
      const Vec3 now = tidy_position(turns_.back()(old));
      for (std::size_t k = 0; k < 3; ++k) out_.renumber(tokens.points[5 * i + k], old[k], now[k]);
    }
  }

  /// Quake III's editors and compiler reject a patch with keys of its own.
  void drop_properties(Patch patch, const PatchTokens& tokens) {
    TokenWalker walker{out_.lines().cursor(end_of(tokens.points.back()))};
    for (const auto& [key, value] : patch.definition().properties) {
      walker.pass(walker.cursor.end);
      const char* first = walker.cursor.at;
      skip_token(walker.cursor);
      walker.pass(walker.cursor.end);
      skip_token(walker.cursor);
      drop(text_between(first, walker.cursor.at), "the patch's own property " + quote(key));
    }
  }

  Rewriter out_;
  std::size_t world_;
  std::vector<Transform> turns_; ///< What is applied to the brushes of each entity so far.
  std::vector<FaceTokens> tokens_;
  std::string name_;
  std::set<std::string> strays_;
};

} // namespace quakemap::detail
