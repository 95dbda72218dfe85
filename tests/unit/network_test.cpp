#include <atomic>
#include <cstdio>
#include <random>
#include <thread>

#include "driver/open.h"
#include "driver/url.h"
#include "encoder/encode.h"
#include "reader/format2_reader.h"
#include "support.h"

namespace pngr {
namespace {

using Next = reader::RangeRequest::Next;
using test::expect_error;

// tests/e2e/origin.py, serving an archive of the example graph.
class Host : public testing::Test {
 protected:
  void SetUp() override {
    encoder::Options options{.input = test::source_path("examples/example.gbz"), .output = file()};
    options.window_size = 4096;
    Progress quiet;
    encoder::encode(options, quiet);
    // It serves until its input, which is this pipe, closes.
    const io::Path script = test::source_path("tests/e2e/origin.py");
    const io::Path printed = folder_ / "address";
    server_ = ::popen(text("python3 '{}' '{}' >'{}' || echo >'{}'", script.string(), folder_.path().string(),
                           printed.string(), printed.string())
                          .c_str(),
                      "we");
    while (!(address_ = test::read_file(printed)).ends_with('\n')) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    address_.pop_back();
  }
  void TearDown() override { ::pclose(server_); }

  [[nodiscard]] io::Path file() const { return folder_ / "a.pngr"; }
  [[nodiscard]] std::string url(std::string_view faults) const { return text("{}/{}/a.pngr", address_, faults); }

 private:
  test::TemporaryFolder folder_;
  FILE* server_ = nullptr;
  std::string address_;
};

// The sequences and path names of the tiles that hold part of the first reference.
std::string query(reader::Store& store, Interval bases, const reader::Poll& poll = {}) {
  reader::Session session(store, poll);
  reader::Format2Reader archive(session);
  const reader::PathInterval stretch{archive.root().references.at(0).path, bases};
  const auto spans = archive.locate({&stretch, 1});
  std::vector<TileId> ids;
  for (const format2::TileSpan& span : spans.at(0)) ids.push_back(span.tile);
  archive.prefetch_tiles(ids);
  std::string answer;
  for (const TileId id : ids) {
    const auto tile = archive.tile(id);
    for (u32 node = 0; node < tile->nodes.size(); ++node) answer += tile->nodes.sequence(node);
    answer += archive.path(tile->pieces.back().path).name();
  }
  return answer;
}

reader::Poll cancel_after(unsigned polls) {
  return [polls]() mutable {
    if (polls-- == 0) fail(ErrorKind::cancelled, "the test cancelled it");
  };
}

size_t open_descriptors() {
  return static_cast<size_t>(std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {}));
}

TEST_F(Host, TwoThousandConcurrentAndCancelledQueriesThroughFaultsAreRightOrFailClearly) {
  const size_t descriptors = open_descriptors();
  std::atomic<unsigned> right = 0;
  std::atomic<unsigned> cancelled = 0;
  {
    const auto local = driver::open_archive(file().string());
    const auto remote = driver::open_archive(url("status=503:~40,cut:~40,hang-up:~40,flip-bit:~40"),
                                             {.store = {.caches = {0, 8192, 0, 0, 0}}});
    const auto run_queries = [&](unsigned seed) {
      std::mt19937 random(seed);
      for (int count = 0; count < 50; ++count) {
        const u64 start = random() % 300'000;
        const Interval bases{start, start + 1 + (random() % 5000)};
        try {
          const reader::Poll poll = random() % 4 == 0 ? cancel_after(random() % 4) : nullptr;
          const bool same = query(*remote, bases, poll) == query(*local, bases);
          EXPECT_TRUE(same) << start;
          ++right;
        } catch (const Error& error) {
          cancelled += error.kind() == ErrorKind::cancelled ? 1 : 0;
          EXPECT_THAT(error.what(), testing::ContainsRegex("the test cancelled it|checksum|tried 5 times"));
        }
      }
    };
    std::vector<std::jthread> threads;
    threads.reserve(40);
    for (unsigned seed = 0; seed < 40; ++seed) threads.emplace_back(run_queries, seed);
  }
  EXPECT_GT(right, 1300);
  EXPECT_GT(cancelled, 300);
  EXPECT_EQ(open_descriptors(), descriptors);
}

TEST_F(Host, CancellingReachesAReadThatIsStalledOrWaitingToBeRepeated) {
  for (const char* faults : {"stall", "stall-body", "status=503,retry-after=60"}) {
    const auto store = driver::open_archive(url(faults), {.http = {.timeout_seconds = 3600, .retries = 100}});
    expect_error(ErrorKind::cancelled, "the test", [&] { return query(*store, {0, 10}, cancel_after(5)); });
  }
}

TEST_F(Host, TheRangesOfOneRoundAreInFlightTogether) {
  const auto store = driver::open_archive(url("together=6:+1"));
  reader::Session session(*store);
  std::vector<reader::Want> wants(6);
  for (u64 index = 0; index < wants.size(); ++index) wants[index].range = {20'000 * (index + 1), 100};
  session.prefetch(wants);
  EXPECT_EQ(session.trace().requests.size(), 7);
  EXPECT_EQ(as_text(session.bytes(wants[5])), test::read_file(file()).substr(120'000, 100));
}

TEST(RangeRequest, WaitsUntilTheDateInRetryAfter) {
  reader::RangeRequest request("a", {0, 10}, {}, {});
  EXPECT_EQ(request.on_head({503, {{"retry-after", "Sun, 06 Nov 1994 08:49:37 GMT"}}}, 784'111'770), Next::ask_again);
  EXPECT_EQ(request.delay_ms(), 7000);
}

TEST(RangeRequest, TakesLastModifiedAsTheVersionWhereTheEtagIsHidden) {
  reader::RangeRequest request("a", {0, 10}, {.modified = "Monday"}, {});
  expect_error(ErrorKind::changed, "changed", [&] { return request.on_head({206, {{"last-modified", "Friday"}}}, 0); });
}

TEST(RangeRequest, RefusesAMalformedContentRange) {
  for (const char* range : {"bytes 9-0/20", "bytes 0-9/5", "bytes 0-9", "bytes */20", "items 0-9/20", "bytes -1-9/20",
                            "bytes 0-9/99999999999999999999"}) {
    reader::RangeRequest request("a", {0, 10}, {}, {});
    expect_error(ErrorKind::http, "malformed", [&] { return request.on_head({206, {{"content-range", range}}}, 0); });
  }
}

TEST(Url, RedirectsResolveAgainstTheirBase) {
  const auto resolved = [](std::string_view location) {
    const auto url = driver::resolve_url(driver::parse_url("HTTPS://me:pw@Host:443/a/b/c?q=/").value(), location);
    return url ? url->origin() + url->target : "";
  };
  EXPECT_EQ(resolved("d e?x=%20"), "https://host/a/b/d%20e?x=%20");
  EXPECT_EQ(resolved("../../../d"), "https://host/d");
  EXPECT_EQ(resolved("?r"), "https://host/a/b/c?r");
  EXPECT_EQ(resolved("//[::1]:8/d#f"), "https://[::1]:8/d");
  EXPECT_EQ(resolved("ftp://host/d"), "");
  EXPECT_EQ(resolved("http://host:65536/"), "");
}

}  // namespace
}  // namespace pngr
