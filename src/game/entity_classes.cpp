// Looking classes up, and reading an entity with its class.

#include <quakemap/game/detail/class_store.hpp>
#include <quakemap/game/entity_classes.hpp>

namespace quakemap {
namespace {

const KeyDefinition* key_in(const EntityClass* definition, std::string_view key) {
  return definition != nullptr ? definition->find(key) : nullptr;
}

/// Escapes text into a pattern that matches only that text.
std::string as_pattern(std::string_view text) {
  std::string pattern;
  for (const char c : text) {
    if (c == '*' || c == '\\') pattern += '\\';
    pattern += c;
  }
  return pattern;
}

std::string bare_label(std::string_view label) {
  std::string bare = detail::folded_name(label);
  std::erase_if(bare, [](char c) { return c == '_' || detail::is_blank(c); });
  return bare;
}

} // namespace

std::span<const EntityClass> EntityClasses::all() const {
  if (!store_) return {};
  return store_->classes;
}

const EntityClass* EntityClasses::find(std::string_view name, ClassKind kind) const {
  if (!store_) return nullptr;
  const auto found = store_->by_name.find({name, kind});
  return found == store_->by_name.end() ? nullptr : &store_->classes[found->second];
}

TypedEntity EntityClasses::typed(Entity entity) const {
  const EntityClass* point = find(entity.classname(), ClassKind::point);
  const EntityClass* solid = find(entity.classname(), ClassKind::solid);
  const bool is_solid = !entity.brushes().empty() || !entity.patches().empty();
  return {entity, solid != nullptr && (is_solid || point == nullptr) ? solid : point};
}

std::vector<SurfaceRule> EntityClasses::link_rules() const {
  std::vector<SurfaceRule> rules;
  for (const EntityClass& known : all()) {
    if (known.kind == ClassKind::base || find(known.name, known.kind) != &known) continue;
    SurfaceRule rule{.classname = as_pattern(known.name)};
    for (const KeyDefinition& key : known.keys) {
      // build_level() already links these two keys, and most classes have no others.
      if (key.name == "target" || key.name == "targetname") continue;
      if (key.type == KeyType::link) rule.links.push_back(as_pattern(key.name));
      if (key.type == KeyType::name) rule.names.push_back(as_pattern(key.name));
    }
    const bool says_something = !rule.links.empty() || !rule.names.empty();
    if (says_something && !known.name.empty()) rules.push_back(std::move(rule));
  }
  return rules;
}

std::string_view TypedEntity::text(std::string_view key) const {
  const std::string_view written = source.value(key).value_or("");
  const KeyDefinition* known = key_in(definition, key);
  return detail::trimmed(written).empty() && known != nullptr ? known->default_value : written;
}

TypedValue<std::string_view> TypedEntity::choice(std::string_view key) const {
  return read(key, [known = key_in(definition, key)](std::string_view value) {
    const KeyChoice* found = known != nullptr ? detail::find_choice(*known, value) : nullptr;
    return found != nullptr ? std::optional(found->label) : std::nullopt;
  });
}

TypedValue<std::uint32_t> TypedEntity::flags(std::string_view key) const {
  TypedValue<std::uint32_t> result = read(key, parse_flags);
  const KeyDefinition* known = key_in(definition, key);
  if (result.value || known == nullptr || known->type != KeyType::flags) return result;
  std::uint32_t bits = 0;
  for (const KeyFlag& one : known->flags) bits |= one.on_by_default ? one.mask : 0;
  result.value = bits;
  return result;
}

std::optional<bool> TypedEntity::flag(std::string_view label, std::string_view key) const {
  const KeyDefinition* known = key_in(definition, key);
  if (known == nullptr) return std::nullopt;
  const std::string wanted = bare_label(label);
  for (const KeyFlag& one : known->flags) {
    if (bare_label(one.label) == wanted) return (flags(key).value_or(0) & one.mask) != 0;
  }
  return std::nullopt;
}

std::string TypedEntity::model() const {
  if (definition != nullptr) {
    for (const std::string_view expression : definition->models) {
      const std::optional<std::string> path = detail::ModelExpression::path(
          expression, [this](std::string_view key) { return text(key); });
      if (path && !path->empty()) return *path;
    }
  }
  return std::string(source.brushes().empty() && source.patches().empty() ? text("model") : "");
}

} // namespace quakemap
