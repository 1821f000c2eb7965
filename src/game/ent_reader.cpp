#include "ent_reader.hpp"

#ifdef QUAKEMAP_HAS_PUGIXML

#include <pugixml.hpp>

namespace quakemap::detail {
namespace {

/// Each class is parsed as a document of its own, so that an error in one does not affect the
/// others.
class EntReader {
public:
  EntReader(const GameText& file, ClassCollector& out)
      : file_(file), text_(file.text()), out_(out) {}

  void read() {
    const std::size_t first_class = out_.store.classes.size();
    std::size_t start = next_part(0);
    while (start < text_.size() && !is_tag(start, "/classes") && !out_.diagnostics.stopped()) {
      const std::size_t end = next_part(start + 1);
      read_part(start, end);
      start = end;
    }
    if (start == text_.size()) {
      out_.report({&file_, start},
                  make_error(Code::unexpected_end, "the file ends where </classes> should be"));
    }
    std::size_t copied = 0;
    for (std::size_t i = first_class; i < out_.store.classes.size(); ++i) {
      for (KeyDefinition& key : out_.store.classes[i].keys) {
        const auto list = lists_.find(key.type_name);
        // Stop copying once max_keys is exceeded. Inheritance then fails the whole load.
        if (list == lists_.end() || copied > out_.max_keys) continue;
        key.type = KeyType::choice;
        key.choices = list->second;
        copied += key.choices.size();
      }
    }
  }

private:
  [[nodiscard]] bool is_tag(std::size_t at, std::string_view name) const {
    const std::string_view rest = text_.substr(at + 1);
    if (rest.size() <= name.size() || !starts_with_ignoring_case(rest, name)) return false;
    return is_blank(rest[name.size()]) || rest[name.size()] == '>';
  }

  /// The next class or list, or the end of them all, outside comments.
  [[nodiscard]] std::size_t next_part(std::size_t at) const {
    while ((at = text_.find('<', at)) != std::string_view::npos) {
      for (const std::string_view name : {"point", "group", "list", "/classes"}) {
        if (is_tag(at, name)) return at;
      }
      const std::string_view rest = text_.substr(at);
      if (rest.starts_with("<![CDATA[")) {
        at = text_.find("]]>", at);
      } else {
        at = rest.starts_with("<!--") ? text_.find("-->", at) : at + 1;
      }
    }
    return text_.size();
  }

  void read_part(std::size_t start, std::size_t end) {
    pugi::xml_document document;
    const pugi::xml_parse_result parsed =
        document.load_buffer(&text_[start], end - start, pugi::parse_default, pugi::encoding_utf8);
    if (!parsed) {
      return out_.report({&file_, start + static_cast<std::size_t>(parsed.offset)},
                         make_error(Code::bad_xml, std::string("this is not well-formed XML: ") +
                                                       parsed.description()));
    }
    const pugi::xml_node node = document.document_element();
    if (attribute(node, "name").empty()) {
      out_.report({&file_, start}, make_error(Code::bad_class, "this needs a name"));
    } else if (is_tag(start, "list")) {
      std::vector<KeyChoice>& list = lists_[attribute(node, "name")];
      for (const pugi::xml_node item : node.children("item")) {
        list.push_back({attribute(item, "value"), attribute(item, "name")});
      }
    } else {
      read_class(node, is_tag(start, "point") ? ClassKind::point : ClassKind::solid,
                 {&file_, start});
    }
  }

  void read_class(pugi::xml_node node, ClassKind kind, ClassSource source) {
    const std::string_view box = attribute(node, "box");
    EntityClass result{.name = attribute(node, "name"),
                       .kind = kind,
                       .box = parse_box(box),
                       .color = parse_color(attribute(node, "color"))};
    if (!box.empty() && !result.box) {
      out_.report(source,
                  make_warning(Code::bad_class, quote(box) + " is no box, so it is ignored"));
    }
    if (const std::string_view model = attribute(node, "model"); !model.empty()) {
      result.models.push_back(out_.fixed_model(model));
    }
    KeyDefinition spawnflags{.name = "spawnflags", .type = KeyType::flags, .type_name = "flags"};
    std::string description;
    for (const pugi::xml_node child : node.children()) {
      description += child.value();
      if (std::string_view(child.name()) == "flag") {
        const std::uint32_t bit = parse_flags(attribute(child, "bit")).value_or(32);
        if (bit < 32) spawnflags.flags.push_back({1U << bit, attribute(child, "key")});
      } else if (child.attribute("key")) {
        result.keys.push_back(key_of(child));
      }
    }
    if (!spawnflags.flags.empty()) result.keys.insert(result.keys.begin(), std::move(spawnflags));
    result.description = trimmed(out_.keep(std::move(description)));
    out_.declare(std::move(result), source, true);
  }

  KeyDefinition key_of(pugi::xml_node node) {
    const std::string_view tag = out_.keep(node.name());
    KeyType type = key_type_named(tag);
    if (tag == "angle" || tag == "direction") type = KeyType::number;
    if (tag == "angles") type = KeyType::vector;
    if (tag == "color") type = KeyType::color;
    return {.name = attribute(node, "key"),
            .type = type,
            .type_name = tag,
            .label = attribute(node, "name"),
            .help = trimmed(out_.keep(node.child_value())),
            .default_value = attribute(node, "value")};
  }

  std::string_view attribute(pugi::xml_node node, const char* name) {
    const pugi::xml_attribute found = node.attribute(name);
    return found ? out_.keep(found.value()) : std::string_view();
  }

  const GameText& file_;
  std::string_view text_;
  ClassCollector& out_;
  std::map<std::string_view, std::vector<KeyChoice>> lists_;
};

} // namespace

void read_ent(const GameText& file, ClassCollector& out) { EntReader(file, out).read(); }

} // namespace quakemap::detail

#else

void quakemap::detail::read_ent(const GameText& file, ClassCollector& out) {
  out.report({&file, 0},
             make_error(Code::file_error,
                        "this build cannot read .ent files: it was made without pugixml"));
}

#endif
