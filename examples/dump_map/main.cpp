// dump_map: quakemap's command line. docs/dump_map.md is its manual.

#include "check_level.hpp"
#include "describe.hpp"
#include "export_level.hpp"
#include "game_files.hpp"
#include "inspection.hpp"
#include "json.hpp"
#include "options.hpp"
#include "output.hpp"
#include "read_map.hpp"
#include "system.hpp"
#include "write_map.hpp"

#include <quakemap/core/threads.hpp>

#include <algorithm>
#include <cstdio>
#include <exception>
#include <string_view>
#include <tuple>

namespace dump_map {
namespace {

using namespace quakemap;

Inspection inspect(const Result<Map>& map, Mode mode, const ParallelFor& parallel_for) {
  Inspection inspection{{}, {}, map.diagnostics()};
  if (!map) return inspection;
  inspection.map = *map;
  inspection.totals = measure(*map, parallel_for);
  std::vector<Diagnostic>& all = inspection.diagnostics;
  all.insert(all.end(), inspection.totals.diagnostics.begin(), inspection.totals.diagnostics.end());
  if (mode == Mode::check) {
    if (const auto error = check_patch_limit(*map)) all.push_back(*error);
  }
  // Those with no line go last.
  const auto order = [](const Diagnostic& item) {
    return std::tuple(std::string_view(item.file), item.location.line - 1, item.location.column,
                      item.code);
  };
  std::sort(all.begin(), all.end(),
            [&](const Diagnostic& a, const Diagnostic& b) { return order(a) < order(b); });
  return inspection;
}

ExitCode run(Options options) {
  if (const std::optional<ExitCode> outcome = inspect_game_file(options)) return *outcome;
  const std::string_view name = options.input_name();
  const ParallelFor parallel_for = standard_threads(options.threads);
  GameSources sources = read_game_config(options);
  const Result<Map> map = read_map(options, parallel_for);
  if (map) open_game_sources(sources, *map, options);
  const GameFiles game = read_game_files(std::move(sources), options);
  report(game.diagnostics, name);
  const ExitCode of_game = outcome_of(game.diagnostics, options);
  if (of_game == ExitCode::bad_usage_or_file) return of_game;

  const Inspection inspection = inspect(with_prefabs(map, game.sources, options),
                                        options.lint ? Mode::level : options.mode, parallel_for);
  report(inspection.diagnostics, name);
  if (!inspection.map && inspection.diagnostics.front().code == Code::file_error) {
    return ExitCode::bad_usage_or_file;
  }
  if (options.mode == Mode::level || options.lint || (options.mode == Mode::check && options.seal))
    return check_level(inspection, game, options);

  Output out;
  if (options.mode == Mode::describe) describe(out, inspection, name);
  if (options.mode == Mode::stats) write_stats(out, inspection);
  if (options.mode == Mode::json) write_json(out, inspection);
  if (!finish(out)) return ExitCode::bad_usage_or_file;
  const ExitCode of_map = outcome_of(inspection.diagnostics, options);
  if (of_map != ExitCode::done || of_game != ExitCode::done || !inspection.map) {
    return ExitCode::bad_map;
  }
  if (options.mode != Mode::output) return ExitCode::done;
  return options.format == OutputFormat::map ? write_map(*inspection.map, game.sources, options)
                                             : export_level(*inspection.map, game, options);
}

} // namespace
} // namespace dump_map

int main(int argc, char** argv) {
  using dump_map::ExitCode;
  try {
    const auto command = dump_map::read_command_line(dump_map::start_up(argc, argv));
    const auto* options = std::get_if<dump_map::Options>(&command);
    return static_cast<int>(options != nullptr ? dump_map::run(*options)
                                               : std::get<ExitCode>(command));
  } catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "dump_map: %s\n", error.what()));
    return static_cast<int>(ExitCode::bad_usage_or_file);
  }
}
