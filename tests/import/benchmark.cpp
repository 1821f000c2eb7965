// import_benchmark [FOLDER]: import_map() on each .lvl and .bzw file in the folder.

#include "support/benchmark.hpp"
#include "support/files.hpp"

#include <quakemap/import/import.hpp>

void quakemap::test::add_benchmarks(const Paths& arguments) {
  const std::filesystem::path usual =
      has_reference_files() ? reference_file("foreign") : sample("foreign");
  for (const char* extension : {".lvl", ".bzw"}) {
    for (const auto& path : files_in(arguments.empty() ? usual : arguments.front(), extension)) {
      time_work(path.filename().string(), [path] { return value_of(import_map(path)); });
    }
  }
}
