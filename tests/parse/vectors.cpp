#include "support/dice.hpp"
#include "support/test.hpp"

#include <quakemap/parse/detail/lines.hpp>
#include <quakemap/parse/detail/plane_syntax.hpp>

using namespace quakemap;

TEST_CASE("the vector and the portable searches agree") {
  using detail::Bytes;
  using detail::PortableBytes;
  test::Dice dice(10);
  int plain = 0;
  for (int i = 0; i < 20000; ++i) {
    std::string text = "( 1 2 3 ) ( 4 5 6 ) ( 7 8 9 ) base/" + std::string(dice.below(40), 'a') +
                       " 0 0 0 1 1\n( " + std::string(40, '1');
    for (std::size_t k = dice.below(3); k > 0; --k) {
      text[dice.below(text.size())] =
          dice.below(2) == 0 ? "\r\n(){}\"/*;# "[dice.below(12)] : static_cast<char>(dice.bits());
    }
    const char* first = text.data();
    const char* last = first + text.size();
    const char* end = detail::find_plain_face_end<Bytes>(first, last);
    plain += int{end != nullptr};
    REQUIRE((end == detail::find_plain_face_end<PortableBytes>(first, last)));
    REQUIRE(detail::digit_bits<Bytes>(first) == detail::digit_bits<PortableBytes>(first));
    first += dice.below(text.size());
    REQUIRE(
        (detail::find_blank<Bytes>(first, last) == detail::find_blank<PortableBytes>(first, last)));
    REQUIRE((detail::find_line_end(first, last) ==
             detail::find_first<PortableBytes, '\r', '\n'>(first, last)));
  }
  CHECK(plain > 8000);
  CHECK(plain < 19000);
}
