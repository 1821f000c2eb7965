// Any bytes as an archive, and as changes to a small ZIP and a small PAK, so it needs no corpus.

#include "support/fuzz.hpp"
#include "zip.hpp"

#include <quakemap/files/detail/names.hpp>
#include <quakemap/files/files.hpp>

using namespace quakemap;

namespace {

std::string check_archive(std::string bytes) {
  const Result<Files> files =
      open_files({.sources = {files_in_memory({{"a.pk3", std::move(bytes)}})},
                  .max_unpacked_size = 1U << 20U});
  if (has_errors(files.diagnostics()) == static_cast<bool>(files)) return "an error, or a value";
  if (!files) return {};
  for (const std::string& name : files->names()) {
    if (detail::leaves_its_folder(name)) return "no name leads outside";
    if (!files->contains(name)) return "a listed name is found";
    const Result<std::string> file = files->read(name);
    if (!file && file.diagnostics().empty()) return "a failure has a reason";
  }
  return {};
}

} // namespace

std::string check_input(std::string_view bytes) {
  const std::vector<test::Member> members{{"a/b.txt", "first"}, {"c", "second"}, {"d/", ""}};
  std::string wrong = check_archive(std::string(bytes));
  for (std::string archive : {test::make_zip(members), test::make_pak(members)}) {
    for (std::size_t i = 0; i + 2 < bytes.size(); i += 3) {
      const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(bytes[at]); };
      archive[(byte(i) + byte(i + 1) * 256U) % archive.size()] = bytes[i + 2];
    }
    wrong += check_archive(archive);
  }
  return wrong;
}
