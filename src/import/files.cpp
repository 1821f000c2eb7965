#include <quakemap/core/detail/file.hpp>
#include <quakemap/core/detail/path_text.hpp>
#include <quakemap/import/detail/report.hpp>
#include <quakemap/import/import.hpp>

#include <algorithm>

namespace quakemap {
namespace {

namespace fs = std::filesystem;

bool has_extension(const fs::path& path, std::string_view extension) {
  return detail::equal_ignoring_case(detail::utf8_of(path.extension()), extension);
}

Result<std::string> read_under(const fs::path& folder, std::string name, const Limits& limits) {
  const auto refuse = [](const char* reason) {
    return Result<std::string>(std::nullopt, {detail::make_error(Code::bad_include, reason)});
  };
  std::ranges::replace(name, '\\', '/');
  if (name.find("://") != std::string::npos) return refuse("URLs are never fetched");
  constexpr const char* outside = "only files under the world's folder may be included";
  const fs::path relative = detail::path_of(detail::to_utf8(name)).lexically_normal();
  if (relative.empty() || relative.has_root_path() || *relative.begin() == "..")
    return refuse(outside);

  std::error_code error;
  const fs::path root = fs::canonical(folder.empty() ? "." : folder, error);
  const fs::path file = error ? fs::path() : fs::canonical(root / relative, error);
  if (error) return refuse("there is no such file in the world's folder");
  if (std::ranges::mismatch(root, file).in1 != root.end()) return refuse(outside);
  if (!fs::is_regular_file(file, error)) return refuse("it is not a file");
  Result<detail::FileBytes> bytes = detail::read_file(file, limits);
  if (!bytes) return {std::nullopt, std::move(bytes).diagnostics()};
  return std::string(bytes->bytes);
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
    return read_under(folder, std::string(name), limits);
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
