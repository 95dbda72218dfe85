// http and https addresses.
#pragma once
#include <optional>
#include <string>

#include "base/types.h"

namespace pngr::driver {

struct Url {
  bool secure = false;
  std::string user;  // "name:password", decoded; a secret
  std::string host;  // in lower case; an IPv6 address has no brackets
  u16 port = 0;
  std::string target;  // the path and query as they are sent; the query may be a secret

  [[nodiscard]] std::string origin() const;  // `scheme://host`, with the port unless it is the usual one
  [[nodiscard]] bool is_loopback() const;
};

// None unless it is a well-formed http or https URL. Spaces and bytes outside ASCII are escaped.
[[nodiscard]] std::optional<Url> parse_url(std::string_view address);
// Where a Location header leads from `base`.
[[nodiscard]] std::optional<Url> resolve_url(const Url& base, std::string_view location);
// The proxy that https_proxy or http_proxy names for `url`, unless no_proxy lists its host or that is loopback.
[[nodiscard]] std::optional<Url> proxy_for(const Url& url);

}  // namespace pngr::driver
