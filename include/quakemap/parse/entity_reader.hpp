#pragma once

// Stage 1: text to entities with raw properties and raw plane lines.

#include <quakemap/core/limits.hpp>
#include <quakemap/core/result.hpp>
#include <quakemap/parse/detail/grammar.hpp>
#include <quakemap/parse/detail/header.hpp>
#include <quakemap/parse/detail/input.hpp>
#include <quakemap/parse/detail/raw_sink.hpp>
#include <quakemap/parse/raw.hpp>

#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace quakemap {

/// Options for EntityReader.
struct ReaderOptions {
  /// After a syntax error, drop the property, brush or patch that contains it, and keep reading.
  bool recover = false;
  /// Skip plane lines without listing them, so that RawBrush::faces is empty.
  bool skip_faces = false;
  Limits limits{}; ///< Caps on what the text may demand.
};

/// Reads a map's entities one at a time, and reads no further than asked.
///
/// The reader finds where each plane line and patch starts and ends. Only parse_face() and
/// parse_patch() check their contents in full.
class EntityReader {
public:
  /// Starts reading `text` without copying it. The text must outlive the reader and everything that
  /// the reader returns.
  explicit EntityReader(std::string_view text, const ReaderOptions& options = {})
      : state_(std::make_unique<State>(text, options)) {}

  /// Deleted, because a temporary string would be destroyed before the first entity is read.
  template <class Text>
    requires std::is_same_v<std::remove_const_t<Text>, std::string>
  explicit EntityReader(Text&& text, const ReaderOptions& options = {}) = delete;

  /// Returns the next entity, which is valid until the next call. Returns null at the end, and
  /// after an error unless recovery is on: diagnostics() tells which.
  const RawEntity* next() {
    while (state_->grammar.place() != detail::Grammar::Place::finished) {
      state_->grammar.step();
      if (const RawEntity* entity = state_->sink.take()) {
        return state_->reading.diagnostics.failed() && !state_->reading.recover ? nullptr : entity;
      }
    }
    return nullptr;
  }

  /// Returns what the file declares before its first entity. Available before the first next().
  [[nodiscard]] const Header& header() const { return state_->header; }

  /// Returns the warnings and errors found so far.
  [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const {
    return state_->reading.diagnostics.items();
  }

private:
  struct State {
    detail::Input input;
    detail::Reading reading;
    detail::RawSink sink;
    detail::Grammar grammar;
    Header header;

    State(std::string_view text, const ReaderOptions& options)
        : input(detail::open_input(text, options.limits)),
          reading(detail::Cursor(input.text), options.limits, options.recover),
          sink(reading, !options.skip_faces), grammar(reading, sink),
          header(detail::read_header(reading)) {
      if (input.refusal) reading.report(*input.refusal);
    }
  };

  std::unique_ptr<State> state_;
};

} // namespace quakemap
