#pragma once

// A BZFlag world to a Map.

#include <quakemap/import/detail/assembler.hpp>
#include <quakemap/import/detail/bzw_groups.hpp>
#include <quakemap/import/detail/bzw_links.hpp>
#include <quakemap/import/detail/image_names.hpp>

#include <map>
#include <numbers>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace quakemap::detail {

class BzwConverter {
public:
  BzwConverter(const BzwWorld& source, const BzwMapOptions& options)
      : world_(&source), options_(options), report_(source.text, options.limits.map),
        map_(report_, options.limits, "bz_") {}

  Result<Map> run() {
    if (!is_positive(options_.scale) || !is_positive(options_.face_thickness)) {
      return {std::nullopt,
              {make_error(Code::invalid_argument, "the scale and thickness must be above zero")}};
    }
    for (const char* stock : {"basetop", "basewall", "boxwall", "caution", "mesh", "pyrwall",
                              "roof", "std_ground", "wall"}) {
      image_name(stock);
    }
    for (const auto& [key, value] : world_->properties) map_.set_foreign(world, key, value);
    GroupExpander expander(*world_, options_.limits, report_, map_);
    const std::vector<PlacedObject>& objects = expander.run(options_.scale);
    if (options_.ground) add_ground();
    for (const PlacedObject& placed : objects) {
      if (!report_.stopped()) add(placed);
    }
    link_teleporters(world_->links, sides_, options_.limits, report_, map_);
    return map_.finish();
  }

private:
  static constexpr std::size_t world = MapAssembler::worldspawn;

  void add_ground() {
    const double r = world_->half_size * options_.scale;
    const double out = r + 2 * options_.scale;
    const double top = world_->wall_height * options_.scale;
    if (r <= 0 ||
        !map_.add_box(world, {{-out, -out, r - out}, {out, out, 0}}, "std_ground", world_->place)) {
      report_.warn(Code::bad_object,
                   "the world's size is not above zero or too large, so the ground is left out",
                   world_->place);
      return;
    }
    for (const Bounds& wall :
         {Bounds{{-out, -out, 0}, {-r, out, top}}, Bounds{{r, -out, 0}, {out, out, top}},
          Bounds{{-r, -out, 0}, {r, -r, top}}, Bounds{{-r, r, 0}, {r, out, top}}}) {
      if (top > 0) map_.add_box(world, wall, "wall", world_->place);
    }
  }

  /// Warns once for an object, however often it is placed.
  void warn_of(const BzwObject& object, std::string_view fault) {
    if (!warned_.insert(&object).second) return;
    report_.warn(Code::bad_object, "this " + quote(object.keyword) + ' ' + std::string(fault),
                 object.place);
  }

  void add(const PlacedObject& placed) {
    const BzwObject& object = *placed.object;
    transform_ = placement_in(placed.instance->transform, object);
    switch (object.kind) {
    case BzwKind::teleporter: add_teleporter(placed); break;
    case BzwKind::water: add_water(placed); break;
    case BzwKind::other: add_point_entity(placed); break;
    case BzwKind::base:
    case BzwKind::zone:
      if (!add_part(add_entity(placed), placed.parts->front(), placed)) map_.drop_last_entity();
      break;
    default: add_solids(*placed.parts, placed);
    }
  }

  std::size_t add_entity(const PlacedObject& placed) {
    const BzwObject& object = *placed.object;
    const std::size_t entity =
        map_.add_entity("bz_" + tool_safe_name(object.keyword), object.place);
    std::string_view team;
    for (const BzwInstance* at = placed.instance; at->group && object.kind == BzwKind::base;
         at = at->parent) {
      team = traits_of(*at->group).team.value_or(team);
    }
    bool named = false;
    for (const auto& [key, value] : object.properties) {
      named |= equal_ignoring_case(key, "name");
      if (team.empty() || !equal_ignoring_case(key, "color")) map_.set_foreign(entity, key, value);
    }
    if (!named) map_.set(entity, "name", object.name);
    map_.set(entity, "color", team);
    return entity;
  }

  void add_point_entity(const PlacedObject& placed) {
    const std::size_t entity = add_entity(placed);
    if (!map_.set_origin(entity, transform_.offset)) {
      warn_of(*placed.object, "lies too far out, so it has no origin");
    }
    set_angle(entity, transform_.axes[0]);
  }

  void set_angle(std::size_t entity, Vec3 way) {
    const double degrees = std::atan2(way.y, way.x) * 180 / std::numbers::pi;
    const double angle = to_six_decimals({degrees < 0 ? degrees + 360 : degrees}).x;
    if (is_positive(angle)) map_.set(entity, "angle", format_number(angle));
  }

  void add_water(const PlacedObject& placed) {
    const Vec3 corner =
        Vec3{world_->half_size, world_->half_size, placed.object->position.z} * options_.scale;
    if (!map_.add_box(world, {{-corner.x, -corner.y, 0}, corner}, "*water", placed.object->place)) {
      warn_of(*placed.object, "is not above the ground or too high, so it is left out");
    }
  }

  void add_solids(std::span<const BzwPart> parts, const PlacedObject& placed) {
    bool all_through = placed.object->drive_through;
    for (const BzwInstance* at = placed.instance; at->group; at = at->parent) {
      all_through |= at->group->drive_through;
    }
    std::size_t illusion = world;
    bool any_illusion = false;
    for (const BzwPart& part : parts) {
      const bool through = all_through || part.drive_through;
      if (through && illusion == world) {
        illusion = map_.add_entity("func_illusionary", placed.object->place);
        map_.set(illusion, "name", placed.object->name);
      }
      any_illusion |= add_part(through ? illusion : world, part, placed) && through;
    }
    if (illusion != world && !any_illusion) map_.drop_last_entity();
  }

