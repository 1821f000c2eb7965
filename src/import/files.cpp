#include <quakemap/core/detail/file.hpp>
#include <quakemap/core/detail/path_text.hpp>
#include <quakemap/core/detail/read_under.hpp>
#include <quakemap/import/detail/report.hpp>
#include <quakemap/import/import.hpp>

namespace quakemap {
namespace {

namespace fs = std::filesystem;

bool has_extension(const fs::path& path, std::string_view extension) {
  return detail::equal_ignoring_case(detail::utf8_of(path.extension()), extension);
}

template <class Options, class Level>
Result<Map> convert_level(Result<Level> level, const ImportOptions& options) {
  if (!level) return {std::nullopt, std::move(level).diagnostics()};
  Result<Map> map = to_map(*level, Options{.limits = options.limits});
  std::vector<Diagnostic> all = std::move(level).diagnostics();
  all.insert(all.end(), map.diagnostics().begin(), map.diagnostics().end());
  if (!map) return {std::nullopt, std::move(all)};
  return {*std::move(map), std::move(all)};
}

} // namespace

BzwInclude include_from(const fs::path& folder, const Limits& limits) {
  return [folder, limits](std::string_view name) {
    return detail::read_under(folder, std::string(name), limits);
  };
}

bool is_importable(const fs::path& path) {
  return has_extension(path, ".lvl") || has_extension(path, ".bzw");
}

Result<Map> import_map(const fs::path& path, const ImportOptions& options) {
  if (!is_importable(path)) {
    return {
        std::nullopt,
        {detail::make_error(Code::invalid_argument, "only .lvl and .bzw files can be imported")}};
  }
  Result<detail::FileBytes> file = detail::read_file(path, options.limits.map);
  if (!file) return {std::nullopt, std::move(file).diagnostics()};
  if (has_extension(path, ".lvl")) {
    return convert_level<XMotoMapOptions>(
        parse_xmoto(file->bytes, {options.recover, options.limits}), options);
  }
  const BzwReadOptions reading{.include = include_from(path.parent_path(), options.limits.map),
                               .recover = options.recover,
                               .limits = options.limits};
  return convert_level<BzwMapOptions>(parse_bzw(file->bytes, reading), options);
} // NOLINT(clang-analyzer-cplusplus.NewDeleteLeaks): it misses that `reading` is destroyed.

} // namespace quakemap
