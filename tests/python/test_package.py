"""The Python package gives what the command line does."""

import gc
import gzip
import multiprocessing
import os
import pickle
import re
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from operator import methodcaller
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pngr
import pytest
from harness import CASES, EXAMPLE, FIXTURES, PROGRAM, ROOT
from origin import Origin
from plain_regions import Graph, fasta_rows, vcf_records

pytestmark = pytest.mark.filterwarnings("ignore::pngr.Note")

REGION = "chr1:100,000-110,000"
IMPORTABLE = os.environ | {"PYTHONPATH": str(PROGRAM.parent / "python")}


@pytest.fixture
def archive(example):
    return pngr.open(example)


def rows(region):
    return [(one.name, one.start, one.end, one.strand, one.sequence) for one in region.haplotypes]


def case(name, folder, **options):
    pngr.encode(CASES / f"{name}.gfa", folder / "case.pngr", **options)
    return pngr.open(folder / "case.pngr")


def test_haplotypes_and_their_table(archive, command, example):
    region = archive.query(REGION)
    expected = fasta_rows(command("query", example, REGION, "--to", "fasta").stdout)
    assert rows(region) == expected
    table = pd.DataFrame(region.table(sequences=True))
    assert list(table[["name", "start", "end", "strand", "sequence"]].itertuples(index=False)) == expected
    assert (repr(region), repr(region.haplotypes[0])) == (
        "<Region REF#0#chr1:100000-110000>",
        "<Haplotype REF#0#chr1:100000-110000 +>",
    )
    assert rows(archive.query(REGION, samples=["alt"], context=0)) == [row for row in expected if "ALT" in row[0]]


@pytest.mark.parametrize("to", ["gfa", "fasta", "bed", "vcf", "json", "svg"])
def test_every_text_output(archive, command, example, tmp_path, to):
    expected = command("query", example, REGION, "--to", to).stdout
    assert archive.query(REGION).text(to) == expected
    archive.save(REGION, tmp_path / f"region.{to}.gz")
    assert gzip.decompress((tmp_path / f"region.{to}.gz").read_bytes()).decode() == expected


def test_jupyter_gets_a_figure(archive):
    assert ElementTree.fromstring(archive.query("BIRCH1")._repr_svg_()).tag.endswith("svg")


def test_the_graph_is_views_that_outlive_their_owners(example):
    region = pngr.open(example).query(REGION)
    expected, graph = Graph(region.text("gfa")), region.graph()
    letters = [part.tobytes().decode() for part in np.split(graph.sequence, graph.sequence_offsets[1:-1])]
    assert dict(zip(graph.segments, letters, strict=True)) == expected.nodes
    assert (len(graph.node_ids), graph.links.shape) == (len(expected.nodes), (len(expected.links), 2))
    assert graph.walks()["name"] == [walk.name for walk in expected.walks]
    steps, offsets = graph.steps, graph.walk_offsets
    assert np.shares_memory(steps, graph.steps) and not steps.flags.writeable
    del region, graph
    gc.collect()
    walks = [[(str(abs(step)), step < 0) for step in walk.tolist()] for walk in np.split(steps, offsets[1:-1])]
    assert walks == [walk.steps for walk in expected.walks]


def test_variants_are_those_of_the_vcf(archive):
    region = archive.query(REGION)
    variants, records = region.variants(), vcf_records(region.text("vcf"))
    table = pd.DataFrame(variants.table())
    assert [(site.start + 1, [site.ref, *site.alt], site.an) for site in table.itertuples()] == [
        (record.pos, record.alleles, int(record.info["AN"])) for record in records
    ]
    calls = [
        [allele.replace(".", "-1") for name in record.calls for allele in record.genotype(name)] for record in records
    ]
    assert np.array_equal(variants.genotypes, np.array(calls, dtype=int))
    assert variants.genotypes.shape == (len(variants), len(variants.haplotypes))


def test_missing_genotypes_and_a_region_with_no_site(tmp_path):
    archive = case("missing-haplotype", tmp_path)
    variants = archive.query("chr1").variants()
    assert variants.haplotypes == ["larch#1", "larch#2", "maple#1", "pine#1", "pine#2", "pine#3"]
    assert variants.genotypes.tolist() == [[1, 0, 1, 0, 1, -1], [1, -1, 0, 0, 1, 1]]
    none = archive.query("chr1:0-3").variants()
    assert (none.genotypes.shape, none.copies.shape, len(pd.DataFrame(none.table()))) == ((0, 6), (0, 3), 0)


def test_liftover_of_many_intervals(archive):
    intervals = [(name, start, start + 500) for start in range(0, 190_000, 9000) for name in ("chr2", "ALT#chr1")]
    expected = [
        (source, one.name, one.start, one.end, one.strand)
        for source, (name, start, end) in enumerate(intervals)
        for one in archive.query(f"{name}:{start}-{end}").haplotypes
    ]
    for given, threads in ((intervals, 1), (pd.DataFrame(intervals), 3)):
        assert list(pd.DataFrame(archive.liftover(given, threads=threads)).itertuples(index=False)) == expected
    assert len(pd.DataFrame(archive.liftover([]))) == 0


