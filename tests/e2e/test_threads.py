"""Every command that uses threads gives on four what it gives on one. `make test-threads` runs these under TSan."""

import pytest
from harness import EXAMPLE, FIXTURES, ROOT
from origin import Origin

from bench.scaling_inputs import Graph

GENES = ["--annotations", ROOT / "examples" / "example.gff3"]
FORMATS = {"format 2": [], "format 1": ["--format", 1, "--path-membership"]}
BED = "".join(f"chr1\t{start}\t{start + 3000}\n" for start in range(0, 390_000, 13_000))


@pytest.fixture(scope="module")
def gfa(once):
    """Its steps fill more than one of the batches that are packed while reading goes on."""

    def make(path):
        graph = Graph()
        for name in ("chr1", "chr2"):
            graph.contig(name, graph.bubbles(2000), 220)
        graph.save(path.parent)

    return once("threads", "graph.gfa", make)


@pytest.fixture
def same_file(pngr, tmp_path):
    """Runs a command whose last argument is the file that it writes."""

    def compare(*arguments, **options):
        for threads in (1, 4):
            pngr(*arguments, tmp_path / f"{threads}.gz", "--threads", threads, **options)
        assert (tmp_path / "1.gz").read_bytes() == (tmp_path / "4.gz").read_bytes()

    return compare


@pytest.mark.parametrize("options", FORMATS.values(), ids=FORMATS)
class TestEitherFormat:
    def test_encoding_a_gbz(self, same_file, options):
        same_file("encode", *options, *GENES, "--progress", "json", EXAMPLE)

    def test_encoding_a_gfa(self, same_file, gfa, options):
        same_file("encode", *options, "--window-size", 4096, gfa)

    def test_checking(self, pngr, encoded, options):
        archive = encoded(EXAMPLE, *options)
        pngr("validate", archive, "--mode", "full", "--threads", 4)
        pngr("verify", archive, "--against", EXAMPLE, "--threads", 4)
        pngr("verify", archive, "chr1:100000-160000", "--against", EXAMPLE, "--threads", 4)

    def test_merging(self, pngr, encoded, tmp_path, options):
        parts = [encoded(EXAMPLE, "--contig", contig, *options) for contig in ("chr1", "chr2")]
        pngr("merge", tmp_path / "merged.pngr", *parts)
        pngr("validate", tmp_path / "merged.pngr", "--threads", 4)

    def test_querying_a_host(self, same_file, encoded, options):
        with Origin() as origin:
            same_file("query", origin.url(encoded(EXAMPLE, *options)), "--bed", "-", "--to", "json", "-o", input=BED)


@pytest.mark.parametrize("to", ["fasta", "bed", "vcf", "gfa"])
def test_querying_many_regions(same_file, encoded, to):
    same_file("query", encoded(EXAMPLE), "--bed", "-", "--to", to, "-o", input=BED)


def test_encoding_a_region(same_file):
    same_file("encode", "--contig", "chr1", "--start", 100_000, "--end", 200_000, EXAMPLE)


def test_encoding_through_a_source_cache(pngr, same_file, tmp_path):
    graph = FIXTURES / "ordinary.v3.gbz"
    pngr("source-cache", "build", graph, tmp_path / "cache", "--threads", 4)
    same_file("encode", "--source-cache", tmp_path / "cache", "--window-size", 1024, graph)


def test_exporting(same_file, encoded):
    same_file("export", encoded(EXAMPLE, "--contig", "chr2", "--window-size", 4096), "-o")
