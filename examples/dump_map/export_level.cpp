#include "export_level.hpp"

#include "build_level.hpp"
#include "output.hpp"
#include "picture/render.hpp"
#include "progress.hpp"
#include "read_map.hpp"
#include "sealing.hpp"
#include "textures.hpp"

#include <quakemap/cells/view.hpp>
#include <quakemap/core/save_file.hpp>
#include <quakemap/core/threads.hpp>
#include <quakemap/export/export.hpp>
#include <quakemap/game/lint.hpp>

#include <algorithm>
#include <filesystem>

namespace dump_map {
namespace {

using namespace quakemap;

ExitCode refuse(std::string reason, std::string_view file) {
  report_error(Code::invalid_argument, std::move(reason), file);
  return ExitCode::bad_usage_or_file;
}

class Exporter {
public:
  Exporter(const Options& options, const TextureLibrary& textures)
      : options_(options), export_{.textures = textures,
                                   .parallel_for = standard_threads(options.threads),
                                   .max_texture_pixels = options.max_texture_pixels} {}

  ExitCode run(const Map& map, const GameFiles& game) {
    const bool is_picture = options_.format == OutputFormat::png;
    progress_.start("Building the level");
    LevelOptions building = level_options(options_, game, export_.textures);
    building.seal = building.seal || (is_picture && asks_for_overview(map));
    // A .glb carries the hulls of triggers, which are brush entities.
    const BrushRange brushes = map.brushes();
    building.collision = options_.format == OutputFormat::glb &&
                         std::any_of(brushes.begin(), brushes.end(), [&map](Brush brush) {
                           return map.entities()[brush.entity_index()].classname() != "worldspawn";
                         });
    const Result<Level> level = make_level(map, building);
    const bool is_sound = passes(asked_for(level.diagnostics(), options_));
    if (level && !save_point_file(*level, options_)) return ExitCode::bad_usage_or_file;
    if (!is_sound || !level) return ExitCode::bad_map;
    if (options_.vis && !options_.from.empty()) {
      view_.emplace(level->cells()).look_around(level->space().point(options_.from.front()));
      export_.view = &*view_;
    }
    if (options_.bake && !bake(*level)) return ExitCode::bad_map;
    export_.progress = progress_.start("Textures");
    return is_picture ? write_picture(*level) : write_model(*level);
  }

private:
  bool passes(const std::vector<Diagnostic>& diagnostics) {
    progress_.clear();
    report(diagnostics, map_text_name(options_));
    return options_.strict ? diagnostics.empty() : !has_errors(diagnostics);
  }

  bool bake(const Level& level) {
    if (options_.format == OutputFormat::obj) {
      return passes({{.code = Code::data_lost,
                      .severity = Severity::warning,
                      .message = "an .obj has no place for lightmaps; write a .glb to keep them"}});
    }
    const Result<BakedLight> light = bake_level(level, export_.textures, options_, progress_);
    if (light) export_.lightmaps = lightmap_images(*light);
    return passes(light.diagnostics());
  }

  template <class T> ExitCode outcome_of_saving(const Result<T>& saved) {
    progress_.clear();
    report(saved.diagnostics(), options_.output);
    return saved ? ExitCode::done : ExitCode::bad_usage_or_file;
  }

  ExitCode write_model([[maybe_unused]] const Level& level) {
#ifdef DUMP_MAP_HAS_EXPORT
    const std::filesystem::path path = path_of(options_.output);
    const auto files = export_files(level, path, export_);
    if (!files && files.diagnostics().front().code != Code::limit_exceeded) {
      return outcome_of_saving(files);
    }
    if (!passes(files.diagnostics())) return ExitCode::bad_map;
    progress_.start("Saving");
    return outcome_of_saving(save_files(*files, path.parent_path()));
#else
    progress_.clear();
    return refuse("this build cannot export: it was made without tinygltf or stb", options_.output);
#endif
  }

  [[nodiscard]] bool asks_for_overview(const Map& map) const {
    if (options_.view) return options_.view == Outlook::overview;
    return options_.from.empty() && std::ranges::none_of(map.entities(), [](Entity entity) {
             return entity.classname().starts_with("info_player_");
           });
  }

  /// Returns nullopt for the overview, which also shows a leak best.
  [[nodiscard]] std::optional<Viewpoint> viewpoint_in(const Scene& scene) const {
    if (options_.view == Outlook::overview) return std::nullopt;
    if (!options_.view && options_.from.empty() && !scene.trail.empty()) return std::nullopt;
    std::optional<Viewpoint> viewpoint = scene.start;
    if (!options_.view && !options_.from.empty()) viewpoint = {options_.from.front(), {}};
    if (viewpoint && options_.look) viewpoint->forward = *options_.look;
    return viewpoint;
  }

  ExitCode write_picture([[maybe_unused]] const Level& level) {
#ifdef DUMP_MAP_HAS_TEXTURE
    const auto textures =
        load_images(level, export_, [](Image image) { return Mipmap(std::move(image)); });
    if (!passes(textures.diagnostics())) return ExitCode::bad_map;
    Scene scene = make_scene(level, *textures, export_.lightmaps, export_.view);
    if (const Leak* leak = level.cells().leak(); leak != nullptr && options_.seal) {
      scene.trail = leak->trail;
    }
    if (view_ && !viewpoint_in(scene)) scene.marks.push_back(options_.from.front());
    if (options_.view == Outlook::start && !scene.start) {
      return refuse("there is no player start to look from; use --view overview",
                    options_.input_name());
    }
    const Image picture = render(scene, {options_.width, options_.height, viewpoint_in(scene),
                                         export_.parallel_for, progress_.start("Drawing")});
    progress_.start("Saving");
    const Result<std::string> png = encode_png(picture);
    return png ? outcome_of_saving(save_file(path_of(options_.output), *png))
               : outcome_of_saving(png);
#else
    progress_.clear();
    return refuse("this build cannot draw pictures: it was made without stb", options_.output);
#endif
  }

  const Options& options_;
  ExportOptions export_;
  Progress progress_;
  std::optional<View> view_; ///< From the first --from, with --vis.
};

} // namespace

ExitCode export_level(const Map& map, const GameFiles& game, const Options& options) {
  // This is only advice here, so it does not fail --strict.
  if (!options.game) report(lint_game(map), options.input_name());
  const Result<TextureLibrary> textures = find_textures(map, game.sources, options);
  report(textures.diagnostics(), options.input_name());
  return textures ? Exporter(options, *textures).run(map, game) : ExitCode::bad_usage_or_file;
}

} // namespace dump_map
