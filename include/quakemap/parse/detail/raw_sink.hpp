#pragma once

#include <quakemap/core/detail/arena.hpp>
#include <quakemap/core/detail/array.hpp>
#include <quakemap/parse/detail/lines.hpp>
#include <quakemap/parse/detail/reading.hpp>
#include <quakemap/parse/detail/tail_syntax.hpp>
#include <quakemap/parse/raw.hpp>

namespace quakemap::detail {

/// Gathers one entity's raw pieces, in memory that the next entity reuses.
class RawSink final : public Sink {
public:
  RawSink(Reading& reading, bool keep_faces) : reading_(reading), keep_faces_(keep_faces) {}

  /// Returns the entity that has just ended. Further calls return null until another ends.
  const RawEntity* take() { return std::exchange(ready_, false) ? &entity_ : nullptr; }

  void begin_entity(Location start, bool implicit) override {
    entity_ = {.source = {{}, start}, .implicit = implicit};
    properties_.clear();
    brushes_.clear();
    marks_.assign(1, {});
    faces_.clear();
    brush_properties_.clear();
    patches_.clear();
    unknown_blocks_.clear();
    keys_.clear();
  }

  void end_entity(std::uint32_t end_offset) override {
    for (std::size_t i = 0; i < brushes_.size(); ++i) {
      const Mark from = marks_[i];
      const Mark to = marks_[i + 1];
      brushes_[i].faces = faces_.view(from.faces, to.faces);
      brushes_[i].properties = brush_properties_.view(from.properties, to.properties);
    }
    const std::uint32_t start = entity_.source.location.offset;
    entity_.source.text = reading_.cursor.text().substr(start, end_offset - start);
    entity_.properties = properties_.view();
    entity_.brushes = brushes_.view();
    entity_.patches = patches_.view();
    entity_.unknown_blocks = unknown_blocks_.view();
    ready_ = true;
  }

  void property(const Property& property) override {
    properties_.push_back(property);
    if (!is_within(property.key, reading_.cursor.text())) {
      properties_.back().key = keys_.add(property.key);
    }
  }

  void begin_brush(Location /*start*/) override {
    faces_.resize(marks_.back().faces);
    brush_properties_.resize(marks_.back().properties);
  }

  bool face(bool in_body) override {
    Cursor& cursor = reading_.cursor;
    const Location start = cursor.location();
    if (const char* end = find_plain_face_end(cursor.at, cursor.end)) {
      cursor.at = end;
    } else if (const Wanted wanted = scan_face(in_body)) {
      reading_.report_unexpected(wanted);
      return false;
    }
    if (keep_faces_) faces_.push_back({reading_.since(start), {}});
    return true;
  }

  bool displacement(const Source& source) override {
    if (keep_faces_) faces_.back().displacement = source;
    return true;
  }

  void brush_property(const Property& property) override { brush_properties_.push_back(property); }

  void end_brush(const Source& source, std::string_view keyword) override {
    brushes_.push_back({source, keyword, {}, {}});
    marks_.push_back({faces_.size(), brush_properties_.size()});
  }

  void patch(const Block& block) override { patches_.push_back(block); }
  void unknown_block(const Block& block) override { unknown_blocks_.push_back(block); }

private:
  Wanted scan_face(bool in_body) {
    if (const Wanted wanted = scan_plane(reading_.cursor, plane_)) return wanted;
    return TailScanner::scan(reading_.cursor, tail_, in_body);
  }

  /// Where a brush's items start.
  struct Mark {
    std::size_t faces = 0;
    std::size_t properties = 0;
  };

  Reading& reading_;
  bool keep_faces_;
  bool ready_ = false;
  RawEntity entity_;
  Array<Property> properties_;
  Array<RawBrush> brushes_;
  Array<Mark> marks_;
  Array<RawFace> faces_;
  Array<Property> brush_properties_;
  Array<Block> patches_;
  Array<Block> unknown_blocks_;
  Arena keys_; ///< Holds the keys that are not in the text.
  PlaneSyntax plane_;
  TailSyntax tail_;
};

} // namespace quakemap::detail
