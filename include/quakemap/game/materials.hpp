#pragma once

// Quake III's shaders and Doom 3's materials, as rules and texture aliases. The functions are in
// the component quakemap::game.

#include <quakemap/core/limits.hpp>
#include <quakemap/core/result.hpp>
#include <quakemap/files/files.hpp>
#include <quakemap/level/rules.hpp>
#include <quakemap/texture/alias.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace quakemap {

/// The language of a script.
enum class ScriptKind : std::uint8_t {
  shader = 0, ///< Quake III's `.shader`, and that of the games built on it.
  mtr = 1,    ///< Doom 3's and Quake 4's `.mtr`.
};

/// One shader or material, for what a game wants to know beyond its rule.
struct Material {
  std::string name{};     ///< As written, such as "textures/base/ice".
  std::string file{};     ///< Its script's path, or empty from parse_materials().
  std::uint32_t line = 0; ///< Of its name, from 1.
  /// Its surface parameters in lower case, such as "slick", "ladder" or "metalsteps".
  std::vector<std::string> surface_parms{};
  std::string sky_box{}; ///< What the names of its sky's six images start with, or empty.
};

/// What a game's scripts say.
struct Materials {
  /// All that are whole, repeated names too. Of those with one name the first counts.
  std::vector<Material> declared{};
  std::vector<SurfaceRule> rules{};    ///< For LevelOptions::materials.
  std::vector<TextureAlias> aliases{}; ///< For TextureOptions::aliases.
};

/// For load_materials() and its kin.
struct MaterialOptions {
  std::string shader_folder = "scripts"; ///< Where load_materials() looks for `.shader` files.
  /// Bytes in all scripts together. More is the error `limit-exceeded`.
  std::size_t max_size = std::size_t{1} << 25U;
  /// Shaders in all scripts together. More is the error `limit-exceeded`.
  std::size_t max_materials = std::size_t{1} << 18U;
  std::size_t max_diagnostics = Limits().max_diagnostics; ///< As in Limits.
};

/// Reads one script. An error costs the shader that holds it, so a result may have both a value and
/// errors. There is no value if the text is in an encoding that is not read, or passes a limit.
Result<Materials> parse_materials(std::string_view text, ScriptKind kind,
                                  const MaterialOptions& options = {});

/// parse_materials() on a file, which is a shader script unless its name ends in `.mtr`. It also
/// fails with `file-error`.
Result<Materials> load_materials(const std::filesystem::path& path,
                                 const MaterialOptions& options = {});

/// Reads all of a game's scripts: each `.mtr`, and each `.shader` that is in `shader_folder` or in
/// no folder. An image that has no script gets a rule too, since the game then guesses nothing from
/// its name. A damaged shader is only a warning here, and it fails only with `limit-exceeded`.
Result<Materials> load_materials(const Files& files, const MaterialOptions& options = {});

} // namespace quakemap
