#pragma once

// The files and programs that tests and benchmarks use.

#include <quakemap/core/detail/path_text.hpp>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace quakemap::test {

/// A path under maps/.
std::filesystem::path sample(std::string_view name);

/// A path under the folder of real maps, such as "corpus/quake/id__e1m1.map".
std::filesystem::path reference_file(std::string_view name);
bool has_reference_files();

/// The files with this extension under `folder`, at any depth, sorted.
std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder,
                                            std::string_view extension = ".map");

/// These throw if they cannot.
std::string read_text(const std::filesystem::path& path);
void write_text(const std::filesystem::path& path, std::string_view text);

/// The rows of a tab-separated file, without its heading.
std::vector<std::vector<std::string>> read_table(const std::filesystem::path& path);

/// A new, empty folder that is removed with this object.
class TemporaryFolder {
public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(std::string_view name) const {
    return path_ / detail::path_of(name);
  }

private:
  std::filesystem::path path_;
};

/// What starts one of this build's programs in a shell, such as "dump_map", under any emulator.
std::string command_for(std::string_view name);

struct Outcome {
  int exit_code;
  std::string out;
  std::string err;
};

/// Runs one of this build's programs through the shell, with `input` on standard input.
Outcome run(std::string_view name, const std::vector<std::string>& arguments,
            std::string_view input = {});

} // namespace quakemap::test
