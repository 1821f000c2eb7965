#pragma once

#include <quakemap/core/detail/inline.hpp>

#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <new>
#include <span>
#include <type_traits>

namespace quakemap::detail {

/// The part of std::vector that reading and geometry need, for trivially copyable items. Each
/// std::vector<T> instantiates about a hundred functions, which would double a user's compile time.
template <class T> class Array {
public:
  Array() = default;
  Array(const Array& other) { *this = other; }
  Array(Array&& other) noexcept { swap(other); }
  ~Array() { ::operator delete(begin_); }

  Array& operator=(const Array& other) {
    if (this == &other) return *this;
    clear();
    reserve(other.size());
    if (!other.empty()) std::memcpy(begin_, other.begin_, other.size() * sizeof(T));
    end_ = begin_ + other.size();
    return *this;
  }

  Array& operator=(Array&& other) noexcept {
    Array taken(static_cast<Array&&>(other));
    swap(taken);
    return *this;
  }

  void swap(Array& other) noexcept {
    exchange(begin_, other.begin_);
    exchange(end_, other.end_);
    exchange(limit_, other.limit_);
  }

  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(end_ - begin_); }
  [[nodiscard]] bool empty() const { return end_ == begin_; }
  [[nodiscard]] T* begin() { return begin_; }
  [[nodiscard]] T* end() { return end_; }
  [[nodiscard]] const T* begin() const { return begin_; }
  [[nodiscard]] const T* end() const { return end_; }
  [[nodiscard]] T* data() { return begin_; }
  [[nodiscard]] const T* data() const { return begin_; }

  T& operator[](std::size_t index) { return *at(index); }
  const T& operator[](std::size_t index) const { return *at(index); }
  [[nodiscard]] T& back() { return *at(size() - 1); }
  [[nodiscard]] const T& back() const { return *at(size() - 1); }

  [[nodiscard]] std::span<const T> view() const { return {begin_, size()}; }

  /// The items from `first` up to `last`.
  [[nodiscard]] std::span<const T> view(std::size_t first, std::size_t last) const {
    return view().subspan(first, last - first);
  }

  /// Takes `item` by value, so that it may be an element of this array.
  QUAKEMAP_ALWAYS_INLINE T& push_back(T item) {
    if (end_ == limit_) grow(size() + 1);
    return *::new (static_cast<void*>(end_++)) T(item);
  }

  void pop_back() { end_ = at(size() - 1); }
  void clear() { end_ = begin_; }

  void resize(std::size_t count, T filler = {}) {
    reserve(count);
    T* const end = begin_ + count;
    for (T* item = end_; item < end; ++item) ::new (static_cast<void*>(item)) T(filler);
    end_ = end;
  }

  /// Reserves room for `count` more items and returns where to write them unchecked. Call end_at()
  /// afterwards.
  [[nodiscard]] QUAKEMAP_ALWAYS_INLINE T* room_for(std::size_t count) {
    reserve(size() + count);
    return end_;
  }

  /// `end` is one past the last item to keep.
  void end_at(T* end) { end_ = end; }

  void assign(std::size_t count, T item) {
    clear();
    resize(count, item);
  }

  QUAKEMAP_ALWAYS_INLINE void reserve(std::size_t count) {
    if (count > static_cast<std::size_t>(limit_ - begin_)) grow(count);
  }

private:
  static void exchange(T*& a, T*& b) {
    T* const first = a;
    a = b;
    b = first;
  }

  [[nodiscard]] T* at(std::size_t index) const {
#ifdef _GLIBCXX_ASSERTIONS
    if (index >= size()) std::abort();
#endif
    return begin_ + index;
  }

  void grow(std::size_t least) {
    static_assert(std::is_trivially_copyable_v<T>);
    const std::size_t count = size();
    const std::size_t room = least > 2 * count ? least : 2 * count;
    T* const larger = static_cast<T*>(::operator new(room * sizeof(T)));
    if (count != 0) std::memcpy(larger, begin_, count * sizeof(T));
    ::operator delete(begin_);
    begin_ = larger;
    end_ = larger + count;
    limit_ = larger + room;
  }

  T* begin_ = nullptr;
  T* end_ = nullptr;
  T* limit_ = nullptr;
};

} // namespace quakemap::detail
