// The one exception that pngr throws.
#pragma once
#include <cstdint>
#include <stdexcept>
#include <string>

namespace pngr {

// Selects the exit status, and the exception type in Python and JavaScript.
enum class ErrorKind : std::uint8_t {
  usage,        // a bad option or argument; exit status 2
  not_found,    // no such path, gene or region
  corrupt,      // bytes that break their format
  unsupported,  // a later version, or a request that this format cannot answer
  limit,        // input past a stated limit
  io,           // the operating system refused
  http,         // a host refused, or does not serve ranges
  changed,      // the file was replaced while it was being read
  cancelled,
};

// Its message says where, why and what to do.
class Error : public std::runtime_error {
 public:
  Error(ErrorKind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}
  [[nodiscard]] ErrorKind kind() const noexcept { return kind_; }

 private:
  ErrorKind kind_;
};

}  // namespace pngr
