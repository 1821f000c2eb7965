#pragma once

// The directories of WAD2, WAD3 and PAK files.

#include <quakemap/core/detail/diagnostics.hpp>
#include <quakemap/core/result.hpp>
#include <quakemap/files/detail/binary.hpp>
#include <quakemap/files/detail/extent.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace quakemap::detail {

enum class ArchiveKind : std::uint8_t { wad2, wad3, pak };

struct ArchiveHeader {
  static constexpr unsigned size = 12;

  ArchiveKind kind;
  std::uint64_t directory_offset;
  std::uint64_t directory_size;

  [[nodiscard]] constexpr unsigned entry_size() const { return kind == ArchiveKind::pak ? 64 : 32; }
};

struct ArchiveEntry {
  enum class Type : std::uint8_t { file, miptex, palette, other };

  std::string name;
  std::uint64_t offset;
  std::uint64_t size;
  Type type = Type::file;
  bool compressed = false;
};

inline std::vector<Diagnostic> archive_error(std::string reason) {
  return {make_error(Code::bad_archive, std::move(reason))};
}

/// Parses the header from the first bytes of a file whose whole size is `file_size`.
inline Result<ArchiveHeader> parse_archive_header(std::string_view bytes, std::uint64_t file_size) {
  const std::string_view magic = bytes_at(bytes, 0, 4);
  const std::uint64_t first = little_endian_at(bytes, 4);
  const std::uint64_t second = little_endian_at(bytes, 8);
  if (magic != "WAD2" && magic != "WAD3" && magic != "PACK") {
    return {std::nullopt, archive_error("it is not a WAD2, WAD3, PAK or ZIP file")};
  }
  const ArchiveKind wad = magic == "WAD2" ? ArchiveKind::wad2 : ArchiveKind::wad3;
  const ArchiveHeader header = magic == "PACK" ? ArchiveHeader{ArchiveKind::pak, first, second}
                                               : ArchiveHeader{wad, second, first * 32};
  if (bytes.size() < ArchiveHeader::size ||
      !fits_within(header.directory_offset, header.directory_size, file_size)) {
    return {std::nullopt, archive_error("it is cut off: its directory reaches past its end")};
  }
  if (header.directory_size % header.entry_size() != 0) {
    return {std::nullopt, archive_error("its directory does not consist of 64-byte entries")};
  }
  return header;
}

inline ArchiveEntry parse_pak_entry(std::string_view bytes) {
  return {std::string(name_at(bytes, 0, 56)), little_endian_at(bytes, 56),
          little_endian_at(bytes, 60)};
}

inline ArchiveEntry parse_wad_entry(std::string_view bytes) {
  ArchiveEntry entry{std::string(name_at(bytes, 16, 16)), little_endian_at(bytes, 0),
                     little_endian_at(bytes, 4), ArchiveEntry::Type::other,
                     little_endian_at(bytes, 13, 1) != 0};
  const std::uint32_t type = little_endian_at(bytes, 12, 1);
  if (type == 0x43 || type == 0x44) entry.type = ArchiveEntry::Type::miptex;
  if (type == 0x40 && entry.size == 768) entry.type = ArchiveEntry::Type::palette;
  return entry;
}

/// Every entry that comes back lies within the file.
inline Result<std::vector<ArchiveEntry>> parse_archive_directory(const ArchiveHeader& header,
                                                                 std::string_view directory,
                                                                 std::uint64_t file_size) {
  std::vector<ArchiveEntry> entries;
  const unsigned step = header.entry_size();
  for (std::uint64_t at = 0; at < directory.size(); at += step) {
    const std::string_view bytes = bytes_at(directory, at, step);
    entries.push_back(header.kind == ArchiveKind::pak ? parse_pak_entry(bytes)
                                                      : parse_wad_entry(bytes));
    if (!fits_within(entries.back().offset, entries.back().size, file_size)) {
      return {std::nullopt, archive_error("its entry " + std::to_string(entries.size()) + ", " +
                                          quote(entries.back().name) + ", reaches past its end")};
    }
  }
  return entries;
}

struct Archive {
  ArchiveKind kind;
  Extent extent; ///< From Extent::held(), so that entries can be ranges within it.
  std::vector<ArchiveEntry> entries;
};

inline Result<Archive> read_archive(const Extent& file, std::size_t max_files) {
  const Result<Extent> extent = file.held();
  if (!extent) return {std::nullopt, extent.diagnostics()};
  const auto start = extent->read({.count = ArchiveHeader::size});
  if (!start) return {std::nullopt, start.diagnostics()};
  const auto header = parse_archive_header(start->bytes, extent->size);
  if (!header) return {std::nullopt, header.diagnostics()};
  if (header->directory_size / header->entry_size() > max_files) {
    return {std::nullopt, {limit_error("its count of entries", "max_files", max_files)}};
  }
  const auto directory = extent->read({header->directory_offset, header->directory_size});
  if (!directory) return {std::nullopt, directory.diagnostics()};
  auto entries = parse_archive_directory(*header, directory->bytes, extent->size);
  if (!entries) return {std::nullopt, entries.diagnostics()};
  return Archive{header->kind, *extent, *std::move(entries)};
}

} // namespace quakemap::detail
