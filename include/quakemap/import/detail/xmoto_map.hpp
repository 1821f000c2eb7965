#pragma once

// An X-Moto level to a Map.

#include <quakemap/import/detail/assembler.hpp>
#include <quakemap/import/detail/image_names.hpp>
#include <quakemap/import/detail/outline.hpp>
#include <quakemap/import/xmoto.hpp>

#include <map>
#include <string>
#include <utility>

namespace quakemap::detail {

/// Finds what decorates a side of a block's piece.
class BlockEdges {
public:
  BlockEdges(const XMotoBlock& block, const Outline& outline) {
    for (std::size_t i = 0; i < outline.size(); ++i) {
      const Vec2 a = outline[i];
      const Vec2 b = outline[(i + 1) % outline.size()];
      if (a == b || block.vertices[i].edge.empty()) continue;
      by_start_.insert({{a.x, a.y}, {b - a, block.vertices[i].edge}});
      by_end_.insert({{b.x, b.y}, {a - b, block.vertices[i].edge}});
    }
  }

  /// Returns the name of a side's decoration. An edge that another crosses is matched by one of its
  /// ends and its approximate direction.
  [[nodiscard]] std::string_view on(const PieceSide& side) const {
    for (const auto& [end, other] : {std::pair{side.from, side.to}, {side.to, side.from}}) {
      for (const Ends* ends : {&by_start_, &by_end_}) {
        const auto found = ends->find({end.x, end.y});
        if (found == ends->end()) continue;
        const auto [along, name] = found->second;
        const Vec2 way = other - end;
        if (dot_2d(way, along) > 0 &&
            std::fabs(cross_2d(along, way)) <= std::hypot(along.x, along.y)) {
          return name;
        }
      }
    }
    return {};
  }

private:
  using Ends = std::map<std::pair<double, double>, std::pair<Vec2, std::string_view>>;
  Ends by_start_;
  Ends by_end_;
};

class XMotoConverter {
public:
  XMotoConverter(const XMotoLevel& level, const XMotoMapOptions& options)
      : level_(&level), options_(options), report_(level.text, options.limits.map),
        map_(report_, options.limits, "xmoto_") {}

  Result<Map> run() {
    if (!is_positive(options_.scale) || !is_positive(options_.depth)) {
      return {std::nullopt,
              {make_error(Code::invalid_argument, "the scale and depth must be above zero")}};
    }
    add_info();
    for (const XMotoBlock& block : level_->blocks) {
      if (!report_.stopped()) add_block(block);
    }
    if (options_.border) add_border();
    for (const XMotoZone& zone : level_->zones) add_zone(zone);
    for (const XMotoEntity& entity : level_->entities) add_entity(entity);
    return map_.finish();
  }

private:
  /// Outlines are rounded to this many steps a metre. At the default scale a step is 1/64 unit, so
  /// no piece is narrower than the 0.01 at which TrenchBroom merges corners.
  static constexpr double grid = 2048;
  static constexpr std::size_t world = MapAssembler::worldspawn;

  [[nodiscard]] Vec3 at(Vec2 metres, double y) const {
    return {metres.x * options_.scale, y, metres.y * options_.scale};
  }

  static Vec2 on_grid(Vec2 metres) {
    return {std::round(metres.x * grid), std::round(metres.y * grid)};
  }

  const std::string& texture_name(std::string_view name) {
    if (name.empty()) name = "default";
    return images_.name_of(name, name);
  }

  void add_info() {
    const XMotoInfo& info = level_->info;
    map_.set(world, "message", info.name);
    map_.set(world, "author", info.author);
    map_.set(world, "description", info.description);
    map_.set(world, "date", info.date);
    map_.set(world, "sky", info.sky);
    map_.set(world, "music", info.music);
    map_.set(world, "xmoto_id", level_->id);
    map_.set(world, "xmoto_script", level_->script_file);
  }

  bool add_box(std::size_t entity, const XMotoBox& box, std::string_view texture,
               ImportPlace place) {
    const auto corner = [this](Vec2 p, double y) { return at(on_grid(p) * (1 / grid), y); };
    Bounds bounds;
    bounds.add(corner({box.left, box.bottom}, -options_.depth / 2));
    bounds.add(corner({box.right, box.top}, options_.depth / 2));
    return map_.add_box(entity, bounds, texture, place);
  }

  void add_border() {
    constexpr double thick = 20;
    const auto [left, right, bottom, top] = level_->limits;
    const std::string texture = texture_name(level_->info.border_texture);
    bool whole = left < right && bottom < top;
    for (const XMotoBox& box :
         {XMotoBox{left - thick, right + thick, bottom - thick, bottom},
          XMotoBox{left - thick, right + thick, top, top + thick},
          XMotoBox{left - thick, left, bottom, top}, XMotoBox{right, right + thick, bottom, top}}) {
      whole = whole && add_box(world, box, texture, level_->place);
    }
    if (!whole) {
      report_.warn(Code::bad_object,
                   "the limits enclose nothing or lie too far out, so the border is left out",
                   level_->place);
    }
  }

