// One kept-alive connection to one origin. This is the only place that knows the HTTP library.
#pragma once
#include <functional>
#include <memory>

#include "driver/http_options.h"
#include "driver/url.h"

namespace pngr::driver {

using Headers = std::vector<std::pair<std::string, std::string>>;

// Neither function may throw. Returning false drops the rest of the response, and the connection with it.
struct Receiver {
  std::function<bool(const reader::HttpHead&)> head;
  std::function<bool(Bytes)> body;
};

// Why a response did not come, or broke off.
struct Failure {
  std::string what;      // completes "the host ..."
  bool lasting = false;  // trying again would not help
};

// Connects when it is first used, and again after the host has hung up.
class Connection {
 public:
  Connection(const Url& url, const HttpOptions& options);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection();

  // One thread at a time. No failure if the receiver got all that it asked for.
  [[nodiscard]] std::optional<Failure> send(std::string_view method, const Url& url, const Headers& headers,
                                            const Receiver& receiver);
  // From any thread: makes a `send` that is waiting on the network fail now.
  void interrupt() noexcept;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// The value of an Authorization header for "name:password".
[[nodiscard]] std::string basic_authorization(std::string_view user);

}  // namespace pngr::driver
