#include "write_map.hpp"

#include "output.hpp"

namespace dump_map {

using namespace quakemap;

ExitCode write_map(const Map& /*map*/, const Options& options) {
  report(std::array{detail::make_error(Code::file_error, "this build cannot write maps")},
         options.output);
  return ExitCode::bad_usage_or_file;
}

} // namespace dump_map
