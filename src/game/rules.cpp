#include <quakemap/compiled.hpp>
#include <quakemap/core/detail/file.hpp>
#include <quakemap/core/detail/path_text.hpp>
#include <quakemap/game/detail/rule_reader.hpp>

#include <set>

namespace quakemap {
namespace {

Result<RulesFile> read_rules(std::string_view bytes, const std::string& name,
                             const RulesOptions& options) {
  using namespace detail;
  Result<std::string> decoded = foreign_text(bytes, options.limits);
  if (!decoded) return {std::nullopt, in_file(std::move(decoded).diagnostics(), name)};
  RulesFile file{.text = std::make_shared<GameText>(name, *std::move(decoded))};
  const Result<Map> blocks = compiled::parse_borrowed(
      file.text->text(), {.recover = true, .game = Game::custom, .limits = options.limits});
  if (!blocks) return {std::nullopt, in_file(blocks.diagnostics(), name)};

  DiagnosticList diagnostics(options.limits.max_diagnostics);
  std::set<std::size_t> damaged;
  for (Diagnostic& problem : in_file(blocks.diagnostics(), name)) {
    // The parser's warnings are about what a map should have, so they do not apply to rules.
    if (problem.severity != Severity::error) continue;
    if (problem.entity) damaged.insert(*problem.entity);
    diagnostics.add(std::move(problem));
  }
  RuleReader reader(*file.text, options, diagnostics);
  for (const Entity block : blocks->entities()) {
    if (damaged.contains(block.index())) continue;
    if (std::optional<SurfaceRule> rule = reader.read(block)) {
      file.rules.push_back(*std::move(rule));
      file.locations.push_back(block.source().location);
    }
    if (diagnostics.stopped()) return {std::nullopt, diagnostics.take()};
  }
  return {std::move(file), diagnostics.take()};
}

} // namespace

Result<RulesFile> parse_rules(std::string_view text, const RulesOptions& options) {
  return read_rules(text, "", options);
}

Result<RulesFile> load_rules(const std::filesystem::path& path, const RulesOptions& options) {
  const std::string name = detail::utf8_of(path);
  const Result<detail::FileBytes> file = detail::read_file(path, options.limits);
  if (!file) return {std::nullopt, detail::in_file(file.diagnostics(), name)};
  return read_rules(file->bytes, name, options);
}

} // namespace quakemap
