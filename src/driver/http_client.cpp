#include "driver/http_client.h"

#include <utility>

#include "base/fail.h"

namespace pngr::driver {
namespace {

constexpr size_t kMostRedirects = 10;
constexpr size_t kMostIdleConnections = 64;
constexpr u64 kMostDrainedBytes = 16384;  // reading so much of a redirect's page is cheaper than a new connection

bool is_redirect(const reader::HttpHead& head) {
  const unsigned status = head.status;
  return ((status >= 301 && status <= 303) || status == 307 || status == 308) && !head.field("location").empty();
}

bool is_success(const reader::HttpHead& head) { return head.status / 100 == 2; }

bool has_header(const Headers& headers, std::string_view name) {
  return std::ranges::any_of(headers, [&](const auto& header) { return lower_case(header.first) == name; });
}

Headers parse_headers(std::span<const std::string> lines) {
  Headers headers;
  for (const std::string& line : lines) {
    const size_t colon = line.find(':');
    const std::string name = line.substr(0, colon);
    const bool is_token = lower_case(name).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_.") == name.npos;
    const bool has_control = std::ranges::any_of(as_bytes(line), [](u8 byte) { return byte < ' ' && byte != '\t'; });
    if (colon == 0 || colon == std::string::npos || !is_token || has_control) {
      fail(ErrorKind::usage, "header {} must be one line that looks like \"Name: value\"", headers.size() + 1);
    }
    const size_t start = line.find_first_not_of(" \t", colon + 1);
    const size_t end = line.find_last_not_of(" \t") + 1;
    headers.emplace_back(name, start == std::string::npos ? "" : line.substr(start, end - start));
  }
  if (has_header(headers, "range")) fail(ErrorKind::usage, "pngr sets the Range header itself; leave it out");
  return headers;
}

Url checked_url(std::string_view address) {
  std::optional<Url> url = parse_url(address);
  if (!url) {
    // Nothing of it is shown: what is a password in a malformed URL cannot be told.
    fail(ErrorKind::usage, "the URL must look like https://HOST/PATH, with any of /?# in a password escaped");
  }
  return std::move(*url);
}

}  // namespace

HttpClient::HttpClient(std::string_view url, HttpOptions options)
    : name_(reader::public_url(url)),
      url_(checked_url(url)),
      options_(std::move(options)),
      credentials_(parse_headers(options_.headers)) {
  if (!url_.user.empty() && !has_header(credentials_, "authorization")) {
    credentials_.emplace_back("Authorization", basic_authorization(url_.user));
  }
}

Reply HttpClient::get(const Headers& headers, const BodyLimit& limit, Cancellation& cancellation) {
  std::unique_lock lock(mutex_);
  const std::optional<Url> shortcut = shortcut_;
  lock.unlock();
  if (shortcut) {
    // A signature on the shortcut may have expired, so its refusal is not the host's last word.
    bool refused = false;
    const auto unless_refused = [&](const reader::HttpHead& head) {
      refused = head.status / 100 == 4 && head.status != 416 && head.status != 429;
      return refused ? std::nullopt : limit(head);
    };
    Reply reply = follow(*shortcut, headers, unless_refused, cancellation);
    if (!refused) return reply;
  }
  return follow(url_, headers, limit, cancellation);
}

Reply HttpClient::follow(Url url, const Headers& headers, const BodyLimit& limit, Cancellation& cancellation) {
  Reply reply;
  const auto final_only = [&](const reader::HttpHead& head) {
    return is_redirect(head) ? std::optional(kMostDrainedBytes) : limit(head);
  };
  for (size_t redirects = 0;; ++redirects) {
    Headers sent = headers;
    if (url.origin() == url_.origin()) sent.insert(sent.end(), credentials_.begin(), credentials_.end());
    exchange("GET", url, std::move(sent), final_only, cancellation, reply);
    if (reply.hops.size() == redirects || !is_redirect(reply.hops.back().head)) break;
    std::optional<Url> next = resolve_url(url, reply.hops.back().head.field("location"));
    reply.failure.reset();
    if (!next)
      return {.failure = Failure{"redirects to something that is no http or https URL; check the address", true}};
    if (url.secure && !next->secure)
      return {.failure =
                  Failure{"redirects from https to http, which is unsafe; use an address that stays on https", true}};
    if (redirects == kMostRedirects) return {.failure = Failure{"redirects too many times; check the address", true}};
    url = std::move(*next);
  }
  const std::scoped_lock lock(mutex_);
  if (reply.failure || !is_success(reply.hops.back().head)) {
    shortcut_.reset();
  } else if (reply.hops.size() > 1) {
    shortcut_ = std::move(url);
  }
  return reply;
}

Reply HttpClient::preflight(const Headers& headers) {
  Reply reply;
  Cancellation never;
  exchange("OPTIONS", url_, headers, [](const reader::HttpHead&) { return std::nullopt; }, never, reply);
  return reply;
}

void HttpClient::exchange(std::string_view method, const Url& url, Headers headers, const BodyLimit& limit,
                          Cancellation& cancellation, Reply& reply) {
  if (!has_header(headers, "user-agent")) headers.emplace_back("User-Agent", "pngr");
  if (!has_header(headers, "accept-encoding")) headers.emplace_back("Accept-Encoding", "identity");
  std::optional<u64> most;
  std::exception_ptr refusal;
  reply.body.clear();
  const auto on_head = [&](const reader::HttpHead& head) {
    reply.hops.push_back({url, head});
    try {
      most = limit(head);
    } catch (...) {
      refusal = std::current_exception();
    }
    if (most) reply.body.reserve(std::min(*most, head.content_length().value_or(0)));
    return most.has_value();
  };
  const auto on_body = [&](Bytes bytes) {
    bytes = bytes.first(std::min<u64>(bytes.size(), most.value_or(0) + 1 - reply.body.size()));
    reply.body.insert(reply.body.end(), bytes.begin(), bytes.end());
    return reply.body.size() <= most;
  };

  cancellation.check();
  std::unique_ptr<Connection> connection = take_connection(url);
  {
    const Cancellation::Watch watch(cancellation, *connection);
    reply.failure = connection->send(method, url, headers, {on_head, on_body});
  }
  if (refusal) std::rethrow_exception(refusal);
  cancellation.check();
  if (reply.failure || !most || reply.body.size() > most) return;
  const std::scoped_lock lock(mutex_);
  if (idle_.size() < kMostIdleConnections) idle_.emplace(url.origin(), std::move(connection));
}

std::unique_ptr<Connection> HttpClient::take_connection(const Url& url) {
  std::unique_lock lock(mutex_);
  if (auto idle = idle_.extract(url.origin())) return std::move(idle.mapped());
  lock.unlock();
  return std::make_unique<Connection>(url, options_);
}

}  // namespace pngr::driver
