"""pangenome-range's query time, which is the baseline of every query row."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from bench.harness import Bench

# Its own total also counts the comparison with the source graph.
QUERY_TIME = ("index_lookup_us", "decompression_us", "decode_us", "graph_reconstruction_us")


def reference_measurements(
    bench: Bench, queries: Sequence[dict[str, Any]], graph: Path | None = None
) -> list[dict[str, Any]]:
    """Each query has a sample, a contig, a start, an end and a context. The archive has no names."""
    workload = bench.scratch / "workload.json"
    workload.write_text(json.dumps([query | {"id": f"q{n}", "class": "bench"} for n, query in enumerate(queries)]))
    graph = graph or bench.graph
    archive = bench.reference_encode(graph).path
    report = bench.reference("verify", archive, "--against", graph, "--workload", workload).json()
    bench.record("pangenome-range's queries", report)
    return list(report["measurements"])


def query_seconds(measurement: dict[str, Any]) -> float:
    return float(sum(measurement[part] for part in QUERY_TIME)) / 1e6
