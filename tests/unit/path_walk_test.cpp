// The two ways of following paths in bulk, against following each alone.
#include "encoder/path_walk.h"

#include <random>

#include "check/format2_verify.h"
#include "check/path_prints.h"
#include "driver/open.h"
#include "encoder/encode.h"
#include "gbz_writer.h"
#include "source/open.h"
#include "support.h"

namespace pngr {
namespace {

using Steps = std::vector<Handle>;

std::unique_ptr<source::Source> open(const io::Path& path) {
  static Progress quiet;
  return source::open_source(path, {}, quiet);
}

Steps plain_steps(const source::Source& graph, PathId path) {
  Steps steps;
  source::for_each_step(graph, path, [&](Handle step) { steps.push_back(step); });
  return steps;
}

// Also gives the number of stretches that were read ahead.
std::pair<Steps, size_t> walked(const source::Source& graph, const encoder::Waypoints& waypoints) {
  Steps steps;
  size_t ahead = 0;
  encoder::walk_path(graph, 0, waypoints, 3, [&](const encoder::Stretch& stretch) {
    steps.insert(steps.end(), stretch.handles.begin(), stretch.handles.end());
    ahead += stretch.handles.size() > 1 ? 1 : 0;
  });
  return {steps, ahead};
}

TEST(PathWalk, UsesTheSamplesOfAGbzAndIgnoresWrongOnes) {
  const auto graph = open(test::source_path("examples/example.gbz"));
  const Steps expected = plain_steps(*graph, 0);
  encoder::Waypoints waypoints = encoder::find_waypoints(*graph, std::array{PathId{0}}, 3);
  const auto [steps, ahead] = walked(*graph, waypoints);
  EXPECT_EQ(steps, expected);
  EXPECT_GE(ahead + 1, expected.size() / 1024);

  std::mt19937 random(1);
  for (int round = 0; round < 20; ++round) {
    waypoints.at(0)[random() % waypoints.at(0).size()].index = random() % 100;
    EXPECT_EQ(walked(*graph, waypoints).first, expected);
  }
}

std::vector<Steps> tangled_paths(u32 seed, NodeId nodes) {
  std::mt19937 random(seed);
  std::vector<Steps> paths(12);
  for (NodeId node = 1; node <= nodes; ++node) paths[0].push_back(handle_of(node, false));
  for (Steps& path : std::span(paths).subspan(1)) {
    while (path.size() < 20) path.push_back(handle_of(1 + (random() % nodes), random() % 4 == 0));
  }
  return paths;
}

void write_gbz(const std::vector<Steps>& paths, NodeId nodes, const io::Path& file) {
  test::GbzWriter gbz;
  gbz.add_paths(paths, nodes);
  for (NodeId node = 1; node <= nodes; ++node) gbz.add_sequence("A");
  gbz.write(file);
}

TEST(PathPrints, AreThoseOfThePathsStepByStep) {
  const test::TemporaryFolder folder;
  const check::PathPrinter printer;
  Progress quiet;
  for (u32 seed = 0; seed < 40; ++seed) {
    const std::vector<Steps> paths = tangled_paths(seed, 1 + seed);
    write_gbz(paths, 1 + seed, folder / "in.gbz");
    std::vector<u64> expected(paths.size(), check::PathPrinter::kEmpty);
    for (size_t path = 0; path < paths.size(); ++path) {
      for (const Handle step : paths[path]) expected[path] = printer.extended(expected[path], step);
    }
    const auto graph = open(folder / "in.gbz");
    const auto& gbz = dynamic_cast<const source::Gbz&>(*graph);
    EXPECT_EQ(check::path_prints(gbz, printer, gbz.facts().steps, 1 + (seed % 3), quiet), expected);
    EXPECT_THAT(check::path_prints(gbz, printer, gbz.facts().steps - 1, 2, quiet), testing::IsEmpty());
  }
}

TEST(PathPrints, LetVerifyFindTwoPathsThatChangedPlaces) {
  const test::TemporaryFolder folder;
  Progress quiet;
  std::vector<Steps> paths = tangled_paths(1, 5);
  write_gbz(paths, 5, folder / "right.gbz");
  std::swap(paths[3], paths[4]);
  write_gbz(paths, 5, folder / "wrong.gbz");
  encoder::encode({.input = folder / "right.gbz", .output = folder / "out.pngr"}, quiet);
  const auto store = driver::open_archive((folder / "out.pngr").string());
  reader::Session session(*store);
  reader::Format2Reader archive(session);
  EXPECT_EQ(check::verify_format2(archive, *open(folder / "right.gbz"), {}, quiet).paths, paths.size());
  EXPECT_THAT([&] { std::ignore = check::verify_format2(archive, *open(folder / "wrong.gbz"), {}, quiet); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("path_3")));
}

}  // namespace
}  // namespace pngr
