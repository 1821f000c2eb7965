#pragma once

// The lines of a .bzw file to nested sections, by a table of rules.

#include <quakemap/import/bzw_sections.hpp>
#include <quakemap/import/detail/report.hpp>

#include <algorithm>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// Removes the first word from `text` and returns it.
constexpr std::string_view take_word(std::string_view& text) {
  text = trimmed(text);
  std::size_t size = 0;
  while (size < text.size() && !is_blank(text[size])) ++size;
  const std::string_view word = text.substr(0, size);
  text = trimmed(text.substr(size));
  return word;
}

/// Empty if there is only a comment.
constexpr std::string_view first_word(std::string_view text) {
  const std::string_view word = take_word(text);
  return word.starts_with('#') ? std::string_view() : word;
}

class SectionReader {
public:
  explicit SectionReader(const BzwReadOptions& options)
      : options_(&options), report_(files_, options.limits.map) {}

  Result<BzwDocument> run(std::string_view bytes) {
    Result<std::string> text = foreign_text(bytes, options_->limits.map);
    if (!text) return {std::nullopt, std::move(text).diagnostics()};
    bytes_ = bytes.size();
    files_->push_back({.text = *std::move(text)});
    open_.push_back({{}, &top_});
    read_file(0);
    return report_.result(BzwDocument{std::move(open_[0].section), files_}, options_->recover);
  }

private:
  struct Open {
    BzwSection section;
    const BzwRule* rule;
  };

  void read_file(std::uint32_t file) {
    const std::string_view text = (*files_)[file].text;
    const std::size_t outer_floor = std::exchange(floor_, open_.size());
    std::uint32_t number = 1;
    for (std::size_t first = 0; first < text.size() && !report_.stopped(); ++number) {
      const auto [end, next] = line_from(text, first);
      BzwLine line{.value = text.substr(first, end - first)};
      line.key = take_word(line.value);
      if (!line.key.empty() && !line.key.starts_with('#')) {
        const auto offset = static_cast<std::uint32_t>(line.key.data() - text.data());
        line.place = {{number, offset - static_cast<std::uint32_t>(first) + 1, offset}, file};
        read_line(line);
      }
      first = next;
    }
    if (open_.size() > floor_) {
      report_.error(Code::unexpected_end, "the file ends before " + missing_end(),
                    open_.back().section.header.place);
    }
    while (open_.size() > floor_) close();
    floor_ = outer_floor;
  }

  [[nodiscard]] std::string missing_end() const {
    return "the " + quote(open_.back().rule->terminator) + " of this " +
           quote(open_.back().section.header.key);
  }

  [[nodiscard]] const BzwRule* rule_for(const BzwLine& line, const BzwRule& parent) const {
    const auto is_parent = [&](const std::string& name) {
      return equal_ignoring_case(name, parent.name);
    };
    // A later rule overrides an earlier one.
    for (auto rule = options_->rules.rbegin(); rule != options_->rules.rend(); ++rule) {
      if (line.is(rule->name) && std::ranges::any_of(rule->parents, is_parent)) return &*rule;
    }
    return nullptr;
  }

  [[nodiscard]] bool between_objects() const {
    return open_.size() == 1 || equal_ignoring_case(open_.back().rule->name, "define");
  }

  void read_line(const BzwLine& line) {
    if (close_or_open(line)) return;
    if (!between_objects()) {
      open_.back().section.lines.push_back(line);
    } else if (line.is("include")) {
      include(line);
    } else if (line.is("end") || line.is("enddef") || line.is("endface")) {
      report_.error(Code::unexpected_token, "this " + quote(line.key) + " closes nothing",
                    line.place);
    } else {
      open(line, unknown_);
    }
  }

  /// Looks outwards for a section that the line closes, or in which it opens one.
  bool close_or_open(const BzwLine& line) {
    for (std::size_t depth = open_.size(); depth >= floor_; --depth) {
      const BzwRule& rule = *open_[depth - 1].rule;
      const bool closes = depth > floor_ && line.is(rule.terminator);
      const BzwRule* inner = closes ? nullptr : rule_for(line, rule);
      if (inner && depth < open_.size() && between_objects()) {
        report_.error(Code::unexpected_token,
                      quote(line.key) + " cannot stand here; add " + missing_end() + " before it",
                      line.place);
        while (open_.size() > depth) close();
      }
      if (closes || inner) {
        while (open_.size() > depth) discard(line);
        if (inner) open(line, *inner);
        if (closes) close();
        return true;
      }
      if (rule.hides_outer_names) break;
    }
    return false;
  }

  void open(const BzwLine& header, const BzwRule& rule) {
    const std::size_t most = std::min<std::size_t>(options_->limits.map.max_nesting, 256);
    report_.within(open_.size(), most, "the nesting of sections", "max_nesting", header.place);
    open_.push_back({{.header = header,
                      .lines_before = open_.back().section.lines.size(),
                      .known = &rule != &unknown_},
                     &rule});
  }

  void close() {
    BzwSection section = std::move(open_.back().section);
    open_.pop_back();
    open_.back().section.sections.push_back(std::move(section));
  }

  void discard(const BzwLine& cause) {
    report_.warn(Code::bad_object,
                 missing_end() + " is missing before line " +
                     std::to_string(cause.place.location.line) + ", so it is left out",
                 open_.back().section.header.place);
    open_.pop_back();
  }

  Result<std::string> included_text(std::string_view name) const {
    const auto refuse = [](const char* reason) {
      return Result<std::string>(std::nullopt, {make_error(Code::bad_include, reason)});
    };
    if (name.empty()) return refuse("the line names no file");
    if (std::ranges::find(including_, name) != including_.end())
      return refuse("it includes itself");
    if (!options_->include) return refuse("no way to read other files was given");
    Result<std::string> bytes = options_->include(name);
    return bytes ? foreign_text(*bytes, options_->limits.map) : bytes;
  }

  void include(const BzwLine& line) {
    const ImportLimits& limits = options_->limits;
    if (!report_.within(including_.size() + 1, std::min<std::size_t>(limits.max_include_depth, 256),
                        "the depth of included files", "max_include_depth", line.place) ||
        !report_.within(files_->size(), limits.max_includes, "the number of included files",
                        "max_includes", line.place)) {
      return;
    }
    const std::string_view name = first_word(line.value);
    Result<std::string> text = included_text(name);
    if (!text) {
      const std::string reason =
          text.diagnostics().empty() ? "" : ": " + text.diagnostics()[0].message;
      report_.error(Code::bad_include, "cannot include " + quote(name) + reason, line.place);
      return;
    }
    bytes_ += text->size();
    if (!report_.within(bytes_, file_size_limit(limits.map), "the size of all included files",
                        "max_file_size", line.place)) {
      return;
    }
    const Location origin =
        line.place.file == 0 ? line.place.location : (*files_)[line.place.file].included_at;
    files_->push_back({std::string(name), *std::move(text), origin});
    including_.push_back(name);
    read_file(static_cast<std::uint32_t>(files_->size() - 1));
    including_.pop_back();
  }

  const BzwReadOptions* options_;
  std::shared_ptr<ImportFiles> files_ = std::make_shared<ImportFiles>();
  ImportReport report_;
  BzwRule top_{};
  BzwRule unknown_{"\n"}; ///< No rule has this as a parent.
  std::vector<Open> open_;
  std::size_t floor_ =
      0; ///< The number of sections open when this file began, which it cannot close.
  std::vector<std::string_view> including_;
  std::size_t bytes_ = 0;
};

} // namespace quakemap::detail
