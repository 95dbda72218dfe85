// Requests for one URL: a pool of connections, redirects, and who may see the credentials. Safe from many threads.
#pragma once
#include <map>

#include "driver/cancellation.h"

namespace pngr::driver {

struct Hop {
  Url url;
  reader::HttpHead head;
};

struct Reply {
  std::vector<Hop> hops;  // each redirect, then the final response if one came
  Buffer body;
  std::optional<Failure> failure;
};

// Given a final response's head: how many bytes of its body to take, or none of it. One byte more is taken if the body
// is longer. It may throw.
using BodyLimit = std::function<std::optional<u64>(const reader::HttpHead&)>;

class HttpClient {
 public:
  // A malformed URL or header is a `usage` error that does not repeat its secrets.
  HttpClient(std::string_view url, HttpOptions options);

  [[nodiscard]] const std::string& name() const noexcept { return name_; }
  [[nodiscard]] const HttpOptions& options() const noexcept { return options_; }
  [[nodiscard]] const Headers& credentials() const noexcept { return credentials_; }

  // Follows redirects. Where the last one led is asked directly from then on, until it stops answering.
  [[nodiscard]] Reply get(const Headers& headers, const BodyLimit& limit, Cancellation& cancellation);
  // What a browser sends first: OPTIONS, with no credentials and no redirects.
  [[nodiscard]] Reply preflight(const Headers& headers);

 private:
  Reply follow(Url url, const Headers& headers, const BodyLimit& limit, Cancellation& cancellation);
  void exchange(std::string_view method, const Url& url, Headers headers, const BodyLimit& limit,
                Cancellation& cancellation, Reply& reply);
  std::unique_ptr<Connection> take_connection(const Url& url);

  std::string name_;
  Url url_;
  HttpOptions options_;
  Headers credentials_;

  std::mutex mutex_;
  std::optional<Url> shortcut_;
  std::multimap<std::string, std::unique_ptr<Connection>> idle_;  // by origin
};

}  // namespace pngr::driver
