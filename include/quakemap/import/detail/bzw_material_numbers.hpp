#pragma once

// What a number means in a `matref`. The game numbers materials in the order in which it meets
// them, including those that an object describes inline. Equal materials share one number.

#include <quakemap/import/bzw.hpp>
#include <quakemap/import/detail/section_reader.hpp>
#include <quakemap/map/values.hpp>

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace quakemap::detail {

/// Items that can be found by name or by index, counted from 0 in the order added. If a name is
/// repeated, the first item keeps it.
template <class T> class BzwTable {
public:
  void add(std::string_view name, const T& item) {
    add_name(name, items_.size());
    items_.push_back(item);
  }

  /// Another name for the item with this number.
  void add_name(std::string_view name, std::size_t number) {
    if (!name.empty()) by_name_.emplace(name, number);
  }

  [[nodiscard]] std::optional<T> find(std::string_view name) const {
    if (!name.empty() && is_digit(name[0])) {
      double index = 0;
      if (!read_number(name.data(), name.data() + name.size(), index)) return std::nullopt;
      if (index >= static_cast<double>(items_.size())) return std::nullopt;
      return items_[static_cast<std::size_t>(index)];
    }
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? std::nullopt : std::optional(items_[found->second]);
  }

private:
  std::map<std::string_view, std::size_t> by_name_;
  std::vector<T> items_;
};

/// The parts of a material that the game compares for equality. Only the first image matters to a
/// map, so the rest is kept as hashes.
class BzwLook {
public:
  explicit BzwLook(std::string_view image = {}) : first_(image), last_(image) {}

  /// Takes a material's line other than `matref`. Any other line changes nothing.
  void read(const BzwLine& line) {
    const std::string_view word = first_word(line.value);
    if (line.is("resetmat")) *this = BzwLook();
    if (line.is("notextures")) first_ = last_ = {};
    if (line.is("addtexture") || line.is("notextures")) start_layer();
    if (line.is("texture") || line.is("addtexture")) {
      last_ = word;
      if (earlier_layers_ == 0) first_ = word;
    }
    if (line.is("addshader")) settings_[0] = settings_[0] * 31 + hash(word);
    if (line.is("noshaders")) settings_[0] = 0;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      if (is_among(line.key, keys[i].words)) settings_[i] = value_of(line.value, keys[i].usual);
    }
  }

  [[nodiscard]] std::string_view image() const { return first_; }

  friend auto operator<=>(const BzwLook&, const BzwLook&) = default;

private:
  struct Key {
    std::string_view words;
    std::string_view usual;
  };

  /// How many of the last `keys` are stored separately for each image.
  static constexpr std::size_t layer_keys = 4;
  static constexpr std::array<Key, 19> keys{{{"shader ", "-"},
                                             {"diffuse color ", "1 1 1"},
                                             {"ambient ", "0.2 0.2 0.2"},
                                             {"specular ", "0 0 0"},
                                             {"emission ", "0 0 0"},
                                             {"shininess ", "0"},
                                             {"alphathresh ", "0"},
                                             {"dyncol ", "-1"},
                                             {"occluder ", "-"},
                                             {"groupalpha ", "-"},
                                             {"noradar ", "-"},
                                             {"noshadow ", "-"},
                                             {"noculling ", "-"},
                                             {"nosorting ", "-"},
                                             {"nolighting ", "-"},
                                             {"texmat ", "-1"},
                                             {"notexalpha ", "-"},
                                             {"notexcolor ", "-"},
                                             {"spheremap ", "-"}}};

  static std::size_t hash(std::string_view text) { return std::hash<std::string_view>()(text); }

  /// Hashes a value, so that "1 0 0" and "1.0 0 0 1" are equal and the default value is 0.
  static std::size_t value_of(std::string_view text, std::string_view usual) {
    const auto digest = [](std::string_view rest) {
      std::size_t sum = 1;
      for (int i = 0; i < 4; ++i) {
        const std::string_view word = take_word(rest);
        const std::optional<double> number = word.empty() ? 1.0 : parse_number(word);
        sum = sum * 31 + (number ? std::hash<double>()(*number) : hash(word));
      }
      return sum;
    };
    return digest(text.substr(0, text.find('#'))) - digest(usual);
  }

  void start_layer() {
    earlier_layers_ = first_.empty() ? 0 : earlier_layers_ * 31 + hash(last_);
    for (std::size_t& setting : std::span(settings_).last(layer_keys)) {
      if (!first_.empty()) earlier_layers_ = earlier_layers_ * 31 + setting;
      setting = 0;
    }
  }

  std::string_view first_;
  std::string_view last_;
  std::size_t earlier_layers_ = 0;
  std::array<std::size_t, keys.size()> settings_{};
};

