#pragma once

#include <quakemap/core/view_range.hpp>
#include <quakemap/map/detail/storage.hpp>
#include <quakemap/map/face.hpp>

#include <algorithm>
#include <span>
#include <string_view>

namespace quakemap {

namespace detail {

struct PropertyOwner {
  const Storage* storage;
  const PropertyRecord* records;

  Property operator[](std::uint32_t index) const { return storage->property(records[index]); }
};

} // namespace detail

/// A range of Property values, whose strings are valid as long as their Map.
using PropertyRange = ViewRange<Property, detail::PropertyOwner>;

/// A convex solid, defined by the planes that bound it. build_polyhedron() returns its vertices and
/// polygons.
///
/// A Brush is a view: cheap to copy, and valid until the last copy of its Map is destroyed.
class Brush {
public:
  /// For the library's use.
  Brush(const detail::Storage* storage, std::uint32_t index)
      : storage_(storage), record_(&storage->records.brushes[index]) {}

  /// Returns the brush's index in Entity::brushes().
  [[nodiscard]] std::size_t index() const {
    const detail::Records& records = storage_->records;
    return static_cast<std::size_t>(record_ - records.brushes.data()) -
           records.entities[record_->entity].first.brush;
  }

  /// Returns the index of the brush's entity in Map::entities().
  [[nodiscard]] std::size_t entity_index() const { return record_->entity; }
  /// Returns the line on which the brush starts, counted from 1.
  [[nodiscard]] std::uint32_t line() const { return record_->start.line; }

  /// Returns one face for each plane line, whether or not the plane adds a polygon.
  [[nodiscard]] FaceRange faces() const { return {{storage_, record_}, 0, record_->face_count}; }

  /// Returns Face::plane() of each face, in the order of faces().
  [[nodiscard]] std::span<const Plane> planes() const {
    return {record_->planes, record_->face_count};
  }

  /// Returns "brushDef", "brushDef2" or "brushDef3" as written, or an empty string.
  [[nodiscard]] std::string_view keyword() const {
    return storage_->piece(record_->keyword_offset, record_->keyword_size);
  }

  /// Returns the brush's own properties, which Radiant allows in a brushDef.
  [[nodiscard]] PropertyRange properties() const {
    const auto& all = storage_->records.brush_properties;
    const auto first_after = [&all](std::uint32_t offset) {
      const auto before = [offset](const detail::PropertyRecord& item) {
        return item.key < offset;
      };
      return static_cast<std::size_t>(std::partition_point(all.begin(), all.end(), before) -
                                      all.begin());
    };
    const std::uint32_t start = record_->start.offset;
    return {{storage_, all.data()}, first_after(start), first_after(start + record_->size)};
  }

  /// Returns the brush's text, braces included, and its location.
  [[nodiscard]] Source source() const {
    return {storage_->piece(record_->start.offset, record_->size), record_->start};
  }

private:
  friend const detail::Storage& storage_of(Brush brush) { return *brush.storage_; }

  const detail::Storage* storage_;
  const detail::BrushRecord* record_;
};

/// The range of Brush views that Map::brushes() and Entity::brushes() return.
using BrushRange = ViewRange<Brush, const detail::Storage*>;

} // namespace quakemap
