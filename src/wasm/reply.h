// What a step gives to JavaScript: one object, written as JSON, whose fields may also be bigints and typed arrays.
#pragma once
#include <memory>

#include "base/json_writer.h"

namespace pngr::wasm {

// js/src/core.ts knows these numbers.
enum class Status : u8 { done, more, missing, failed };

class Reply {
 public:
  Reply() { json_.begin_object(); }
  Reply(const Reply&) = delete;
  Reply& operator=(const Reply&) = delete;
  ~Reply() = default;

  // For plain fields. The outer object is already open.
  [[nodiscard]] JsonWriter& json() noexcept { return json_; }
  void bigint(std::string_view name, u64 value);

  // A Uint8Array, Uint32Array or BigUint64Array, by the size of T. Any other T gives its bytes.
  template <class T>
  void column(std::string_view name, std::vector<T> items) {
    const auto owned = std::make_shared<const std::vector<T>>(std::move(items));
    add_column(name, std::as_bytes(std::span(*owned)), std::integral<T> ? sizeof(T) : 1, owned);
  }
  void bytes(std::string_view name, Bytes content) { column(name, Buffer(content.begin(), content.end())); }

  // The status, the JSON's address and length, the number of columns, and for each its address, length in bytes and
  // item size.
  [[nodiscard]] const std::uintptr_t* finish(Status status);

 private:
  void add_column(std::string_view name, std::span<const std::byte> content, size_t item_size,
                  std::shared_ptr<const void> owner);

  std::string text_;
  JsonWriter json_{text_};
  std::vector<std::uintptr_t> table_ = {0, 0, 0, 0};
  std::vector<std::shared_ptr<const void>> owners_;
};

}  // namespace pngr::wasm
