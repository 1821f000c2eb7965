#include "game_files.hpp"

#include "output.hpp"

#include <quakemap/core/report.hpp>

#include <algorithm>
#include <filesystem>

namespace dump_map {
namespace {

using namespace quakemap;

template <class T> void take(Result<T> result, T& value, std::vector<Diagnostic>& diagnostics) {
  diagnostics.insert(diagnostics.end(), result.diagnostics().begin(), result.diagnostics().end());
  if (result) value = *std::move(result);
}

void describe_classes(Output& out, const EntityClasses& classes) {
  for (const EntityClass& known : classes.all()) {
    if (known.kind == ClassKind::base) continue;
    out.print("{} ({})\n", printable(known.name),
              known.kind == ClassKind::point ? "point" : "solid");
    for (const KeyDefinition& key : known.keys) {
      out.print("  {}: {}{}{}\n", printable(key.name),
                key.type_name.empty() ? "string" : printable(key.type_name),
                key.default_value.empty() ? "" : " = ", printable(key.default_value));
      for (const KeyChoice& choice : key.choices) {
        out.print("    {} {}\n", printable(choice.value), printable(choice.label));
      }
      for (const KeyFlag& flag : key.flags)
        out.print("    {} {}\n", flag.mask, printable(flag.label));
    }
  }
}

ExitCode inspect_classes(const Options& options) {
  const Result<EntityClasses> read =
      load_entity_classes(path_of(options.file), {.follow_includes = options.mode != Mode::stats,
                                                  .limits = options.limits});
  report(read.diagnostics(), options.file);
  const ExitCode outcome = outcome_of(read.diagnostics(), options);
  if (outcome == ExitCode::bad_usage_or_file) return outcome;
  const EntityClasses classes = read ? *read : EntityClasses();
  const auto count = [&classes](ClassKind kind) {
    return std::count_if(classes.all().begin(), classes.all().end(),
                         [kind](const EntityClass& known) { return known.kind == kind; });
  };
  Output out;
  if (options.mode == Mode::describe) describe_classes(out, classes);
  if (options.mode == Mode::stats) {
    out.print("{{\"point\": {}, \"solid\": {}, \"base\": {}}}\n", count(ClassKind::point),
              count(ClassKind::solid), count(ClassKind::base));
  }
  return finish(out) ? outcome : ExitCode::bad_usage_or_file;
}

} // namespace

GameFiles read_game_files(GameSources sources, const Options& options) {
  GameFiles game;
  game.diagnostics = sources.diagnostics;
  game.sources = std::move(sources);
  const GameConfig& config = game.sources.config;
  const GamePaths& found = game.sources.paths;
  if (const auto path = options.rules.empty() ? found.rules : path_of(options.rules);
      !path.empty()) {
    take(load_rules(path, {config.contents_flags, config.surface_flags, options.limits}),
         game.rules, game.diagnostics);
  }
  std::vector<std::filesystem::path> paths(options.entities.size());
  std::transform(options.entities.begin(), options.entities.end(), paths.begin(), path_of);
  if (!found.definitions.empty()) paths.insert(paths.begin(), found.definitions);
  take(load_entity_classes(paths, {.limits = options.limits}), game.classes, game.diagnostics);
  return game;
}

std::optional<ExitCode> inspect_game_file(const Options& options) {
  const bool has_classes = is_entity_class_file(path_of(options.file));
  if (!has_classes && !is_script_or_config(options)) return std::nullopt;
  if (options.mode != Mode::describe && options.mode != Mode::stats &&
      options.mode != Mode::check) {
    report_error(Code::invalid_argument,
                 "this is no map, so it takes only --stats, --check or --lint", options.file);
    return ExitCode::bad_usage_or_file;
  }
  return has_classes ? inspect_classes(options) : inspect_script_or_config(options);
}

} // namespace dump_map
