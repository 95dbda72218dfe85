// What JavaScript passes to a step: named values, each as text or bytes. An array repeats its name.
#pragma once
#include <optional>
#include <string>

#include "base/types.h"

namespace pngr::wasm {

// The items of a typed array.
template <class T>
[[nodiscard]] std::vector<T> items_of(Bytes bytes) {
  std::vector<T> items(bytes.size() / sizeof(T));
  std::copy_n(bytes.data(), items.size() * sizeof(T), reinterpret_cast<u8*>(items.data()));
  return items;
}

// A value that is missing or of the wrong form is a `usage` error that names it.
class Arguments {
 public:
  Arguments() = default;
  // Names and values in turn, each a u32 length and its bytes. They are not copied, and last for one step.
  explicit Arguments(Bytes encoded);

  [[nodiscard]] bool has(std::string_view name) const noexcept;
  [[nodiscard]] bool flag(std::string_view name) const noexcept { return has(name); }  // false is not sent
  [[nodiscard]] Bytes bytes(std::string_view name) const;
  [[nodiscard]] std::string text(std::string_view name) const;
  [[nodiscard]] u64 number(std::string_view name) const;  // whole, and not negative
  [[nodiscard]] std::optional<std::string> optional_text(std::string_view name) const;
  [[nodiscard]] std::optional<u64> optional_number(std::string_view name) const;

  [[nodiscard]] std::vector<Bytes> all_bytes(std::string_view name) const;
  [[nodiscard]] std::vector<std::string> texts(std::string_view name) const;
  [[nodiscard]] std::vector<u64> numbers(std::string_view name) const;

  // A typed array.
  template <class T>
  [[nodiscard]] std::vector<T> column(std::string_view name) const {
    return items_of<T>(bytes(name));
  }

 private:
  std::vector<std::pair<std::string_view, Bytes>> values_;
};

}  // namespace pngr::wasm
