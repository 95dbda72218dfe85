// Format 1 below the command line: its hashes, its lists of members and its locator.
#include <random>

#include "base/hash_many.h"
#include "encoder/encode.h"
#include "encoder/packed_source.h"
#include "encoder/sequence_locator.h"
#include "format1/members.h"
#include "format1/traversal_digest.h"
#include "support.h"

namespace pngr {
namespace {

TEST(HashMany, GivesEachMessageTheCheckThatItHasAlone) {
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): a test must repeat
  Buffer noise(20000);
  std::ranges::generate(noise, [&] { return static_cast<u8>(random()); });
  for (size_t shape = 0; shape < 150; ++shape) {
    std::vector<Bytes> messages(1 + (random() % kHashLanes));
    for (size_t size = 64; Bytes& message : messages) {
      message = Bytes(noise).subspan(random() % 9000, (64 * shape) + std::exchange(size, 1 + (random() % 64)));
    }
    const auto checks = checks_of(messages);
    for (size_t lane = 0; lane < messages.size(); ++lane) ASSERT_EQ(checks[lane], check_of(messages[lane])) << shape;
  }
}

TEST(Format1Members, ATraversalHasItsPublishedDigest) {
  format1::RegionTile tile{.head = {"sample", "chr1", {100, 200}}, .traversals = {{0, 2, 4}, {0, 3}, {1}}};
  tile.stored.check.fill(9);
  tile.nodes.ids = {1, 2, 3};
  EXPECT_EQ(hex(format1::traversal_digests(tile).at(0)), "670d47d546abb21bce595ee9813eb7a0");
}

TEST(Format1Members, AListTakesTheShorterCodecAndTheOtherIsRefused) {
  const auto page_of = [](std::vector<u32> sequences) {
    const std::vector<format1::Group> groups{{{}, format1::members_of(sequences)}};
    ByteWriter out;
    format1::encode_member_page({}, groups, out);
    EXPECT_EQ(format1::decode_member_page(out.bytes(), 10).groups, groups);
    return out.release();
  };
  Buffer tie = page_of({6, 8, 19, 19});
  EXPECT_THAT(hex(tie), testing::EndsWith("0003030100010100050201"));
  EXPECT_THAT(hex(page_of({6, 8, 10, 12, 18, 18, 19})), testing::EndsWith("010603010304000003020000000101"));
  test::expect_error(ErrorKind::corrupt, "out of range", [&] { return format1::decode_member_page(tie, 9); });
  constexpr std::array<u8, 11> kAsRuns = {1, 3, 2, 1, 3, 2, 0, 0, 5, 2, 1};
  std::ranges::copy(kAsRuns, tie.end() - kAsRuns.size());
  test::expect_error(ErrorKind::corrupt, "one allowed encoding", [&] { return format1::decode_member_page(tie, 10); });
}

TEST(SequenceLocator, NamesPositionsAcrossBlocksAsWalkingEachSequenceDoes) {
  Progress quiet;
  const encoder::Options options{.input = test::source_path("examples/example.gbz")};
  const auto graph = encoder::open_input(options, quiet);
  const auto packed = encoder::packed_source(*graph, options, quiet);
  std::vector<NodeId> seeds;
  std::vector<Position> positions;
  std::vector<u32> sequences;
  for (u32 sequence = 0; sequence < 2 * graph->paths().size(); sequence += 5) {
    seeds.push_back(node_of(packed->sequence_start(sequence).handle));
    u64 step = 0;
    for (Position at = packed->sequence_start(sequence); at.handle != kPathEnd; at = packed->next(at)) {
      if (step++ % 97 != 0) continue;
      positions.push_back(at);
      sequences.push_back(sequence);
    }
  }
  EXPECT_EQ(encoder::SequenceLocator(*graph, *packed, seeds, 2, quiet).locate(positions), sequences);
}

}  // namespace
}  // namespace pngr
