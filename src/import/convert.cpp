// Compiled once here, so that a program that imports does not pay for these headers.

#include <quakemap/import/detail/bzw_map.hpp>
#include <quakemap/import/detail/bzw_reader.hpp>
#include <quakemap/import/detail/section_reader.hpp>
#include <quakemap/import/detail/xmoto_map.hpp>

namespace quakemap {

Result<BzwDocument> parse_bzw_sections(std::string_view text, const BzwReadOptions& options) {
  return detail::SectionReader(options).run(text);
}

Result<BzwWorld> parse_bzw(std::string_view text, const BzwReadOptions& options) {
  Result<BzwDocument> document = parse_bzw_sections(text, options);
  if (!document) return {std::nullopt, std::move(document).diagnostics()};
  detail::ImportReport report(document->text, options.limits.map);
  report.adopt(document.diagnostics());
  if (document->root.sections.empty()) {
    report.warn(Code::empty_map, "this file has no objects", {{1, 1, 0}});
  }
  return report.result(detail::BzwReader(report).run(*document), options.recover);
}

Result<Map> to_map(const BzwWorld& world, const BzwMapOptions& options) {
  return detail::BzwConverter(world, options).run();
}

Result<Map> to_map(const XMotoLevel& level, const XMotoMapOptions& options) {
  return detail::XMotoConverter(level, options).run();
}

} // namespace quakemap
