#include "reader/http_headers.h"

#include <chrono>

#include "base/decimal.h"
#include "base/text.h"

namespace pngr::reader {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

// Seconds since 1970 of a date such as "Sun, 06 Nov 1994 08:49:37 GMT".
std::optional<u64> parse_date(std::string_view date) {
  if (date.size() != 29 || !date.ends_with(" GMT")) return {};
  const size_t month = std::string_view("JanFebMarAprMayJunJulAugSepOctNovDec").find(date.substr(8, 3));
  const auto day = parse_decimal(date.substr(5, 2));
  const auto year = parse_decimal(date.substr(12, 4));
  const auto hour = parse_decimal(date.substr(17, 2));
  const auto minute = parse_decimal(date.substr(20, 2));
  const auto second = parse_decimal(date.substr(23, 2));
  if (month == kNowhere || !day || !year || *year < 1970 || !hour || !minute || !second) return {};
  const std::chrono::sys_days midnight =
      std::chrono::year(static_cast<int>(*year)) / static_cast<int>((month / 3) + 1) / static_cast<int>(*day);
  return (static_cast<u64>(midnight.time_since_epoch().count()) * 86400) + (*hour * 3600) + (*minute * 60) + *second;
}

}  // namespace

std::string_view HttpHead::field(std::string_view name) const noexcept {
  for (const auto& [found, value] : fields) {
    if (found == name) return value;
  }
  return {};
}

std::optional<u64> HttpHead::content_length() const { return parse_decimal(field("content-length")); }

bool HttpHead::compressed() const {
  const std::string encoding = lower_case(field("content-encoding"));
  return !encoding.empty() && encoding != "identity";
}

std::string HttpHead::strong_etag() const {
  const std::string_view etag = field("etag");
  return std::string(etag.starts_with("W/") ? "" : etag);
}

std::optional<u64> HttpHead::retry_after_seconds(u64 now) const {
  const std::string_view value = field("retry-after");
  if (const auto seconds = parse_decimal(value)) return seconds;
  const auto until = parse_date(value);
  if (!until) return {};
  const u64 from = parse_date(field("date")).value_or(now);  // the host's own clock, where it shows it
  return *until - std::min(*until, from);
}

std::optional<ContentRange> parse_content_range(std::string_view value) {
  const size_t slash = value.find('/');
  if (lower_case(value.substr(0, 6)) != "bytes " || slash == kNowhere) return {};
  const std::string_view span = value.substr(6, slash - 6);
  const std::string_view total = value.substr(slash + 1);
  const std::optional<u64> size = total == "*" ? kUnknownSize : parse_decimal(total);
  if (!size) return {};
  if (span == "*") return ContentRange{std::nullopt, *size};
  const size_t dash = span.find('-');
  if (dash == kNowhere) return {};
  const auto first = parse_decimal(span.substr(0, dash));
  const auto last = parse_decimal(span.substr(dash + 1));
  if (!first || !last || *first > *last || *last >= *size) return {};
  return ContentRange{ByteRange{*first, *last - *first + 1}, *size};
}

std::string public_url(std::string_view url) {
  std::string shown(url.substr(0, url.find_first_of("?#")));
  const size_t slashes = shown.find("//");
  if (slashes == kNowhere) return shown;
  const size_t host = slashes + 2;
  const size_t at = shown.rfind('@', shown.find('/', host));
  if (at != kNowhere && at >= host) shown.erase(host, at + 1 - host);
  return shown;
}

}  // namespace pngr::reader
