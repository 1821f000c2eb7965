#include "support/test.hpp"

#include <quakemap/core/detail/diagnostics.hpp>
#include <quakemap/core/detail/utf8.hpp>
#include <quakemap/core/report.hpp>

using namespace quakemap;

TEST_CASE("a diagnostic prints as a compiler's does") {
  const Diagnostic error = detail::located(detail::make_error(Code::bad_number, "no"),
                                           "{\n\t( \xC3\xA9 x )\r\n}", {2, 7, 8});
  CHECK(format_diagnostic(error, "a.map") ==
        "a.map:2:7: error: no [bad-number]\n   ( \xC3\xA9 x )\n       ^\n");
  CHECK(format_diagnostic(error, "a.map", {.color = true}).find("\x1b[1;31merror:") !=
        std::string::npos);
  CHECK(format_diagnostic(detail::make_error(Code::file_error, "gone"), "b") ==
        "b: error: gone [file-error]\n");
}

TEST_CASE("a long line is shortened round the place") {
  const std::string line = std::string(5000, 'a').append("X").append(5000, 'b');
  const Diagnostic error = detail::located({}, line, {1, 5001, 5000});
  CHECK(error.excerpt.size() == 126);
  CHECK(error.excerpt.starts_with("...a"));
  CHECK(error.excerpt.ends_with("b..."));
  CHECK(error.excerpt[error.excerpt_offset] == 'X');
}

TEST_CASE("printable text cannot steer a terminal") {
  CHECK(printable("a\x1b[2Jb\r\n\x7f") == "a\\x1b[2Jb\\x0d\\n\\x7f");
  CHECK(printable("caf\xC3\xA9 \xE9") == "caf\xC3\xA9 \\xe9");
  CHECK(printable("\xC2\x9B") == "\\u009b");
  CHECK(printable(std::string{'\xE2', '\x80', '\xAE'}) == "\\u202e");
}

TEST_CASE("text that is not UTF-8 is read as Latin-1") {
  CHECK(detail::to_utf8("\xF0\x9F\x99\x82") == "\xF0\x9F\x99\x82");
  CHECK(detail::to_utf8("\xE9") == "\xC3\xA9");
  for (const char* bad : {"\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE2\x82", "\x80"}) {
    CHECK_FALSE(detail::is_utf8(bad));
  }
}

TEST_CASE("an error is never lost behind too many warnings") {
  detail::DiagnosticList list(2);
  for (int i = 0; i < 5; ++i) list.add(detail::make_warning(Code::open_brush, ""));
  CHECK_FALSE(list.stopped());
  list.add(detail::make_error(Code::bad_number, ""));
  CHECK(list.stopped());
  CHECK(test::summary(list.items()) ==
        "open-brush@0 open-brush@0 too-many-diagnostics@0 bad-number@0");
}
