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

using PropertyRange = ViewRange<Property, detail::PropertyOwner>;

/// A convex solid, given as the planes that bound it. A view: see Face for how long it lives.
/// build_polyhedron() gives its vertices and polygons.
class Brush {
public:
  /// For the library's use.
  Brush(const detail::Storage* storage, std::uint32_t index)
      : storage_(storage), record_(&storage->records.brushes[index]) {}

  /// Its place among its entity's brushes.
  [[nodiscard]] std::size_t index() const {
    const detail::Records& records = storage_->records;
    return static_cast<std::size_t>(record_ - records.brushes.data()) -
           records.entities[record_->entity].first.brush;
  }

  /// Its entity's place in Map::entities().
  [[nodiscard]] std::size_t entity_index() const { return record_->entity; }
  [[nodiscard]] std::uint32_t line() const { return record_->start.line; }

  /// One for each plane line, whether or not it adds a polygon.
  [[nodiscard]] FaceRange faces() const { return {{storage_, record_}, 0, record_->face_count}; }

  /// Face::plane() of each face.
  [[nodiscard]] std::span<const Plane> planes() const {
    return {record_->planes, record_->face_count};
  }

  /// "brushDef", "brushDef2" or "brushDef3" as written, or empty.
  [[nodiscard]] std::string_view keyword() const {
    return storage_->piece(record_->keyword_offset, record_->keyword_size);
  }

  /// Radiant lets a brushDef have properties of its own.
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

  /// From brace to brace.
  [[nodiscard]] Source source() const {
    return {storage_->piece(record_->start.offset, record_->size), record_->start};
  }

private:
  friend const detail::Storage& storage_of(Brush brush) { return *brush.storage_; }

  const detail::Storage* storage_;
  const detail::BrushRecord* record_;
};

using BrushRange = ViewRange<Brush, const detail::Storage*>;

} // namespace quakemap
