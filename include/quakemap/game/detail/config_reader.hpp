#pragma once

// Converts a configuration's values to a GameConfig. Versions differ in the name and nesting of the
// texture section, so each field is looked up everywhere that it may be.

#include <quakemap/core/detail/texture_name.hpp>
#include <quakemap/game/detail/config_value.hpp>
#include <quakemap/game/game_config.hpp>

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// Returns the preset for the name of a configuration that ships with TrenchBroom.
inline Game game_named(std::string_view name) {
  std::string plain = folded_name(name);
  std::erase_if(plain, [](char c) { return !is_letter(c) && !is_digit(c); });
  using Row = std::pair<std::string_view, Game>;
  for (const auto& [names, game] :
       {Row{"quake ", Game::quake}, Row{"hexen2 ", Game::hexen2}, Row{"halflife ", Game::half_life},
        Row{"quake2 heretic2 kingpin sof ddaynormandy digitalpaintpaintball2 quetoo ",
            Game::quake2},
        Row{"daikatana ", Game::daikatana}, Row{"quake3 quakelive wrath ", Game::quake3},
        Row{"doom3 doom3bfg ", Game::doom3}, Row{"quake4 ", Game::quake4}}) {
    if (is_among(plain, names)) return game;
  }
  return Game::custom;
}

class ConfigReader {
public:
  explicit ConfigReader(const GameText& source) : source_(source) {}

  Result<GameConfig> read(const ConfigValue& all) && {
    if (!all["name"]) fail(all, "this is no game configuration: it has no 'name'");
    config_.name = text_of(all["name"]);
    config_.game = game_named(config_.name);
    const double version = parse_number(all["version"].text).value_or(0);
    config_.version = static_cast<int>(std::clamp(version, 0.0, 1e6));
    for (const ConfigValue& format : items_of(all["fileformats"])) {
      config_.formats.push_back(text_of(format.type == Type::map ? format["format"] : format));
    }
    read_file_system(map_of(all["filesystem"]));
    read_textures(map_of(either(all, "materials", "textures")));
    config_.definitions = texts_of(map_of(all["entities"])["definitions"]);
    const ConfigValue& flags = map_of(all["faceattribs"]);
    config_.contents_flags = flags_of(flags["contentflags"]);
    config_.surface_flags = flags_of(flags["surfaceflags"]);
    const ConfigValue& tags = map_of(all["tags"]);
    config_.brush_tags = tags_of(tags["brush"]);
    config_.face_tags = tags_of(tags["brushface"]);
    if (diagnostics_.failed()) return {std::nullopt, diagnostics_.take()};
    return std::move(config_);
  }

private:
  using Type = ConfigValue::Type;

  static const ConfigValue& either(const ConfigValue& map, std::string_view key,
                                   std::string_view other) {
    return map[map[key] ? key : other];
  }

  void read_file_system(const ConfigValue& part) {
    config_.search_path = text_of(part["searchpath"]);
    const ConfigValue& package = map_of(part["packageformat"]);
    for (const std::string& ending : texts_of(either(package, "extensions", "extension"))) {
      if (ending.empty()) continue;
      config_.archive_extensions.push_back(folded_name(ending[0] == '.' ? ending : '.' + ending));
    }
  }

  void read_textures(const ConfigValue& part) {
    config_.texture_root = text_of(part["root"] ? part["root"] : part["package"]["root"]);
    config_.palette = text_of(part["palette"]);
    config_.shader_folder = text_of(part["shaderSearchPath"]);
    if (config_.shader_folder.empty() && part["format"]["format"].text == "q3shader") {
      config_.shader_folder = "scripts";
    }
  }

  std::vector<std::string> flags_of(const ConfigValue& list) {
    std::vector<std::string> names;
    for (const ConfigValue& flag : items_of(list)) {
      if (names.size() == 32) fail(flag, "a face has only 32 of these flags");
      names.push_back(map_of(flag)["unused"].text == "true" ? "" : text_of(flag["name"]));
    }
    return names;
  }

  std::vector<EditorTag> tags_of(const ConfigValue& list) {
    std::vector<EditorTag> tags;
    for (const ConfigValue& tag : items_of(list)) {
      const std::vector<std::string> looks = texts_of(map_of(tag)["attribs"]);
      tags.push_back({text_of(tag["name"]), text_of(tag["match"]),
                      texts_of(either(tag, "pattern", "flags")),
                      std::find(looks.begin(), looks.end(), "transparent") != looks.end()});
    }
    return tags;
  }

  bool is(const ConfigValue& value, Type type, std::string_view form) {
    if (value && value.type != type) {
      fail(value,
           (value.key.empty() ? "this" : quote(value.key)) + " must be " + std::string(form));
    }
    return value.type == type;
  }

  const ConfigValue& map_of(const ConfigValue& value) {
    static const ConfigValue absent;
    return *(is(value, Type::map, "keys and values in braces") ? &value : &absent);
  }

  std::span<const ConfigValue> items_of(const ConfigValue& value) {
    if (!is(value, Type::array, "a list in brackets")) return {};
    return value.items;
  }

  std::string text_of(const ConfigValue& value) {
    return is(value, Type::string, "a text in quotes") ? value.text : "";
  }

  /// A single string counts as a list of one.
  std::vector<std::string> texts_of(const ConfigValue& value) {
    if (value.type == Type::string) return {value.text};
    std::vector<std::string> texts;
    for (const ConfigValue& item : items_of(value)) texts.push_back(text_of(item));
    return texts;
  }

  void fail(const ConfigValue& value, std::string message) {
    diagnostics_.add(source_.at(value.offset, make_error(Code::bad_config, std::move(message))));
  }

  const GameText& source_;
  GameConfig config_;
  DiagnosticList diagnostics_{Limits().max_diagnostics};
};

} // namespace quakemap::detail
