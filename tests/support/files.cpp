#include "support/files.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <random>
#include <sstream>
#include <stdexcept>

namespace quakemap::test {

namespace fs = std::filesystem;

namespace {

/// With a space before it.
std::string shell_word(const std::string& text) {
#ifdef _WIN32
  return " \"" + text + '"';
#else
  std::string result = " '";
  for (const char c : text) result += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return result + '\'';
#endif
}

} // namespace

fs::path sample(std::string_view name) { return fs::path(SAMPLES) / name; }
fs::path reference_file(std::string_view name) { return fs::path(REFERENCE) / name; }
bool has_reference_files() { return fs::exists(reference_file("corpus")); }

std::vector<fs::path> files_in(const fs::path& folder, std::string_view extension) {
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.path().extension() == extension) files.push_back(entry.path());
  }
  std::sort(files.begin(), files.end());
  return files;
}

std::string read_text(const fs::path& path) {
  std::string text(fs::file_size(path), '\0');
  std::ifstream file(path, std::ios::binary);
  if (!file.read(text.data(), static_cast<std::streamsize>(text.size()))) {
    throw std::runtime_error("cannot read " + path.string());
  }
  return text;
}

void write_text(const fs::path& path, std::string_view text) {
  std::ofstream file(path, std::ios::binary);
  if (!(file << text << std::flush)) throw std::runtime_error("cannot write " + path.string());
}

std::vector<std::vector<std::string>> read_table(const fs::path& path) {
  std::vector<std::vector<std::string>> rows;
  std::istringstream lines(read_text(path));
  std::string line;
  std::getline(lines, line);
  while (std::getline(lines, line)) {
    std::istringstream cells(line);
    rows.emplace_back();
    for (std::string cell; std::getline(cells, cell, '\t');) rows.back().push_back(cell);
  }
  return rows;
}

TemporaryFolder::TemporaryFolder() {
  std::random_device random;
  do {
    path_ = fs::temp_directory_path() / ("quakemap-test-" + std::to_string(random()));
  } while (!fs::create_directory(path_));
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::string command_for(std::string_view name) {
  const std::string word = shell_word((fs::path(PROGRAMS) / name).make_preferred().string());
#ifdef _WIN32
  return word.substr(1);
#else
  return EMULATOR + word;
#endif
}

Outcome run(std::string_view name, const std::vector<std::string>& arguments,
            std::string_view input) {
  const TemporaryFolder folder;
  const auto file = [&](std::string_view leaf) { return shell_word((folder / leaf).string()); };
  write_text(folder / "in", input);
  std::string command = command_for(name);
  for (const std::string& argument : arguments) command += shell_word(argument);
  command += " <" + file("in") + " >" + file("out") + " 2>" + file("err");
#ifdef _WIN32
  const int code = _wsystem(detail::path_of('"' + command + '"').c_str());
#else
  const int status = std::system(command.c_str());
  const int code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
#endif
  return {code, read_text(folder / "out"), read_text(folder / "err")};
}

} // namespace quakemap::test
