// From files to EntityClasses: formats, includes and limits.

#include "ent_reader.hpp"

#include <quakemap/core/detail/read_under.hpp>
#include <quakemap/game/detail/def_reader.hpp>
#include <quakemap/game/detail/fgd_reader.hpp>
#include <quakemap/game/detail/inheritance.hpp>
#include <quakemap/game/entity_classes.hpp>

#include <set>

namespace quakemap {
namespace detail {
namespace {

std::string format_of_classes(const std::filesystem::path& path) {
  return folded_name(utf8_of(path.extension()));
}

class ClassLoader {
public:
  using Source = std::function<Result<std::string>(std::string_view path)>;

  explicit ClassLoader(const EntityClassOptions& options)
      : options_(options),
        out_{*store_, DiagnosticList(options.limits.max_diagnostics), options.max_keys} {}

  /// Reads one top-level file. `source` returns the files that it includes.
  void add(const Result<FileBytes>& file, const std::filesystem::path& path, Source source) {
    if (!file) return refuse(file.diagnostics(), path);
    if (!is_entity_class_file(path)) {
      return refuse({make_error(Code::invalid_argument,
                                "entity classes are read from .fgd, .def and .ent files")},
                    path);
    }
    folder_ = path.parent_path();
    source_ = std::move(source);
    included_.clear();
    const std::size_t before = store_->classes.size();
    read(file->bytes, path.filename());
    if (store_->classes.size() == before && !passed_an_include_ &&
        out_.diagnostics.items().empty()) {
      out_.report({&store_->files.back(), 0},
                  make_warning(Code::bad_class, "this file declares no entity class"));
    }
  }

  Result<EntityClasses> finish() {
    if (!refused_ && !out_.diagnostics.stopped()) Inheritance(out_, passed_an_include_).resolve();
    if (refused_ || out_.diagnostics.stopped()) return {std::nullopt, out_.diagnostics.take()};
    return {EntityClasses(store_), out_.diagnostics.take()};
  }

private:
  void refuse(std::vector<Diagnostic> reasons, const std::filesystem::path& path) {
    refused_ = true;
    for (Diagnostic& reason : in_file(std::move(reasons), utf8_of(path))) {
      out_.diagnostics.add(std::move(reason));
    }
  }

  /// `path` is relative to `folder_`.
  void read(std::string_view bytes, const std::filesystem::path& path) {
    size_ += bytes.size();
    if (size_ > file_size_limit(options_.limits)) {
      return refuse({file_too_large(options_.limits)}, folder_ / path);
    }
    Result<std::string> text = foreign_text(bytes, options_.limits);
    if (!text) return refuse(text.diagnostics(), folder_ / path);
    const GameText& file = store_->files.emplace_back(utf8_of(folder_ / path), *std::move(text));
    const std::string format = format_of_classes(path);
    if (format == ".ent") return read_ent(file, out_);
    if (format == ".def") return DefReader(file, out_).read();
    open_.push_back(folded_name(utf8_of(path)));
    FgdReader(file, out_).read([&](std::string_view name, ClassSource source) {
      std::string forward = to_utf8(name);
      std::replace(forward.begin(), forward.end(), '\\', '/');
      include((path.parent_path() / path_of(forward)).lexically_normal(), source);
    });
    open_.pop_back();
  }

  void include(const std::filesystem::path& path, ClassSource source) {
    passed_an_include_ |= !options_.follow_includes;
    if (!options_.follow_includes) return;
    const std::string name = utf8_of(path);
    const auto fail = [&](const std::string& reason) {
      out_.report(source,
                  make_error(Code::bad_include, "cannot include " + quote(name) + ": " + reason));
    };
    if (path.empty() || path.has_root_path() || *path.begin() == "..") {
      return fail("only files under the first file's folder may be included");
    }
    if (std::find(open_.begin(), open_.end(), folded_name(name)) != open_.end()) {
      return fail("it would include itself");
    }
    if (open_.size() >= std::min<std::size_t>(options_.limits.max_nesting, 256)) {
      return out_.report(source, limit_error("the depth of includes", "max_nesting", open_.size()));
    }
    // Two files may well include the same bases.
    if (!included_.insert(folded_name(name)).second) return;
    if (!source_) return fail("EntityClassOptions::include is not set");
    const Result<std::string> bytes = source_(name);
    if (bytes) return read(*bytes, path);
    fail(bytes.diagnostics().empty() ? "it cannot be read" : bytes.diagnostics()[0].message);
  }

  const EntityClassOptions& options_;
  std::shared_ptr<ClassStore> store_ = std::make_shared<ClassStore>();
  ClassCollector out_;
  std::size_t size_ = 0;
  bool refused_ = false;
  bool passed_an_include_ = false;

  // The state of the top-level file that is being read.
  std::filesystem::path folder_;
  Source source_;
  std::vector<std::string> open_;
  std::set<std::string> included_;
};

} // namespace
} // namespace detail

bool is_entity_class_file(const std::filesystem::path& path) {
  const std::string format = detail::format_of_classes(path);
  return format == ".fgd" || format == ".def" || format == ".ent";
}

Result<EntityClasses> load_entity_classes(std::span<const std::filesystem::path> paths,
                                          const EntityClassOptions& options) {
  detail::ClassLoader loader(options);
  for (const std::filesystem::path& path : paths) {
    loader.add(detail::read_file(path, options.limits), path, [&](std::string_view name) {
      if (options.include) return options.include(name);
      return detail::read_under(path.parent_path(), std::string(name), options.limits);
    });
  }
  return loader.finish();
}

Result<EntityClasses> parse_entity_classes(std::string_view text, std::string_view name,
                                           const EntityClassOptions& options) {
  detail::ClassLoader loader(options);
  loader.add(detail::FileBytes{nullptr, text}, detail::path_of(name), options.include);
  return loader.finish();
}

} // namespace quakemap
