#pragma once

#include <quakemap/core/detail/array.hpp>

#include <cstddef>
#include <cstring>
#include <new>
#include <string_view>
#include <type_traits>

namespace quakemap::detail {

/// Storage whose items never move. Unlike a growing array it touches each page once, and faults on
/// fresh pages cost about as much as parsing does.
class Arena {
public:
  Arena() = default;
  /// Each block is up to four times the size of the last, but no larger than `largest_block`.
  explicit Arena(std::size_t largest_block) : largest_block_(largest_block) {}
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena() { clear(); }

  /// Copies the items into contiguous storage.
  template <class T> T* add(const T* items, std::size_t count) {
    static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= alignment);
    void* const copy = allocate(count * sizeof(T));
    return static_cast<T*>(count == 0 ? copy : std::memcpy(copy, items, count * sizeof(T)));
  }

  /// Creates `count` value-initialised items in contiguous storage.
  template <class T> T* make(std::size_t count) {
    static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= alignment);
    T* const items = static_cast<T*>(allocate(count * sizeof(T)));
    for (std::size_t i = 0; i < count; ++i) ::new (static_cast<void*>(items + i)) T();
    return items;
  }

  std::string_view add(std::string_view text) {
    return {add(text.data(), text.size()), text.size()};
  }

  /// Takes ownership of all the memory of `other`.
  void adopt(Arena& other) {
    // A failed allocation must not leave a block with two owners.
    blocks_.reserve(blocks_.size() + other.blocks_.size());
    for (const Block block : other.blocks_) blocks_.push_back(block);
    other.blocks_.clear();
    other.room_ = 0;
  }

  void clear() {
    for (const Block block : blocks_) ::operator delete(block.bytes);
    blocks_.clear();
    room_ = 0;
  }

private:
  static constexpr std::size_t alignment = 8;

  void* allocate(std::size_t size) {
    const std::size_t padded = (size + alignment - 1) / alignment * alignment;
    if (padded > room_) {
      const std::size_t grown = std::size_t{4096} << (blocks_.size() < 5 ? 2 * blocks_.size() : 10);
      const std::size_t usual = grown < largest_block_ ? grown : largest_block_;
      const std::size_t room = padded > usual ? padded : usual;
      blocks_.reserve(blocks_.size() + 1);
      free_ = static_cast<char*>(::operator new(room));
      blocks_.push_back({free_});
      room_ = room;
    }
    void* const first = free_;
    free_ += padded;
    room_ -= padded;
    return first;
  }

  struct Block {
    void* bytes;
  };

  Array<Block> blocks_;
  char* free_ = nullptr;
  std::size_t room_ = 0;
  std::size_t largest_block_ = ~std::size_t{0};
};

} // namespace quakemap::detail
