#pragma once

// The arrays behind a Map. They hold what is costly to find again; the rest stays in the text.

#include <quakemap/core/detail/arena.hpp>
#include <quakemap/core/detail/array.hpp>
#include <quakemap/core/limits.hpp>
#include <quakemap/core/plane.hpp>
#include <quakemap/face/displacement.hpp>
#include <quakemap/face/patch_definition.hpp>
#include <quakemap/map/detail/detect.hpp>
#include <quakemap/parse/detail/input.hpp>
#include <quakemap/parse/raw.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace quakemap::detail {

/// A decoded texture name and alignment, shared by the faces whose lines end alike.
struct TailRecord {
  const char* name;
  const double* numbers;
  std::uint32_t name_size;
  Notation notation;
  std::uint8_t count;
  bool quark;
};

struct FaceRecord {
  const TailRecord* tail;
  std::uint32_t offset;
  std::uint32_t lines_into_brush : 31;
  std::uint32_t is_equation : 1;
};

struct BrushRecord {
  Plane* planes;
  const FaceRecord* faces;
  std::uint32_t face_count;
  std::uint32_t entity;
  Location start;
  std::uint32_t size;
  std::uint32_t keyword_offset;
  std::uint32_t keyword_size;
};

/// Offsets into the text, or into Records::made_text where `made_up` is set.
struct PropertyRecord {
  std::uint32_t key;
  std::uint32_t key_size;
  std::uint32_t value;
  std::uint32_t value_size;
  std::uint32_t line;

  static constexpr std::uint32_t made_up = 1U << 31U;
};

struct PatchRecord {
  PatchDefinition definition;
  Block block;
  std::uint32_t entity;
};

struct DisplacementRecord {
  std::uint32_t face_offset;
  Displacement displacement;
};

/// Where an entity's items start in each array. The next entity's says where they end.
struct FirstItems {
  std::uint32_t property = 0;
  std::uint32_t brush = 0;
  std::uint32_t patch = 0;
  std::uint32_t block = 0;
};

struct EntityRecord {
  static constexpr std::uint32_t no_class = ~std::uint32_t{0};

  FirstItems first;
  Location start;
  std::uint32_t end = 0;
  std::uint32_t classname = no_class; ///< The index of the property.
  bool implicit = false;
};

/// The result of reading a stretch of the text. Every array is in file order.
struct Records {
  Array<EntityRecord> entities;
  Array<PropertyRecord> properties;
  Array<BrushRecord> brushes;
  Array<PropertyRecord> brush_properties;
  std::vector<PatchRecord> patches;
  Array<Block> blocks;
  std::vector<DisplacementRecord> displacements;
  std::string made_text;
  Arena planes; ///< Stored separately, since geometry reads nothing else.
  Arena faces;  ///< With their tails.
  Traits traits;

  [[nodiscard]] FirstItems next_items() const {
    return {static_cast<std::uint32_t>(properties.size()),
            static_cast<std::uint32_t>(brushes.size()), static_cast<std::uint32_t>(patches.size()),
            static_cast<std::uint32_t>(blocks.size())};
  }
};

struct Storage {
  std::shared_ptr<const void> owner; ///< Keeps the bytes alive, unless they are borrowed.
  std::string_view bytes;
  Input input;
  Header header;
  Records records;     ///< With one more entity at the end, to end the last one's items.
  Array<Vec3> origins; ///< For each entity, in id Tech 4 maps alone.
  Dialect dialect = Dialect::quake;
  Game game = Game::quake;
  Game form = Game::quake; ///< `game`, or for Game::custom the game whose file format the map uses.
  AxialTies axial_ties = AxialTies::exact;
  Limits limits;
  bool has_errors = false; ///< If true, recovery has left something out.

  [[nodiscard]] std::string_view piece(std::uint32_t offset, std::uint32_t size) const {
    if (offset < PropertyRecord::made_up) return {input.text.data() + offset, size};
    return {records.made_text.data() + (offset - PropertyRecord::made_up), size};
  }

  [[nodiscard]] Property property(const PropertyRecord& record) const {
    return {piece(record.key, record.key_size), piece(record.value, record.value_size),
            record.line};
  }
};

} // namespace quakemap::detail
