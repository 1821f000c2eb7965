#pragma once

// New entities, brushes and patches as whole lines of text.

#include <quakemap/write/definitions.hpp>
#include <quakemap/write/detail/brush_encoder.hpp>
#include <quakemap/write/detail/spelling.hpp>
#include <quakemap/write/detail/style.hpp>

#include <array>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace quakemap::detail {

using Pairs = std::vector<std::pair<std::string, std::string>>;

/// The value of the last of `pairs` with this key, or null.
template <class List> const std::string* last_value(const List& pairs, std::string_view key) {
  for (auto pair = pairs.rbegin(); pair != pairs.rend(); ++pair) {
    if (pair->first == key) return &pair->second;
  }
  return nullptr;
}

template <class List> Vec3 brush_origin_in(const List& pairs) {
  const std::string* classname = last_value(pairs, "classname");
  const std::string* origin = last_value(pairs, "origin");
  if (origin == nullptr) return {};
  return brush_origin(classname != nullptr ? std::string_view(*classname) : "", *origin);
}

inline void fail_on_non_finite(std::span<const double> numbers, WriteReport& report) {
  if (!all_finite(numbers)) report.fail(Code::invalid_argument, "a number here is not finite");
}

inline std::array<double, 5> numbers_of(const ControlPoint& p) {
  return {p.position.x, p.position.y, p.position.z, p.uv.x, p.uv.y};
}

class Printer {
public:
  Printer(const Format& format, const Style& style, BrushEncoder& encoder, WriteReport& report)
      : format_(format), style_(style), encoder_(encoder), report_(report) {}

  /// What has been printed and not yet taken.
  std::string out;

  [[nodiscard]] const Style& style() const { return style_; }
  [[nodiscard]] std::string take() { return std::exchange(out, {}); }

  void line(std::string_view indent, std::string_view text) {
    out.append(indent).append(text).append(style_.line_end);
  }

  /// `key` and `value` are already escaped.
  void property(std::string_view key, std::string_view value) {
    out.append(style_.property_indent).append(1, '"').append(key).append(1, '"');
    out.append(style_.separator).append(1, '"').append(value).append(1, '"');
    out += style_.line_end;
  }

  /// Prints the properties, and returns them as escaped.
  Pairs properties(const Pairs& pairs) {
    Pairs spelled;
    for (const auto& [key, value] : pairs) {
      spelled.emplace_back(spell_key(key, report_),
                           spell_value(value, format_.has_escapes(), report_));
      property(spelled.back().first, spelled.back().second);
    }
    return spelled;
  }

  /// Prints an entity with `pairs` in place of its own properties, and returns them as escaped.
  /// `reshape(brush)` may change each brush while the encoder holds it.
  template <class Reshape = void (*)(std::size_t)>
  Pairs entity(
      const EntityDefinition& entity, const Pairs& pairs, std::size_t number,
      Reshape reshape = [](std::size_t) {}) {
    report_.at_entity(number);
    label(style_.entity_indent, style_.entity_label, number);
    line(style_.entity_indent, "{");
    Pairs spelled = properties(pairs);
    encoder_.origin = format_.is_id_tech4() ? brush_origin_in(pairs) : Vec3{};
    std::size_t count = 0;
    for (const BrushDefinition& item : entity.brushes) {
      report_.at_brush(count);
      draft(item);
      reshape(count);
      brush(count++);
    }
    report_.at_item();
    for (const PatchDefinition& item : entity.patches) patch(item, count++);
    line(style_.entity_indent, "}");
    return spelled;
  }

  /// Loads the brush into the encoder. A face with numbers that are not finite is an error.
  void draft(const BrushDefinition& brush) {
    encoder_.drafts.clear();
    if (brush.faces.empty()) report_.fail(Code::invalid_argument, "this brush has no faces");
    for (FaceDefinition face : brush.faces) {
      if (face.points) face.plane = plane_through(*face.points);
      const UvMap uv = uv_map(face.alignment, face.plane.normal);
      if (!has_finite_parts(face.plane.normal + uv.u_axis + uv.v_axis) ||
          !is_finite(face.plane.distance + uv.offset.x + uv.offset.y)) {
        report_.fail(Code::invalid_argument, "a number here is not finite");
        continue;
      }
      encoder_.drafts.push_back({std::move(face), uv, format_.projection, format_.has_equations()});
    }
  }

