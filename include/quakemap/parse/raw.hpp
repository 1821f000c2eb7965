#pragma once

// What the first stage yields: pieces of the text, with their places, not yet decoded.

#include <quakemap/core/diagnostic.hpp>

#include <cstdint>
#include <span>
#include <string_view>

namespace quakemap {

/// A piece of a map's text, verbatim, and where it starts.
struct Source {
  std::string_view text{};
  Location location{};
};

/// A key and its value as written: without the quotes, and with escapes left as they are.
struct Property {
  std::string_view key{};
  std::string_view value{};
  std::uint32_t line = 0;

  friend constexpr bool operator==(const Property&, const Property&) = default;
};

/// A patch, or something that the library keeps without understanding it.
struct Block {
  std::string_view keyword{}; ///< Such as "patchDef2" or "meshDef".
  Source source{};            ///< All of it, with its braces.
};

struct RawFace {
  Source source{};       ///< The plane line, for parse_face(). It may span several lines.
  Source displacement{}; ///< A Valve400 block after it, for parse_displacement(). Mostly empty.
};

struct RawBrush {
  Source source{};            ///< From brace to brace.
  std::string_view keyword{}; ///< "brushDef", "brushDef2", "brushDef3" as written, or empty.
  std::span<const RawFace> faces{};
  std::span<const Property> properties{}; ///< Radiant lets a brushDef have its own.
};

struct RawEntity {
  Source source{};
  std::span<const Property> properties{}; ///< In file order, duplicates included.
  std::span<const RawBrush> brushes{};
  std::span<const Block> patches{}; ///< For parse_patch().
  std::span<const Block> unknown_blocks{};
  /// Its brushes have no entity round them, as on an editor's clipboard. It has one property that
  /// is not in the text: "classname" "worldspawn".
  bool implicit = false;
};

/// What a file says of itself before its first entity.
struct Header {
  int version = 0;           ///< From id Tech 4's `Version` line, or 0.
  std::string_view game{};   ///< From TrenchBroom's `// Game:` comment.
  std::string_view format{}; ///< From its `// Format:` comment.
  Source unknown{};          ///< Call of Duty's `iwmap` lines.
};

/// How a file's bytes stand for its text.
enum class Encoding : std::uint8_t {
  bytes = 0,    ///< Taken as they are: UTF-8 with or without a byte-order mark, or any code page.
  utf16_le = 1, ///< Converted to UTF-8, byte-order mark included.
  utf16_be = 2, ///< Likewise.
};

} // namespace quakemap
