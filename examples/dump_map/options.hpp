#pragma once

#include <quakemap/core/limits.hpp>
#include <quakemap/map/dialect.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

namespace dump_map {

enum class ExitCode : std::uint8_t { done = 0, bad_map = 1, bad_usage_or_file = 2 };

enum class Mode : std::uint8_t { describe, stats, json, check };

struct Options {
  std::string file; ///< "-" is standard input.
  Mode mode = Mode::describe;
  bool strict = false;
  std::optional<quakemap::Game> game;
  unsigned threads = 0; ///< 0 is one for each core.
  quakemap::Limits limits;
};

/// The options, or the code to exit with once help, the version or a usage error is printed.
std::variant<Options, ExitCode> read_command_line(int argc, char** argv);

} // namespace dump_map
