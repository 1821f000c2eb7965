#include <quakemap/compiled.hpp>
#include <quakemap/map/load.hpp>
#include <quakemap/map/parse.hpp>

namespace quakemap::compiled {

Result<Map> parse(std::string_view text, const ParseOptions& options) {
  return quakemap::parse(text, options);
}

Result<Map> parse_borrowed(std::string_view text, const ParseOptions& options) {
  return quakemap::parse_borrowed(text, options);
}

Result<Map> load(const std::filesystem::path& path, const ParseOptions& options) {
  return quakemap::load(path, options);
}

Result<Map> load(std::FILE* stream, const ParseOptions& options) {
  return quakemap::load(stream, options);
}

} // namespace quakemap::compiled
