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

  /// Copies the items to one contiguous place.
  template <class T> T* add(const T* items, std::size_t count) {
    static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= alignment);
    return static_cast<T*>(add_bytes(items, count * sizeof(T)));
  }

  std::string_view add(std::string_view text) {
    return {add(text.data(), text.size()), text.size()};
  }

  /// Takes over all that `other` holds.
  void adopt(Arena& other) {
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

  void* add_bytes(const void* bytes, std::size_t size) {
    if (size == 0) return free_;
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
    void* const copy = std::memcpy(free_, bytes, size);
    free_ += padded;
    room_ -= padded;
    return copy;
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
