#include "driver/http.h"

#include <ctime>
#include <future>

#include "base/fail.h"
#include "driver/http_client.h"
#include "io/parallel.h"

namespace pngr::driver {
namespace {

using reader::RangeRequest;

constexpr std::chrono::milliseconds kPollInterval(20);

class HttpTransport final : public reader::Transport {
 public:
  HttpTransport(std::string_view url, const HttpOptions& options) : client_(url, options) {}

  [[nodiscard]] std::string name() const override { return client_.name(); }

  reader::Origin read(std::span<reader::Read> round, const reader::Poll& poll) override {
    Cancellation cancellation;
    std::once_flag failed;
    std::exception_ptr first_error;  // it cancels the other reads, whose errors then say nothing
    const auto fail_round = [&] {
      std::call_once(failed, [&] { first_error = std::current_exception(); });
      cancellation.cancel();
    };
    const io::Task read_one = [&](size_t item, unsigned /*worker*/) {
      try {
        fetch(round[item], cancellation);
      } catch (...) {
        fail_round();
        throw;
      }
    };
    const unsigned threads = std::max(1U, client_.options().connections);
    auto running = std::async(std::launch::async, [&] { io::parallel_for(round.size(), threads, read_one); });
    while (running.wait_for(kPollInterval) != std::future_status::ready) {
      try {
        cancellation.check();
        if (poll) poll();
      } catch (...) {
        fail_round();
      }
    }
    if (first_error) std::rethrow_exception(first_error);
    running.get();
    return known();
  }

 private:
  reader::Origin known() {
    const std::scoped_lock lock(mutex_);
    return origin_;
  }

  void fetch(reader::Read& read, Cancellation& cancellation) {
    RangeRequest request(client_.name(), read.range, known(), {client_.options().retries});
    read.bytes.clear();
    for (;;) {
      Buffer body;
      const RangeRequest::Next next = attempt(request, body, cancellation);
      if (next != RangeRequest::Next::ask_again) {
        const Bytes part = Bytes(body).subspan(request.wanted().offset, request.wanted().length);
        read.bytes.insert(read.bytes.end(), part.begin(), part.end());
      }
      if (next == RangeRequest::Next::done) break;
      cancellation.sleep(request.delay_ms());
    }
    const std::scoped_lock lock(mutex_);
    reader::merge_origin(origin_, request.origin(), client_.name());
  }

  RangeRequest::Next attempt(RangeRequest& request, Buffer& body, Cancellation& cancellation) {
    auto next = RangeRequest::Next::read_body;
    const auto judge = [&](const reader::HttpHead& head) {
      next = request.on_head(head, static_cast<u64>(std::time(nullptr)));
      return next == RangeRequest::Next::read_body ? std::optional(request.most_body()) : std::nullopt;
    };
    Reply reply = client_.get({{"Range", request.range_header()}}, judge, cancellation);
    if (reply.failure && reply.failure->lasting) {
      fail(ErrorKind::http, "{}: the host {}", client_.name(), reply.failure->what);
    }
    if (reply.failure) return request.on_failure(reply.failure->what);
    body = std::move(reply.body);
    return next == RangeRequest::Next::read_body ? request.on_body(body.size()) : next;
  }

  HttpClient client_;
  std::mutex mutex_;
  reader::Origin origin_;
};

}  // namespace

std::unique_ptr<reader::Transport> http_transport(std::string_view url, const HttpOptions& options) {
  return std::make_unique<HttpTransport>(url, options);
}

}  // namespace pngr::driver
