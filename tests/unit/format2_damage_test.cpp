// Damage to format 2: bytes that were changed, and archives whose checksums are right but whose content is not.
#include "check/format2_validate.h"
#include "check/format2_verify.h"
#include "driver/open.h"
#include "encoder/format2_writer.h"
#include "output/query.h"
#include "region/resolve.h"
#include "source/open.h"
#include "support.h"

namespace pngr {
namespace {

using testing::HasSubstr;

Buffer golden() {
  const std::string bytes = test::read_file(test::data_path("golden/small.pngr"));
  return {bytes.begin(), bytes.end()};
}

struct Opened {
  explicit Opened(Buffer bytes) : store(driver::open_archive_in_memory(std::move(bytes), "test.pngr")) {}

  std::unique_ptr<reader::Store> store;
  reader::Session session{*store};
  reader::Format2Reader archive{session};
};

std::vector<std::string> damage_of(const Buffer& bytes, bool full) {
  try {
    Progress quiet;
    Opened opened(bytes);
    return check::validate_format2(opened.archive, full, {}, quiet).damage;
  } catch (const Error& error) {
    return {error.what()};
  }
}

// Nothing if the query fails.
std::optional<std::string> answer(const Buffer& bytes, const char* region) {
  try {
    Opened opened(bytes);
    const auto stream =
        output::open_query(opened.session, {region::Resolver(opened.session).resolve(region)}, {.context = 0});
    std::string out;
    while (stream->next(out)) {
    }
    return out;
  } catch (const Error&) {
    return std::nullopt;
  }
}

TEST(Format2Damage, EveryChangedBitAndTruncationIsCaughtAndNoQueryIsMisled) {
  const Buffer sound = golden();
  ASSERT_THAT(damage_of(sound, true), testing::IsEmpty());
  std::map<const char*, std::optional<std::string>> answers;
  for (const char* region : {"chr1:100-110", "ash#1#ctgA:40-72", "ALPHA"}) {
    ASSERT_TRUE(answers[region] = answer(sound, region)) << region;
  }
  const auto expect_caught = [&](const Buffer& bytes) {
    EXPECT_THAT(damage_of(bytes, false), testing::Not(testing::IsEmpty()));
    for (const auto& [region, right] : answers) EXPECT_THAT(answer(bytes, region), testing::AnyOf(std::nullopt, right));
  };
  for (size_t bit = 0; bit < 8 * sound.size() && !HasFailure(); ++bit) {
    SCOPED_TRACE(bit);
    Buffer bytes = sound;
    bytes[bit / 8] ^= 1U << (bit % 8);
    expect_caught(bytes);
    if (bit % 8 == 0) expect_caught({sound.begin(), sound.begin() + static_cast<std::ptrdiff_t>(bit / 8)});
  }
  Buffer longer = sound;
  longer.push_back(0);
  expect_caught(longer);
}

TEST(Format2Damage, AllDamagedTilesAreListed) {
  Buffer bytes = golden();
  Opened opened(bytes);
  const std::vector<format2::TileRef> refs = opened.archive.tile_refs(0, 3);
  for (const TileId id : {0, 2}) bytes[opened.archive.root().data_offset + refs[id].range.offset + 5] ^= 1;
  EXPECT_THAT(damage_of(bytes, false), testing::ElementsAre(HasSubstr("tile 0 "), HasSubstr("tile 2 ")));
}

struct Content {
  std::vector<NamedTile> tiles;
  encoder::Format2Writer& writer;
};

// The golden archive, written again with right checksums after `change`.
Buffer rewritten(const std::function<void(Content&)>& change) {
  Opened opened(golden());
  const format2::Root& root = opened.archive.root();
  const test::TemporaryFolder folder;
  io::OutputFile out(folder / "out.pngr", {});
  encoder::Format2Writer writer(out, 1);
  writer.root = {.window_size = root.window_size,
                 .node_count = root.node_count,
                 .base_count = root.base_count,
                 .tagged_samples = root.tagged_samples,
                 .first_node = root.first_node,
                 .end_node = root.end_node};
  writer.paths = opened.archive.all_paths();
  Content content{{}, writer};
  for (TileId id = 0; id < root.tile_count; ++id) content.tiles.push_back(*opened.archive.tile(id));
  for (const PathInfo& path : writer.paths) {
    std::vector<format2::TileSpan> everywhere;
    everywhere.reserve(root.tile_count);
    for (TileId id = 0; id < root.tile_count; ++id) everywhere.push_back({{0, path.length}, id});
    writer.spans.push_back(format2::pack_spans(everywhere, format2::kExactGrain));
  }
  change(content);
  for (const NamedTile& tile : content.tiles) {
    const format2::StoredTile stored = format2::encode_tile(format2::encode_graph(tile, 1), tile.pieces);
    writer.add_tile(stored.bytes, stored.ref, false);
  }
  writer.list_references();
  writer.finish();
  Buffer bytes(out.size());
  out.flushed().read_at(0, bytes);
  return bytes;
}

Inlet& inlet_from_another_tile(NamedTile& tile) {
  return *std::ranges::find_if(tile.inlets, [&](const Inlet& inlet) { return inlet.from_tile != tile.id; });
}

TEST(Format2Damage, StandardValidationFindsStrayBytesAndWrongCounts) {
  const auto expect = [](const char* part, const std::function<void(Content&)>& change) {
    EXPECT_THAT(damage_of(rewritten(change), false), testing::ElementsAre(HasSubstr(part)));
  };
  EXPECT_THAT(damage_of(rewritten([](Content&) {}), true), testing::IsEmpty());
  expect("belong to no part", [](Content& content) { content.writer.put(as_bytes("stray"), format::Codec::none); });
  expect("its root says", [](Content& content) { ++content.writer.root.node_count; });
  expect("not within the ids", [](Content& content) { --content.writer.root.end_node; });
  expect("past the end of path", [](Content& content) { content.tiles[0].pieces[0].offset = 1000; });
  expect("does not have", [](Content& content) { inlet_from_another_tile(content.tiles[1]).from_tile = 3; });
}

TEST(Format2Damage, FullValidationFollowsPathsAcrossTiles) {
  const auto expect = [](const char* part, const std::function<void(Content&)>& change) {
    const Buffer bytes = rewritten(change);
    EXPECT_THAT(damage_of(bytes, false), testing::IsEmpty());
    EXPECT_THAT(damage_of(bytes, true), testing::ElementsAre(HasSubstr(part)));
  };
  expect("its next piece", [](Content& content) { ++content.tiles[0].pieces[0].offset; });
  expect("but its pieces have", [](Content& content) { ++content.writer.paths[1].length; });
  expect("by another link", [](Content& content) { inlet_from_another_tile(content.tiles[1]).from ^= 1; });
  expect("does not say",
         [](Content& content) { content.writer.spans[1] = format2::pack_spans({}, format2::kExactGrain); });
  expect("which no tile holds", [](Content& content) {
    content.tiles[2].unused_links = {{handle_of(content.tiles[2].nodes.ids[0], false), handle_of(99, false)}};
  });
  expect("out of place in its segment", [](Content& content) { content.tiles[0].segments[0].last = false; });
}

TEST(Format2Damage, VerifyingFindsAnArchiveThatIsSoundButWrong) {
  Progress quiet;
  const auto graph = source::open_source(test::data_path("golden/small.gfa"), {}, quiet);
  const auto verify = [&](const Buffer& bytes) {
    Opened opened(bytes);
    return check::verify_format2(opened.archive, *graph, {}, quiet);
  };
  const auto expect = [&](const char* part, const std::function<void(Content&)>& change) {
    const Buffer bytes = rewritten(change);
    EXPECT_THAT(damage_of(bytes, true), testing::IsEmpty());
    test::expect_error(ErrorKind::corrupt, part, [&] { return verify(bytes); });
  };
  const check::Format2Compared compared = verify(golden());
  EXPECT_EQ(std::tuple(compared.nodes, compared.links, compared.paths, compared.steps), std::tuple(9U, 13U, 4U, 26U));
  expect("another sequence", [](Content& content) { content.tiles[0].nodes.bases[0] = 'C'; });
  expect("another segment", [](Content& content) { content.tiles[0].segments[0].name = "other"; });
  expect("is only in the source", [](Content& content) { content.tiles[0].unused_links.clear(); });
  expect("is only in the archive", [](Content& content) { ++content.writer.paths[1].start; });
  expect("where the source has", [](Content& content) {
    std::swap(content.writer.paths[0].sample, content.writer.paths[1].sample);
    std::swap(content.writer.paths[0].contig, content.writer.paths[1].contig);
    std::swap(content.writer.paths[0].haplotype, content.writer.paths[1].haplotype);
    std::swap(content.writer.paths[0].start, content.writer.paths[1].start);
  });
}

}  // namespace
}  // namespace pngr
