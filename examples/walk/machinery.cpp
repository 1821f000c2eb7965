#include "machinery.hpp"

#include <quakemap/compiled.hpp>

#include <algorithm>
#include <utility>

namespace walk {

using namespace quakemap;

namespace {

constexpr double never = 1e30;

bool is_one_of(const LevelEntity& entity, std::initializer_list<std::string_view> classnames) {
  return std::ranges::find(classnames, entity.source.classname()) != classnames.end();
}

bool is_tripwire(const LevelEntity& entity) {
  return is_one_of(entity, {"trigger_once", "trigger_multiple", "trigger_secret"});
}

/// Whether it fires its own targets once it has been fired.
bool passes_on(const LevelEntity& entity) {
  const std::string_view classname = entity.source.classname();
  return is_tripwire(entity) || classname.ends_with("_relay") ||
         classname.starts_with("func_door") ||
         is_one_of(entity, {"func_button", "trigger_counter", "target_delay"});
}

bool fires(const Link& link) {
  return !link.key.starts_with("killtarget") && !link.key.starts_with("pathtarget");
}

double firings_needed(const LevelEntity& entity) {
  const double count = entity.source.number("count").value_or(0);
  return is_one_of(entity, {"trigger_counter"}) ? (count > 0 ? count : 2) : 1;
}

bool can_be_touched(const LevelEntity& entity) {
  const bool no_touch =
      is_tripwire(entity) && (entity.source.flags("spawnflags").value_or(0) & 1U) != 0;
  return entity.model && !no_touch;
}

/// For each entity, whether a chain of links leads to it from something that the player can touch.
/// Monsters and keys are not simulated, so the doors that wait for them open for the player
/// instead.
std::vector<bool> find_wired(std::span<const LevelEntity> entities) {
  std::vector<bool> wired(entities.size());
  std::vector<bool> is_source(entities.size());
  std::vector<double> firings(entities.size());
  std::vector<std::size_t> sources;
  const auto add_source = [&](std::size_t entity) {
    if (!is_source[entity]) sources.push_back(entity);
    is_source[entity] = true;
  };
  for (std::size_t i = 0; i < entities.size(); ++i) {
    if (can_be_touched(entities[i]) &&
        (is_tripwire(entities[i]) || is_one_of(entities[i], {"func_button"})))
      add_source(i);
  }
  while (!sources.empty()) {
    const LevelEntity& source = entities[sources.back()];
    sources.pop_back();
    for (const Link& link : source.links) {
      for (const std::size_t target : fires(link) ? link.targets : std::span<const std::size_t>()) {
        wired[target] = true;
        if (++firings[target] >= firings_needed(entities[target]) && passes_on(entities[target]))
          add_source(target);
      }
    }
  }
  return wired;
}

} // namespace

Machinery::Machinery(Level level) : level_(std::move(level)), world_(level_.colliders()) {
  const std::vector<bool> wired = find_wired(level_.entities());
  for (const LevelEntity& entity : level_.entities()) {
    Part& part = parts_.emplace_back(Part{Mover::of(level_, entity, wired[parts_.size()])});
    if (part.mover) world_[*entity.model].pose = part.mover->pose();
    const bool waits = is_one_of(entity, {"trigger_teleport"}) &&
                       !entity.source.value("targetname").value_or("").empty();
    part.awake_until = waits || !can_be_touched(entity) ? -1 : never;
  }
}

void Machinery::resume(const Machinery& earlier, const Changes& models) {
  for (const std::vector<Match>* matches : {&models.kept, &models.changed}) {
    for (const Match match : *matches) {
      const std::size_t entity = level_.models()[match.after].entity;
      const Part& was = earlier.parts_[earlier.level_.models()[match.before].entity];
      std::optional<Mover>& mover = parts_[entity].mover;
      if (mover && was.mover) mover->resume(*was.mover);
      if (mover) world_[match.after].pose = mover->pose();
      // Removed triggers come back on a reload, so that the mapper can test them again.
      if (was.gone && !is_tripwire(level_.entities()[entity])) remove(entity);
    }
  }
}

std::vector<const LevelEntity*> Machinery::advance(Body& player, double seconds) {
  time_ += seconds;
  // Targets that these fire in turn wait for the next step, so a cycle of links cannot hang the
  // game.
  std::vector<std::size_t> due;
  for (; !delayed_.empty() && delayed_.begin()->first <= time_; delayed_.erase(delayed_.begin())) {
    due.push_back(delayed_.begin()->second);
  }
  std::ranges::sort(due);
  due.erase(std::unique(due.begin(), due.end()), due.end());
  for (const std::size_t entity : due) fire_targets(entity);

  for (std::size_t i = 0; i < parts_.size(); ++i) {
    Part& part = parts_[i];
    if (part.mover && !part.gone && part.mover->advance(world_, player, seconds))
      fire_targets_later(i);
  }

  std::vector<std::size_t> touched;
  compiled::for_each_overlap(
      world_, player.shape, player.position, Contents::trigger,
      [&](std::size_t model, Hull /*hull*/) { touched.push_back(level_.models()[model].entity); });
  std::vector<const LevelEntity*> set_off;
  for (const std::size_t trigger : touched) {
    if (touch(trigger)) set_off.push_back(&level_.entities()[trigger]);
  }
  return set_off;
}

bool Machinery::touch(std::size_t trigger) {
  const LevelEntity& entity = level_.entities()[trigger];
  if (time_ > parts_[trigger].awake_until) return false;
  if (is_tripwire(entity)) fire(trigger);
  const bool pushes_once = is_one_of(entity, {"trigger_push"}) &&
                           (entity.source.flags("spawnflags").value_or(0) & 1U) != 0;
  if (pushes_once) remove(trigger);
  return true;
}

void Machinery::fire(std::size_t entity) {
  const LevelEntity& source = level_.entities()[entity];
  Part& part = parts_[entity];
  if (part.gone || time_ < part.asleep_until) return;
  if (part.mover) return part.mover->fire();
  if (is_one_of(source, {"trigger_teleport"}))
    part.awake_until = std::max(part.awake_until, time_ + 0.2);
  const bool counts = is_one_of(source, {"trigger_counter"});
  if (!passes_on(source) || (counts && ++part.count != firings_needed(source))) return;
  fire_targets_later(entity);
  if (!is_tripwire(source)) return;
  const double wait = source.source.number("wait").value_or(0);
  part.asleep_until = !is_one_of(source, {"trigger_multiple"}) || wait < 0
                          ? never
                          : time_ + (wait > 0 ? wait : 0.2);
}

void Machinery::fire_targets_later(std::size_t entity) {
  delayed_.emplace(time_ + level_.entities()[entity].source.number("delay").value_or(0), entity);
}

void Machinery::fire_targets(std::size_t entity) {
  for (const Link& link : level_.entities()[entity].links) {
    for (const std::size_t target : link.targets) {
      if (fires(link)) fire(target);
      if (link.key.starts_with("killtarget")) remove(target);
    }
  }
}

void Machinery::remove(std::size_t entity) {
  const LevelEntity& source = level_.entities()[entity];
  if (source.source.classname() == "worldspawn") return;
  parts_[entity].gone = true;
  if (source.model) world_[*source.model].collider = nullptr;
}

} // namespace walk
