#pragma once

// The sections of a .bzw file to typed objects.

#include <quakemap/import/bzw.hpp>
#include <quakemap/import/detail/bzw_values.hpp>

#include <algorithm>
#include <bit>
#include <string>
#include <utility>
#include <vector>

namespace quakemap::detail {

inline Vec3 without_signs(Vec3 v) { return {std::fabs(v.x), std::fabs(v.y), std::fabs(v.z)}; }

class BzwReader {
public:
  explicit BzwReader(ImportReport& report) : report_(&report), values_(report, world_.materials) {}

  BzwWorld run(const BzwDocument& document) {
    world_.text = document.text;
    // The server reads its options before the world.
    for (const BzwSection* options : document.root.sections_named("options")) {
      for (const BzwLine& line : options->lines) read_switches(line);
    }
    for (const BzwSection& section : document.root.sections) {
      if (section.header.is("define")) {
        define(section);
      } else {
        read_section(section, world_.objects);
      }
    }
    return std::move(world_);
  }

private:
  using Properties = std::vector<std::pair<std::string, std::string>>;

  static void keep_lines(const BzwSection& section, Properties& properties) {
    for (const BzwLine& line : section.lines) {
      const bool quoted = line.value.find('"') != std::string_view::npos;
      std::size_t size = 0;
      while (size < line.value.size() &&
             (quoted || line.value[size] != '#' || (size > 0 && !is_blank(line.value[size - 1])))) {
        ++size;
      }
      properties.emplace_back(line.key, trimmed(line.value.substr(0, size)));
    }
    for (const BzwSection& inner : section.sections) {
      properties.emplace_back(inner.header.key, inner.header.value);
      keep_lines(inner, properties);
    }
  }

  void read_switches(const BzwLine& line) {
    std::string_view rest = line.value;
    for (std::string_view word = line.key; !word.empty() && word[0] != '#';
         word = take_word(rest)) {
      if (word == "-worldsize") {
        values_.set(world_.half_size, {word, take_word(rest), line.place});
        world_.place = line.place;
      }
      if (word != "-set" && word != "-setforced") continue;
      const std::string_view name = take_word(rest);
      set_variable({name, take_word(rest), line.place});
    }
  }

  void set_variable(const BzwLine& setting) {
    const auto set_base = [&](Vec3& size) {
      if (const auto n = values_.numbers<1>(setting)) size.x = size.y = (*n)[0];
    };
    if (setting.is("_worldSize")) {
      if (const auto n = values_.numbers<1>(setting)) world_.half_size = (*n)[0] / 2;
      world_.place = setting.place;
    }
    if (setting.is("_wallHeight")) values_.set(world_.wall_height, setting);
    if (setting.is("_boxBase")) set_base(box_size_);
    if (setting.is("_boxHeight")) values_.set(box_size_.z, setting);
    if (setting.is("_pyrBase")) set_base(pyramid_size_);
    if (setting.is("_pyrHeight")) values_.set(pyramid_size_.z, setting);
    if (setting.is("_baseSize")) set_base(base_size_);
  }

  void define(const BzwSection& section) {
    const std::string name(first_word(section.header.value));
    std::vector<BzwObject> objects;
    for (const BzwSection& inner : section.sections) read_section(inner, objects);
    if (name.empty() || !world_.definitions.emplace(name, std::move(objects)).second) {
      report_->warn(Code::bad_reference,
                    "this definition has no name or that of an earlier one, so it is left out",
                    section.header.place);
    }
  }

  void read_section(const BzwSection& section, std::vector<BzwObject>& objects) {
    const BzwLine& header = section.header;
    if (header.is("material")) {
      values_.define_material(section);
    } else if (header.is("transform")) {
      values_.define_transform(section);
    } else if (header.is("link")) {
      world_.links.push_back({std::string(first_word(section.value("from").value_or(""))),
                              std::string(first_word(section.value("to").value_or(""))),
                              header.place});
    } else if (header.is("world")) {
      for (const BzwLine& line : section.lines_with({"size"})) values_.set(world_.half_size, line);
      if (section.value("noWalls")) world_.wall_height = 0;
      keep_lines(section, world_.properties);
      world_.place = header.place;
    } else {
      if (!section.known) {
        report_->warn(Code::unknown_block,
                      quote(header.key) +
                          " is not one of the game's objects, so only its lines are kept",
                      header.place);
      }
      objects.push_back(read_object(section));
    }
  }

