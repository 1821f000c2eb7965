#pragma once

// The numbers, transforms and materials that lines of a .bzw file give.

#include <quakemap/import/bzw.hpp>
#include <quakemap/import/detail/bzw_material_numbers.hpp>
#include <quakemap/import/detail/section_reader.hpp>
#include <quakemap/map/values.hpp>

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace quakemap::detail {

/// A malformed line is reported and changes nothing. Each read_ function returns whether the line
/// was of its kind.
class BzwValues {
public:
  BzwValues(ImportReport& report, std::vector<BzwMaterial>& materials)
      : report_(&report), materials_(&materials) {}

  /// Reads a line's first N numbers. The game ignores whatever follows them.
  template <std::size_t N> std::optional<std::array<double, N>> numbers(const BzwLine& line) {
    std::array<double, N> values{};
    std::string_view rest = line.value.substr(0, line.value.find('#'));
    for (double& value : values) {
      const std::optional<double> number = parse_number(take_word(rest));
      if (!number) {
        report_->warn(Code::bad_number,
                      quote(line.key) + " needs " + std::to_string(N) +
                          (N == 1 ? " number" : " numbers") +
                          " such as 1.5, so this line is left out",
                      line.place);
        return std::nullopt;
      }
      value = *number;
    }
    return values;
  }

  void set(double& value, const BzwLine& line) {
    if (const auto n = numbers<1>(line)) value = (*n)[0];
  }

  void set(Vec3& value, const BzwLine& line) {
    if (const auto n = numbers<3>(line)) value = {(*n)[0], (*n)[1], (*n)[2]};
  }

  bool read_transform(const BzwLine& line, Transform& transform) {
    if (!is_among(line.key, "shift scale shear spin xform ")) return false;
    Vec3 v = line.is("scale") ? Vec3{1, 1, 1} : Vec3{};
    Transform step;
    if (line.is("xform")) {
      const std::optional<Transform> named = transforms_.find(first_word(line.value));
      if (!named) undefined("transform", first_word(line.value), line);
      step = named.value_or(step);
    } else if (line.is("spin")) {
      const auto n = numbers<4>(line).value_or(std::array<double, 4>{});
      const Vec3 axis = normalized(Vec3{n[1], n[2], n[3]});
      if (axis != Vec3{}) step = rotation(axis, n[0]);
    } else {
      set(v, line);
      if (line.is("shift")) step = translation(v);
      if (line.is("scale")) step = scaling(v);
      if (line.is("shear")) step.axes = {{{1, 0, v.z}, {0, 1, 0}, {v.x, v.y, 1}}};
    }
    transform = step * transform;
    return true;
  }

  /// Of a material only the texture matters to a map.
  bool read_material(const BzwLine& line, BzwMaterialIndex& material) {
    const bool textured = material && !(*materials_)[*material].texture.empty();
    if (line.is("matref")) {
      const std::string_view name = first_word(line.value);
      material = name == "-1" ? std::nullopt : find_material(name, line);
    } else if (line.is("texture") || (line.is("addtexture") && !textured)) {
      material = add_material({}, first_word(line.value));
    } else if (line.is("notextures") || line.is("resetmat")) {
      material = std::nullopt;
    } else {
      return is_among(line.key,
                      "addtexture addshader alphathresh ambient color diffuse dyncol emission "
                      "groupalpha noculling nolighting noradar noshaders noshadow nosorting "
                      "notexalpha notexcolor occluder shader shininess specular spheremap texmat ");
    }
    return true;
  }

  BzwMaterialIndex find_material(std::string_view name, const BzwLine& line) {
    BzwMaterialNumbers::Material* found = numbered_.find(name);
    if (found == nullptr) return undefined("material", name, line);
    if (!found->index) found->index = add_material({}, found->look.image());
    return found->index;
  }

  /// Numbers the materials that an object describes inline.
  void number_materials(const BzwSection& section, BzwKind kind) {
    numbered_.add_object(section, kind);
  }

  void define_material(const BzwSection& section) {
    BzwMaterialIndex material;
    for (const BzwLine& line : section.lines) {
      if (!line.is("name") && !read_material(line, material)) not_understood(line, section);
    }
    const std::string texture = material ? (*materials_)[*material].texture : "";
    numbered_.add_section(section, name_of(section), add_material(name_of(section), texture));
  }

  void define_transform(const BzwSection& section) {
    Transform transform;
    for (const BzwLine& line : section.lines) {
      if (!line.is("name") && !read_transform(line, transform)) not_understood(line, section);
    }
    transforms_.add(name_of(section), transform);
  }

  static std::string_view name_of(const BzwSection& section) {
    return first_word(section.value("name").value_or(section.header.value));
  }

  void not_understood(const BzwLine& line, const BzwSection& section) {
    report_->warn(Code::unknown_block,
                  quote(line.key) + " has no meaning in " + quote(section.header.key) +
                      ", so it is left out",
                  line.place);
  }

private:
  /// Materials copy one another's texture name, so a very long name is shortened to its end, which
  /// holds the file's name.
  std::uint32_t add_material(std::string_view name, std::string_view texture) {
    constexpr std::size_t longest = 1024;
    if (texture.size() > longest) texture.remove_prefix(texture.size() - longest);
    materials_->push_back({std::string(name), std::string(texture)});
    return static_cast<std::uint32_t>(materials_->size() - 1);
  }

  std::nullopt_t undefined(std::string_view what, std::string_view name, const BzwLine& line) {
    report_->warn(Code::bad_reference,
                  "no " + std::string(what) + " " + quote(name) + " is defined before this line",
                  line.place);
    return std::nullopt;
  }

  ImportReport* report_;
  std::vector<BzwMaterial>* materials_;
  BzwMaterialNumbers numbered_;
  BzwTable<Transform> transforms_;
};

} // namespace quakemap::detail
