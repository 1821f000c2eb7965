// Which bytes a name leads to, from each kind of source.

#include "support/test.hpp"
#include "zip.hpp"

#include <quakemap/core/threads.hpp>
#include <quakemap/files/files.hpp>

#include <map>

using namespace quakemap;
using namespace quakemap::test;

namespace {

enum class Place : std::uint8_t { disk, memory, callback };

/// One folder's files, wherever they are.
struct Folder {
  [[nodiscard]] FileSource in(Place place) const {
    if (place == Place::memory) return files_in_memory(files);
    std::map<std::string, std::string, std::less<>> table;
    std::vector<std::string> names;
    for (const auto& [name, bytes] : files) {
      std::filesystem::create_directories((disk / name).parent_path());
      write_text(disk / name, bytes);
      table[names.emplace_back(name)] = bytes;
    }
    if (place == Place::disk) return files_on_disk(disk.path());
    return files_from_callback(
        names, [table](std::string_view name) { return table.at(std::string(name)); });
  }

  std::vector<MemoryFile> files;
  TemporaryFolder disk{};
};

Result<Files> open_zip(std::string bytes, FileOptions options = {}) {
  options.sources = {files_in_memory({{"a.pk3", std::move(bytes)}})};
  return open_files(options);
}

} // namespace

TEST_CASE("every kind of source has the games' search order") {
  NEEDS_ZIP();
  const Folder folder{{{"pak9.pak", make_pak({{"counted", "9"}, {"pak or loose", "pak"}})},
                       {"PAK10.PAK", make_pak({{"counted", "10"}})},
                       {"pak or loose", "loose"},
                       {"zip or loose", "loose"},
                       {"pak10.pk3", make_zip({{"spelled", "10"}, {"zip or loose", "zip"}})},
                       {"pak9.pk3", make_zip({{"spelled", "9"}, {"Deep\\Down.txt", "deep"}})},
                       {"z.pk4", make_zip({{"upper", "z"}, {"deep/", ""}, {"dir", "z"}})},
                       {"_.pk3", make_zip({{"upper", "_"}})},
                       {"zz.pk3dir/dir", "zz"},
                       {"below/not opened.pk3", "whatever"}}};
  const FileSource source = folder.in(GENERATE(Place::disk, Place::memory, Place::callback));
  const Result<Files> files = open_files({.sources = {source}});
  REQUIRE(summary(files.diagnostics()).empty());
  CHECK(files->names() == std::vector<std::string>{"below/not opened.pk3", "counted",
                                                   "deep/down.txt", "dir", "pak or loose",
                                                   "spelled", "upper", "zip or loose"});
  CHECK(must(files->read("counted")) == "10");
  CHECK(must(files->read("pak or loose")) == "pak");
  CHECK(must(files->read("zip or loose")) == "loose");
  CHECK(must(files->read("spelled")) == "9");
  CHECK(must(files->read("upper")) == "_");
  CHECK(must(files->read("dir")) == "zz");
  CHECK(must(files->read("./DEEP\\down.TXT")) == "deep");

  const Files modded =
      must(open_files({.sources = {files_in_memory({{"Counted", "mod"}}), source}}));
  CHECK(must(modded.read("counted")) == "mod");
}

TEST_CASE("a path may be one archive or one other file") {
  NEEDS_ZIP();
  const TemporaryFolder folder;
  write_text(folder / "any name", make_zip({{"a", "zipped"}}));
  write_text(folder / "Notes.txt", "plain");
  const Files files = must(open_files(
      {.sources = {files_on_disk(folder / "any name"), files_on_disk(folder / "Notes.txt")}}));
  CHECK(must(files.read("a")) == "zipped");
  CHECK(must(files.read("notes.txt")) == "plain");
  CHECK(summary(open_files({.sources = {files_on_disk(folder / "no")}}).diagnostics()) ==
        "file-error@0");
}

