#pragma once

// The output of the first stage: pieces of the text with their locations, not yet decoded.

#include <quakemap/core/diagnostic.hpp>

#include <cstdint>
#include <span>
#include <string_view>

namespace quakemap {

/// A piece of a map's text, verbatim, and where it starts.
struct Source {
  std::string_view text{}; ///< A view, valid as long as the Map or EntityReader and its text.
  Location location{};     ///< Where `text` starts in the file.
};

/// A key and its value as written: without the quotes, and with escapes left as they are. The views
/// are valid as long as their Map, or until the next EntityReader::next().
struct Property {
  std::string_view key{};   ///< Such as "classname".
  std::string_view value{}; ///< The raw value. unescape() decodes a message's escapes.
  std::uint32_t line = 0;   ///< The line number, counted from 1.

  friend constexpr bool operator==(const Property&, const Property&) = default;
};

/// The text of a patch, or of a block that the library keeps without understanding it.
struct Block {
  std::string_view keyword{}; ///< Such as "patchDef2" or "meshDef".
  Source source{};            ///< The whole block, with its braces.
};

/// The undecoded text of one face of a brush.
struct RawFace {
  Source source{}; ///< The plane line, for parse_face(). It may span several lines.
  /// The Valve400 block after the plane line, for parse_displacement(). Usually empty.
  Source displacement{};
};

/// The undecoded text of one brush. Its spans are valid until the next EntityReader::next().
struct RawBrush {
  Source source{};                  ///< The whole brush, with its braces.
  std::string_view keyword{};       ///< "brushDef", "brushDef2", "brushDef3" as written, or empty.
  std::span<const RawFace> faces{}; ///< In file order. Empty with ReaderOptions::skip_faces.
  /// The brush's own properties, which Radiant allows in a brushDef.
  std::span<const Property> properties{};
};

/// One entity from EntityReader, not yet decoded. Its spans are valid until the next
/// EntityReader::next().
struct RawEntity {
  Source source{}; ///< The whole entity, with its braces unless it is `implicit`.
  std::span<const Property> properties{}; ///< In file order, duplicates included.
  std::span<const RawBrush> brushes{};    ///< In file order.
  std::span<const Block> patches{};       ///< In file order, for parse_patch().
  /// Primitives, blocks and lines that are kept without being understood.
  std::span<const Block> unknown_blocks{};
  /// Whether the brushes have no entity around them in the text, as on an editor's clipboard. Such
  /// an entity has one property that is not in the text: "classname" "worldspawn".
  bool implicit = false;
};

/// What a file declares before its first entity.
struct Header {
  int version = 0;           ///< From id Tech 4's `Version` line, or 0.
  std::string_view game{};   ///< From TrenchBroom's `// Game:` comment, or empty.
  std::string_view format{}; ///< From TrenchBroom's `// Format:` comment, or empty.
  Source unknown{};          ///< Call of Duty's `iwmap` lines, which are kept but not understood.
};

/// The text encoding of a file.
enum class Encoding : std::uint8_t {
  bytes = 0,    ///< Not converted: UTF-8 with or without a byte-order mark, or any code page.
  utf16_le = 1, ///< Little-endian UTF-16. Converted to UTF-8, byte-order mark included.
  utf16_be = 2, ///< Big-endian UTF-16. Converted to UTF-8, byte-order mark included.
};

} // namespace quakemap
