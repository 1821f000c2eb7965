#pragma once

#include <quakemap/core/detail/array.hpp>
#include <quakemap/face/detail/decode.hpp>
#include <quakemap/face/detail/displacement_decoder.hpp>
#include <quakemap/face/detail/patch_decoder.hpp>
#include <quakemap/map/detail/storage.hpp>
#include <quakemap/map/detail/tail_cache.hpp>
#include <quakemap/parse/detail/reading.hpp>

#include <utility>
#include <vector>

namespace quakemap::detail {

/// Decodes what the grammar finds into a Map's records.
class MapSink final : public Sink {
public:
  /// `size` is about how much text is coming.
  MapSink(Reading& reading, Records& records, std::size_t size)
      : reading_(reading), cursor_(reading.cursor), records_(records), cache_(size) {
    // Enough for any ordinary map. Pages that stay unused are never touched.
    records.brushes.reserve(size / 400);
    records.properties.reserve(size / 200);
    records.entities.reserve(size / 1000);
  }

  void begin_entity(Location start, bool implicit) override {
    records_.entities.push_back(
        {.first = records_.next_items(), .start = start, .implicit = implicit});
  }

  void end_entity(std::uint32_t end_offset) override { records_.entities.back().end = end_offset; }

  void property(const Property& property) override {
    records_.properties.push_back(record_of(property));
  }

  void begin_brush(Location start) override {
    brush_line_ = start.line;
    planes_.clear();
    faces_.clear();
    brush_properties_.clear();
    displacements_.clear();
  }

  bool face(bool in_body) override {
    const Location start = cursor_.location();
    if (const Wanted wanted = scan_plane(cursor_, plane_)) return fail(wanted);
    if (!decode_plane(plane_, reading_, start, planes_.push_back({}))) return false;
    const TailRecord* tail = cached_tail(start, in_body);
    if (tail == nullptr) return false;
    records_.traits.add(Trait::equation, plane_.is_equation);
    faces_.push_back(
        {tail, start.offset, (start.line - brush_line_) & 0x7FFFFFFFU, plane_.is_equation});
    return true;
  }

  bool displacement(const Source& source) override {
    std::optional<Displacement> decoded = decode_again(source, decode_displacement);
    if (decoded) displacements_.push_back({faces_.back().offset, std::move(*decoded)});
    records_.traits.add(Trait::displacement);
    return decoded.has_value();
  }

  void brush_property(const Property& property) override {
    brush_properties_.push_back(record_of(property));
  }

  void end_brush(const Source& source, std::string_view keyword) override {
    records_.brushes.push_back({records_.planes.add(planes_.data(), planes_.size()),
                                records_.faces.add(faces_.data(), faces_.size()),
                                static_cast<std::uint32_t>(faces_.size()), entity(),
                                source.location, static_cast<std::uint32_t>(source.text.size()),
                                keyword.empty() ? 0 : offset_of(keyword),
                                static_cast<std::uint32_t>(keyword.size())});
    for (const PropertyRecord& property : brush_properties_) {
      records_.brush_properties.push_back(property);
    }
    for (DisplacementRecord& displacement : displacements_) {
      records_.displacements.push_back(std::move(displacement));
    }
  }

  void patch(const Block& block) override {
    std::optional<PatchDefinition> decoded = decode_again(block.source, PatchDecoder::decode);
    if (!decoded) return;
    records_.traits.add(Trait::patch);
    records_.patches.push_back({std::move(*decoded), block, entity()});
  }

  void unknown_block(const Block& block) override { records_.blocks.push_back(block); }

private:
  bool fail(Wanted wanted) {
    reading_.report_unexpected(wanted);
    return false;
  }

  [[nodiscard]] std::uint32_t entity() const {
    return static_cast<std::uint32_t>(records_.entities.size() - 1);
  }

  std::uint32_t offset_of(std::string_view piece) {
    if (is_within(piece, cursor_.text())) {
      return static_cast<std::uint32_t>(piece.data() - cursor_.begin);
    }
    std::string& made = records_.made_text;
    if (made.size() + piece.size() >= PropertyRecord::made_up) {
      reading_.report(file_too_large(reading_.limits), cursor_.location());
      return PropertyRecord::made_up;
    }
    made += piece;
    return PropertyRecord::made_up + static_cast<std::uint32_t>(made.size() - piece.size());
  }

  PropertyRecord record_of(const Property& property) {
    return {offset_of(property.key), static_cast<std::uint32_t>(property.key.size()),
            offset_of(property.value), static_cast<std::uint32_t>(property.value.size()),
            property.line};
  }

  /// Decodes a block that the grammar has just stepped over.
  template <class T>
  std::optional<T> decode_again(const Source& source, std::optional<T> (*decode)(Reading&)) {
    const Cursor after = cursor_;
    cursor_.at = source.text.data();
    cursor_.line_start = cursor_.at - (source.location.column - 1);
    cursor_.line = source.location.line;
    std::optional<T> decoded = decode(reading_);
    cursor_ = after;
    return decoded;
  }

  /// The rest of the face, from the cache if the same text has ended a face and a line before.
  const TailRecord* cached_tail(Location start, bool in_body) {
    const char* line_end = find_line_end(cursor_.at, within_reach(cursor_.at, cursor_.end));
    const char* end = line_end;
    while (is_blank(end[-1])) --end;
    const std::string_view text = text_between(cursor_.at, end);
    if (text.size() < TailCache::shortest || !face_ends_with_line(line_end, cursor_.end)) {
      return new_tail(start, in_body);
    }
    TailCache::Slot& slot = cache_.slot(text);
    if (slot.text == text) {
      cursor_.at = end;
      return slot.tail;
    }
    const TailRecord* tail = new_tail(start, in_body);
    if (tail != nullptr && cursor_.at == end && !needs_warning(tail_)) slot = {text, tail};
    return tail;
  }

  const TailRecord* new_tail(Location start, bool in_body) {
    if (const Wanted wanted = TailScanner::scan(cursor_, tail_, in_body)) {
      fail(wanted);
      return nullptr;
    }
    if (needs_warning(tail_)) report_tail(tail_, reading_, start);
    records_.traits.add(tail_);
    std::string_view name = tail_.name.text;
    if (tail_.name.escaped) name = records_.faces.add(unescape_name(name));
    const TailRecord record{name.data(),
                            records_.faces.add(tail_.numbers.data(), tail_.count),
                            static_cast<std::uint32_t>(name.size()),
                            tail_.notation,
                            static_cast<std::uint8_t>(tail_.count),
                            tail_.quark != 0};
    return records_.faces.add(&record, 1);
  }

  Reading& reading_;
  Cursor& cursor_;
  Records& records_;
  TailCache cache_;
  PlaneSyntax plane_;
  TailSyntax tail_;
  // The brush being read.
  std::uint32_t brush_line_ = 0;
  Array<Plane> planes_;
  Array<FaceRecord> faces_;
  Array<PropertyRecord> brush_properties_;
  std::vector<DisplacementRecord> displacements_;
};

} // namespace quakemap::detail