def test_genes_paths_and_summaries(archive, command, example):
    assert pd.DataFrame(archive.search("betula")).to_numpy().tolist() == [
        ["REF#chr1", 101200, 108900, "+", "BIRCH1", "EXG0004", "gene"]
    ]
    assert archive.search("nothing")["gene"] == []
    assert len(pd.DataFrame(archive.paths())) == command("paths", example).stdout.count("\n") - 1
    header, *lines = (line.split("\t") for line in command("summary", example, "chr1", "--bins", 9).stdout.splitlines())
    sites = [int(line[header.index("variant_sites")]) for line in lines]
    assert archive.summary("chr1", bins=9)["variant_sites"].tolist() == sites


def test_a_gap_is_a_warning(tmp_path):
    with pytest.warns(pngr.Note, match="20-1000 is not covered"):
        assert case("split-reference", tmp_path).query("chr1:15-1015").gaps == [(20, 1000)]


def test_errors_have_fitting_types(archive, example, tmp_path):
    (tmp_path / "cut.pngr").write_bytes(example.read_bytes()[:50_000])
    pngr.encode(FIXTURES / "plain.gbz", tmp_path / "one.pngr", format=1)
    with Origin() as origin:
        failures = [
            (FileNotFoundError, lambda: pngr.open(tmp_path / "none.pngr")),
            (OSError, lambda: pngr.open(origin.url(example, "status=404"))),
            (LookupError, lambda: archive.query("chrZ")),
            (LookupError, lambda: archive.query(REGION, samples="nobody")),
            (ValueError, lambda: archive.query("chr1:9-5")),
            (ValueError, lambda: archive.query(REGION, samples=[])),
            (ValueError, lambda: archive.query(REGION).text("docx")),
            (ValueError, lambda: archive.liftover([("chr1", -1, 5)])),
            (ValueError, lambda: archive.save(REGION, example)),
            (ValueError, lambda: pngr.encode(example, example, force=True)),
            (pngr.CorruptError, lambda: pngr.open(tmp_path / "cut.pngr").query("chr2")),
            (pngr.UnsupportedError, lambda: pngr.open(tmp_path / "one.pngr").query("chr1").haplotypes),
        ]
        for kind, call in failures:
            with pytest.raises(kind) as raised:
                call()
            assert isinstance(raised.value, pngr.Error)


def test_threads_share_an_archive_and_a_region(archive):
    typed = [f"chr1:{start}-{start + 3000}" for start in range(0, 390_000, 10_000)]
    shared = archive.query(REGION)
    with ThreadPoolExecutor(6) as pool:
        found = list(pool.map(lambda one: (rows(archive.query(one)), rows(shared)), typed))
    assert found == [(rows(archive.query(one)), rows(archive.query(REGION))) for one in typed]


def test_queries_release_the_gil(example):
    """The host is a Python thread of this process, so it could not answer otherwise."""
    with Origin() as origin:
        archive = pngr.open(origin.url(example, "token=secret"), headers={"Authorization": "secret"})
        assert rows(pickle.loads(pickle.dumps(archive)).query(REGION)) == rows(pngr.open(example).query(REGION))


def test_an_archive_goes_to_other_processes(archive, monkeypatch, example):
    monkeypatch.chdir(example.parent)
    relative = pngr.open(example.name)
    monkeypatch.chdir(ROOT)
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(methodcaller("search", "MAPLE"), [relative])["id"] == ["EXG0013"]


def test_ctrl_c_interrupts_a_query(example):
    with Origin() as origin:
        archive = pngr.open(origin.url(example, "stall:+1"), timeout=600)

        def interrupt_once_it_waits():
            while len(origin.requests) < 2:
                threading.Event().wait(0.01)
            os.kill(os.getpid(), signal.SIGINT)

        with pytest.raises(KeyboardInterrupt):
            threading.Thread(target=interrupt_once_it_waits).start()
            archive.query("chr1")


def test_encode_reports_progress_and_can_be_stopped(tmp_path, example):
    seen = []
    options = {"annotations": EXAMPLE.with_suffix(".gff3")}
    pngr.encode(
        EXAMPLE, tmp_path / "a.pngr", progress=lambda *step: seen.append((*step, threading.get_ident())), **options
    )
    assert (tmp_path / "a.pngr").read_bytes() == example.read_bytes()
    assert {step[3] for step in seen} == {threading.get_ident()} and any(0 < step[1] == step[2] for step in seen)

    def interrupt(phase, done, total):
        if phase == seen[-1][0]:
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        pngr.encode(EXAMPLE, tmp_path / "b.pngr", progress=interrupt, **options)
    assert [path.name for path in tmp_path.iterdir()] == ["a.pngr"]


def test_the_stubs_name_what_the_module_has_and_all_is_documented():
    stub = (ROOT / "python/pngr/_core.pyi").read_text()
    for kind in (pngr.Archive, pngr.Region, pngr.Haplotype, pngr.Graph, pngr.Variants):
        body = re.search(rf"class {kind.__name__}:\n(.*?)\n\n(?=\w)", stub, re.DOTALL)[1]
        public = {name for name in vars(kind) if not name.startswith("_")}
        assert set(re.findall(r"def ([a-z]\w*)", body)) == public
        assert all(getattr(kind, name).__doc__.rstrip()[-1] != ")" for name in public)


def test_every_example_of_the_manual(tmp_path):
    (tmp_path / "examples").symlink_to(EXAMPLE.parent)
    script = "".join(re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL))
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=IMPORTABLE, check=True, stdout=subprocess.DEVNULL)
    assert (tmp_path / "all.vcf.gz").exists()