  /// Prints the brush that the encoder holds.
  void brush(std::size_t number) {
    encoder_.settle();
    open(style_.brush, format_.keyword, number);
    for (std::size_t i = 0; i < encoder_.drafts.size(); ++i) {
      const Draft& draft = encoder_.drafts[i];
      report_.at_face(i);
      FaceLine face = encoder_.line_of(draft);
      encoder_.add_extras(face, draft.face, format_);
      encoder_.check_length(draft.face.texture, format_);
      fail_on_non_finite(face.tail_numbers(), report_);
      out += style_.brush.content;
      append_plane(out, face.plane);
      append_tail(out, face, name(draft.face.texture));
      out += style_.line_end;
    }
    close(style_.brush, format_.keyword);
  }

  void patch(const PatchDefinition& patch, std::size_t number) {
    if (!check(patch)) return;
    const ControlGrid& grid = patch.grid;
    const bool fixed = patch.subdivisions && format_.is_id_tech4();
    if (patch.subdivisions && !fixed) warn_of_subdivisions(patch);
    const std::string_view keyword = fixed ? "patchDef3" : "patchDef2";
    open(style_.patch, keyword, number);
    encoder_.check_length(patch.texture, format_);
    line(style_.patch.content, name(patch.texture));
    std::vector<double> size{static_cast<double>(grid.width), static_cast<double>(grid.height)};
    if (fixed) size.insert(size.end(), patch.subdivisions->begin(), patch.subdivisions->end());
    size.insert(size.end(), {static_cast<double>(patch.flags.contents),
                             static_cast<double>(patch.flags.surface), patch.flags.value});
    fail_on_non_finite(size, report_);
    append_group(out += style_.patch.content, size);
    out += style_.line_end;
    line(style_.patch.content, "(");
    for (std::size_t i = 0; i < grid.points.size(); ++i) {
      if (i % grid.height == 0) out.append(style_.patch.content).append(1, '(');
      fail_on_non_finite(numbers_of(grid.points[i]), report_);
      append_group(out, numbers_of(grid.points[i]), " ( ");
      if ((i + 1) % grid.height == 0) line("", " )");
    }
    line(style_.patch.content, ")");
    properties(patch.properties);
    close(style_.patch, keyword);
  }

  /// A texture's name as this file spells it. Valid until the next call.
  std::string_view name(std::string_view texture, bool quoted = false) {
    name_.clear();
    append_name(name_, texture, quoted || style_.quoted_names || format_.has_equations(),
                format_.has_escapes(), report_);
    return name_;
  }

  void warn_of_subdivisions(const PatchDefinition& patch) {
    if (*patch.subdivisions == std::array<std::uint32_t, 2>{}) return;
    report_.warn(Code::data_lost, "this patch loses its fixed subdivisions, for which " +
                                      std::string(to_string(format_.dialect)) + " has no place");
  }

private:
  bool check(const PatchDefinition& patch) {
    const auto& [width, height, points] = patch.grid;
    const auto is_side = [](std::size_t n) { return n >= 3 && n % 2 == 1; };
    if (!format_.has_patches()) {
      report_.fail(Code::invalid_argument,
                   "a map in the dialect " + quote(to_string(format_.dialect)) + " has no patches");
      return false;
    }
    if (!is_side(width) || !is_side(height) || points.size() % height != 0 ||
        points.size() / height != width) {
      report_.fail(Code::bad_patch, "a patch's width and height must be odd numbers, at least 3, "
                                    "whose product is the count of its points");
      return false;
    }
    return true;
  }

  void label(std::string_view indent, std::string_view text, std::size_t number) {
    if (!text.empty()) line(indent, std::string(text) + std::to_string(number));
  }

  void open(const Indents& indents, std::string_view keyword, std::size_t number) {
    label(indents.outer, style_.brush_label, number);
    line(indents.outer, "{");
    if (keyword.empty()) return;
    line(indents.body, keyword);
    line(indents.body, "{");
  }

  void close(const Indents& indents, std::string_view keyword) {
    if (!keyword.empty()) line(indents.body, "}");
    line(indents.outer, "}");
  }

  Format format_;
  Style style_;
  BrushEncoder& encoder_;
  WriteReport& report_;
  std::string name_;
};

} // namespace quakemap::detail
