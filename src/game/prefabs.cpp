// expand_prefabs(): each prefab's brushes are printed into the map's text, which is read again.

#include <quakemap/game/detail/prefab_tree.hpp>
#include <quakemap/write/convert.hpp>
#include <quakemap/write/detail/moving.hpp>
#include <quakemap/write/edits.hpp>

#include <set>

namespace quakemap {
namespace detail {
namespace {

/// Returns the same game's format with free texture axes, which can hold any alignment.
Format with_free_axes(const Format& format) {
  if (format.projection != Projection::axial) return format;
  Format free = *find_format(dialect_for(format.game, Notation::valve, 0));
  if (free.extras == Extras::none) free.extras = format.extras;
  return free;
}

class PrefabPrinter {
public:
  PrefabPrinter(const Map& host, const PrefabOptions& options, DiagnosticList& diagnostics)
      : host_(host), diagnostics_(diagnostics),
        host_is_valve_(format_of(host).projection == Projection::valve220) {
    style_.line_end = options.keep_lines ? " " : style_of(host).line_end;
    style_.brush_label = {};
  }

  /// Adds the text of a prefab's brushes and patches, and of those that it uses.
  // NOLINTNEXTLINE(misc-no-recursion): max_depth bounds it.
  void print(const Prefab& prefab, const Transform& transform, std::string& out) {
    // In the prefab's own format, so that no texture's size is needed.
    const Format own = format_of(prefab.map);
    if (host_is_valve_ || !print_in(own, prefab, transform, out)) {
      print_in(with_free_axes(own), prefab, transform, out);
    }
    for (const PrefabUse& use : prefab.uses) print(*use.prefab, transform * use.transform, out);
  }

private:
  /// Returns false, adding nothing, if the axial projection cannot express a transformed texture.
  bool print_in(Format format, const Prefab& prefab, const Transform& transform, std::string& out) {
    format.longest_name = std::string_view::npos;
    format.version = host_.header().version;
    const Storage& storage = storage_of(prefab.map);
    const WriteOptions options;
    WriteReport report(prefab.map.text(), storage.limits);
    BrushEncoder encoder(options, storage.limits, storage_of(host_).axial_ties, report);
    Printer printer(format, style_, encoder, report);
    for (const Brush brush : prefab.map.brushes()) {
      encoder.drafts.clear();
      for (const Face face : brush.faces()) {
        FaceDefinition definition = face.definition();
        move_plane(definition, transform);
        encoder.drafts.push_back({std::move(definition), moved(face.uv_map(), transform),
                                  format.projection, format.has_equations(),
                                  face.source().location});
      }
      if (!encoder.drafts.empty()) printer.brush(0);
    }
    for (const Patch patch : prefab.map.patches()) {
      PatchDefinition definition = patch.definition();
      move_grid(definition.grid, transform);
      printer.patch(definition, 0);
    }
    std::vector<Diagnostic> problems = in_file(report.take(), prefab.path);
    if (format.projection == Projection::axial &&
        std::any_of(problems.begin(), problems.end(),
                    [](const Diagnostic& item) { return item.code == Code::alignment_lost; })) {
      return false;
    }
    const bool is_first_copy = reported_.insert(&prefab).second;
    for (Diagnostic& problem : problems) {
      if (is_first_copy || problem.severity == Severity::error)
        diagnostics_.add(std::move(problem));
    }
    out += printer.out;
    return true;
  }

  const Map& host_;
  DiagnosticList& diagnostics_;
  bool host_is_valve_;
  Style style_;
  std::set<const Prefab*> reported_;
};

/// Sets each prefab entity's keys as ericw-tools leaves them. No line is added or removed.
Result<Map> with_new_classes(const Map& map, const std::vector<PrefabUse>& uses) {
  Edits edits(map);
  for (const auto& [entity, prefab, transform] : uses) {
    edits.set_property(entity, "classname",
                       trimmed(entity.value("_external_map_classname").value_or("")));
    if (entity.value("origin")) edits.set_property(entity, "origin", "0 0 0");
  }
  return apply_edits(edits);
}

class PrefabExpander {
public:
  PrefabExpander(const Map& map, const PrefabOptions& options)
      : map_(map), options_(options), diagnostics_(storage_of(map).limits.max_diagnostics) {}

  Result<Map> expand() && {
    const PrefabTree tree(map_, options_, diagnostics_);
    std::optional<Map> map;
    if (!diagnostics_.failed()) map = take(with_new_classes(map_, tree.uses()));
    if (map) map = with_brushes(*map, tree.uses());
    if (map && !options_.keep_lines && map->dialect() == Dialect::mixed) {
      map = take(convert(*map, with_free_axes(format_of(map_)).dialect,
                         {.texture_header = options_.texture_header}));
    }
    if (!map) return {std::nullopt, diagnostics_.take()};
    return {*map, diagnostics_.take()};
  }

private:
  std::optional<Map> take(const Result<Map>& result) {
    for (const Diagnostic& problem : result.diagnostics()) diagnostics_.add(problem);
    return result ? std::optional(*result) : std::nullopt;
  }

  std::optional<Map> with_brushes(const Map& map, const std::vector<PrefabUse>& uses) {
    PrefabPrinter printer(map, options_, diagnostics_);
    std::string text;
    std::size_t copied = 0;
    for (const PrefabUse& use : uses) {
      const Source source = map.entities()[use.entity.index()].source();
      const std::size_t last_brace = source.location.offset + source.text.size() - 1;
      text += map.text().substr(copied, last_brace - copied);
      copied = last_brace;
      printer.print(*use.prefab, use.transform, text);
    }
    text += map.text().substr(copied);
    if (diagnostics_.failed()) return std::nullopt;
    const Storage& storage = storage_of(map);
    const Result<Map> whole = compiled::parse(
        text, {.game = map.game(), .axial_ties = storage.axial_ties, .limits = storage.limits});
    // Drop the warnings, which were already reported for the map and for each prefab.
    return whole ? std::optional(*whole) : take(whole);
  }

  const Map& map_;
  const PrefabOptions& options_;
  DiagnosticList diagnostics_;
};

} // namespace
} // namespace detail

Result<Map> expand_prefabs(const Map& map, const PrefabOptions& options) {
  const EntityRange entities = map.entities();
  if (std::none_of(entities.begin(), entities.end(), detail::is_prefab_use)) return map;
  return detail::PrefabExpander(map, options).expand();
}

} // namespace quakemap
