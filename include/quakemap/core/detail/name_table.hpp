#pragma once

#include <quakemap/core/detail/hash.hpp>

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// Assigns indices to names in order of first appearance. Every face of a map looks up its texture
/// name here. Most names fit in two 64-bit words, which avoids calls to hash and compare strings.
class NameTable {
public:
  NameTable() { table_.reset(capacity_); }

  std::uint32_t index_of(std::string_view name) {
    const Key key = key_of(name);
    std::uint32_t& slot = table_.find(key.hash, [&](std::uint32_t index) {
      return keys_[index] == key && (name.size() <= 16 || names_[index] == name);
    });
    return slot != no_index ? slot : add(slot, key, name);
  }

  /// The names, in index order.
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

  /// Moves the names out, and leaves the table empty.
  std::vector<std::string> take_names() { return std::exchange(*this, {}).names_; }

private:
  struct Key {
    std::uint64_t head = 0;
    std::uint64_t tail = 0;
    std::uint64_t hash = 0; ///< With `head` and `tail`, this determines a short name's length.

    friend bool operator==(const Key&, const Key&) = default;
  };

  template <class Word> static std::uint64_t word_at(const char* text) {
    Word word;
    std::memcpy(&word, text, sizeof word);
    return word;
  }

  static Key key_of(std::string_view name) {
    const char* const end = name.data() + name.size();
    Key key;
    if (name.size() >= 8) {
      key = {word_at<std::uint64_t>(name.data()), word_at<std::uint64_t>(end - 8)};
    } else if (name.size() >= 4) {
      key = {word_at<std::uint32_t>(name.data()), word_at<std::uint32_t>(end - 4)};
    } else {
      for (const char letter : name) key.head = key.head << 8U | static_cast<unsigned char>(letter);
    }
    constexpr std::uint64_t odd = 0xD6E8FEB86659FD93U;
    key.hash = std::rotl(key.head * odd, 29) + key.tail;
    for (std::size_t at = 8; at + 8 < name.size(); at += 8) {
      key.hash = std::rotl(key.hash * odd, 29) + word_at<std::uint64_t>(name.data() + at);
    }
    key.hash = key.hash * odd + name.size();
    return key;
  }

  std::uint32_t add(std::uint32_t& slot, const Key& key, std::string_view name) {
    const std::uint32_t index = slot = count_of(keys_);
    keys_.push_back(key);
    names_.emplace_back(name);
    if (2 * keys_.size() < capacity_) return index;
    table_.reset(capacity_ *= 4);
    for (std::uint32_t i = 0; i < keys_.size(); ++i) {
      table_.find(keys_[i].hash, [](std::uint32_t /*other*/) { return false; }) = i;
    }
    return index;
  }

  std::size_t capacity_ = 16;
  IndexTable table_;
  Array<Key> keys_;
  std::vector<std::string> names_;
};

} // namespace quakemap::detail
