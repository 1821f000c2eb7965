#pragma once

// The state and the interface that the grammar shares with its sinks.

#include <quakemap/core/detail/diagnostics.hpp>
#include <quakemap/core/limits.hpp>
#include <quakemap/parse/detail/cursor.hpp>
#include <quakemap/parse/detail/unexpected.hpp>
#include <quakemap/parse/raw.hpp>

#include <cstdint>
#include <optional>

namespace quakemap::detail {

/// The state of one pass over a text.
struct Reading {
  Cursor cursor;
  Limits limits;
  bool recover;
  DiagnosticList diagnostics;
  std::optional<std::uint32_t> entity; ///< The indices of what is being read.
  std::optional<std::uint32_t> brush;
  std::optional<std::uint32_t> face;
  bool gave_up = false; ///< Nothing after this can be read, even with recovery.

  Reading(const Cursor& start, const Limits& caps, bool with_recovery)
      : cursor(start), limits(caps), recover(with_recovery), diagnostics(caps.max_diagnostics) {}

  [[nodiscard]] bool stopped() const {
    return gave_up || diagnostics.stopped() || (diagnostics.failed() && !recover);
  }

  /// Reports a diagnostic that has its location.
  void report(Diagnostic diagnostic) {
    gave_up |= diagnostic.code == Code::unexpected_end || diagnostic.code == Code::unclosed_comment;
    diagnostics.add(with_indices(std::move(diagnostic)));
  }

  void report(Diagnostic diagnostic, Location location) {
    report(located(std::move(diagnostic), cursor.text(), location));
  }

  void report_unexpected(Wanted wanted) { report(unexpected(cursor, wanted)); }

  void report_nesting() {
    report(limit_error("the nesting of braces", "max_nesting", limits.max_nesting),
           cursor.location());
  }

  /// The text from `start` to the cursor.
  [[nodiscard]] Source since(Location start) const {
    return {text_between(cursor.begin + start.offset, cursor.at), start};
  }

private:
  [[nodiscard]] Diagnostic with_indices(Diagnostic diagnostic) const {
    diagnostic.entity = entity;
    diagnostic.brush = brush;
    diagnostic.face = face;
    return diagnostic;
  }
};

/// Takes what the grammar finds. One sink keeps it raw, and another decodes it into a Map.
class Sink {
public:
  virtual void begin_entity(Location start, bool implicit) = 0;
  virtual void end_entity(std::uint32_t end_offset) = 0;
  /// A key or value that does not point into the text is valid only during the call.
  virtual void property(const Property& property) = 0;

  /// A brush that gets no end_brush() is broken, and must leave no trace.
  virtual void begin_brush(Location start) = 0;
  /// Reads the face at the cursor. If it cannot, it reports why and returns false.
  virtual bool face(bool in_body) = 0;
  /// Receives the latest face's displacement. Fails as face() does.
  virtual bool displacement(const Source& source) = 0;
  virtual void brush_property(const Property& property) = 0;
  virtual void end_brush(const Source& source, std::string_view keyword) = 0;

  virtual void patch(const Block& block) = 0;
  virtual void unknown_block(const Block& block) = 0;

protected:
  Sink() = default;
  Sink(const Sink&) = default;
  Sink(Sink&&) = default;
  Sink& operator=(const Sink&) = default;
  Sink& operator=(Sink&&) = default;
  ~Sink() = default;
};

/// Whether `part` lies within `text`, rather than in other memory.
inline bool is_within(std::string_view part, std::string_view text) {
  const auto address = [](const char* byte) { return reinterpret_cast<std::uintptr_t>(byte); };
  return address(part.data()) - address(text.data()) <= text.size();
}

} // namespace quakemap::detail
