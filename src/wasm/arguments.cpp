#include "wasm/arguments.h"

#include "base/bytes.h"
#include "base/decimal.h"
#include "base/fail.h"

namespace pngr::wasm {
namespace {

u64 as_number(std::string_view name, Bytes value) {
  const std::optional<u64> number = parse_decimal(as_text(value));
  if (!number) fail(ErrorKind::usage, "{} must be a whole number that is not negative, not {}", name, as_text(value));
  return *number;
}

}  // namespace

Arguments::Arguments(Bytes encoded) {
  for (ByteReader reader(encoded); !reader.done();) {
    const std::string_view name = as_text(reader.take(reader.word32()));
    values_.emplace_back(name, reader.take(reader.word32()));
  }
}

bool Arguments::has(std::string_view name) const noexcept {
  return std::ranges::any_of(values_, [&](const auto& value) { return value.first == name; });
}

Bytes Arguments::bytes(std::string_view name) const {
  for (const auto& [found, value] : values_) {
    if (found == name) return value;
  }
  fail(ErrorKind::usage, "{} is missing", name);
}

std::string Arguments::text(std::string_view name) const { return std::string(as_text(bytes(name))); }

u64 Arguments::number(std::string_view name) const { return as_number(name, bytes(name)); }

std::optional<std::string> Arguments::optional_text(std::string_view name) const {
  return has(name) ? std::optional(text(name)) : std::nullopt;
}

std::optional<u64> Arguments::optional_number(std::string_view name) const {
  return has(name) ? std::optional(number(name)) : std::nullopt;
}

std::vector<Bytes> Arguments::all_bytes(std::string_view name) const {
  std::vector<Bytes> all;
  for (const auto& [found, value] : values_) {
    if (found == name) all.push_back(value);
  }
  return all;
}

std::vector<std::string> Arguments::texts(std::string_view name) const {
  std::vector<std::string> all;
  for (const Bytes value : all_bytes(name)) all.emplace_back(as_text(value));
  return all;
}

std::vector<u64> Arguments::numbers(std::string_view name) const {
  std::vector<u64> all;
  for (const Bytes value : all_bytes(name)) all.push_back(as_number(name, value));
  return all;
}

}  // namespace pngr::wasm
