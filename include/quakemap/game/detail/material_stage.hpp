#pragma once

// One drawing pass of a shader or material, as far as it decides how a surface looks.

#include <quakemap/game/detail/script_blocks.hpp>
#include <quakemap/texture/alias.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace quakemap::detail {

/// Doom 3's limit on stages. Quake III allows only 8.
inline constexpr std::size_t most_stages = 256;

enum class Blend : std::uint8_t { none, alpha, add, multiply };

struct Stage {
  std::vector<std::string> images{}; ///< The frames of an animation, without built-in images.
  Blend blend = Blend::none;
  std::string cut{};     ///< Its alpha test in lower case, or empty.
  bool diffuse = false;  ///< A Doom 3 diffuse map.
  bool lit = false;      ///< A diffuse, normal or specular map.
  bool reflects = false; ///< Its UVs follow the viewer.
  bool moves = false;    ///< Its UVs are changed.
  bool sky = false;
  bool refracts = false; ///< It draws what is behind it again.

  void add_image(std::string_view name) {
    refracts |= equal_ignoring_case(name, "_currentRender");
    if (!name.empty() && name[0] != '$' && name[0] != '*' && name[0] != '_' && name != "-") {
      images.emplace_back(name);
    }
  }

  /// Handles `diffusemap`, `bumpmap`, `normalmap` and `specularmap`. Returns false for other words.
  bool set_lighting(std::string_view word) {
    if (!is_among(word, "diffusemap bumpmap normalmap specularmap ")) return false;
    lit = true;
    diffuse = equal_ignoring_case(word, "diffusemap");
    return true;
  }

  /// How its image is to be blended, where what is behind it shows.
  [[nodiscard]] AlphaSource alpha() const {
    if (blend == Blend::add) return AlphaSource::brightness;
    if (blend == Blend::multiply) return AlphaSource::darkness;
    return cut == "lt128" ? AlphaSource::inverted : AlphaSource::image;
  }
};

inline Blend blend_of(std::string_view source, std::string_view behind) {
  if (is_among(behind, "gl_one gl_one_minus_src_color ")) return Blend::add;
  if (is_among(source, "gl_dst_color gl_one_minus_dst_color ") ||
      equal_ignoring_case(behind, "gl_src_color")) {
    return Blend::multiply;
  }
  return equal_ignoring_case(source, "gl_one") && equal_ignoring_case(behind, "gl_zero")
             ? Blend::none
             : Blend::alpha;
}

inline void read_blend(Directives& directives, Stage& stage) {
  const std::string_view first = directives.argument();
  if (first.empty() || stage.set_lighting(first)) return;
  if (is_among(first, "add gl_add none ")) {
    stage.blend = Blend::add;
  } else if (is_among(first, "filter modulate ")) {
    stage.blend = Blend::multiply;
  } else if (starts_with_ignoring_case(first, "gl_")) {
    if (directives.peek() == ",") directives.argument();
    stage.blend = blend_of(first, directives.argument());
  } else {
    stage.blend = Blend::alpha;
  }
}

/// Does nothing unless `word` is a directive that names images.
inline void read_images(std::string_view word, Directives& directives, ScriptKind kind,
                        Stage& stage) {
  if (kind == ScriptKind::mtr) {
    if (word == "fragmentmap") directives.argument();
    if (word == "map" || word == "fragmentmap") stage.add_image(directives.image_program());
  } else if (is_among(word, "map clampmap mapcomp mapnocomp diffusemap material ")) {
    stage.add_image(directives.argument());
  } else if (is_among(word, "animmap clampanimmap animclampmap oneshotanimmap ")) {
    directives.argument();
    while (directives.peek().find_first_of("/.") != std::string_view::npos) {
      stage.add_image(directives.argument());
    }
  }
}

/// Reads up to the stage's closing brace.
inline Stage read_stage(Directives& directives, ScriptKind kind) {
  Stage stage;
  for (std::string word; directives.next(word) && word != "}";) {
    if (word == "blendfunc" || word == "blend") {
      read_blend(directives, stage);
    } else if (word == "alphafunc" || word == "alphatest") {
      stage.cut = word == "alphafunc" ? folded_name(directives.argument()) : word;
    } else if (word == "tcgen" || word == "texgen") {
      const std::string_view way = directives.argument();
      stage.reflects = is_among(way, "environment reflect normal screen ");
      stage.sky = is_among(way, "skybox wobblesky ");
    } else if (is_among(word, "tcmod translate scroll rotate ")) {
      stage.moves = true;
    } else {
      read_images(word, directives, kind, stage);
    }
  }
  return stage;
}

} // namespace quakemap::detail
