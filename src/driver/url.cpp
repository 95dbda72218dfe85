#include "driver/url.h"

#include <cstdlib>

#include "base/decimal.h"
#include "base/escape.h"
#include "base/fail.h"
#include "io/percent.h"

namespace pngr::driver {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

std::string escaped(std::string_view target) {
  std::string out;
  for (const u8 byte : as_bytes(target)) {
    const bool plain = byte > ' ' && byte < 0x7F && byte != '"' && byte != '<' && byte != '>';
    out += plain ? std::string(1, static_cast<char>(byte)) : percent_escape(static_cast<char>(byte));
  }
  return out;
}

bool parse_authority(std::string_view authority, Url& url) {
  if (const size_t at = authority.rfind('@'); at != kNowhere) {
    url.user = io::percent_decoded(authority.substr(0, at));
    authority.remove_prefix(at + 1);
  }
  url.port = url.secure ? 443 : 80;
  if (const size_t colon = authority.rfind(':'); colon != kNowhere && !authority.ends_with(']')) {
    const u64 port = parse_decimal(authority.substr(colon + 1)).value_or(0);
    if (port == 0 || port > UINT16_MAX) return false;
    url.port = static_cast<u16>(port);
    authority = authority.substr(0, colon);
  }
  const bool bracketed = authority.starts_with('[') && authority.ends_with(']');
  url.host = lower_case(bracketed ? authority.substr(1, authority.size() - 2) : authority);
  const char* allowed = bracketed ? "0123456789abcdef:." : "0123456789abcdefghijklmnopqrstuvwxyz.-_";
  return !url.host.empty() && url.host.find_first_not_of(allowed) == kNowhere;
}

// `relative` from the folder `folder`, which ends in a slash.
std::string joined(std::string folder, std::string_view relative) {
  while (relative.starts_with("./") || relative.starts_with("../")) {
    if (relative[1] == '.' && folder.size() > 1) folder.resize(folder.rfind('/', folder.size() - 2) + 1);
    relative.remove_prefix(relative.find('/') + 1);
  }
  return folder.append(relative);
}

std::string_view variable(std::initializer_list<const char*> names) {
  for (const char* name : names) {
    const char* value = std::getenv(name);
    if (value != nullptr && *value != '\0') return value;
  }
  return {};
}

bool is_listed(std::string_view host, std::string_view list) {
  while (!list.empty()) {
    std::string_view entry = list.substr(0, list.find_first_of(", "));
    list.remove_prefix(std::min(list.size(), entry.size() + 1));
    if (entry.starts_with('.')) entry.remove_prefix(1);
    if (entry == "*" || host == entry || (!entry.empty() && host.ends_with(text(".{}", entry)))) return true;
  }
  return false;
}

}  // namespace

std::string Url::origin() const {
  return text("{}://{}{}", secure ? "https" : "http", host.find(':') == kNowhere ? host : text("[{}]", host),
              port == (secure ? 443 : 80) ? "" : text(":{}", port));
}

bool Url::is_loopback() const {
  return host == "localhost" || host == "::1" ||
         (host.starts_with("127.") && host.find_first_not_of("0123456789.") == kNowhere);
}

std::optional<Url> parse_url(std::string_view address) {
  const size_t slashes = address.find("://");
  const std::string scheme = lower_case(address.substr(0, slashes));
  if (slashes == kNowhere || (scheme != "http" && scheme != "https")) return {};
  address = address.substr(0, address.find('#')).substr(slashes + 3);
  const std::string_view authority = address.substr(0, address.find_first_of("/?"));
  Url url{.secure = scheme == "https", .target = escaped(address.substr(authority.size()))};
  if (!url.target.starts_with('/')) url.target.insert(0, 1, '/');
  if (!parse_authority(authority, url)) return {};
  return url;
}

std::optional<Url> resolve_url(const Url& base, std::string_view location) {
  if (location.starts_with("//")) return parse_url(text("{}:{}", base.secure ? "https" : "http", location));
  if (location.starts_with('/')) return parse_url(base.origin().append(location));
  const size_t mark = location.find_first_of(":/?#");
  if (mark != kNowhere && location[mark] == ':') return parse_url(location);
  const std::string path = base.target.substr(0, base.target.find('?'));
  if (location.starts_with('?')) return parse_url(base.origin().append(path).append(location));
  return parse_url(base.origin() + joined(path.substr(0, path.rfind('/') + 1), location));
}

std::optional<Url> proxy_for(const Url& url) {
  // HTTP_PROXY is left out, as curl leaves it out: under CGI a request header can set it.
  const std::string_view proxy = url.secure ? variable({"https_proxy", "HTTPS_PROXY"}) : variable({"http_proxy"});
  if (proxy.empty() || url.is_loopback() || is_listed(url.host, lower_case(variable({"no_proxy", "NO_PROXY"})))) {
    return {};
  }
  std::optional<Url> parsed = parse_url(text("{}{}", proxy.find("://") == kNowhere ? "http://" : "", proxy));
  if (!parsed || parsed->secure) {
    fail(ErrorKind::usage, "{}_proxy must look like http://HOST:PORT", url.secure ? "https" : "http");
  }
  return parsed;
}

}  // namespace pngr::driver
