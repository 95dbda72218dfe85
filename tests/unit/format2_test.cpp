#include <map>
#include <random>

#include "driver/open.h"
#include "encoder/encode.h"
#include "encoder/format2_writer.h"
#include "gbz_writer.h"
#include "reader/format2_reader.h"
#include "source/open.h"
#include "support.h"

namespace pngr {
namespace {

using test::data_path;
using test::TemporaryFolder;

encoder::Options options_for(const io::Path& input, const io::Path& output, u64 window, unsigned threads) {
  encoder::Options options{.input = input, .output = output, .output_options = {.replace = true}};
  options.window_size = window;
  options.threads = threads;
  return options;
}

void encode(const encoder::Options& options) {
  Progress quiet;
  encoder::encode(options, quiet);
}

struct Spelled {
  TileId tile;
  u64 bases;
  std::vector<Handle> steps;
};

// For each path, its pieces by offset.
std::vector<std::map<u64, Spelled>> pieces_of(reader::Format2Reader& archive, const source::Source& graph) {
  std::vector<std::map<u64, Spelled>> paths(archive.root().path_count);
  for (TileId id = 0; id < archive.root().tile_count; ++id) {
    const auto tile = archive.tile(id);
    for (u32 node = 0; node < tile->nodes.size(); ++node) {
      std::string sequence;
      graph.append_sequence(tile->nodes.ids[node], sequence);
      EXPECT_EQ(tile->nodes.sequence(node), sequence);
      EXPECT_EQ(tile->segments.empty() ? std::nullopt : std::optional(tile->segments[node]),
                graph.segment(tile->nodes.ids[node]));
    }
    for (u32 number = 0; number < tile->pieces.size(); ++number) {
      const Piece piece = tile->pieces[number];
      std::vector<Handle> steps;
      for (const Slice slice : tile->walks.slices_of(number)) {
        for (u32 at = slice.begin; at < slice.end; ++at) {
          steps.push_back(tile->handle(tile->walks.spine[at]) ^ (piece.reverse ? 1 : 0));
        }
      }
      if (piece.reverse) std::ranges::reverse(steps);
      EXPECT_TRUE(paths[piece.path].emplace(piece.offset, Spelled{id, tile->piece_lengths[number], steps}).second);
    }
  }
  return paths;
}

// Each path comes back step for step, and the indexes lead to each of its pieces.
void expect_same_paths(const io::Path& input, const io::Path& output) {
  Progress quiet;
  const auto graph = source::open_source(input, {}, quiet);
  const auto store = driver::open_archive(output.string());
  reader::Session session(*store);
  reader::Format2Reader archive(session);
  const auto paths = pieces_of(archive, *graph);
  ASSERT_EQ(paths.size(), graph->paths().size());
  for (PathId id = 0; id < paths.size(); ++id) {
    const PathInfo& info = archive.path(id);
    ASSERT_TRUE(info.same_name(graph->paths()[id]));
    const auto spans = archive.locate(std::array{reader::PathInterval{id, info.interval()}})[0];
    std::vector<Handle> found;
    u64 length = 0;
    for (const auto& [offset, piece] : paths[id]) {
      ASSERT_EQ(offset, length);
      length += piece.bases;
      found.insert(found.end(), piece.steps.begin(), piece.steps.end());
      const Interval bases{info.start + offset, info.start + length};
      ASSERT_TRUE(std::ranges::any_of(spans, [&, tile = piece.tile](const format2::TileSpan& span) {
        return span.tile == tile && span.bases.clipped(bases) == bases;
      }));
    }
    std::vector<Handle> expected;
    source::for_each_step(*graph, id, [&](Handle step) { expected.push_back(step); });
    ASSERT_EQ(found, expected) << info.name();
    ASSERT_EQ(info.length, length);
  }
}

TEST(Format2, HoldsEveryPathOfAGbzAtAnyWindowSize) {
  const TemporaryFolder folder;
  for (const std::string name :
       {"ordinary.v3", "cycles", "inversion-hairpin", "palindromic-reference", "reverse-reference", "long-insertion",
        "long-segments-iupac", "sparse-ids", "high-ids", "tandem-5000", "no-metadata", "contigs-2000"}) {
    for (const u64 window : {1, 60, 32768}) {
      SCOPED_TRACE(name + " " + std::to_string(window));
      const io::Path input = data_path("fixtures/" + name + ".gbz");
      encode(options_for(input, folder / "out.pngr", window, 2));
      expect_same_paths(input, folder / "out.pngr");
    }
  }
}

// Paths that mostly run along the ids, but loop, invert, turn round, repeat one another and start anywhere.
std::vector<std::vector<Handle>> random_paths(std::mt19937& random, NodeId nodes) {
  std::vector<std::vector<Handle>> paths(1 + (random() % 10));
  for (size_t id = 0; id < paths.size(); ++id) {
    std::vector<Handle>& path = paths[id];
    if (id != 0 && random() % 3 == 0) {
      const std::vector<Handle>& earlier = paths[random() % id];
      path.assign(earlier.begin() + static_cast<long>(random() % 2 == 0 ? 0 : random() % earlier.size()),
                  earlier.end());
    } else {
      bool reverse = false;
      for (NodeId node = 1 + (random() % 2 == 0 ? 0 : random() % nodes); node - 1 < nodes && path.size() < 80;) {
        path.push_back(handle_of(node, reverse));
        if (random() % 12 == 0) reverse = !reverse;
        node = random() % 10 == 0 ? 1 + (random() % nodes) : node + (reverse ? -1 : 1 + (random() % 4 / 3));
      }
    }
    if (random() % 3 != 0) continue;
    std::ranges::reverse(path);
    for (Handle& step : path) step = flipped(step);
  }
  return paths;
}

TEST(Format2, NamesEveryPieceOfRandomGbzsWithLoopsAndInversions) {
  const TemporaryFolder folder;
  for (unsigned seed = 0; seed < 80; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const NodeId nodes = 1 + (random() % 30);
    test::GbzWriter gbz;
    gbz.add_paths(random_paths(random, nodes), nodes);
    for (NodeId node = 1; node <= nodes; ++node) gbz.add_sequence(std::string(1 + (random() % 9), "ACGT"[node % 4]));
    gbz.write(folder / "in.gbz");
    encode(options_for(folder / "in.gbz", folder / "out.pngr", 1 + (random() % 60), 1 + (seed % 3)));
    expect_same_paths(folder / "in.gbz", folder / "out.pngr");
  }
}

TEST(Format2, HasTheSameBytesWhateverTheThreadsAndTheQueue) {
  const TemporaryFolder folder;
  const io::Path input = test::source_path("examples/example.gbz");
  encode(options_for(input, folder / "one.pngr", 4096, 1));
  encoder::Options tight = options_for(input, folder / "five.pngr", 4096, 5);
  tight.max_queued_bytes = 20000;
  encode(tight);
  EXPECT_TRUE(test::read_file(folder / "one.pngr") == test::read_file(folder / "five.pngr"));
  expect_same_paths(input, folder / "five.pngr");
}

// An archive with no tiles, and whatever `fill` adds.
template <class Fill>
Buffer archive_with(const Fill& fill) {
  const TemporaryFolder folder;
  io::OutputFile out(folder / "out.pngr", {});
  encoder::Format2Writer writer(out, 1);
  writer.root.window_size = 1;
  fill(writer);
  writer.list_references();
  writer.finish();
  Buffer bytes(out.size());
  out.flushed().read_at(0, bytes);
  return bytes;
}

format2::Root root_of(Buffer bytes) {
  const auto store = driver::open_archive_in_memory(std::move(bytes), "test.pngr");
  reader::Session session(*store);
  return reader::Format2Reader(session).root();
}

TEST(Format2, SkipsAnUnknownSectionAndRefusesALaterVersionByName) {
  Buffer bytes = archive_with([](encoder::Format2Writer& writer) {
    writer.add_section("from-the-future", as_bytes("?"), format::Codec::none);
  });
  EXPECT_EQ(root_of(bytes).sections.at(0).type, "from-the-future");
  bytes[8] = 3;
  test::expect_error(ErrorKind::unsupported, "version 3", [&] { return root_of(bytes); });
}

TEST(Format2, PutsARootThatIsTooLargeForTheFirstReadAtTheEnd) {
  std::mt19937 random(1);
  std::vector<std::string> samples(6000);
  for (std::string& sample : samples) sample = std::to_string(random());
  const Buffer bytes = archive_with([&](encoder::Format2Writer& writer) { writer.root.tagged_samples = samples; });
  EXPECT_GT(bytes.size(), format2::kMaxFrontSize);
  EXPECT_EQ(root_of(bytes).tagged_samples, samples);
}

}  // namespace
}  // namespace pngr
