#include "export_level.hpp"

#include "output.hpp"

namespace dump_map {

using namespace quakemap;

ExitCode export_level(const Map& /*map*/, const Options& options) {
  report(std::array{detail::make_error(Code::file_error, "this build cannot export levels")},
         options.output);
  return ExitCode::bad_usage_or_file;
}

} // namespace dump_map
