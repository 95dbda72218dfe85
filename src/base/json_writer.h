// The one way that pngr writes JSON.
#pragma once
#include <concepts>
#include <optional>
#include <string>

#include "base/types.h"

namespace pngr {

// Appends to a string of the caller's, who may drain it between calls. The text is always valid UTF-8: a byte that is
// not becomes U+FFFD. A number that is not finite becomes null.
//
//   json.object([&] { json.field("name", name).field("lengths", lengths).key("genes").array([&] { ... }); });
class JsonWriter {
 public:
  enum class Layout : u8 { compact, indented };

  explicit JsonWriter(std::string& out, Layout layout = Layout::compact) noexcept : out_(&out), layout_(layout) {}

  JsonWriter& begin_object() { return open('{'); }
  JsonWriter& end_object() { return close('}'); }
  JsonWriter& begin_array() { return open('['); }
  JsonWriter& end_array() { return close(']'); }
  template <class Members>
  JsonWriter& object(const Members& members) {
    begin_object();
    members();
    return end_object();
  }
  template <class Items>
  JsonWriter& array(const Items& items) {
    begin_array();
    items();
    return end_array();
  }

  JsonWriter& key(std::string_view name);
  JsonWriter& null() { return literal("null"); }
  // A string, a number, a bool, an optional (null when empty), or a range of these (an array).
  template <class T>
  JsonWriter& value(const T& item) {
    if constexpr (std::convertible_to<T, std::string_view>) {
      return string(item);
    } else if constexpr (std::same_as<T, bool>) {
      return literal(item ? "true" : "false");
    } else if constexpr (std::signed_integral<T>) {
      return number(static_cast<i64>(item));
    } else if constexpr (std::unsigned_integral<T>) {
      return number(static_cast<u64>(item));
    } else if constexpr (std::floating_point<T>) {
      return number(static_cast<double>(item));
    } else if constexpr (requires { item.has_value(); }) {
      return item ? value(*item) : null();
    } else {
      return array([&] {
        for (const auto& element : item) value(element);
      });
    }
  }
  template <class T>
  JsonWriter& field(std::string_view name, const T& item) {
    return key(name).value(item);
  }
  // A time, to the microsecond. The reader's WebAssembly writes no other fraction, and so has no code for them.
  JsonWriter& milliseconds(std::string_view name, double time);

 private:
  JsonWriter& open(char bracket);
  JsonWriter& close(char bracket);
  JsonWriter& literal(std::string_view token);
  JsonWriter& string(std::string_view content);
  JsonWriter& number(i64 item);
  JsonWriter& number(u64 item);
  JsonWriter& number(double item);
  void separate();
  void new_line();

  std::string* out_;
  Layout layout_;
  size_t depth_ = 0;
  bool first_ = true;  // nothing is in the innermost container yet
  bool after_key_ = false;
};

// One object and a line end; `members(json)` writes its fields.
template <class Members>
[[nodiscard]] std::string json_object(JsonWriter::Layout layout, const Members& members) {
  std::string out;
  JsonWriter json(out, layout);
  json.object([&] { members(json); });
  return out + '\n';
}

// The bytes of the UTF-8 character that `content` starts with; 0 if it starts with none.
[[nodiscard]] size_t utf8_length(std::string_view content) noexcept;

}  // namespace pngr