  [[nodiscard]] BzwObject default_object(const BzwLine& header) const {
    struct Defaults {
      std::string_view keyword;
      BzwKind kind;
      Vec3 size;
      double divisions = 4;
    };
    using enum BzwKind;
    BzwObject object{.keyword = std::string(header.key), .place = header.place};
    std::ranges::transform(object.keyword, object.keyword.begin(), to_lower);
    for (const Defaults& defaults :
         std::initializer_list<Defaults>{{"box", box, box_size_},
                                         {"pyramid", pyramid, pyramid_size_},
                                         {"base", base, base_size_},
                                         {"teleporter", teleporter, {0.56, 4.48, 20.16}},
                                         {"arc", arc, {10, 10, 10}, 16},
                                         {"cone", cone, {10, 10, 10}, 16},
                                         {"meshbox", meshbox, box_size_},
                                         {"meshpyr", meshpyr, pyramid_size_},
                                         {"sphere", sphere, {10, 10, 10}},
                                         {"tetra", tetra, {1, 1, 1}},
                                         {"mesh", mesh, {1, 1, 1}},
                                         {"group", group, {1, 1, 1}},
                                         {"zone", zone, {1, 1, 1}},
                                         {"waterlevel", water, {1, 1, 1}}}) {
      if (defaults.keyword != object.keyword) continue;
      object.kind = defaults.kind;
      object.size = defaults.size;
      object.divisions = defaults.divisions;
    }
    if (object.kind == sphere) object.position.z = 10;
    return object;
  }

  BzwObject read_object(const BzwSection& section) {
    using enum BzwKind;
    BzwObject object = default_object(section.header);
    const BzwKind kind = object.kind;
    object.name = kind == group ? first_word(section.value("name").value_or(""))
                                : BzwValues::name_of(section);
    if (kind == group) object.definition = first_word(section.header.value);
    const bool keeps_lines =
        is_among(object.keyword, "base zone group teleporter waterlevel ") || kind == other;
    if (keeps_lines) keep_lines(section, object.properties);

    bool plain = true;
    auto inner = section.sections.begin();
    for (std::size_t i = 0; i <= section.lines.size(); ++i) {
      for (; inner != section.sections.end() && inner->lines_before == i; ++inner) {
        if (kind == mesh && inner->header.is("face")) read_face(*inner, object);
      }
      if (i == section.lines.size()) break;
      const BzwLine& line = section.lines[i];
      if (read_placement(line, object) || kind == other || read_shape(line, object)) continue;
      plain = false;
      if (!read_looks(line, object) && !keeps_lines) values_.not_understood(line, section);
    }
    settle(object, plain && (kind == box || kind == pyramid), section);
    return object;
  }

  /// The game builds a `plain` box or pyramid, which has no material or transform, differently from
  /// other objects.
  void settle(BzwObject& object, bool plain, const BzwSection& section) {
    using enum BzwKind;
    if (object.kind == pyramid || object.kind == meshpyr) object.flipped |= object.size.z < 0;
    if (plain) {
      object.size = without_signs(object.size);
    } else {
      values_.number_materials(section, object.kind);
    }
    object.upright = plain || object.kind == base || object.kind == teleporter;
  }

  bool read_placement(const BzwLine& line, BzwObject& object) {
    if (line.is("position") || line.is("pos")) {
      values_.set(object.position, line);
    } else if (line.is("rotation") || line.is("rot")) {
      values_.set(object.rotation, line);
    } else if (line.is("size") && object.kind != BzwKind::other) {
      values_.set(object.size, line);
    } else if (is_among(line.key, "drivethrough shootthrough passable ")) {
      object.drive_through |= !line.is("shootthrough");
      object.shoot_through |= !line.is("drivethrough");
    } else {
      return line.is("name") || line.is("ricochet");
    }
    return true;
  }

