#pragma once

#include <quakemap/core/uv_map.hpp>
#include <quakemap/core/view_range.hpp>
#include <quakemap/face/detail/decode.hpp>
#include <quakemap/face/face_definition.hpp>
#include <quakemap/map/detail/storage.hpp>

#include <algorithm>
#include <optional>
#include <span>
#include <string_view>

namespace quakemap {

namespace detail {

struct FaceOwner {
  const Storage* storage;
  const BrushRecord* brush;
};

} // namespace detail

/// One plane line of a brush.
///
/// A Face is a view: cheap to copy, and valid until the last copy of its Map is destroyed, even if
/// the map is moved.
class Face {
public:
  /// For the library's use.
  Face(detail::FaceOwner owner, std::uint32_t index)
      : storage_(owner.storage), brush_(owner.brush), index_(index) {}

  /// Returns the face's index in Brush::faces().
  [[nodiscard]] std::size_t index() const { return index_; }
  /// Returns the line on which the face starts, counted from 1.
  [[nodiscard]] std::uint32_t line() const {
    return brush_->start.line + record().lines_into_brush;
  }

  /// Returns the plane in map space, so with a Doom 3 entity's origin added. The normal points
  /// outward, need not have unit length, and is zero if the face's points lie in a line.
  [[nodiscard]] const Plane& plane() const { return brush_->planes[index_]; }

  /// Returns the texture name as written, without quotes or escapes. It may be empty.
  [[nodiscard]] std::string_view texture() const { return {tail().name, tail().name_size}; }

  /// Returns the texture alignment as written. Use uv_map() to compute UVs.
  [[nodiscard]] Alignment alignment() const {
    if (tail().quark) return definition().alignment;
    return detail::decode_alignment(tail().notation, numbers());
  }

  /// Returns the face's flags, if the line has any. Absent differs from all zeros: Quake II then
  /// uses the texture's own flags.
  [[nodiscard]] std::optional<SurfaceFlags> flags() const {
    return detail::decode_flags(numbers().subspan(detail::alignment_size(tail().notation)));
  }

  /// Returns the function from a point in map space to its UV.
  [[nodiscard]] UvMap uv_map() const {
    UvMap map = quakemap::uv_map(alignment(), plane().normal, storage_->axial_ties);
    // RBDOOM-3-BFG measures Valve220 faces from their entity's origin.
    if (!storage_->origins.empty() && tail().notation == detail::Notation::valve) {
      map.offset = map(-storage_->origins[brush_->entity]);
    }
    return map;
  }

  /// Returns the UV of a point in map space: in repeats for Projection::matrix, and otherwise in
  /// texels. For many points, call uv_map() once instead.
  [[nodiscard]] Vec2 uv(Vec3 point) const { return uv_map()(point); }

  /// Returns everything on the plane line, its three points included, with plane() as the plane.
  /// Each call parses the line again.
  [[nodiscard]] FaceDefinition definition() const {
    const Scan scan = scan_again();
    return detail::decode_face(plane(), scan.plane, scan.tail);
  }

  /// Returns the plane line as written, and its location. Each call parses the line again.
  [[nodiscard]] Source source() const {
    const std::uint32_t offset = record().offset;
    const std::uint32_t into_brush = offset - brush_->start.offset;
    std::uint32_t column = brush_->start.column + into_brush;
    if (record().lines_into_brush != 0) {
      const std::size_t line_end = storage_->input.text.find_last_of("\r\n", offset);
      column = offset - static_cast<std::uint32_t>(line_end);
    }
    return {scan_again().text, {line(), column, offset}};
  }

  /// Returns the face's Valve400 displacement, or null. The map owns the displacement.
  [[nodiscard]] const Displacement* displacement() const {
    const auto& all = storage_->records.displacements;
    const auto found = std::partition_point(all.begin(), all.end(), [this](const auto& item) {
      return item.face_offset < record().offset;
    });
    return found != all.end() && found->face_offset == record().offset ? &found->displacement
                                                                       : nullptr;
  }

private:
  struct Scan {
    detail::PlaneSyntax plane;
    detail::TailSyntax tail;
    std::string_view text;
  };

  [[nodiscard]] const detail::FaceRecord& record() const { return brush_->faces[index_]; }
  [[nodiscard]] const detail::TailRecord& tail() const { return *record().tail; }
  [[nodiscard]] std::span<const double> numbers() const { return {tail().numbers, tail().count}; }

  [[nodiscard]] Scan scan_again() const {
    detail::Cursor cursor(storage_->input.text.substr(record().offset));
    detail::follow_version(cursor, storage_->header.version);
    Scan scan;
    detail::scan_plane(cursor, scan.plane);
    detail::TailScanner::scan(cursor, scan.tail, brush_->keyword_size != 0);
    scan.text = detail::text_between(cursor.begin, cursor.at);
    return scan;
  }

  const detail::Storage* storage_;
  const detail::BrushRecord* brush_;
  std::uint32_t index_;
};

/// The range of Face views that Brush::faces() returns.
using FaceRange = ViewRange<Face, detail::FaceOwner>;

} // namespace quakemap
