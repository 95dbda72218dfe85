// The limits that no small file or command line reaches. tests/e2e/test_limits.py runs these again under its caps.
#include "encoder/encode.h"
#include "encoder/partition.h"
#include "format2/tile.h"
#include "source/gfa_nodes.h"
#include "support.h"

namespace pngr {
namespace {

using test::expect_error;

TEST(Limits, AGfaMayNotBeCutIntoTooManyNodes) {
  const test::TemporaryFolder folder;
  const auto stream = [&] { return io::ScratchStream(folder.path()); };
  source::GfaScan scan{.file_name = "in.gfa",
                       .segments = stream(),
                       .texts = stream(),
                       .links = stream(),
                       .stable_places = stream(),
                       .packed = {stream()}};
  for (u64 number = 1; number <= 1024; ++number) {
    scan.segments.push(source::SegmentLine{.number = number, .length = 1U << 30});
  }
  scan.segments.push(source::SegmentLine{.number = 1025, .length = 1});
  expect_error(ErrorKind::limit, "in.gfa: it has 1073741825 nodes; the limit is 1073741824",
               [&] { return source::GfaNodes(scan, {.scratch_dir = folder.path(), .max_node_length = 1024}); });
}

TEST(Limits, AComponentMayNotSpanTooManyIds) {
  expect_error(ErrorKind::limit, "spans 4294967295 node ids, and the limit is 4294967294",
               [] { return encoder::Homes({1, u64{1} << 32}); });
}

TEST(Limits, APathMayNotBeTooLong) {
  const auto tile_at = [](u64 offset) { return format2::encode_tile({}, std::array{Piece{0, false, offset}}); };
  EXPECT_NO_THROW(std::ignore = tile_at((u64{1} << 48) - 1));
  expect_error(ErrorKind::limit, "longer than 2^48 bases", [&] { return tile_at(u64{1} << 48); });
}

TEST(Limits, LongDatasetTextsAreRefusedBeforeTheGraphIsRead) {
  encoder::Options options{.input = "absent.gbz", .output = "out.pngr"};
  options.texts.title.assign(600'000, 'a');
  EXPECT_NO_THROW(encoder::check_options(options));
  options.texts.description = options.texts.title;
  expect_error(ErrorKind::limit, "the limit is 1048576", [&] { encoder::check_options(options); });
}

}  // namespace
}  // namespace pngr
