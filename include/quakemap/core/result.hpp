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
/// A result without a value has at least one diagnostic that says why. Dereferencing one is
/// undefined, as for std::optional.
template <class T> class [[nodiscard]] Result {
public:
  /// A success. Implicit, so that a function can return its value.
  Result(T value, std::vector<Diagnostic> diagnostics = {})
      : value_(std::move(value)), diagnostics_(std::move(diagnostics)) {}

  /// A failure.
  Result(std::nullopt_t /*no value*/, std::vector<Diagnostic> diagnostics)
      : diagnostics_(std::move(diagnostics)) {}

  explicit operator bool() const { return value_.has_value(); }

  // NOLINTBEGIN(bugprone-unchecked-optional-access): the caller checks, as the contract says.
  T& operator*() & { return *value_; }
  const T& operator*() const& { return *value_; }
  T operator*() && { return std::move(*value_); }
  T* operator->() { return &*value_; }
  const T* operator->() const { return &*value_; }
  // NOLINTEND(bugprone-unchecked-optional-access)

  /// In the order found.
  [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const& { return diagnostics_; }
  [[nodiscard]] std::vector<Diagnostic> diagnostics() && { return std::move(diagnostics_); }

private:
  std::optional<T> value_;
  std::vector<Diagnostic> diagnostics_;
};

} // namespace quakemap