  bool read_shape(const BzwLine& line, BzwObject& object) {
    for (const auto& [key, value] : {std::pair{"divisions", &object.divisions},
                                     {"angle", &object.angle},
                                     {"ratio", &object.ratio},
                                     {"border", &object.border}}) {
      if (!line.is(key)) continue;
      values_.set(*value, line);
      return true;
    }
    if (line.is("vertex")) {
      // A malformed vertex keeps its index, or the faces would refer to the wrong vertices.
      values_.set(object.vertices.emplace_back(), line);
    } else if (line.is("height") && object.kind == BzwKind::water) {
      values_.set(object.position.z, line);
    } else if (line.is("radius") && object.kind == BzwKind::sphere) {
      if (const auto n = values_.numbers<1>(line)) object.size = Vec3{1, 1, 1} * (*n)[0];
    } else if (line.is("hemi") || line.is("hemisphere")) {
      object.hemisphere = true;
    } else if (line.is("flipz")) {
      object.flipped = true;
    } else {
      return object.kind == BzwKind::mesh && is_among(line.key, "normal texcoord inside outside ");
    }
    return true;
  }

  /// Lines that matter to the game and not to a map.
  static bool is_passed_over(const BzwLine& line) {
    return is_among(line.key, "normals texcoords texsize texoffset phydrv smoothbounce flatshading "
                              "noclusters decorative ricochet drivethrough shootthrough passable ");
  }

  bool read_looks(BzwLine line, BzwObject& object) {
    if (values_.read_transform(line, object.transform)) return true;
    if (line.is("matswap")) {
      std::string_view names = line.value;
      const BzwMaterialIndex from = values_.find_material(take_word(names), line);
      const BzwMaterialIndex to = values_.find_material(take_word(names), line);
      if (from && to) object.swaps.emplace_back(*from, *to);
      return true;
    }
    unsigned sides = sides_named(line.key);
    if (sides != 0) line.key = take_word(line.value);
    if (sides == 0) sides = (1U << object.materials.size()) - 1;

    BzwMaterialIndex material = object.materials[static_cast<std::size_t>(std::countr_zero(sides))];
    const BzwMaterialIndex before = material;
    if (!values_.read_material(line, material)) return is_passed_over(line);
    if (material == before && !line.is("matref")) return true;
    for (std::size_t side = 0; side < object.materials.size(); ++side) {
      if ((sides >> side & 1U) != 0) object.materials[side] = material;
    }
    return true;
  }

  void read_face(const BzwSection& section, BzwObject& mesh) {
    BzwFace face{.material = mesh.materials[0]};
    bool readable = true;
    for (const BzwLine& line : section.lines) {
      face.drive_through |= line.is("drivethrough") || line.is("passable");
      if (line.is("vertices")) {
        readable = read_indices(line.value.substr(0, line.value.find('#')), face.vertices);
      } else if (!is_passed_over(line) && !values_.read_material(line, face.material)) {
        values_.not_understood(line, section);
      }
    }
    if (readable && face.vertices.size() >= 3) {
      mesh.faces.push_back(std::move(face));
    } else {
      report_->warn(Code::bad_object,
                    "this face needs three or more whole numbers as 'vertices', so it is left out",
                    section.header.place);
    }
  }

  static bool read_indices(std::string_view text, std::vector<std::uint32_t>& indices) {
    indices.clear();
    while (!text.empty()) {
      const std::optional<std::uint32_t> index = parse_flags(take_word(text));
      if (!index) return false;
      indices.push_back(*index);
    }
    return true;
  }

  ImportReport* report_;
  BzwWorld world_;
  BzwValues values_;
  Vec3 box_size_{30, 30, 9.42};
  Vec3 pyramid_size_{8.2, 8.2, 10.25};
  Vec3 base_size_{60, 60, 1};
};

} // namespace quakemap::detail
