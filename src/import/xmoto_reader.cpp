#include <quakemap/import/detail/report.hpp>
#include <quakemap/import/xmoto.hpp>
#include <quakemap/parse/detail/number.hpp>

#include <pugixml.hpp>

#include <algorithm>
#include <map>

namespace quakemap {
namespace {

using pugi::xml_node;

class XMotoReader {
public:
  XMotoReader(const ImportText& text, const Limits& limits)
      : level_{.text = text}, text_(text->front().text), report_(text, limits) {
    for (std::size_t first = 0; first <= text_.size();
         first = detail::line_from(text_, first).second) {
      line_starts_.push_back(static_cast<std::uint32_t>(first));
    }
  }

  Result<XMotoLevel> run(bool recover) {
    pugi::xml_document document;
    const pugi::xml_parse_result parsed =
        document.load_buffer(text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!parsed) {
      report_.error(Code::bad_xml,
                    std::string("this is not well-formed XML: ") + parsed.description(),
                    place_at(parsed.offset));
    }
    const xml_node root = document.document_element();
    if (std::string_view(root.name()) != "level") {
      if (parsed) {
        report_.error(Code::bad_xml, "this is not an X-Moto level, which starts with <level>",
                      place_of(root));
      }
      return report_.failure<XMotoLevel>();
    }
    level_.id = root.attribute("id").value();
    level_.place = place_of(root);
    if (parsed && level_.id.empty())
      report_.error(Code::bad_xml, "<level> needs an id", level_.place);
    for (const xml_node node : root.children()) {
      if (node.type() == pugi::node_element) read_child(node);
    }
    for (xml_node node = root.next_sibling(); node; node = node.next_sibling()) {
      if (node.type() == pugi::node_element) leave_out(node, "after the level");
    }
    return report_.result(std::move(level_), recover);
  }

private:
  [[nodiscard]] ImportPlace place_at(std::ptrdiff_t position) const {
    const auto offset =
        static_cast<std::uint32_t>(std::clamp<std::ptrdiff_t>(position, 0, std::ssize(text_)));
    const auto next = std::ranges::upper_bound(line_starts_, offset);
    return {
        {static_cast<std::uint32_t>(next - line_starts_.begin()), offset - next[-1] + 1, offset}};
  }

  /// pugixml points at the name, just after the bracket.
  [[nodiscard]] ImportPlace place_of(xml_node node) const {
    return place_at(node.offset_debug() - 1);
  }

  static bool flag(xml_node node, const char* name) {
    return std::string_view(node.attribute(name).value()) == "true";
  }

  static std::string text_in(xml_node node) {
    std::string text;
    for (const xml_node child : node.children()) text += child.value();
    return text;
  }

  /// As the game's atof(): the longest number at the start, or else 0.
  double number(xml_node node, const char* name, double absent = 0) {
    const pugi::xml_attribute attribute = node.attribute(name);
    if (!attribute) return absent;
    const std::string_view text = detail::trimmed(attribute.value());
    double value = 0;
    const char* end = detail::read_any_number(text.data(), text.data() + text.size(), value);
    if (end != text.data() + text.size()) {
      report_.warn(Code::bad_number,
                   std::string(name) + "=" + detail::quote(text) +
                       " is not a number such as 1.5; as in the game, it is read as " +
                       (end ? detail::quote(detail::text_between(text.data(), end)) : "0"),
                   place_of(node));
    }
    return end ? value : 0;
  }

  Vec2 point(xml_node node) { return {number(node, "x"), number(node, "y")}; }

  XMotoBox box(xml_node node, const XMotoBox& absent) {
    return {number(node, "left", absent.left), number(node, "right", absent.right),
            number(node, "bottom", absent.bottom), number(node, "top", absent.top)};
  }

  void read_child(xml_node node) {
    const std::string_view name = node.name();
    if (name == "block") {
      level_.blocks.push_back(read_block(node));
    } else if (name == "entity") {
      level_.entities.push_back(read_entity(node));
    } else if (name == "zone") {
      XMotoZone& zone =
          level_.zones.emplace_back(XMotoZone{node.attribute("id").value(), {}, place_of(node)});
      expect_only(node, {"box"});
      for (const xml_node child : node.children("box")) zone.boxes.push_back(box(child, {}));
    } else if (name == "info") {
      level_.info = read_info(node);
    } else if (name == "limits") {
      level_.limits = box(node, level_.limits);
      level_.place = place_of(node);
    } else if (name == "layeroffsets") {
      for (const xml_node child : node.children("layeroffset")) {
        level_.layers.push_back({point(child), flag(child, "frontlayer")});
      }
    } else if (name == "script") {
      level_.script += text_in(node);
      level_.script_file = node.attribute("source").value();
    } else if (name != "theme_replacements") {
      leave_out(node, "in a level");
    }
  }

