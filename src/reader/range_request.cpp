#include "reader/range_request.h"

#include "base/fail.h"

namespace pngr::reader {
namespace {

constexpr u64 kLongestWaitSeconds = 60;
constexpr u64 kLeastPartBytes = 1024;  // so that a host cannot make a request of each byte
constexpr std::string_view kIgnoresRange =
    "ignores Range and answers with the whole file; download the file, or put it on a host that serves ranges";
constexpr std::string_view kFaulty = "look for a proxy that alters its answers, or use another host";

}  // namespace

bool is_transient(unsigned status) {
  return status == 408 || status == 425 || status == 429 || (status >= 500 && status != 501 && status != 505);
}

std::string explain_status(unsigned status) {
  if (status == 401 || status == 403) {
    return text("refused access (status {}); check the address, and the credentials or the signature's expiry", status);
  }
  if (status == 404 || status == 410) return text("has no such file (status {}); check the address", status);
  return text("answered with status {}; check that the address is that of the file itself", status);
}

RangeRequest::RangeRequest(std::string name, ByteRange range, Origin known, HttpPolicy policy)
    : name_(std::move(name)), range_(range), origin_(std::move(known)), policy_(policy) {}

std::string RangeRequest::range_header() const {
  if (!to_the_end_) return text("bytes={}-{}", range_.offset, range_.end() - 1);
  if (origin_.size == kUnknownSize) return text("bytes={}-", range_.offset);
  return text("bytes={}-{}", range_.offset, origin_.size - 1);
}

RangeRequest::Next RangeRequest::on_head(const HttpHead& head, u64 seconds_since_1970) {
  if (is_transient(head.status)) return on_busy(head, seconds_since_1970);
  if (head.status == 416) return on_unsatisfiable(head);
  if (head.status != 200 && head.status != 206) refuse(explain_status(head.status));
  if (head.compressed()) refuse("compresses the file, which breaks ranges; turn compression off for .pngr files");
  whole_file_ = head.status == 200;
  return whole_file_ ? on_whole(head) : on_partial(head);
}

RangeRequest::Next RangeRequest::on_partial(const HttpHead& head) {
  const std::string_view header = head.field("content-range");
  const std::optional<ContentRange> content = parse_content_range(header);
  if (!header.empty() && (!content || !content->range)) refuse(text("sent a malformed Content-Range; {}", kFaulty));
  learn(head, content ? content->size : kUnknownSize);
  most_body_ = length_within(origin_.size);
  expected_ = origin_.size == kUnknownSize ? head.content_length() : most_body_;
  if (content && content->range) {
    const ByteRange sent = *content->range;
    const u64 least = origin_.size == kUnknownSize ? 0 : std::min(most_body_, kLeastPartBytes);
    if (sent.offset != range_.offset || sent.length > most_body_ || sent.length < least) {
      refuse(text("was asked for {} and sent {} bytes at offset {}; {}", range_header(), sent.length, sent.offset,
                  kFaulty));
    }
    expected_ = sent.length;
  }
  return Next::read_body;
}

// A file that fits in the range may rightly come whole.
RangeRequest::Next RangeRequest::on_whole(const HttpHead& head) {
  learn(head, kUnknownSize);
  most_body_ = std::max(policy_.whole_file_bytes, range_.offset == 0 ? range_.length : 0);
  expected_.reset();  // in a browser, Content-Length may be that of a compressed body
  if (most_body_ == 0 || head.content_length().value_or(0) > most_body_) {
    refuse(head.field("content-type").starts_with("text/html")
               ? "answers with a web page; use the address that downloads the file itself"
               : kIgnoresRange);
  }
  return Next::read_body;
}

// An error page's ETag is not the file's, so only the size is taken.
RangeRequest::Next RangeRequest::on_unsatisfiable(const HttpHead& head) {
  const std::optional<ContentRange> content = parse_content_range(head.field("content-range"));
  const bool was_within = origin_.size != kUnknownSize && range_.end() <= origin_.size;
  // If a range that lay within the file no longer does, the file has shrunk.
  const u64 implied_size = was_within || to_the_end_ ? range_.offset : kUnknownSize;
  merge_origin(origin_, {content ? content->size : implied_size}, name_);
  if (origin_.size <= range_.offset) {
    wanted_ = {};
    return Next::done;
  }
  if (to_the_end_ || (origin_.size != kUnknownSize && range_.end() <= origin_.size)) refuse(explain_status(416));
  to_the_end_ = true;
  delay_ms_ = 0;
  return Next::ask_again;
}

RangeRequest::Next RangeRequest::on_busy(const HttpHead& head, u64 seconds_since_1970) {
  const u64 wait = head.retry_after_seconds(seconds_since_1970).value_or(0);
  if (wait > kLongestWaitSeconds) {
    refuse(text("answered with status {} and asks for a wait of {} seconds; try again then", head.status, wait));
  }
  const Next next = on_failure(text("answered with status {}", head.status));
  delay_ms_ = std::max(delay_ms_, static_cast<u32>(wait * 1000));
  return next;
}

RangeRequest::Next RangeRequest::on_body(u64 length) {
  if (length > most_body_ && whole_file_) refuse(kIgnoresRange);
  if (length > most_body_) refuse(text("sent more bytes than it was asked for; {}", kFaulty));
  if (expected_ && length != *expected_) return on_failure("cut its answer short");
  if (whole_file_) {
    merge_origin(origin_, {length}, name_);
    wanted_ = {std::min(range_.offset, length), length_within(length)};
  } else if (origin_.size != kUnknownSize && length < most_body_) {
    return on_first_part(length);
  } else {
    if (length < range_.length) merge_origin(origin_, {range_.offset + length}, name_);
    wanted_ = {0, length};
  }
  return Next::done;
}

// A host may send less of a range than it has, if its Content-Range says so.
RangeRequest::Next RangeRequest::on_first_part(u64 length) {
  wanted_ = {0, length};
  range_ = {range_.offset + length, most_body_ - length};
  delay_ms_ = 0;
  return Next::ask_rest;
}

RangeRequest::Next RangeRequest::on_failure(std::string_view what) {
  if (++failures_ > policy_.retries) {
    refuse(text("{} (tried {}); check the address and the network, or try again later", what,
                failures_ == 1 ? "once" : text("{} times", failures_)));
  }
  // The offset spreads the retries of one round apart, with no need of random numbers.
  const u32 base = 100U << std::min(failures_ - 1, 7U);
  delay_ms_ = base + static_cast<u32>(range_.offset % (base / 2));
  return Next::ask_again;
}

void RangeRequest::learn(const HttpHead& head, u64 size) {
  merge_origin(origin_, {size, head.strong_etag(), std::string(head.field("last-modified"))}, name_);
}

u64 RangeRequest::length_within(u64 size) const noexcept {
  return std::min(range_.length, size - std::min(size, range_.offset));
}

void RangeRequest::refuse(std::string_view what) const { fail(ErrorKind::http, "{}: the host {}", name_, what); }

}  // namespace pngr::reader
