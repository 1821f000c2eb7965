#include "support/test.hpp"

#include <quakemap/core/detail/sort.hpp>

#include <random>
#include <string>
#include <vector>

TEST_CASE("The compact sort agrees with the standard one") {
  std::mt19937 random(1);
  for (const unsigned count : {0U, 1U, 2U, 19U, 20U, 21U, 64U, 3000U}) {
    std::vector<std::string> items(count);
    for (std::string& item : items) item = std::to_string(random() % count);
    std::vector<std::string> expected = items;
    std::sort(expected.begin(), expected.end(), std::greater<>());
    quakemap::detail::compact_sort(items.begin(), items.end(), std::greater<>());
    CHECK(items == expected);
  }
}