  void leave_out(xml_node node, const std::string& where) {
    report_.warn(Code::unknown_block,
                 detail::quote(node.name()) + " has no meaning " + where + ", so it is left out",
                 place_of(node));
  }

  /// A misspelt element would otherwise change a shape without a word.
  void expect_only(xml_node node, std::initializer_list<std::string_view> names) {
    for (const xml_node child : node.children()) {
      if (child.type() == pugi::node_element && std::ranges::count(names, child.name()) == 0) {
        leave_out(child, "in " + detail::quote(node.name()));
      }
    }
  }

  static XMotoInfo read_info(xml_node node) {
    const auto text = [node](const char* name) {
      return std::string(detail::trimmed(text_in(node.child(name))));
    };
    return {.name = text("name"),
            .author = text("author"),
            .description = text("description"),
            .date = text("date"),
            .sky = text("sky"),
            .border_texture = node.child("border").attribute("texture").value(),
            .music = node.child("music").attribute("name").value()};
  }

  XMotoBlock read_block(xml_node node) {
    const xml_node position = node.child("position");
    const xml_node texture = node.child("usetexture");
    XMotoBlock block{.id = node.attribute("id").value(),
                     .position = point(position),
                     .texture = texture.attribute("id").as_string("default"),
                     .texture_scale = number(texture, "scale", 1),
                     .background = flag(position, "background"),
                     .dynamic = flag(position, "dynamic") || flag(position, "physics"),
                     .physics = flag(position, "physics"),
                     .is_layer = flag(position, "islayer"),
                     .place = place_of(node)};
    const double layer = number(position, "layerid", -1);
    if (layer >= 0) block.layer = static_cast<std::size_t>(detail::lesser(layer, 1e9));
    expect_only(node, {"position", "usetexture", "physics", "edges", "collision", "vertex"});
    std::map<std::string_view, std::string_view> materials;
    for (const xml_node material : node.child("edges").children("material")) {
      const std::string_view edge = material.attribute("edge").value();
      const std::string_view name = material.attribute("name").value();
      if (!edge.empty() && !name.empty()) materials.emplace(name, edge);
    }
    for (const xml_node vertex : node.children("vertex")) {
      if (!vertex.attribute("x") || !vertex.attribute("y")) {
        report_.warn(Code::bad_number,
                     "this vertex lacks x or y; as in the game, that is read as 0",
                     place_of(vertex));
      }
      std::string_view edge = vertex.attribute("edge").value();
      if (const auto own = materials.find(edge); own != materials.end()) edge = own->second;
      block.vertices.push_back({point(vertex), std::string(edge)});
    }
    return block;
  }

  XMotoEntity read_entity(xml_node node) {
    const xml_node position = node.child("position");
    XMotoEntity entity{.id = node.attribute("id").value(),
                       .type = node.attribute("typeid").value(),
                       .position = point(position),
                       .angle = number(position, "angle"),
                       .reversed = flag(position, "reversed"),
                       .radius = number(node.child("size"), "r", XMotoEntity{}.radius),
                       .place = place_of(node)};
    expect_only(node, {"position", "size", "param", "joint"});
    for (const xml_node parameter : node.children("param")) {
      entity.parameters.emplace_back(parameter.attribute("name").value(),
                                     parameter.attribute("value").value());
    }
    for (const pugi::xml_attribute attribute : node.child("joint").attributes()) {
      entity.parameters.emplace_back(std::string("joint_") + attribute.name(), attribute.value());
    }
    return entity;
  }

  XMotoLevel level_;
  std::string_view text_;
  detail::ImportReport report_;
  std::vector<std::uint32_t> line_starts_;
};

} // namespace

Result<XMotoLevel> parse_xmoto(std::string_view text, const XMotoReadOptions& options) {
  Result<std::string> decoded = detail::foreign_text(text, options.limits.map);
  if (!decoded) return {std::nullopt, std::move(decoded).diagnostics()};
  const auto files = std::make_shared<detail::ImportFiles>();
  files->push_back({.text = detail::to_utf8(*decoded)});
  return XMotoReader(files, options.limits.map).run(options.recover);
}

} // namespace quakemap
