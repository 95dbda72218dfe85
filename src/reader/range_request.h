// The rules for getting one range from a host, with no I/O. The native driver and the browser both follow them:
//
//   send `Range: range_header()`, then call `on_head`, or `on_failure` if no response came;
//   on `read_body`, take at most `most_body()` bytes and one more, then call `on_body`, or `on_failure` if it broke;
//   on `ask_again`, drop the response, wait `delay_ms()` and start over;
//   on `ask_rest`, keep the part `wanted()` of the body, and start over for what follows it;
//   on `done`, the answer is what was kept, and then the part `wanted()` of the body.
//
// Any call may throw an `http` or `changed` error that names the archive.
#pragma once
#include "reader/http_headers.h"

namespace pngr::reader {

struct HttpPolicy {
  unsigned retries = 4;
  u64 whole_file_bytes = 0;  // a host that ignores Range is put up with for a file of at most this size
};

class RangeRequest {
 public:
  enum class Next : u8 { read_body, ask_again, ask_rest, done };

  // `range` is not empty. `known` is what earlier answers told of the file.
  RangeRequest(std::string name, ByteRange range, Origin known, HttpPolicy policy);

  [[nodiscard]] std::string range_header() const;
  [[nodiscard]] Next on_head(const HttpHead& head, u64 seconds_since_1970);
  [[nodiscard]] Next on_body(u64 length);
  // `what` completes "the host ...".
  [[nodiscard]] Next on_failure(std::string_view what);

  // What another request has seen of the file meanwhile.
  void learn(const Origin& seen) { merge_origin(origin_, seen, name_); }

  [[nodiscard]] u64 most_body() const noexcept { return most_body_; }
  [[nodiscard]] u32 delay_ms() const noexcept { return delay_ms_; }
  [[nodiscard]] ByteRange wanted() const noexcept { return wanted_; }
  [[nodiscard]] const Origin& origin() const noexcept { return origin_; }

 private:
  Next on_partial(const HttpHead& head);
  Next on_whole(const HttpHead& head);
  Next on_unsatisfiable(const HttpHead& head);
  Next on_first_part(u64 length);
  Next on_busy(const HttpHead& head, u64 seconds_since_1970);
  void learn(const HttpHead& head, u64 size);
  [[nodiscard]] u64 length_within(u64 size) const noexcept;
  [[noreturn]] void refuse(std::string_view what) const;

  std::string name_;
  ByteRange range_;  // what is still missing
  Origin origin_;
  HttpPolicy policy_;
  unsigned failures_ = 0;
  bool to_the_end_ = false;  // the host refuses a range that passes the end of the file
  bool whole_file_ = false;
  std::optional<u64> expected_;  // the length of the body, where the headers tell it
  u64 most_body_ = 0;
  u32 delay_ms_ = 0;
  ByteRange wanted_;
};

// Whether asking again may give another status.
[[nodiscard]] bool is_transient(unsigned status);
// Why a final status is no answer, and what to do. It completes "the host ...".
[[nodiscard]] std::string explain_status(unsigned status);

}  // namespace pngr::reader
