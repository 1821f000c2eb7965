#include "support/dice.hpp"
#include "support/test.hpp"

#include <quakemap/parse/detail/plane_syntax.hpp>

#include <bit>
#include <cstdlib>
#include <optional>

using namespace quakemap;

namespace {

/// The whole word as a number, which must be the same with and without room for the fast path.
std::optional<double> whole_number(const std::string& word) {
  std::array<std::optional<double>, 2> results;
  for (std::size_t padded = 0; padded < 2; ++padded) {
    const std::string text = word + std::string(64 * padded, ' ');
    double value = 0;
    if (detail::read_number(text.data(), text.data() + text.size(), value) ==
        text.data() + word.size()) {
      results[padded] = value;
    }
  }
  REQUIRE(results[0] == results[1]);
  return results[1];
}

std::string random_number(test::Dice& dice, std::size_t digits, bool fractions) {
  std::string word = dice.below(2) == 0 ? "-" : "";
  const auto add_digits = [&](std::size_t count) {
    while (count-- > 0) word += static_cast<char>('0' + dice.below(10));
  };
  add_digits(1 + dice.below(digits));
  if (fractions && dice.below(3) != 0) {
    word += '.';
    add_digits(dice.below(22));
  }
  if (fractions && dice.below(4) == 0) {
    word += std::array{"e-", "E+", "e"}[dice.below(3)];
    add_digits(1 + dice.below(2));
  }
  return word;
}

} // namespace

TEST_CASE("numbers in every spelling") {
  CHECK(whole_number("+1") == 1);
  CHECK(whole_number(".5") == 0.5);
  CHECK(whole_number("-5.") == -5);
  CHECK(whole_number("1e-05") == 1e-5);
  CHECK(whole_number("1E+3") == 1000);
  CHECK(whole_number("1e-999") == 0);
  CHECK(whole_number("9007199254740993") == 9007199254740992.0);
  CHECK(std::signbit(whole_number("-0").value()));
  for (const char* bad :
       {"", "-", ".", "+-1", "--1", "nan", "-inf", "1e999", "0x10", "1,5", "1e", "1.2.3", "e5"}) {
    INFO(bad);
    CHECK_FALSE(whole_number(bad).has_value());
  }
}

TEST_CASE("random numbers round as the C library rounds them") {
  test::Dice dice(8);
  for (int i = 0; i < 30000; ++i) {
    const std::string word = random_number(dice, i % 2 == 0 ? 4 : 20, true);
    INFO(word);
    REQUIRE(std::bit_cast<std::uint64_t>(whole_number(word).value()) ==
            std::bit_cast<std::uint64_t>(std::strtod(word.c_str(), nullptr)));
  }
}

TEST_CASE("the fast paths for points agree with the grammar") {
  test::Dice dice(9);
  std::array<int, 2> taken{};
  for (int i = 0; i < 20000; ++i) {
    std::string line;
    for (int k = 0; k < 9; ++k) {
      line += (k % 3 == 0 ? "( " : "") + random_number(dice, 4 + dice.below(10) / 9, i % 4 == 0) +
              (k % 3 == 2 ? " ) " : " ");
    }
    if (i % 3 == 0) line[dice.below(line.size())] = " -.()1e\n/x"[dice.below(10)];
    line += std::string(100, 'x');
    INFO(line);
    detail::Cursor general(line);
    detail::PlaneSyntax expected;
    const bool valid = detail::scan_any_plane(general, expected) == nullptr;
    for (std::size_t path = 0; path < 2; ++path) {
      detail::Cursor fast(line);
      detail::PlaneSyntax plane;
      if (!(path == 0 ? detail::scan_small_points : detail::scan_plain_points)(fast, plane))
        continue;
      ++taken[path];
      REQUIRE(
          (valid && plane.numbers == expected.numbers && fast.location() == general.location()));
    }
  }
  CHECK(taken[0] > 3000);
  CHECK(taken[1] > 10000);
}