  /// The middle of the block along Y.
  [[nodiscard]] double middle_of(const XMotoBlock& block) const {
    if (!block.layer) return block.background ? options_.depth : 0;
    const bool front = *block.layer < level_->layers.size() && level_->layers[*block.layer].front;
    return options_.depth * (front ? -1 : 2);
  }

  void add_block(const XMotoBlock& block) {
    Outline outline;
    for (const XMotoVertex& vertex : block.vertices) {
      const Vec2 point = block.position + vertex.position;
      if (!map_.within_reach(at(point, 0)) || !map_.within_reach({point.x, point.y, 0})) {
        report_.warn(Code::bad_object, "this block lies too far out, so it is left out",
                     block.place);
        return;
      }
      outline.push_back(on_grid(point));
    }

    const bool scenery = block.background || block.layer;
    std::size_t entity = world;
    if (scenery || block.dynamic) {
      entity = map_.add_entity(scenery ? "func_illusionary" : "func_wall", block.place);
      map_.set(entity, "xmoto_id", block.id);
      if (block.layer) map_.set(entity, "xmoto_layer", std::to_string(*block.layer));
      if (block.physics) map_.set(entity, "xmoto_physics", "1");
    }
    const BlockEdges edges(block, outline);
    bool any = false;
    for (const ConvexPiece& piece : convex_pieces(outline, options_.limits, report_, block.place)) {
      any |= map_.add_brush(entity, prism(piece, block, edges), block.place);
    }
    if (any) return;
    if (entity != world) map_.drop_last_entity();
    report_.warn(Code::bad_object, "this block has no area, so it is left out", block.place);
  }

  [[nodiscard]] BrushDefinition prism(const ConvexPiece& piece, const XMotoBlock& block,
                                      const BlockEdges& edges) {
    const double front = middle_of(block) - options_.depth / 2;
    const double back = front + options_.depth;
    const double repeats = std::fabs(block.texture_scale);
    const double texel = repeats > 0.001 && repeats < 1000 ? 1 / block.texture_scale : 1;
    BrushDefinition brush;
    brush.faces.reserve(piece.size() + 2);
    const auto add = [&](const PlanePoints& points, std::string_view edge) {
      brush.faces.push_back(
          {.points = points,
           .texture = texture_name(edge.empty() ? block.texture : edge),
           .alignment = {.scale = edge.empty() ? Vec2{texel, texel} : Vec2{1, 1}}});
    };
    for (const PieceSide& side : piece) {
      const Vec2 from = side.from * (1 / grid);
      add({at(from, front), at(side.to * (1 / grid), front), at(from, back)}, edges.on(side));
    }
    add({Vec3{0, front, 0}, Vec3{0, front, 64}, Vec3{64, front, 0}}, {});
    add({Vec3{0, back, 0}, Vec3{64, back, 0}, Vec3{0, back, 64}}, {});
    return brush;
  }

  void add_zone(const XMotoZone& zone) {
    const std::size_t entity = map_.add_entity("trigger_multiple", zone.place);
    map_.set(entity, "xmoto_id", zone.id);
    std::size_t added = 0;
    for (const XMotoBox& box : zone.boxes)
      added += std::size_t{add_box(entity, box, "trigger", zone.place)};
    if (added == 0) map_.drop_last_entity();
    if (added == 0 || added < zone.boxes.size()) {
      report_.warn(
          Code::bad_object,
          "a box of this zone is missing, has no area or lies too far out, so it is left out",
          zone.place);
    }
  }

  void add_entity(const XMotoEntity& thing) {
    const bool start = thing.type == "PlayerStart";
    std::string type = tool_safe_name(thing.type);
    std::ranges::transform(type, type.begin(), to_lower);
    const std::size_t entity =
        map_.add_entity(start ? "info_player_start" : "xmoto_" + type, thing.place);
    if (!map_.set_origin(entity, at(thing.position, 0) + Vec3{0, 0, start ? 24.0 : 0.0})) {
      map_.drop_last_entity();
      report_.warn(Code::bad_object, "this entity lies too far out, so it is left out",
                   thing.place);
      return;
    }
    if (thing.reversed) map_.set(entity, "angle", "180");
    map_.set(entity, "xmoto_id", thing.id);
    map_.set(entity, "xmoto_radius", format_number(thing.radius));
    if (thing.angle != 0) map_.set(entity, "xmoto_rotation", format_number(thing.angle));
    for (const auto& [name, value] : thing.parameters) map_.set_foreign(entity, name, value);
  }

  const XMotoLevel* level_;
  XMotoMapOptions options_;
  ImportReport report_;
  MapAssembler map_;
  ImageNames images_{map_, "xmoto_"};
};

} // namespace quakemap::detail
