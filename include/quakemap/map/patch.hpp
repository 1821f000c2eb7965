#pragma once

#include <quakemap/core/view_range.hpp>
#include <quakemap/face/patch_definition.hpp>
#include <quakemap/map/detail/storage.hpp>

#include <string_view>

namespace quakemap {

/// A curved surface, defined by a grid of control points. tessellate() returns its triangles.
///
/// A Patch is a view: cheap to copy, and valid until the last copy of its Map is destroyed.
class Patch {
public:
  /// For the library's use.
  Patch(const detail::Storage* storage, std::uint32_t index)
      : storage_(storage), record_(&storage->records.patches[index]) {}

  /// Returns the patch's index in Entity::patches(). To order patches among brushes, compare the
  /// offsets in their source().
  [[nodiscard]] std::size_t index() const {
    const detail::Records& records = storage_->records;
    return static_cast<std::size_t>(record_ - records.patches.data()) -
           records.entities[record_->entity].first.patch;
  }

  /// Returns the index of the patch's entity in Map::entities().
  [[nodiscard]] std::size_t entity_index() const { return record_->entity; }
  /// Returns the line on which the patch starts, counted from 1.
  [[nodiscard]] std::uint32_t line() const { return source().location.line; }

  /// Returns the texture name as written, without quotes or escapes.
  [[nodiscard]] std::string_view texture() const { return definition().texture; }
  /// Returns the control points, in map space.
  [[nodiscard]] const ControlGrid& grid() const { return definition().grid; }
  /// Returns everything in the patch's block, decoded.
  [[nodiscard]] const PatchDefinition& definition() const { return record_->definition; }
  /// Returns the patch's text, outer braces included, and its location.
  [[nodiscard]] Source source() const { return record_->block.source; }

private:
  friend const detail::Storage& storage_of(Patch patch) { return *patch.storage_; }

  const detail::Storage* storage_;
  const detail::PatchRecord* record_;
};

/// The range of Patch views that Map::patches() and Entity::patches() return.
using PatchRange = ViewRange<Patch, const detail::Storage*>;

} // namespace quakemap
