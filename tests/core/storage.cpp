#include "support/dice.hpp"
#include "support/test.hpp"

#include <quakemap/core/detail/arena.hpp>
#include <quakemap/core/detail/array.hpp>

#include <algorithm>
#include <vector>

using namespace quakemap;

TEST_CASE("an array does what a vector does") {
  test::Dice dice(4);
  detail::Array<std::size_t> array;
  std::vector<std::size_t> vector;
  for (std::size_t round = 0; round < 2000; ++round) {
    const std::size_t count = dice.below(40);
    if (count < 3) {
      array.resize(count * 20, round);
      vector.resize(count * 20, round);
    } else if (count == 3) {
      array.assign(5, round);
      vector.assign(5, round);
    } else if (count == 4) {
      detail::Array<std::size_t> copy = array;
      array = std::move(copy);
    } else if (count == 5 && !vector.empty()) {
      array.pop_back();
      vector.pop_back();
    } else {
      array.push_back(array.empty() ? round : array[array.size() / 2]);
      vector.push_back(vector.empty() ? round : vector[vector.size() / 2]);
    }
    REQUIRE(std::ranges::equal(array.view(), vector));
  }
}

TEST_CASE("an arena's items stay where they are when another adopts them") {
  detail::Arena all;
  std::vector<std::string_view> kept;
  for (std::size_t part = 0; part < 3; ++part) {
    detail::Arena arena;
    for (std::size_t size = 0; size < 20000; size = size * 3 + 1) {
      kept.push_back(arena.add(std::string(size, static_cast<char>('a' + size % 26))));
      const double number = 0.5;
      CHECK(reinterpret_cast<std::uintptr_t>(arena.add(&number, 1)) % alignof(double) == 0);
    }
    all.adopt(arena);
  }
  for (const std::string_view text : kept) {
    CHECK(text == std::string(text.size(), static_cast<char>('a' + text.size() % 26)));
  }
}
