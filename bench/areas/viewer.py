"""The viewer in Chromium, with 50 ms a round trip, and figures from the command line."""

from collections.abc import Iterator

from bench.harness import ROOT, Bench
from bench.rows import Row, at_most, figure

ROUND_TRIP = 0.05
CONTIG, START = "chr1", 5_000_000


def rows(bench: Bench) -> Iterator[Row]:
    archive = bench.encode(bench.data("bench/sim464.gbz")).path
    for name, span in [("10 kb", 10_000), ("1 Mb", 1_000_000)]:
        run = bench.pngr("query", archive, f"{CONTIG}:{START}-{START + span}", "--to", "svg")
        yield figure(f"query --to svg, {name}", run.seconds)

    bench.need(ROOT / "js" / "dist" / "app")
    bench.tool("chromium")
    found = bench.run(bench.tool("node"), ROOT / "js" / "scripts" / "bench-viewer.js", archive, CONTIG, START).json()
    bench.record("viewer", found)
    yield at_most("viewer: round trips to the first picture of 10 kb", found["locus"]["rounds"], 3, "count")
    limit = 3 * ROUND_TRIP + 0.1
    yield at_most("viewer: opening in the running app to the first picture of 10 kb", found["locus"]["seconds"], limit)
    yield figure("viewer: the same from a link, while the app is still starting", found["link"]["seconds"])
    yield figure("viewer: the same from a link, with the loading of the page", found["link"]["pageSeconds"])
    if "464 haplotypes" not in found["megabase"]["description"]:
        raise RuntimeError(f"the picture lacks rows: {found['megabase']['description']}")
    yield at_most("viewer: opening to 1 Mb with all rows", found["megabase"]["seconds"], 1)
    yield at_most(
        "viewer: script in a frame of pan and zoom, 95th percentile", found["gestures"]["frameSeconds"], 0.017
    )
    yield at_most("viewer: longest task in pan and zoom", found["gestures"]["taskSeconds"], 0.05)
