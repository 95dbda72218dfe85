#include "scene/svg.h"

#include <array>
#include <cmath>

#include "base/text.h"
#include "format/locator.h"

namespace pngr::scene {
namespace {

constexpr float kBaseline = 0.85F;  // of the font size, from the top of a text's box

std::string escaped(std::string_view words) {
  const bool valid = format::is_utf8(words) && words.find("\xEF\xBF\xBE") == std::string_view::npos &&
                     words.find("\xEF\xBF\xBF") == std::string_view::npos;
  std::string out;
  for (const char byte : words) {
    const auto code = static_cast<u8>(byte);
    if (std::string_view("&<>\"'\t\n").find(byte) != std::string_view::npos) {
      out += text("&#{};", code);
    } else if (code < 0x20 || (code >= 0x80 && !valid)) {
      out += "\xEF\xBF\xBD";
    } else {
      out += byte;
    }
  }
  return out;
}

double rounded(float length) { return std::round(static_cast<double>(length) * 100) / 100; }

// Neighbours of one colour become one path, which keeps large figures quick to open. Returns the first shape left.
size_t add_rectangles(std::span<const Shape> shapes, size_t at, std::string_view color, std::string& out) {
  const Color shared = shapes[at].color;
  out += text(R"(<path fill="{}" shape-rendering="crispEdges" d=")", color);
  for (; at < shapes.size() && shapes[at].kind == ShapeKind::rectangle && shapes[at].color == shared; ++at) {
    const Box box = shapes[at].box;
    out += text("M{} {}h{}v{}H{}z", rounded(box.x), rounded(box.y), rounded(box.width), rounded(box.height),
                rounded(box.x));
  }
  out += "\"/>\n";
  return at;
}

std::string element(const Shape& shape, const std::string& content, std::string_view color) {
  if (shape.kind == ShapeKind::filled_path) return text("<path fill=\"{}\" d=\"{}\"/>\n", color, content);
  if (shape.kind == ShapeKind::outline) return text("<path fill=\"none\" stroke=\"{}\" d=\"{}\"/>\n", color, content);
  constexpr std::array<std::string_view, 3> kAnchors{"", R"( text-anchor="middle")", R"( text-anchor="end")"};
  return text("<text x=\"{}\" y=\"{}\" font-size=\"{}\" fill=\"{}\"{}{}>{}</text>\n", rounded(shape.box.x),
              rounded(shape.box.y + (kBaseline * shape.box.height)), rounded(shape.box.height), color,
              kAnchors[static_cast<size_t>(shape.anchor)], shape.bold ? R"( font-weight="bold")" : "",
              escaped(content));
}

void add_tool_tips(const Scene& scene, std::string& out) {
  out += "<g fill=\"none\" pointer-events=\"all\">\n";
  for (const auto& [box, index] : scene.hits) {
    const Target& target = scene.targets[index];
    if (target.kind != TargetKind::haplotype && target.kind != TargetKind::pattern) continue;
    std::string tip = target.title;
    if (target.kind == TargetKind::pattern) {
      for (const u32 carrier : target.carriers) tip += '\n' + scene.haplotypes[carrier].name;
    }
    out += text("<rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\"><title>{}</title></rect>\n", rounded(box.x),
                rounded(box.y), rounded(box.width), rounded(box.height), escaped(tip));
  }
  out += "</g>\n";
}

}  // namespace

std::string svg_text(const Scene& scene, bool dark) {
  std::string out = text(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} {1}\" role=\"img\" "
      "font-family=\"Helvetica, Arial, sans-serif\">\n<title>{2}</title>\n<desc>{3}</desc>\n"
      "<rect width=\"{0}\" height=\"{1}\" fill=\"{4}\"/>\n",
      std::ceil(scene.width), std::ceil(scene.height), escaped(scene.title), escaped(scene.description),
      css_color(Color::background, dark));
  for (size_t at = 0; at < scene.shapes.size();) {
    const Shape& shape = scene.shapes[at];
    const std::string_view color = css_color(shape.color, dark);
    if (shape.kind == ShapeKind::rectangle) {
      at = add_rectangles(scene.shapes, at, color, out);
    } else {
      out += element(shape, scene.texts[shape.text], color);
      ++at;
    }
  }
  add_tool_tips(scene, out);
  return out + "</svg>\n";
}

}  // namespace pngr::scene
