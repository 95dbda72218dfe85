// Reading JSON, for small documents such as workloads and manifests. base/json_writer.h writes it.
#pragma once
#include <string>
#include <variant>

#include "io/file.h"

namespace pngr::io {

// A value that knows where it stands, so that asking for the wrong type or a missing member is a `corrupt` error such
// as `work.json: queries[2].start must be a whole number`.
class Json {
 public:
  // `name` is the place for messages. Nesting deeper than 64 is a `limit` error.
  [[nodiscard]] static Json parse(std::string_view content, std::string_view name);
  [[nodiscard]] static Json read(const Path& path);  // through LineReader

  [[nodiscard]] bool is_array() const noexcept { return std::holds_alternative<Array>(value_); }
  [[nodiscard]] const std::string& string() const;
  [[nodiscard]] u64 whole_number() const;
  [[nodiscard]] const std::vector<Json>& items() const;
  [[nodiscard]] const Json* find(std::string_view key) const;  // null if it is absent or null
  [[nodiscard]] const Json& at(std::string_view key) const;
  [[nodiscard]] const std::string& place() const noexcept { return place_; }

 private:
  struct Array {
    std::vector<Json> items;
  };
  struct Object {
    std::vector<std::string> keys;
    std::vector<Json> values;
  };
  struct Builder;

  template <class T>
  [[nodiscard]] const T& as(std::string_view description) const;

  std::string place_;
  std::variant<std::monostate, u64, std::string, Array, Object> value_;  // other values have no reader
};

}  // namespace pngr::io
