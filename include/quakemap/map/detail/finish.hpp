#pragma once

// What can be settled only once the whole text is read.

#include <quakemap/map/detail/detect.hpp>
#include <quakemap/map/detail/storage.hpp>
#include <quakemap/map/entity.hpp>
#include <quakemap/parse/detail/reading.hpp>

#include <optional>

namespace quakemap::detail {

inline void find_classnames(Storage& storage) {
  Records& records = storage.records;
  const bool eternal = storage.header.version >= first_eternal_version;
  for (std::size_t i = 0; i + 1 < records.entities.size(); ++i) {
    EntityRecord& entity = records.entities[i];
    const auto look_for = [&](std::string_view key) {
      std::uint32_t property = records.entities[i + 1].first.property;
      while (entity.classname == EntityRecord::no_class && property-- > entity.first.property) {
        if (storage.property(records.properties[property]).key == key) entity.classname = property;
      }
    };
    look_for("classname");
    if (eternal) look_for("inherit");
    if (eternal) look_for("class");
  }
}

/// An id Tech 4 brush entity's origin. The game ignores worldspawn's.
inline Vec3 read_origin(Entity entity, Reading& reading) {
  const std::optional<std::string_view> text = entity.value("origin");
  if (!text || entity.brushes().empty() || entity.classname() == "worldspawn") return {};
  const std::optional<Vec3> origin = parse_vector(*text);
  if (origin && largest_component(*origin) <= coordinate_limit(reading.limits)) return *origin;
  reading.entity = static_cast<std::uint32_t>(entity.index());
  reading.report(origin ? coordinate_error(reading.limits)
                        : make_warning(Code::bad_property,
                                       "this entity's origin " + quote(*text) +
                                           " is not three numbers, so its brushes are not moved"),
                 entity.source().location);
  return {};
}

/// Moves plane equations, which are relative to their entity, into map space.
inline void apply_origins(Storage& storage, Reading& reading) {
  Records& records = storage.records;
  for (const Entity entity : EntityRange(&storage, 0, records.entities.size() - 1)) {
    storage.origins.push_back(read_origin(entity, reading));
  }
  for (const BrushRecord& brush : records.brushes) {
    for (std::size_t i = 0; i < brush.face_count; ++i) {
      Plane& plane = brush.planes[i];
      if (brush.faces[i].is_equation != 0) {
        plane.distance += dot(plane.normal, storage.origins[brush.entity]);
      }
    }
  }
}

/// Whether the entities suggest Half-Life. Lights decide, since Half-Life's are "red green blue
/// brightness" and Quake's are one number. Without lights, a class, key or WAD that only Half-Life
/// has decides.
inline bool has_half_life_entities(EntityRange entities) {
  std::size_t colored = 0;
  std::size_t plain = 0;
  bool marked = false;
  for (const Entity entity : entities) {
    const bool is_light = entity.classname().starts_with("light");
    const bool is_colored = is_light && parse_color(entity.value("_light").value_or(""));
    colored += std::size_t{is_colored};
    plain += std::size_t{is_light && !is_colored};
    if (colored + plain > 0) continue;
    const std::string_view wads = entity.value("wad").value_or("");
    for (const std::string_view own : {"multi_manager", "multisource", "game_counter"}) {
      marked |= entity.classname() == own;
    }
    marked |= entity.value("rendermode") || wads.find("halflife.wad") != std::string_view::npos ||
              wads.find("hlt.wad") != std::string_view::npos;
  }
  return colored + plain > 0 ? colored >= plain : marked;
}

inline void finish(Storage& storage, Reading& reading, std::optional<Game> named_game) {
  Records& records = storage.records;
  const bool has_entities = !records.entities.empty();
  records.entities.push_back({.first = records.next_items(), .start = {}});
  find_classnames(storage);

  const bool is_named = named_game && named_game != Game::custom;
  const Evidence evidence{
      records.traits, storage.header,
      has_entities ? Entity(&storage, 0).value("mapversion").value_or("") : "",
      !is_named && may_be_half_life(records.traits, storage.header) &&
          has_half_life_entities(EntityRange(&storage, 0, records.entities.size() - 1))};
  // A custom game stores its maps in the format of one of the known games.
  const Game form = is_named ? *named_game : detect_game(evidence);
  storage.game = named_game.value_or(form);
  storage.form = form;
  storage.dialect = detect_dialect(evidence, form);
  if (form == Game::doom3 || form == Game::quake4 || records.traits.has(Trait::equation)) {
    apply_origins(storage, reading);
  }
}

} // namespace quakemap::detail
