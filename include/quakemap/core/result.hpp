#pragma once

#include <quakemap/core/diagnostic.hpp>

#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace quakemap {

/// Whether any of `diagnostics` is an error.
inline bool has_errors(std::span<const Diagnostic> diagnostics) {
  bool found = false;
  for (const Diagnostic& diagnostic : diagnostics) found |= diagnostic.severity == Severity::error;
  return found;
}

/// A value, if the work succeeded, and the diagnostics either way.
///
/// A result without a value has at least one diagnostic that says why. Dereferencing such a result
/// is undefined behaviour, as for std::optional.
template <class T> class [[nodiscard]] Result {
public:
  /// Constructs a successful result. Implicit, so that a function can return its value directly.
  Result(T value, std::vector<Diagnostic> diagnostics = {})
      : value_(std::move(value)), diagnostics_(std::move(diagnostics)) {}

  /// Constructs a failed result, whose `diagnostics` say why it failed.
  Result(std::nullopt_t /*no value*/, std::vector<Diagnostic> diagnostics)
      : diagnostics_(std::move(diagnostics)) {}

  /// Whether the result has a value. With recovery on, a value may come with errors: see
  /// has_errors().
  explicit operator bool() const { return value_.has_value(); }

  // NOLINTBEGIN(bugprone-unchecked-optional-access): the caller checks, as the contract says.
  /// Returns the value, which must be present.
  T& operator*() & { return *value_; }
  /// Returns the value, which must be present.
  const T& operator*() const& { return *value_; }
  /// Moves the value out of the result. The value must be present.
  T operator*() && { return std::move(*value_); }
  /// Accesses a member of the value, which must be present.
  T* operator->() { return &*value_; }
  /// Accesses a member of the value, which must be present.
  const T* operator->() const { return &*value_; }
  // NOLINTEND(bugprone-unchecked-optional-access)

  /// Returns the warnings and errors, in the order found.
  [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const& { return diagnostics_; }
  /// Moves the warnings and errors out of the result, in the order found.
  [[nodiscard]] std::vector<Diagnostic> diagnostics() && { return std::move(diagnostics_); }

private:
  std::optional<T> value_;
  std::vector<Diagnostic> diagnostics_;
};

} // namespace quakemap