  /// "GROUP:GROUP:NAME", from the outside in.
  std::string name_of_teleporter(const PlacedObject& placed) {
    const std::size_t number = teleporters_in_[placed.instance]++;
    std::string name =
        placed.object->name.empty() ? "/t" + std::to_string(number) : placed.object->name;
    for (const BzwInstance* at = placed.instance; at->group; at = at->parent) {
      const BzwObject& group = *at->group;
      name.insert(0, group.name.empty()
                         ? '/' + group.definition + '/' + std::to_string(at->number) + ':'
                         : group.name + ':');
    }
    return name;
  }

  void add_teleporter(const PlacedObject& placed) {
    const BzwObject& object = *placed.object;
    add_solids(std::span(*placed.parts).subspan(2), placed);
    const std::string name = name_of_teleporter(placed);
    const Vec3 across = normalized(cross(transform_.axes[1], transform_.axes[2]));
    for (const std::size_t side : {0U, 1U}) {
      const std::string side_name = name + (side == 0 ? ":f" : ":b");
      const std::size_t trigger = map_.add_entity("trigger_teleport", object.place);
      map_.set(trigger, "name", side_name);
      add_part(trigger, (*placed.parts)[side], placed);

      // Far enough out that Quake's player, who is 32 units wide, arrives clear of the field.
      const double sense = side == 0 ? 1 : -1;
      const Vec3 way = across * (dot(across, transform_.axes[0]) * sense < 0 ? -1 : 1);
      const Vec3 foot = transform_({sense * field_depth(object), 0, 0});
      const std::size_t exit = map_.add_entity("info_teleport_destination", object.place);
      map_.set(exit, "targetname", "teleporter_side_" + std::to_string(sides_.size()));
      map_.set(exit, "name", side_name);
      map_.set_origin(exit, foot + way * 32 + Vec3{0, 0, 24});
      set_angle(exit, way);
      sides_.push_back({side_name, trigger});
    }
  }

  struct GroupTraits {
    std::optional<std::string_view> team{};
    std::map<std::uint32_t, std::uint32_t> swaps{};
  };

  /// Cached, because a group may have many lines and many objects.
  const GroupTraits& traits_of(const BzwObject& group) {
    const auto [entry, is_new] = traits_.try_emplace(&group);
    if (!is_new) return entry->second;
    for (const auto& [key, value] : group.properties) {
      if (equal_ignoring_case(key, "team")) entry->second.team = value;
    }
    for (const auto& [from, to] : group.swaps) entry->second.swaps[from] = to;
    return entry->second;
  }

  std::string texture_of(const BzwFacet& facet, const PlacedObject& placed) {
    if (std::string_view(facet.default_texture) == "trigger") return facet.default_texture;
    BzwMaterialIndex material = facet.material;
    for (const BzwInstance* at = placed.instance; at->group; at = at->parent) {
      const BzwObject& group = *at->group;
      if (group.materials[0]) {
        material = group.materials[0];
      } else if (material && !group.swaps.empty()) {
        const auto& swaps = traits_of(group).swaps;
        if (const auto swap = swaps.find(*material); swap != swaps.end()) material = swap->second;
      }
    }
    const bool known = material && *material < world_->materials.size();
    const std::string_view name = known ? image_name(world_->materials[*material].texture) : "";
    return std::string(name.empty() ? facet.default_texture : name);
  }

  /// From the file's name, without the folder or address before it and the extension after.
  std::string_view image_name(std::string_view image) {
    std::string_view stem = image.substr(image.find_last_of("/\\") + 1);
    stem = stem.substr(0, stem.rfind('.'));
    // The game adds this extension where it is left out.
    if (image.ends_with(".png")) image.remove_suffix(4);
    return stem.empty() ? stem : images_.name_of(image, stem);
  }

  bool add_part(std::size_t entity, const BzwPart& part, const PlacedObject& placed) {
    const bool mirrored = determinant_of(transform_) < 0;
    BrushDefinition brush;
    brush.faces.reserve(part.face_count());
    for (const BzwFacet& facet : part.facets) {
      PlanePoints points = facet.points;
      for (Vec3& point : points) point = transform_(point);
      if (mirrored) std::swap(points[1], points[2]);
      brush.faces.push_back({.points = points, .texture = texture_of(facet, placed)});
    }
    if (!part.outline.empty()) thicken(brush, part, transform_, options_.face_thickness);
    if (map_.add_brush(entity, std::move(brush), placed.object->place)) return true;
    warn_of(*placed.object,
            placed.parts->size() == 1
                ? "has no volume or lies too far out, so it is left out"
                : "has parts that have no volume or lie too far out, which are left out");
    return false;
  }

  const BzwWorld* world_;
  BzwMapOptions options_;
  ImportReport report_;
  MapAssembler map_;
  ImageNames images_{map_, "bz_"};
  Transform transform_; ///< From the object at hand to map space.
  std::vector<TeleporterSide> sides_;
  std::map<const BzwInstance*, std::size_t> teleporters_in_;
  std::map<const BzwObject*, GroupTraits> traits_;
  std::set<const BzwObject*> warned_;
};

} // namespace quakemap::detail
