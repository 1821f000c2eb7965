#pragma once

#include <quakemap/face/detail/decode.hpp>
#include <quakemap/face/patch_definition.hpp>
#include <quakemap/parse/detail/block_syntax.hpp>
#include <quakemap/parse/detail/property_syntax.hpp>

#include <algorithm>
#include <array>
#include <optional>
#include <string>

namespace quakemap::detail {

class PatchDecoder {
public:
  /// The cursor is at the patch's first brace. Reports why if it fails.
  static std::optional<PatchDefinition> decode(Reading& reading) {
    PatchDecoder decoder(reading);
    if (!decoder.opening() || !decoder.size() || !decoder.points() || !decoder.closing()) {
      return std::nullopt;
    }
    return std::move(decoder.patch_);
  }

private:
  explicit PatchDecoder(Reading& reading) : reading_(reading), cursor_(reading.cursor) {}

  bool check(Wanted wanted) {
    if (wanted != nullptr) reading_.report_unexpected(wanted);
    return wanted == nullptr;
  }

  bool expect(char c, Wanted wanted) { return cursor_.take(c) || check(wanted); }

  bool refuse(Diagnostic error, Location location) {
    reading_.report(std::move(error), location);
    return false;
  }

  bool opening() {
    if (!expect('{', "'{'")) return false;
    // Doom Eternal's editor state may come first; the grammar has checked it.
    for (cursor_.skip_space(); !is_patch_keyword(cursor_.word()); cursor_.skip_space()) {
      if (cursor_.done() || cursor_.peek() == '(' || cursor_.comment_starts(cursor_.at)) {
        return check("patchDef2 or patchDef3");
      }
      skip_token(cursor_);
    }
    if (cursor_.word().back() == '3') patch_.subdivisions.emplace();
    skip_token(cursor_);
    if (!expect('{', "'{'")) return false;
    skip_to_name(cursor_);
    NameSyntax name;
    if (cursor_.until_blank() == "(") {
      reading_.report(make_warning(Code::missing_texture_name,
                                   "this patch has no texture name; give it a texture"),
                      cursor_.location());
      return true;
    }
    if (!check(scan_name(cursor_, name))) return false;
    // Without spaces around brackets, the width touches the name: base/arch(3 3 0 0 0).
    const std::size_t open = name.text.rfind('(');
    if (!name.quoted && open != std::string_view::npos &&
        name.text.find(')', open) == std::string_view::npos && cursor_.ahead(0).peek() != '(') {
      name.text = name.text.substr(0, open);
      cursor_.at = name.text.data() + open;
    }
    patch_.texture = decode_name(name);
    return true;
  }

  bool size() {
    cursor_.skip_space();
    const Location start = cursor_.location();
    std::array<double, 7> storage{};
    const std::span<double> numbers = std::span(storage).first(patch_.subdivisions ? 7 : 5);
    if (!check(scan_group(cursor_, numbers))) return false;

    const std::size_t limit = std::min<std::size_t>(reading_.limits.max_patch_size, 1U << 30U);
    if (greater(numbers[0], numbers[1]) > static_cast<double>(limit)) {
      return refuse(limit_error("the size of this patch", "max_patch_size", limit), start);
    }
    const auto is_side = [](double n) { return n >= 3 && std::fmod(n, 2) == 1; };
    if (!is_side(numbers[0]) || !is_side(numbers[1])) {
      return refuse(
          make_error(Code::bad_patch, "a patch's width and height must be odd numbers, at least 3"),
          start);
    }
    const auto is_32_bits = [](double n) { return n >= -0x1p31 && n < 0x1p32; };
    if (!std::all_of(numbers.begin(), numbers.end(), is_32_bits)) {
      return refuse(make_error(Code::bad_patch, "a number here does not fit in 32 bits"), start);
    }
    patch_.grid.width = static_cast<std::size_t>(numbers[0]);
    patch_.grid.height = static_cast<std::size_t>(numbers[1]);
    patch_.flags = decode_flags(numbers.last(3)).value_or(SurfaceFlags{});
    if (patch_.subdivisions) {
      patch_.subdivisions = {static_cast<std::uint32_t>(greater(numbers[2], 0)),
                             static_cast<std::uint32_t>(greater(numbers[3], 0))};
    }
    return true;
  }

  /// `(`, `count` items and `)`. Memory grows with the items read, never with the count claimed.
  bool list(std::size_t count, const char* items, bool (PatchDecoder::*item)()) {
    if (!expect('(', "'('")) return false;
    std::size_t found = 0;
    for (; found < count && cursor_.skip_space() != ')'; ++found) {
      if (!(this->*item)()) return false;
    }
    if (found == count && cursor_.skip_space() != '(') return expect(')', "')'");
    return refuse(make_error(Code::bad_patch, "this patch's size calls for " +
                                                  std::to_string(count) + items + ", but it has " +
                                                  (found < count ? std::to_string(found) : "more")),
                  cursor_.location());
  }

  bool points() { return list(patch_.grid.width, " groups of points", &PatchDecoder::column); }
  bool column() { return list(patch_.grid.height, " points in a group", &PatchDecoder::point); }

  bool point() {
    const Location start = cursor_.location();
    std::array<double, 5> n{};
    if (!check(scan_group(cursor_, n))) return false;
    if (largest_component(vector_at(n, 0)) > coordinate_limit(reading_.limits)) {
      return refuse(coordinate_error(reading_.limits), start);
    }
    patch_.grid.points.push_back({vector_at(n, 0), {n[3], n[4]}});
    return true;
  }

  bool closing() {
    PropertyScanner scanner;
    while (cursor_.skip_space() == '"') {
      const std::optional<Property> property = scanner.scan(reading_);
      if (!property) return false;
      patch_.properties.emplace_back(property->key, property->value);
    }
    return expect('}', "a property or '}'") && expect('}', "'}'");
  }

  Reading& reading_;
  Cursor& cursor_;
  PatchDefinition patch_;
};

} // namespace quakemap::detail
