#include "check_level.hpp"

#include "build_level.hpp"
#include "level_json.hpp"
#include "output.hpp"
#include "read_map.hpp"
#include "sealing.hpp"
#include "textures.hpp"

#include <quakemap/core/threads.hpp>
#include <quakemap/export/images.hpp>
#include <quakemap/game/lint.hpp>
#include <quakemap/level/lint_placement.hpp>

#include <algorithm>
#include <optional>
#include <tuple>
#include <vector>

namespace dump_map {
namespace {

using namespace quakemap;

void append(std::vector<Diagnostic>& all, const std::vector<Diagnostic>& more) {
  all.insert(all.end(), more.begin(), more.end());
}

/// Reports missing or damaged images. With nowhere to search, none is reported as missing.
std::vector<Diagnostic> lint_textures([[maybe_unused]] const Level& level,
                                      [[maybe_unused]] const TextureLibrary& textures,
                                      [[maybe_unused]] const Options& options) {
#ifdef DUMP_MAP_HAS_TEXTURE
  if (options.textures.empty() && options.game_config.empty() && level.map().wad_key().empty())
    return {};
  const ExportOptions loading{.textures = textures,
                              .parallel_for = standard_threads(options.threads),
                              .max_texture_pixels = options.max_texture_pixels};
  return load_images(level, loading, [](const Image& /*image*/) { return 0; }).diagnostics();
#else
  return {};
#endif
}

/// Sorts into file order. A bad value that both the level and its class report is kept once.
void put_in_order(std::vector<Diagnostic>& all) {
  const auto place = [](const Diagnostic& item) {
    return std::tie(item.file, item.location.line, item.location.column, item.code);
  };
  std::sort(all.begin(), all.end(), [&](const Diagnostic& a, const Diagnostic& b) {
    return place(a) != place(b) ? place(a) < place(b) : a.message < b.message;
  });
  const auto repeats = [&](const Diagnostic& a, const Diagnostic& b) {
    return a.code == Code::bad_property && place(a) == place(b);
  };
  all.erase(std::unique(all.begin(), all.end(), repeats), all.end());
}

/// Adds all that it finds to `found`.
std::optional<Level> examine(const Map& map, const GameFiles& game, const TextureLibrary& textures,
                             const Options& options, std::vector<Diagnostic>& found) {
  const LevelOptions building = level_options(options, game, textures);
  const Result<Level> level = make_level(map, building);
  append(found, asked_for(level.diagnostics(), options));
  if (level && options.bake) {
    Progress progress;
    append(found, bake_level(*level, textures, options, progress).diagnostics());
  }
  if (!options.game) append(found, lint_game(map));
  if (options.lint) {
    append(found, lint_entities(map, game.classes));
    append(found, lint_rules(map, game.rules, building.texture_header));
    if (level) append(found, lint_placement(*level));
    if (level) append(found, lint_textures(*level, textures, options));
  }
  put_in_order(found);
  return level ? std::optional(*level) : std::nullopt;
}

} // namespace

ExitCode check_level(const Inspection& inspection, const GameFiles& game, const Options& options) {
  std::vector<Diagnostic> found;
  std::optional<Level> level;
  if (inspection.map) {
    const Result<TextureLibrary> textures = find_textures(*inspection.map, game.sources, options);
    found = textures.diagnostics();
    if (textures) level = examine(*inspection.map, game, *textures, options, found);
    report(found, map_text_name(options));
    if (!textures || (level && !save_point_file(*level, options)))
      return ExitCode::bad_usage_or_file;
  }
  std::vector<Diagnostic> all = game.diagnostics;
  append(all, inspection.diagnostics);
  append(all, found);

  Output out;
  if (options.mode == Mode::level) write_level(out, level, all, options);
  return finish(out) ? outcome_of(all, options) : ExitCode::bad_usage_or_file;
}

} // namespace dump_map