TEST_CASE("no name leads outside") {
  const Result<Files> files =
      open_files({.sources = {files_in_memory(
                      {{"a.pak", make_pak({{"../up", ""}, {"/etc/x", ""}, {"fine", ""}})}})}});
  CHECK(summary(files.diagnostics()) == "unsafe-path@0");
  CHECK(files->names() == std::vector<std::string>{"fine"});
  for (const char* name : {"../up", "/etc/x", "c:\\x", "a/../../up"}) {
    CHECK_FALSE(files->contains(name));
    CHECK(summary(files->read(name).diagnostics()) == "unsafe-path@0");
  }
  CHECK(summary(Files().read("absent").diagnostics()) == "file-error@0");
}

TEST_CASE("a callback is asked only on demand and may fail") {
  std::vector<std::string> asked;
  const Files files =
      must(open_files({.sources = {files_from_callback({"Maps\\A.map"}, [&](auto name) {
                         asked.emplace_back(name);
                         return std::nullopt;
                       })}}));
  CHECK_FALSE(files.read("other"));
  CHECK(asked.empty());
  CHECK(summary(files.read("maps/a.map").diagnostics()) == "file-error@0");
  CHECK(asked == std::vector<std::string>{"Maps\\A.map"});
}

TEST_CASE("a ZIP that unpacks to too much is refused from its directory") {
  NEEDS_ZIP();
  const std::string zip = make_zip({{"a", "12345"}, {"b", "12345"}});
  CHECK(open_zip(zip, {.max_unpacked_size = 10}));
  for (const Result<Files>& refused :
       {open_zip(zip, {.max_unpacked_size = 9}), open_zip(zip, {.max_files = 1}),
        open_zip(make_zip({{"a", ""}}, {.size = 0xF0000000}))}) {
    CHECK_FALSE(refused);
    CHECK(summary(refused.diagnostics()) == "limit-exceeded@0");
  }
}

TEST_CASE("a ZIP's entry is never taken for other bytes") {
  NEEDS_ZIP();
  const ZipClaims claims = GENERATE(ZipClaims{.checksum = 1}, ZipClaims{.size = 3},
                                    ZipClaims{.size = 1U << 29U}, ZipClaims{.flags = 1});
  const Files files =
      must(open_zip(make_zip({{"deflated", "12345"}, {"stored", "12345"}}, claims)));
  CHECK(summary(files.read("deflated").diagnostics()) == "bad-archive@0");
  CHECK(summary(files.read("stored").diagnostics()) == "bad-archive@0");
}

TEST_CASE("a ZIP that is cut off costs only itself") {
  NEEDS_ZIP();
  const std::string zip = make_zip({{"a", "12345"}});
  for (std::size_t size = 0; size < zip.size(); ++size) {
    const Result<Files> files = open_zip(zip.substr(0, size));
    REQUIRE(files);
    const Result<std::string> a = files->read("a");
    const std::string said = summary(files->contains("a") ? a.diagnostics() : files.diagnostics());
    REQUIRE((a ? *a == "12345" : said == "bad-archive@0"));
  }
  CHECK(summary(open_zip(make_zip({})).diagnostics()).empty());
}

TEST_CASE("an archive that was saved again is not read by its old directory") {
  const TemporaryFolder folder;
  write_text(folder / "a.pak", make_pak({{"a", "old"}}));
  const Files files = must(open_files({.sources = {files_on_disk(folder.path())}}));
  write_text(folder / "a.pak", make_pak({{"b", "other"}, {"a", "new"}}));
  CHECK(summary(files.read("a").diagnostics()) == "file-error@0");
}

TEST_CASE("threads may unpack from one ZIP", "[threads]") {
  NEEDS_ZIP();
  std::vector<Member> members;
  for (char c = 'a'; c < 'q'; ++c) members.push_back({{c}, std::string(70000, c)});
  const Files files = must(open_zip(make_zip(members)));
  std::vector<std::string> found(members.size());
  detail::run_tasks(standard_threads(4), members.size(), [&](std::size_t i) {
    if (Result<std::string> bytes = files.read(members[i].name)) found[i] = *std::move(bytes);
  });
  for (std::size_t i = 0; i < members.size(); ++i) REQUIRE(found[i] == members[i].bytes);
}
