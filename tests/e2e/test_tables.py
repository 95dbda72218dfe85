"""`paths` and `summary`, in both formats."""

import gfa_model
import pytest
from harness import EXAMPLE, FIXTURES

ONE = ("--format", 1)
NAMED = (*ONE, "--path-membership")


def table(result):
    header, *rows = (line.split("\t") for line in result.stdout.splitlines())
    return [dict(zip([header[0][1:], *header[1:]], row, strict=True)) for row in rows]


@pytest.mark.parametrize("options", [NAMED, ("--format", 2)])
def test_paths_lists_the_catalog(pngr, encoded, options):
    rows = table(pngr("paths", encoded(FIXTURES / "ordinary.v1.gbz", *options)))
    paths = gfa_model.parse((FIXTURES / "ordinary.gfa").read_text()).paths
    fields = ("sample", "haplotype", "contig", "start", "end")[: 4 if options == NAMED else 5]
    assert sorted(tuple(row[field] for field in fields) for row in rows) == sorted(
        name[: len(fields)] for name in paths
    )
    assert {(row["sample"] == "REF", row["sense"]) for row in rows} == {(True, "reference"), (False, "haplotype")}


@pytest.mark.parametrize("options", [(*ONE, "--window-size", 256), ("--format", 2, "--window-size", 4096)])
def test_summaries_add_up_at_every_scale(pngr, encoded, options):
    archive = encoded(EXAMPLE, *options, "--sample", "REF", "--contig", "chr2")
    totals = set()
    for budget in (1, 5, 512):
        rows = table(pngr("summary", archive, "chr2", "--bins", budget))
        assert min(budget, 4) <= len(rows) <= budget
        assert [row["start"] for row in rows] == ["0", *(row["end"] for row in rows[:-1])]
        totals.add(tuple(sum(int(row[column]) for row in rows) for column in ("bases", "stored_bytes", "nodes")))
    ((bases, _, _),) = totals
    assert bases == 200_000
