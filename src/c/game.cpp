#include "files.hpp"

#include <quakemap/core/detail/path_text.hpp>
#include <quakemap/files/detail/names.hpp>
#include <quakemap/game/lint.hpp>

using namespace quakemap;
using namespace quakemap::c;

namespace {

/// `parse(bytes)` on one of the files, which its diagnostics then name.
template <class Parse> auto parse_listed(const Files& files, const std::string& name, Parse parse) {
  const Result<std::string> bytes = files.read(name);
  using Parsed = decltype(parse(*bytes));
  if (!bytes) return Parsed(std::nullopt, bytes.diagnostics());
  Parsed parsed = parse(*bytes);
  std::vector<Diagnostic> all = parsed.diagnostics();
  for (Diagnostic& item : all) {
    if (item.file.empty()) item.file = name;
  }
  return parsed ? Parsed(*std::move(parsed), std::move(all)) : Parsed(std::nullopt, std::move(all));
}

Result<RulesFile> rules_for(const qm_game_options& in) {
  RulesOptions options;
  if (in.files != nullptr)
    options = {in.files->config.contents_flags, in.files->config.surface_flags};
  const auto parse = [&options](std::string_view text) { return parse_rules(text, options); };
  if (in.rules_text != nullptr) return parse(in.rules_text);
  if (in.files == nullptr) {
    return in.rules_path != nullptr ? load_rules(detail::path_of(in.rules_path)) : RulesFile();
  }
  const Files& files = in.files->files;
  if (in.rules_path != nullptr) return parse_listed(files, in.rules_path, parse);
  if (!in.files->paths.rules.empty()) return load_rules(in.files->paths.rules, options);
  const std::string usual = "GameConfig.rules";
  return files.contains(usual) ? parse_listed(files, usual, parse) : RulesFile();
}

Result<EntityClasses> classes_among(const qm_files& game,
                                    const std::vector<std::filesystem::path>& names) {
  const std::vector<std::string>& usual = game.config.definitions;
  if (names.size() > 1) {
    return {std::nullopt,
            {{.message = "among files, name one file of classes, which may include others"}}};
  }
  if (names.empty() && !game.paths.definitions.empty()) {
    return load_entity_classes(game.paths.definitions);
  }
  if (names.empty() && (usual.empty() || !game.files.contains(usual[0]))) return EntityClasses();
  const std::string name = names.empty() ? usual[0] : detail::utf8_of(names[0]);
  const std::string folder(detail::folder_of(detail::folded_path(name)));
  const auto include = [&](std::string_view path) {
    return game.files.read(folder + std::string(path));
  };
  return parse_listed(game.files, name, [&](std::string_view text) {
    return parse_entity_classes(text, name, {.include = include});
  });
}

template <class Find>
qm_status find_typed(const qm_game* game, const qm_map* map, size_t entity, const char* key,
                     const void* out, Find find) {
  if (game == nullptr || map == nullptr || key == nullptr || out == nullptr)
    return QM_NULL_ARGUMENT;
  if (entity >= map->map.entities().size()) return QM_OUT_OF_RANGE;
  return guarded([&] { return find(game->classes.typed(map->map.entities()[entity])); });
}

} // namespace

qm_status qm_game_load(const qm_game_options* options, qm_game** game,
                       qm_diagnostics** diagnostics) {
  return create(options, game, diagnostics, [&]() -> qm_status {
    qm_game_options in;
    if (const qm_status status = read_options(options, in); status != QM_OK) return status;
    std::vector<std::filesystem::path> paths;
    for (size_t i = 0; i < in.entity_path_count; ++i) {
      if (in.entity_paths == nullptr || in.entity_paths[i] == nullptr) return QM_NULL_ARGUMENT;
      paths.push_back(detail::path_of(in.entity_paths[i]));
    }
    const Result<RulesFile> file = rules_for(in);
    const Result<EntityClasses> classes =
        in.files != nullptr ? classes_among(*in.files, paths) : load_entity_classes(paths);
    std::vector<Diagnostic> all = file.diagnostics();
    all.insert(all.end(), classes.diagnostics().begin(), classes.diagnostics().end());
    if (!file || !classes || (in.recover == 0 && has_errors(all))) {
      return deliver(Result<qm_game>(std::nullopt, all), "<rules>", game, diagnostics);
    }
    qm_game made{*classes, classes->link_rules()};
    made.rules.insert(made.rules.end(), file->rules.begin(), file->rules.end());
    return deliver(Result(std::move(made), all), "<rules>", game, diagnostics);
  });
}

void qm_game_free(qm_game* game) { delete game; }

qm_status qm_game_find_value(const qm_game* game, const qm_map* map, size_t entity, const char* key,
                             qm_string* out) {
  return find_typed(game, map, entity, key, out, [=](const TypedEntity& typed) {
    const std::string_view text = typed.text(key);
    if (!text.empty()) *out = to_c(text);
    return text.empty() ? QM_NOT_FOUND : QM_OK;
  });
}

qm_status qm_game_find_number(const qm_game* game, const qm_map* map, size_t entity,
                              const char* key, double* out) {
  return find_typed(game, map, entity, key, out, [=](const TypedEntity& typed) {
    const TypedValue<double> number = typed.number(key);
    if (number.value) *out = *number.value;
    if (number.state == ValueState::bad) return QM_FAILED;
    return number.value ? QM_OK : QM_NOT_FOUND;
  });
}

qm_status qm_game_find_flag(const qm_game* game, const qm_map* map, size_t entity,
                            const char* label, int32_t* out) {
  return find_typed(game, map, entity, label, out, [=](const TypedEntity& typed) {
    const std::optional<bool> flag = typed.flag(label);
    if (flag) *out = *flag;
    return flag ? QM_OK : QM_NOT_FOUND;
  });
}

qm_status qm_game_lint(const qm_game* game, const qm_map* map, qm_diagnostics** diagnostics) {
  if (diagnostics != nullptr) *diagnostics = nullptr;
  if (game == nullptr || map == nullptr || diagnostics == nullptr) return QM_NULL_ARGUMENT;
  return guarded([&] {
    *diagnostics = make_diagnostics(lint_entities(map->map, game->classes), map->file);
    return QM_OK;
  });
}
