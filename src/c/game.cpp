#include "handles.hpp"

#include <quakemap/core/detail/path_text.hpp>
#include <quakemap/game/lint.hpp>

using namespace quakemap;
using namespace quakemap::c;

namespace {

Result<RulesFile> rules_for(const qm_game_options& in) {
  if (in.rules_text != nullptr) return parse_rules(in.rules_text);
  return in.rules_path != nullptr ? load_rules(detail::path_of(in.rules_path)) : RulesFile();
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
    const Result<EntityClasses> classes = load_entity_classes(paths);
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
