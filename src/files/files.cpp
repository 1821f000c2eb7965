// open_files(): from sources to one list, in the games' search order.

#include "zip.hpp"

#include <quakemap/core/detail/path_text.hpp>
#include <quakemap/core/detail/sort.hpp>
#include <quakemap/files/detail/archive.hpp>
#include <quakemap/files/detail/disk.hpp>
#include <quakemap/files/detail/file_table.hpp>

#include <algorithm>
#include <iterator>
#include <map>

namespace quakemap {
namespace detail {

struct SourceData {
  std::optional<std::filesystem::path> path{};
  std::vector<ListedFile> files{}; ///< Where there is no path.
};

namespace {

using Listing = std::vector<ListedFile>;

class CallbackFile final : public Store {
public:
  CallbackFile(std::string name, std::shared_ptr<const FileReader> reader)
      : name_(std::move(name)), reader_(std::move(reader)) {}

  [[nodiscard]] std::string path() const override { return name_; }

  [[nodiscard]] Result<FilePart> read(ByteRange wanted) const override {
    std::optional<std::string> bytes = *reader_ ? (*reader_)(name_) : std::nullopt;
    if (!bytes) return {std::nullopt, {make_error(Code::file_error, "the callback gave nothing")}};
    const std::size_t total = bytes->size();
    const Result<ByteRange> range = wanted.within(total);
    if (!range) return {std::nullopt, range.diagnostics()};
    bytes->erase(0, static_cast<std::size_t>(range->offset));
    bytes->resize(static_cast<std::size_t>(range->count));
    return FilePart{*std::move(bytes), total};
  }

private:
  std::string name_;
  std::shared_ptr<const FileReader> reader_;
};

void append(Listing& all, Listing& more) {
  all.insert(all.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

/// An archive, or a `.pk3dir` folder, that lies directly in a folder.
struct Package {
  std::string name;
  Listing files;
};

class FileLister {
public:
  explicit FileLister(const FileOptions& options) : options_(options) {
    for (const std::filesystem::path& path : options.link_targets) add_root(table_->roots, path);
    for (const FileSource& source : options.sources) {
      if (const auto& path = data_of(source)->path) add_root(table_->roots, *path);
    }
  }

  Result<Files> list() && {
    for (const FileSource& source : options_.sources) {
      if (problems_.stopped()) break;
      const SourceData& data = *data_of(source);
      if (data.path) {
        add_path(*data.path);
      } else {
        add_folder(admitted(data.files, "the given files"));
      }
    }
    if (problems_.failed()) return {std::nullopt, problems_.take()};
    table_->winners.reserve(table_->count);
    for (const ListedSource& source : table_->sources) {
      for (const ListedFile& file : source.files) table_->winners.try_emplace(file.name, &file);
    }
    return {Files(std::move(table_)), problems_.take()};
  }

private:
  enum class Kind : std::uint8_t { pak, zip, other };

  struct Opened {
    Kind kind = Kind::other;
    Listing files{};
  };

  template <class T>
  bool succeeded(const Result<T>& result, const Extent& file, Severity severity) {
    if (result) return true;
    Diagnostic problem = unreadable(file.quoted_path(), result.diagnostics().front());
    problem.severity = problem.code == Code::limit_exceeded ? Severity::error : severity;
    problems_.add(std::move(problem));
    return false;
  }

  /// Counts the files against the limit, and leaves out those whose names lead outside `place`.
  Listing admitted(Listing files, const std::string& place) {
    table_->count += files.size();
    if (table_->count > options_.max_files) {
      problems_.add(limit_error("the count of files", "max_files", options_.max_files));
      return {};
    }
    const auto is_unsafe = [](const ListedFile& file) { return climbs_out(file.name); };
    if (const auto first = std::find_if(files.begin(), files.end(), is_unsafe);
        first != files.end()) {
      problems_.add(make_warning(Code::unsafe_path, "names that lead outside are left out of " +
                                                        place + ", such as " + quote(first->name)));
      std::erase_if(files, is_unsafe);
    }
    return files;
  }

  void add_path(const std::filesystem::path& path) {
    const Extent file = disk_file(path);
    if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) {
      Result<Listing> files = list_folder(path, table_->roots, options_.max_files);
      if (succeeded(files, file, Severity::error)) {
        add_folder(admitted(*std::move(files), file.quoted_path()));
      }
      return;
    }
    const std::string name = folded_path(utf8_of(path.filename()));
    Opened opened = open(file, is_archive_name(name), Severity::error);
    if (opened.kind == Kind::other) opened.files = admitted({{name, file}}, file.quoted_path());
    table_->sources.push_back({std::move(opened.files), opened.kind == Kind::other});
  }

  void add_folder(Listing files) {
    std::vector<Package> paks;
    std::vector<Package> zips;
    std::map<std::string, Listing> unpacked;
    Listing loose;
    for (ListedFile& file : files) {
      std::string_view rest = file.name;
      const std::string_view top = take_step(rest);
      if (rest.empty() && is_archive_name(top) && !problems_.stopped()) {
        Opened opened = open(file.extent, true, Severity::warning);
        (opened.kind == Kind::pak ? paks : zips).push_back({file.name, std::move(opened.files)});
      } else if (!rest.empty() && top.ends_with("dir") &&
                 is_archive_name(top.substr(0, top.size() - 3))) {
        unpacked[std::string(top)].push_back({std::string(rest), file.extent});
      } else {
        loose.push_back(std::move(file));
      }
    }
    for (auto& [name, listing] : unpacked) zips.push_back({name, std::move(listing)});

    Listing& all = table_->sources.emplace_back().files;
    append_latest_first(all, paks, is_earlier_pak);
    append(all, loose);
    append_latest_first(all, zips, is_earlier_zip);
  }

  static void append_latest_first(Listing& all, std::vector<Package>& packages,
                                  bool (*is_earlier)(std::string_view, std::string_view)) {
    detail::sort(packages.begin(), packages.end(),
                 [=](const Package& a, const Package& b) { return is_earlier(b.name, a.name); });
    for (Package& package : packages) append(all, package.files);
  }

  [[nodiscard]] bool is_archive_name(std::string_view name) const {
    return std::any_of(options_.archive_extensions.begin(), options_.archive_extensions.end(),
                       [name](const std::string& ending) { return name.ends_with(ending); });
  }

  /// Detects a file's kind from its first bytes. A file that is `named` as an archive may also be a
  /// ZIP with other data in front.
  Opened open(const Extent& file, bool named, Severity severity) {
    const Result<Extent> held = file.held();
    if (!succeeded(held, file, severity)) return {};
    const Result<FilePart> start = held->read({.count = 4});
    if (!succeeded(start, file, severity)) return {};
    const bool is_pak = start->bytes == "PACK";
    if (!is_pak && !start->bytes.starts_with("PK") && !named) return {};
    Result<Listing> files = is_pak ? list_pak(*held) : list_zip(*held, options_);
    Opened opened{is_pak ? Kind::pak : Kind::zip};
    if (succeeded(files, file, severity)) {
      opened.files = admitted(*std::move(files), file.quoted_path());
    }
    return opened;
  }

  [[nodiscard]] Result<Listing> list_pak(const Extent& pak) const {
    const Result<Archive> archive = read_archive(pak, options_.max_files);
    if (!archive) return {std::nullopt, archive.diagnostics()};
    Listing files;
    for (const ArchiveEntry& entry : archive->entries) {
      files.push_back({folded_path(entry.name), pak.part(entry.offset, entry.size), true});
    }
    return files;
  }

  const FileOptions& options_;
  std::shared_ptr<FileTable> table_ = std::make_shared<FileTable>();
  DiagnosticList problems_{Limits().max_diagnostics};
};

} // namespace
} // namespace detail

FileSource files_on_disk(std::filesystem::path path) {
  return FileSource(std::make_shared<detail::SourceData>(detail::SourceData{std::move(path)}));
}

FileSource files_in_memory(std::vector<MemoryFile> files) {
  const auto data = std::make_shared<detail::SourceData>();
  for (MemoryFile& file : files) {
    auto bytes = std::make_shared<std::string>(std::move(file.bytes));
    data->files.push_back({detail::folded_path(file.name),
                           {std::make_shared<detail::MemoryStore>(file.name, std::move(bytes))}});
  }
  return FileSource(data);
}

FileSource files_from_callback(std::vector<std::string> names, FileReader read) {
  const auto data = std::make_shared<detail::SourceData>();
  const auto reader = std::make_shared<FileReader>(std::move(read));
  for (std::string& name : names) {
    data->files.push_back({detail::folded_path(name),
                           {std::make_shared<detail::CallbackFile>(std::move(name), reader)}});
  }
  return FileSource(data);
}

std::vector<std::string> Files::names() const {
  std::vector<std::string> names;
  if (!table_) return names;
  for (const auto& [name, file] : table_->winners) names.emplace_back(name);
  detail::sort(names.begin(), names.end());
  return names;
}

bool Files::contains(std::string_view name) const {
  return detail::find_file(*this, name) != nullptr;
}

Result<std::string> Files::read(std::string_view name) const {
  using namespace detail;
  const ListedFile* file = find_file(*this, name);
  if (file == nullptr) {
    const Diagnostic reason = leaves_its_folder(name)
                                  ? make_error(Code::unsafe_path, "it leads outside the sources")
                                  : make_error(Code::file_error, "no source has it");
    return {std::nullopt, {unreadable(quote(name), reason)}};
  }
  Result<FilePart> all = file->extent.read();
  if (!all) return {std::nullopt, {unreadable('\'' + file->path() + '\'', all.diagnostics()[0])}};
  return std::move(all->bytes);
}

Result<Files> open_files(const FileOptions& options) { return detail::FileLister(options).list(); }

} // namespace quakemap
