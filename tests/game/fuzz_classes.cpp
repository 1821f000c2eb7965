// The three readers of entity classes, and all that is done with a class afterwards.

#include "support/fuzz.hpp"

#include <quakemap/compiled.hpp>
#include <quakemap/game/lint.hpp>

using namespace quakemap;

namespace {

std::string fault_in(const Result<EntityClasses>& classes) {
  static const Map map = *compiled::parse(R"({ "classname" "a" "spawnflags" "3" "style" "x" })");
  if (!classes) return has_errors(classes.diagnostics()) ? "" : "it failed without an error";
  for (const Diagnostic& item : classes.diagnostics()) {
    const bool is_placed = item.location.line != 0 && !item.file.empty();
    if (!is_placed && item.code != Code::too_many_diagnostics) return "a diagnostic has no place";
  }
  for (const EntityClass& known : classes->all()) {
    if (classes->find(known.name, known.kind) == nullptr) return "a class cannot be found";
    if (known.box && known.box->empty()) return "a box is inside out";
    const TypedEntity entity{map.entities()[0], &known};
    if (entity.flags().value != 3U) return "a default outweighs a value";
    static_cast<void>(entity.model());
  }
  static_cast<void>(classes->link_rules());
  return has_errors(lint_entities(map, *classes)) ? "lint gave an error" : "";
}

} // namespace

std::string check_input(std::string_view bytes) {
  const EntityClassOptions options{
      .include =
          [bytes](std::string_view) { return Result(std::string(bytes.substr(bytes.size() / 2))); },
      .max_keys = 1U << 14U,
      .limits = {.max_file_size = 1U << 18U}};
  std::string faults;
  for (const char* name : {"a.fgd", "a.def", "a.ent"})
    faults += fault_in(parse_entity_classes(bytes, name, options));
  return faults;
}
