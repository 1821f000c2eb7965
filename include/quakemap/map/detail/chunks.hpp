#pragma once

// Reading one text on several threads.
//
// The text is cut where a brush seems to start, and each chunk is read as if that were so. The
// guess is proved when the chunk before it stops at exactly that byte, inside an entity. If a
// guess fails or a chunk has an error, the caller reads the text in one piece instead, so the
// result never depends on the cuts.

#include <quakemap/core/detail/array.hpp>
#include <quakemap/core/parallel.hpp>
#include <quakemap/map/detail/map_sink.hpp>
#include <quakemap/parse/detail/grammar.hpp>

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace quakemap::detail {

struct Chunk {
  Records records;
  std::vector<Diagnostic> diagnostics;
  std::uint32_t lines = 0;
  bool sound = false;
};

/// Whether the brace at the cursor follows a word such as brushDef3, and so is a brush's inner
/// brace.
inline bool opens_a_body(const Cursor& cursor) {
  const std::string_view before =
      trimmed(text_between(cursor.at - std::min(cursor.offset(), 64U), cursor.at));
  const std::string_view last =
      before.substr(before.size() - std::min<std::size_t>(before.size(), 9));
  return is_brush_keyword(trimmed(last));
}

/// A cursor at the first line within `window` that starts with a brace, before a plane line or a
/// primitive's keyword. It is done() if there is none.
inline Cursor guess_brush_start(Cursor cursor, std::string_view window) {
  const char* const text_end = std::exchange(cursor.end, window.data() + window.size());
  cursor.at = window.data();
  for (cursor.skip_line(); !cursor.done(); cursor.skip_line()) {
    cursor.skip_blanks();
    if (cursor.peek() != '{') continue;
    Cursor inside = cursor;
    ++inside.at;
    inside.skip_blanks();
    const std::string_view word = inside.word();
    const bool keyword = is_brush_keyword(word) || is_patch_keyword(word);
    if (keyword || (inside.peek() == '(' && !opens_a_body(cursor))) {
      cursor.end = text_end;
      cursor.line = 1;
      return cursor;
    }
  }
  return cursor;
}

/// Returns a cursor at the start of each chunk. In all but the first, line numbers restart at 1.
inline Array<Cursor> chunk_starts(const Cursor& start, std::size_t chunk_size) {
  Array<Cursor> starts;
  starts.push_back(start);
  const std::string_view text = start.rest();
  for (std::size_t offset = chunk_size; offset < text.size(); offset += chunk_size) {
    const Cursor guess = guess_brush_start(start, text.substr(offset, chunk_size));
    if (!guess.done()) starts.push_back(guess);
  }
  return starts;
}

/// Reads up to `stop`, or to the end of the text if that is null.
inline void read_chunk(Chunk& chunk, const Cursor& start, bool is_first, const char* stop,
                       const Limits& limits) {
  Reading reading(start, limits, false);
  Cursor& cursor = reading.cursor;
  MapSink sink(reading, chunk.records,
               static_cast<std::size_t>((stop != nullptr ? stop : cursor.end) - cursor.at));
  Grammar grammar(reading, sink);
  if (!is_first) grammar.resume_in_entity();
  while (grammar.place() != Grammar::Place::finished) {
    cursor.skip_space();
    if (stop != nullptr && cursor.at >= stop) break;
    grammar.step();
  }
  const bool joins = cursor.at == stop && grammar.place() == Grammar::Place::in_entity;
  chunk.sound = (stop == nullptr || joins) && !reading.diagnostics.failed() &&
                !reading.diagnostics.overflowed();
  chunk.lines = cursor.line - 1;
  chunk.diagnostics = reading.diagnostics.take();
}

/// Appends a chunk. Unless `all` is empty, the chunk's first entity continues the last one there.
inline void append_chunk(Records& all, Chunk& chunk, std::uint32_t lines) {
  Records& part = chunk.records;
  const FirstItems base = all.next_items();
  const std::size_t continued = all.entities.empty() ? 0 : 1;
  const auto first_entity = static_cast<std::uint32_t>(all.entities.size() - continued);
  for (Diagnostic& diagnostic : chunk.diagnostics) {
    diagnostic.location.line += lines;
    if (continued != 0 && diagnostic.entity == 0U && diagnostic.brush) {
      *diagnostic.brush += base.brush - all.entities.back().first.brush;
    }
    if (diagnostic.entity) *diagnostic.entity += first_entity;
  }
  if (continued != 0) all.entities.back().end = part.entities[0].end;
  for (EntityRecord entity : part.entities.view(continued, part.entities.size())) {
    entity.first = {entity.first.property + base.property, entity.first.brush + base.brush,
                    entity.first.patch + base.patch, entity.first.block + base.block};
    entity.start.line += lines;
    all.entities.push_back(entity);
  }
  const auto append = [](auto& to, auto& from, auto adjust) {
    for (auto& item : from) {
      adjust(item);
      to.push_back(std::move(item));
    }
    from = std::remove_reference_t<decltype(from)>();
  };
  const auto move_property = [&](PropertyRecord& property) {
    const auto made = static_cast<std::uint32_t>(all.made_text.size());
    if (property.key >= PropertyRecord::made_up) property.key += made;
    if (property.value >= PropertyRecord::made_up) property.value += made;
    property.line += lines;
  };
  append(all.properties, part.properties, move_property);
  append(all.brush_properties, part.brush_properties, move_property);
  append(all.brushes, part.brushes, [&](BrushRecord& brush) {
    brush.entity += first_entity;
    brush.start.line += lines;
  });
  append(all.patches, part.patches, [&](PatchRecord& patch) {
    patch.entity += first_entity;
    patch.block.source.location.line += lines;
  });
  append(all.blocks, part.blocks, [&](Block& block) { block.source.location.line += lines; });
  append(all.displacements, part.displacements, [](DisplacementRecord& /*by offset*/) {});
  all.made_text += part.made_text;
  all.planes.adopt(part.planes);
  all.faces.adopt(part.faces);
  all.traits.add(part.traits);
}

/// Reads the rest of `reading`'s text into `records`. Returns false, with nothing changed, if the
/// text must be read in one piece.
inline bool read_in_chunks(Reading& reading, Records& records, const ParallelFor& parallel_for,
                           std::size_t chunk_size) {
  const Array<Cursor> starts = chunk_starts(reading.cursor, chunk_size);
  if (starts.size() < 2) return false;
  std::vector<Chunk> chunks(starts.size());
  run_tasks(parallel_for, starts.size(), [&](std::size_t i) {
    const char* stop = i + 1 < starts.size() ? starts[i + 1].at : nullptr;
    read_chunk(chunks[i], starts[i], i == 0, stop, reading.limits);
  });
  std::size_t made_size = 0;
  std::size_t brushes = 0;
  std::size_t properties = 0;
  std::size_t entities = 1;
  for (const Chunk& chunk : chunks) {
    made_size += chunk.records.made_text.size();
    if (!chunk.sound || made_size >= PropertyRecord::made_up) return false;
    brushes += chunk.records.brushes.size();
    properties += chunk.records.properties.size();
    entities += chunk.records.entities.size();
  }

  records.brushes.reserve(brushes);
  records.properties.reserve(properties);
  records.entities.reserve(entities);
  std::uint32_t lines = 0;
  for (Chunk& chunk : chunks) {
    append_chunk(records, chunk, lines);
    lines += chunk.lines;
    for (Diagnostic& diagnostic : chunk.diagnostics) reading.diagnostics.add(std::move(diagnostic));
  }
  return true;
}

} // namespace quakemap::detail
