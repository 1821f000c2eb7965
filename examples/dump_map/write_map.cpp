#include "write_map.hpp"

#include "output.hpp"
#include "read_map.hpp"
#include "textures.hpp"

#include <quakemap/write/convert.hpp>
#include <quakemap/write/save.hpp>

#include <optional>
#include <string_view>

namespace dump_map {

using namespace quakemap;

ExitCode write_map(const Map& map, const GameSources& game, const Options& options) {
  // Search lazily: most conversions need no texture size, and then a missing WAD does not matter.
  std::optional<TextureLibrary> textures;
  bool searched = false;
  const auto lookup = [&](std::string_view name) {
    if (!std::exchange(searched, true)) {
      const Result<TextureLibrary> found = find_textures(map, game, options);
      report(found.diagnostics(), options.input_name());
      if (found) textures = *found;
    }
    return textures ? texture_header(*textures, name) : std::nullopt;
  };
  const Result<Map> result = options.to ? convert(map, *options.to, {lookup}) : map;
  if (searched && !textures) return ExitCode::bad_usage_or_file;
  report(result.diagnostics(), map_text_name(options));
  if (!result || (options.strict && !result.diagnostics().empty())) return ExitCode::bad_map;

  const Result<std::size_t> saved = save(*result, path_of(options.output));
  report(saved.diagnostics(), options.output);
  return saved ? ExitCode::done : ExitCode::bad_usage_or_file;
}

} // namespace dump_map
