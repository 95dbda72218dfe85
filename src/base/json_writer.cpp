#include "base/json_writer.h"

#include <array>
#include <cmath>

#include "base/number_text.h"
#include "base/text.h"

namespace pngr {
namespace {

bool is_plain(char letter) {
  const auto byte = static_cast<u8>(letter);
  return byte >= 0x20 && byte < 0x80 && byte != '"' && byte != '\\';
}

std::string escaped(char letter) {
  if (letter == '"' || letter == '\\') return {'\\', letter};
  if (letter == '\n') return "\\n";
  if (letter == '\t') return "\\t";
  return text("\\u{:04x}", static_cast<int>(letter));
}

}  // namespace

size_t utf8_length(std::string_view content) noexcept {
  if (content.empty()) return 0;
  const Bytes bytes = as_bytes(content);
  if (bytes[0] < 0x80) return 1;
  const size_t length = 2 + (bytes[0] >= 0xe0 ? 1 : 0) + (bytes[0] >= 0xf0 ? 1 : 0);
  if (bytes[0] < 0xc0 || bytes[0] >= 0xf8 || length > bytes.size()) return 0;
  u32 code = bytes[0] & (0x7fU >> length);
  for (const u8 byte : bytes.subspan(1, length - 1)) {
    if ((byte & 0xc0) != 0x80) return 0;
    code = (code << 6) | (byte & 0x3fU);
  }
  constexpr std::array<u32, 5> kLeast = {0, 0, 0x80, 0x800, 0x10000};
  const bool surrogate = code >= 0xd800 && code < 0xe000;
  return code >= kLeast[length] && code <= 0x10ffff && !surrogate ? length : 0;
}

void JsonWriter::new_line() {
  if (layout_ == Layout::indented) out_->append("\n").append(2 * depth_, ' ');
}

void JsonWriter::separate() {
  if (!after_key_ && depth_ > 0) {
    if (!first_) *out_ += ',';
    new_line();
  }
  first_ = false;
  after_key_ = false;
}

JsonWriter& JsonWriter::open(char bracket) {
  separate();
  *out_ += bracket;
  ++depth_;
  first_ = true;
  return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
  --depth_;
  if (!first_) new_line();
  first_ = false;
  *out_ += bracket;
  return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
  string(name);
  *out_ += layout_ == Layout::indented ? ": " : ":";
  after_key_ = true;
  return *this;
}

JsonWriter& JsonWriter::milliseconds(std::string_view name, double time) {
  const u64 microseconds = time > 0 ? static_cast<u64>(std::ceil(time * 1000)) : 0;
  return key(name).literal(text("{}.{:03}", microseconds / 1000, microseconds % 1000));
}

JsonWriter& JsonWriter::literal(std::string_view token) {
  separate();
  *out_ += token;
  return *this;
}

JsonWriter& JsonWriter::string(std::string_view content) {
  separate();
  *out_ += '"';
  while (true) {
    const auto plain = static_cast<size_t>(std::ranges::find_if_not(content, is_plain) - content.begin());
    *out_ += content.substr(0, plain);
    content.remove_prefix(plain);
    if (content.empty()) break;
    const size_t length = utf8_length(content);
    if (length == 0) *out_ += "\\ufffd";
    if (length == 1) *out_ += escaped(content[0]);
    if (length > 1) *out_ += content.substr(0, length);
    content.remove_prefix(std::max<size_t>(length, 1));
  }
  *out_ += '"';
  return *this;
}

JsonWriter& JsonWriter::number(i64 item) {
  separate();
  if (item < 0) *out_ += '-';
  append_number(*out_, item < 0 ? 0 - static_cast<u64>(item) : static_cast<u64>(item));
  return *this;
}

JsonWriter& JsonWriter::number(u64 item) {
  separate();
  append_number(*out_, item);
  return *this;
}

JsonWriter& JsonWriter::number(double item) { return std::isfinite(item) ? literal(text("{}", item)) : null(); }

}  // namespace pngr
