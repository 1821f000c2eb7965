#include "common.hpp"

#include <filesystem>
#include <iterator>

#ifndef _WIN32
#include <csignal>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

using namespace quakemap;
using namespace quakemap::test;
namespace fs = std::filesystem;

namespace {

std::ptrdiff_t count_files(const TemporaryFolder& folder) {
  return std::distance(fs::directory_iterator(folder.path()), fs::directory_iterator());
}

} // namespace

TEST_CASE("saving replaces a file and leaves nothing beside it") {
  const TemporaryFolder folder;
  const fs::path path = folder / (std::string(240, 'a') + ".map");
  write_text(path, world(cube()));
  const Map map = must(convert(must(load(path)), Dialect::quake2));
  CHECK(must(save(map, path)) == map.bytes().size());
  CHECK(read_text(path) == map.bytes());
  CHECK(summary(save(map, folder / "absent/a.map").diagnostics()) == "file-error@0");
  CHECK(summary(save(map, folder.path()).diagnostics()) == "file-error@0");
  CHECK(count_files(folder) == 1);
}

#ifndef _WIN32

TEST_CASE("a write that runs out of room leaves the old file whole") {
  const TemporaryFolder folder;
  write_text(folder / "a.map", "old");
  const Map map = must(parse(world(cube())));
  rlimit before{};
  REQUIRE(getrlimit(RLIMIT_FSIZE, &before) == 0);
  const rlimit small{100, before.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  const Result<std::size_t> saved = save(map, folder / "a.map");
  setrlimit(RLIMIT_FSIZE, &before);
  static_cast<void>(std::signal(SIGXFSZ, handler));
  CHECK(summary(saved.diagnostics()) == "file-error@0");
  CHECK(read_text(folder / "a.map") == "old");
  CHECK(count_files(folder) == 1);
}

TEST_CASE("saving keeps permissions and links") {
  const TemporaryFolder folder;
  const Map map = must(parse(world("")));
  fs::create_symlink("real.map", folder / "link.map");
  must(save(map, folder / "link.map"));
  const fs::perms mode = fs::perms::owner_all | fs::perms::group_read;
  fs::permissions(folder / "real.map", mode);
  write_text(folder / "real.map", "old");
  must(save(map, folder / "link.map"));
  CHECK(fs::is_symlink(folder / "link.map"));
  CHECK(read_text(folder / "real.map") == map.bytes());
  CHECK(fs::status(folder / "real.map").permissions() == mode);

  fs::permissions(folder / "real.map", fs::perms::owner_read);
  CHECK(static_cast<bool>(save(map, folder / "real.map")) == (geteuid() == 0));
  fs::create_symlink("loop.map", folder / "loop.map");
  CHECK_FALSE(save(map, folder / "loop.map"));
}

TEST_CASE("saving writes into a pipe instead of replacing it") {
  const TemporaryFolder folder;
  const fs::path path = folder / "pipe.map";
  REQUIRE(mkfifo(path.c_str(), 0600) == 0);
  const int reader = open(path.c_str(), O_RDONLY | O_NONBLOCK);
  REQUIRE(reader >= 0);
  std::string received(must(save(must(parse(world(""))), path)), ' ');
  CHECK(read(reader, received.data(), received.size()) > 0);
  close(reader);
  CHECK(received == world(""));
  CHECK(fs::is_fifo(path));
}

#endif

#ifdef HAS_EXAMPLES

TEST_CASE("dump_map copies and converts") {
  const TemporaryFolder folder;
  const std::string path = (folder / "a.map").string();
  const std::string text = replaced(world(cube("top 0.0 0 0 1 1 0 1 300")), "\n", "\r\n");
  CHECK(run("dump_map", {"-", "-o", path}, text).exit_code == 0);
  CHECK(read_text(path) == text);

  CHECK(run("dump_map", {path, "-o", path, "--to", "quake", "--strict"}).exit_code != 0);
  CHECK(run("dump_map", {"-", "-o", path}, "{").exit_code == 1);
  CHECK(run("dump_map", {path, "-o", (folder / "absent/a.map").string()}).exit_code == 2);
  CHECK(read_text(path) == text);

  const Outcome outcome = run("dump_map", {path, "-o", path, "--to", "quake-valve220"});
  CHECK(outcome.exit_code == 0);
  CHECK(contains(outcome.err, "a.map:9:1: warning: this face loses its flags"));
  CHECK(must(load(path)).dialect() == Dialect::quake_valve220);
}

TEST_CASE("the example generates a level of valid brushes") {
  const TemporaryFolder folder;
  const Outcome outcome = run("generate", {(folder / "hall.map").string()});
  CHECK(outcome.exit_code == 0);
  CHECK(outcome.err.empty());
  const Map map = must(load(folder / "hall.map"));
  CHECK(map.find("info_player_start").has_value());
  CHECK(map.brushes().size() == 12);
  for (const Brush brush : map.brushes()) CHECK(must(build_polyhedron(brush)).volume() > 0);
}

#endif
