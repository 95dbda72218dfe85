// From steps to records, and the scratch files on the way.
#include <numeric>
#include <random>

#include "encoder/gbwt_builder.h"
#include "encoder/suffix_array.h"
#include "gbz_writer.h"
#include "io/buckets.h"
#include "io/scratch.h"
#include "source/open.h"
#include "support.h"

namespace pngr {
namespace {

using test::TemporaryFolder;

TEST(SuffixArray, EqualsAPlainSortOfTheSuffixes) {
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    const u32 alphabet = 1 + (random() % 4);
    const size_t period = 1 + (random() % 40);
    std::vector<u32> symbols(random() % 90);
    for (size_t at = 0; at < symbols.size(); ++at)
      symbols[at] = at < period ? random() % alphabet : symbols[at - period];
    std::vector<u32> expected(symbols.size());
    std::iota(expected.begin(), expected.end(), 0);
    std::ranges::sort(expected, [&](u32 left, u32 right) {
      return std::ranges::lexicographical_compare(std::span(symbols).subspan(left), std::span(symbols).subspan(right));
    });
    ASSERT_EQ(encoder::suffix_array(symbols, alphabet), expected) << "round " << round;
  }
}

// Builds a GBWT from the steps of `input`, which has the same paths as the GBZ.
void expect_records_of(const io::Path& gbz_path, const io::Path& input, u64 window, unsigned threads) {
  SCOPED_TRACE(input.string() + ", window " + std::to_string(window));
  Progress quiet;
  const auto gbz = source::open_source(gbz_path, {}, quiet);
  const auto expected = encoder::packed_source(*gbz, {}, quiet);
  const auto graph = source::open_source(input, {.max_node_length = 1024}, quiet);
  const auto built = encoder::build_gbwt(*graph, {.window_size = window, .threads = threads}, quiet);
  for (NodeId node = gbz->node_range().first; node < gbz->node_range().end; ++node) {
    for (const size_t side : {0, 1}) {
      ASSERT_EQ(as_text(built->records(node)[side]), as_text(expected->records(node)[side])) << "node " << node;
    }
  }
  for (u64 sequence = 0; sequence < 2 * gbz->paths().size(); ++sequence) {
    Position start = expected->sequence_start(sequence);
    if (start.handle == kPathEnd) start.index = 0;  // it has no meaning
    ASSERT_EQ(built->sequence_start(sequence), start);
  }
}

TEST(GbwtBuilder, GivesAGfaTheRecordsOfItsGbz) {
  for (const std::string name :
       {"cycles", "inversion-hairpin", "palindromic-reference", "reverse-reference", "sparse-ids", "tandem-5000",
        "long-deletion", "long-segments-iupac", "generic-paths-only"}) {
    for (const u64 window : {1, 50, 32768}) {
      expect_records_of(test::data_path("fixtures/" + name + ".gbz"), test::data_path("fixtures/" + name + ".gfa"),
                        window, 2);
    }
  }
  const io::Path example = test::source_path("examples/example.gbz");
  expect_records_of(example, example, 4096, 3);
}

TEST(GbwtBuilder, OrdersTheVisitsOfRandomTangledPathsAsTheDefinitionDoes) {
  const TemporaryFolder folder;
  for (u32 seed = 0; seed < 150; ++seed) {
    std::mt19937 random(seed);
    const NodeId nodes = 1 + (random() % 12);
    std::vector<std::vector<Handle>> paths(2 + (random() % 6));
    for (NodeId node = 1; node <= nodes; ++node) paths[0].push_back(handle_of(node, false));
    for (std::vector<Handle>& path : std::span(paths).subspan(1)) {
      if (random() % 2 == 0) path = (&path)[-1];
      for (size_t left = random() % 25; left != 0; --left)
        path.push_back(handle_of(1 + (random() % nodes), random() % 6 == 0));
    }
    test::GbzWriter gbz;
    gbz.add_paths(paths, nodes);
    for (NodeId node = 1; node <= nodes; ++node) gbz.add_sequence(std::string(1 + (random() % 3000 / 1000), 'A'));
    gbz.write(folder / "in.gbz");
    SCOPED_TRACE(seed);
    expect_records_of(folder / "in.gbz", folder / "in.gbz", 1 + (random() % 3), 1 + (seed % 3));
  }
}

TEST(Scratch, KeepsWhatOutgrowsMemoryAndLeavesNoFile) {
  constexpr size_t kBlockBytes = size_t{1} << 20;
  constexpr u8 kBlocks = 90;
  const TemporaryFolder folder;
  io::ScratchStream stream(folder.path());
  io::Buckets buckets(folder.path(), 4, 2);
  for (u8 block = 0; block < kBlocks; ++block) {
    const Buffer bytes(kBlockBytes, block);
    stream.append(bytes);
    buckets.add(block % 2, block % 3, bytes);
  }
  stream.finish();
  buckets.finish();
  const io::ScratchArray<u64> array(folder.path(), 4 * kBlockBytes);
  array[array.size() - 1] += 7;
  EXPECT_EQ(array[0] + array[array.size() - 1], 7U);
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));

  ASSERT_EQ(stream.bytes().size(), kBlocks * kBlockBytes);
  for (u8 block = 0; block < kBlocks; ++block) EXPECT_EQ(stream.bytes()[(block * kBlockBytes) + block], block);
  ByteWriter found;
  buckets.read(1, found);
  std::vector<u8> blocks;
  for (size_t at = 0; at < found.size(); at += kBlockBytes) blocks.push_back(found.bytes()[at]);
  sort_unique(blocks);
  EXPECT_EQ(found.size(), kBlocks / 3 * kBlockBytes);
  EXPECT_THAT(blocks, testing::AllOf(testing::SizeIs(kBlocks / 3),
                                     testing::Each(testing::Truly([](u8 block) { return block % 3 == 1; }))));
  buckets.read(3, found);
  EXPECT_EQ(found.size(), 0U);
}

}  // namespace
}  // namespace pngr
