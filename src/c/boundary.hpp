#pragma once

// What every function of the C API does at the boundary: check pointers and sizes, convert small
// values, and stop exceptions.

#include "sizes.hpp"

#include <quakemap/core/bounds.hpp>
#include <quakemap/core/plane.hpp>
#include <quakemap/core/result.hpp>
#include <quakemap/quakemap.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <memory>
#include <new>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace quakemap::c {

inline qm_string to_c(std::string_view text) {
  return {text.empty() ? "" : text.data(), text.size()};
}
inline qm_vec3 to_c(Vec3 v) { return {v.x, v.y, v.z}; }
inline qm_bounds to_c(const Bounds& box) { return {to_c(box.min), to_c(box.max)}; }
inline double to_c(double number) { return number; }
inline Vec3 from_c(qm_vec3 v) { return {v.x, v.y, v.z}; }
inline Bounds from_c(const qm_bounds& box) { return {from_c(box.min), from_c(box.max)}; }

template <class Index> size_t index_or_none(const std::optional<Index>& index) {
  return index ? static_cast<size_t>(*index) : QM_NONE;
}

/// Null if the index is out of range.
template <class Range> auto item_at(const Range& items, size_t index) {
  return index < items.size() ? &items[index] : nullptr;
}

/// The same memory, as an array of a C type with the same members.
template <class To, class From> const To* as_array_of(const From* items) {
  static_assert(sizeof(From) % sizeof(To) == 0 && alignof(From) == alignof(To));
  return reinterpret_cast<const To*>(items);
}

template <class Work> qm_status guarded(Work work) noexcept {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return QM_OUT_OF_MEMORY;
  } catch (...) {
    return QM_INTERNAL_ERROR;
  }
}

/// No release's struct is larger, so a larger `size` was never set.
inline constexpr size_t largest_struct = 4096;

template <class Struct> bool has_valid_size(const Struct& item) {
  return item.size >= least_size<Struct> && item.size <= largest_struct;
}

/// Copies options from a caller who may have been compiled against another release.
template <class Options> qm_status read_options(const Options* given, Options& options) {
  options = {};
  if (given == nullptr) return QM_OK;
  if (!has_valid_size(*given)) return QM_BAD_SIZE;
  const size_t known = std::min(given->size, sizeof(Options));
  const auto later = std::span(reinterpret_cast<const char*>(given), given->size).subspan(known);
  if (std::any_of(later.begin(), later.end(), [](char byte) { return byte != 0; }))
    return QM_BAD_SIZE;
  std::memcpy(&options, given, known);
  return QM_OK;
}

/// Writes as much of `value` as the caller's struct, whose size is valid, has room for.
template <class Struct> void write_struct(Struct value, Struct* out) {
  value.size = out->size;
  std::memcpy(out, &value, std::min(value.size, sizeof(Struct)));
}

/// Fills `out` with `describe(*handle)`, which gives nothing for an index that is out of range.
template <class Handle, class Struct, class Describe>
qm_status get(const Handle* handle, Struct* out, Describe describe) {
  if (handle == nullptr || out == nullptr) return QM_NULL_ARGUMENT;
  if (!has_valid_size(*out)) return QM_BAD_SIZE;
  return guarded([&] {
    const std::optional<Struct> value = describe(*handle);
    if (!value) return QM_OUT_OF_RANGE;
    write_struct(*value, out);
    return QM_OK;
  });
}

/// Tells the caller how many items there are, and copies them if there is room for all.
template <class Items, class T>
qm_status copy_out(const Items& items, T* out, size_t capacity, size_t* count) {
  if (count != nullptr) *count = items.size();
  if (out == nullptr) return count != nullptr ? QM_OK : QM_NULL_ARGUMENT;
  if (capacity < items.size()) return QM_OUT_OF_RANGE;
  std::copy(items.begin(), items.end(), out);
  return QM_OK;
}

/// A new list, whose reports name `file`.
qm_diagnostics* make_diagnostics(std::span<const Diagnostic> diagnostics, std::string_view file);

/// Hands a result to the caller as a new Handle{value, more...}, with its diagnostics.
template <class Handle, class T, class... More>
qm_status deliver(Result<T> result, std::string_view file, Handle** handle,
                  qm_diagnostics** diagnostics, const More&... more) {
  std::unique_ptr<Handle> made;
  if (result) made.reset(new Handle{std::move(*result), more...});
  if (diagnostics != nullptr) *diagnostics = make_diagnostics(result.diagnostics(), file);
  *handle = made.release();
  return *handle != nullptr ? QM_OK : QM_FAILED;
}

/// Clears both outputs, and then runs `work` if `input` and `handle` are there.
template <class Handle, class Work>
qm_status create(const void* input, Handle** handle, qm_diagnostics** diagnostics, Work work) {
  if (diagnostics != nullptr) *diagnostics = nullptr;
  if (handle != nullptr) *handle = nullptr;
  if (input == nullptr || handle == nullptr) return QM_NULL_ARGUMENT;
  return guarded(work);
}

} // namespace quakemap::c