/// The sides that a word before a material line picks, as bits by BzwSide.
inline unsigned sides_named(std::string_view word) {
  for (const auto& [words, bits] : {std::pair{"x+ ", 1U},
                                    {"x- ", 2U},
                                    {"y+ ", 4U},
                                    {"y- ", 8U},
                                    {"z+ top ", 16U},
                                    {"z- bottom ", 32U},
                                    {"sides outside edge ", 64U + 15U},
                                    {"inside ", 128U},
                                    {"startside ", 256U},
                                    {"endside ", 512U}}) {
    if (is_among(word, words)) return bits;
  }
  return 0;
}

class BzwMaterialNumbers {
public:
  struct Material {
    BzwLook look;
    BzwMaterialIndex index; ///< None until a section or a `matref` needs one.
  };

  /// `name` is a number or a section's name. Null if there is no such material yet.
  Material* find(std::string_view name) {
    const std::optional<std::size_t> number = numbers_.find(name);
    return number ? &materials_[*number] : nullptr;
  }

  void add_section(const BzwSection& section, std::string_view name, std::uint32_t index) {
    const std::size_t number = add(after(section.lines, BzwLook()));
    if (!materials_[number].index) materials_[number].index = index;
    numbers_.add_name(name, number);
  }

  /// Do not call this for a plain box or pyramid, which has no materials.
  void add_object(const BzwSection& section, BzwKind kind) {
    if (kind == BzwKind::mesh) add_faces(section);
    for (const auto& [side, image] : sides_of(kind)) {
      add(after(section.lines, BzwLook(image), 1U << static_cast<unsigned>(side)));
    }
  }

private:
  /// In the game's order, with their default images.
  static std::vector<std::pair<BzwSide, const char*>> sides_of(BzwKind kind) {
    using enum BzwSide;
    const auto square = [](const char* wall, BzwSide fifth, const char* roof) {
      return std::vector<std::pair<BzwSide, const char*>>{{x_plus, wall}, {x_minus, wall},
                                                          {y_plus, wall}, {y_minus, wall},
                                                          {fifth, roof},  {bottom, roof}};
    };
    switch (kind) {
    case BzwKind::box: return square("boxwall", top, "roof");
    case BzwKind::pyramid: return square("pyrwall", bottom, "pyrwall");
    case BzwKind::arc:
    case BzwKind::meshbox:
      return {{top, "roof"},        {bottom, "roof"}, {inside, "boxwall"},
              {outside, "boxwall"}, {start, "wall"},  {end, "wall"}};
    case BzwKind::cone:
      return {{outside, "boxwall"}, {bottom, "roof"}, {start, "wall"}, {end, "wall"}};
    case BzwKind::meshpyr:
      return {{outside, "pyrwall"}, {bottom, "pyrwall"}, {start, "pyrwall"}, {end, "pyrwall"}};
    case BzwKind::sphere: return {{outside, "boxwall"}, {bottom, "roof"}};
    case BzwKind::tetra: return {{outside, "mesh"}};
    default: return {};
    }
  }

  void add_faces(const BzwSection& mesh) {
    BzwLook look("mesh");
    std::size_t done = 0;
    for (const BzwSection* face : mesh.sections_named("face")) {
      look = after(std::span(mesh.lines).subspan(done, face->lines_before - done), look);
      done = face->lines_before;
      add(after(face->lines, look));
    }
  }

  BzwLook after(std::span<const BzwLine> lines, BzwLook look, unsigned side = ~0U) {
    for (BzwLine line : lines) {
      if (const unsigned sides = sides_named(line.key)) {
        if ((sides & side) == 0) continue;
        line.key = take_word(line.value);
      }
      if (line.is("matref")) {
        const Material* other = find(first_word(line.value));
        look = other != nullptr ? other->look : BzwLook();
      } else if (!line.is("vertex") && !line.is("vertices")) {
        look.read(line);
      }
    }
    return look;
  }

  std::size_t add(const BzwLook& look) {
    const auto [entry, is_new] = by_look_.try_emplace(look, materials_.size());
    if (is_new) {
      materials_.push_back({look, std::nullopt});
      numbers_.add({}, entry->second);
    }
    return entry->second;
  }

  std::vector<Material> materials_;
  std::map<BzwLook, std::size_t> by_look_;
  BzwTable<std::size_t> numbers_;
};

} // namespace quakemap::detail
