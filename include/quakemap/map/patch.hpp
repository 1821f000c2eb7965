#pragma once

#include <quakemap/core/view_range.hpp>
#include <quakemap/face/patch_definition.hpp>
#include <quakemap/map/detail/storage.hpp>

#include <string_view>

namespace quakemap {

/// A curved surface, given as a grid of control points. A view: see Face for how long it lives.
/// tessellate() gives its triangles.
class Patch {
public:
  /// For the library's use.
  Patch(const detail::Storage* storage, std::uint32_t index)
      : storage_(storage), record_(&storage->records.patches[index]) {}

  /// Its place among its entity's patches. Compare offsets in source() to order it among brushes.
  [[nodiscard]] std::size_t index() const {
    const detail::Records& records = storage_->records;
    return static_cast<std::size_t>(record_ - records.patches.data()) -
           records.entities[record_->entity].first.patch;
  }

  /// Its entity's place in Map::entities().
  [[nodiscard]] std::size_t entity_index() const { return record_->entity; }
  [[nodiscard]] std::uint32_t line() const { return source().location.line; }

  /// As written, without quotes or escapes.
  [[nodiscard]] std::string_view texture() const { return definition().texture; }
  /// In map space.
  [[nodiscard]] const ControlGrid& grid() const { return definition().grid; }
  /// Everything in its block.
  [[nodiscard]] const PatchDefinition& definition() const { return record_->definition; }
  /// From its first brace to its last.
  [[nodiscard]] Source source() const { return record_->block.source; }

private:
  friend const detail::Storage& storage_of(Patch patch) { return *patch.storage_; }

  const detail::Storage* storage_;
  const detail::PatchRecord* record_;
};

using PatchRange = ViewRange<Patch, const detail::Storage*>;

} // namespace quakemap
