// What a host's headers say. All of it is untrusted, and a browser hides most of it unless the host exposes it.
#pragma once
#include <optional>
#include <string>

#include "reader/transport.h"

namespace pngr::reader {

// The status and headers of a response.
struct HttpHead {
  unsigned status = 0;
  std::vector<std::pair<std::string, std::string>> fields;  // names in lower case

  [[nodiscard]] std::string_view field(std::string_view name) const noexcept;  // the first; empty if there is none
  [[nodiscard]] std::optional<u64> content_length() const;
  [[nodiscard]] bool compressed() const;
  [[nodiscard]] std::string strong_etag() const;  // empty if it is weak or missing
  // How long Retry-After asks to wait. `now` is in seconds since 1970.
  [[nodiscard]] std::optional<u64> retry_after_seconds(u64 now) const;
};

struct ContentRange {
  std::optional<ByteRange> range;  // none in `bytes */SIZE`
  u64 size = kUnknownSize;
};

// None if the header is missing or malformed.
[[nodiscard]] std::optional<ContentRange> parse_content_range(std::string_view value);

// `url` without its user, password, query and fragment, any of which may be a secret.
[[nodiscard]] std::string public_url(std::string_view url);

}  // namespace pngr::reader
