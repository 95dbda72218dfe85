#include "reader/session.h"

#include <random>
#include <thread>

#include "driver/local.h"
#include "reader/archive_format.h"
#include "reader/coalesce.h"
#include "reader/store.h"
#include "support.h"

namespace pngr::reader {
namespace {

using test::expect_error;
using testing::ElementsAre;

struct Copy {
  Buffer bytes;
  [[nodiscard]] size_t memory() const { return bytes.size(); }
};

Buffer noise(size_t size) {
  std::mt19937 random(size);
  Buffer bytes(size);
  for (u8& byte : bytes) byte = static_cast<u8>(random());
  return bytes;
}

const Buffer& file() {
  static const Buffer bytes = noise(400'000);
  return bytes;
}

Buffer slice(ByteRange range) { return {file().data() + range.offset, file().data() + range.end()}; }

Buffer load(Session& session, const Want& want) {
  return session.load<Copy>(want, [](Bytes bytes) { return Copy{{bytes.begin(), bytes.end()}}; })->bytes;
}

std::vector<ByteRange> ranges(const Session& session) {
  std::vector<ByteRange> found;
  for (const Request& request : session.trace().requests) found.push_back(request.range);
  return found;
}

Store open(const StoreOptions& options = {}) { return Store(driver::memory_transport(file(), "a.pngr"), options); }

// Reports whatever origin the test sets.
struct Replaceable final : Transport {
  std::unique_ptr<Transport> inner = driver::memory_transport(file(), "a.pngr");
  Origin origin;
  [[nodiscard]] std::string name() const override { return inner->name(); }
  Origin read(std::span<Read> round, const Poll& poll) override {
    inner->read(round, poll);
    return origin;
  }
};

TEST(Session, ReadsNothingTwiceAndNothingThatTheHeadHolds) {
  Store store = open();
  Session first(store);
  first.prefetch({{{{100, 50}}, {{16'000, 1000}}, {{200'000, 10}}}});
  EXPECT_EQ(load(first, {{16'000, 1000}}), slice({16'000, 1000}));
  EXPECT_THAT(ranges(first), ElementsAre(ByteRange{0, 16'384}, ByteRange{16'384, 616}, ByteRange{200'000, 10}));
  EXPECT_EQ(first.trace().rounds, 2);

  Session second(store);
  EXPECT_EQ(load(second, {{16'000, 1000}}), slice({16'000, 1000}));
  EXPECT_EQ(load(second, {{200'000, 10}}), slice({200'000, 10}));
  EXPECT_EQ(second.trace().rounds, 0);
  EXPECT_EQ(second.trace().cache_hits[Layer::payload], 2);
}

TEST(Session, KeepsWhatItReadUntilReleaseWhenCachesAreOff) {
  Store store = open({.caches = {0, 0, 0, 0, 0}});
  Session session(store);
  for (int run = 0; run < 3; ++run) (void)load(session, {{50'000, 100}});
  EXPECT_EQ(session.trace().rounds, 2);
  session.release();
  (void)load(session, {{50'000, 100}});
  EXPECT_EQ(session.trace().rounds, 3);
}

TEST(Session, ReadsAgainWhatFailedToDecode) {
  Store store = open();
  Session first(store);
  const auto refuse = [](Bytes) -> Copy { corrupt("damaged"); };
  expect_error(ErrorKind::corrupt, "damaged", [&] { return first.load<Copy>({{50'000, 100}}, refuse); });
  Session second(store);
  (void)load(second, {{50'000, 100}});
  EXPECT_THAT(ranges(second), ElementsAre(ByteRange{50'000, 100}));
}

TEST(Session, RefusesRangesPastTheFileOrALimitBeforeReading) {
  Store store = open({.limits = {.tile_bytes = 1000}});
  Session session(store);
  expect_error(ErrorKind::corrupt, "past the end", [&] { return load(session, {{399'999, 2}}); });
  expect_error(ErrorKind::corrupt, "past the end", [&] { return load(session, {{UINT64_MAX, 2}}); });
  expect_error(ErrorKind::limit, "limit is 1000", [&] { return load(session, {{50'000, 1001}}); });
  EXPECT_EQ(session.trace().rounds, 1);
}

TEST(Session, NoticesAChangedFileButNotAHiddenSizeOrVersion) {
  for (const Origin& later : {Origin{400'000, "two"}, Origin{400'001, ""}}) {
    auto owned = std::make_unique<Replaceable>();
    Replaceable& transport = *owned;
    Store store(std::move(owned));
    Session session(store);
    transport.origin = {400'000, "one"};
    (void)session.head();
    transport.origin = {};
    (void)load(session, {{50'000, 10}});
    transport.origin = later;
    expect_error(ErrorKind::changed, "changed", [&] { return load(session, {{60'000, 10}}); });
  }
}

TEST(Session, GivesTheRightBytesFromManyThreadsWithinTheCacheBounds) {
  Store store = open({.caches = {9000, 30'000, 9000, 9000, 20'000}});
  const auto query_at_random = [&](unsigned seed) {
    std::mt19937 random(seed);
    for (int query = 0; query < 150; ++query) {
      Session session(store);
      std::vector<Want> wants(1 + (random() % 6));
      for (Want& want : wants) want = {{(random() % 99) * 1000, random() % 5000}, kLayers[1 + (random() % 3)]};
      session.prefetch(wants);
      const u32 rounds = session.trace().rounds;
      for (const Want& want : wants) ASSERT_EQ(load(session, want), slice(want.range));
      ASSERT_EQ(session.trace().rounds, rounds);
      ASSERT_LE(store.cache_stats().payload.bytes, 30'000);
      ASSERT_LE(store.cache_stats().decoded_tiles.bytes, 20'000);
    }
  };
  {
    const std::array threads = {std::jthread(query_at_random, 1), std::jthread(query_at_random, 2)};
  }
  EXPECT_GT(store.cache_stats().payload.entries, 0);
  store.clear_caches();
  EXPECT_EQ(store.cache_stats().payload.bytes, 0);
}

TEST(Coalesce, BridgesOnlyGapsThatAreSmallBesideTheRanges) {
  const std::vector<Want> small = {{{0, 100}}, {{5100, 100}}};
  EXPECT_EQ(coalesce(small, {}).size(), 2);
  EXPECT_EQ(coalesce(small, 5000).size(), 1);
  EXPECT_EQ(coalesce(small, 4999).size(), 2);
  EXPECT_EQ(coalesce({{{0, 30'000}}, {{35'000, 30'000}}}, {}).size(), 1);
}

TEST(Trace, CountsDuplicateBytesAndModelsTheNetwork) {
  Trace trace{.requests = {{{0, 1000}, Layer::bootstrap, 0}}, .rounds = 2};
  for (u64 index = 0; index < 7; ++index) trace.requests.push_back({{500 + (index * 1000), 1000}, Layer::payload, 1});
  EXPECT_EQ(trace.unique_bytes(), 7500);
  EXPECT_EQ(trace.duplicate_bytes(), 500);
  EXPECT_DOUBLE_EQ(trace.simulated_ms({.round_trip_ms = 9, .overhead_ms = 1, .megabits_per_second = 8}), 30 + 8);
}

TEST(ArchiveFormat, SaysWhatAnotherFileIs) {
  const auto format = [](std::string_view head) {
    Store store(driver::memory_transport({head.begin(), head.end()}, "a.pngr"));
    Session session(store);
    return store.naming_errors([&] { return archive_format(session); });
  };
  EXPECT_EQ(format("PNGRNG01..."), 1);
  EXPECT_EQ(format("PNGRNG02..."), 2);
  expect_error(ErrorKind::unsupported, "a.pngr: it is in format 3", [&] { return format("PNGRNG03"); });
  expect_error(ErrorKind::corrupt, "GBZ graph", [&] { return format("GBZ \1"); });
  expect_error(ErrorKind::corrupt, "GFA graph", [&] { return format("# note\nH\tVN:Z:1.1\n"); });
}

}  // namespace
}  // namespace pngr::reader
