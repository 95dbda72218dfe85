"""Read any region of a pangenome graph from one static file, on a disk or a web host.

    import pngr

    region = pngr.open("graph.pngr").query("GRCh38#chr6:31,500,000-31,510,000")
    for haplotype in region.haplotypes:
        print(haplotype.name, haplotype.start, haplotype.end, haplotype.strand, haplotype.sequence)

Coordinates are 0-based and half-open. A table is a dict of columns, which `pandas.DataFrame` takes as it is.
"""

from pngr._core import Archive, Graph, Haplotype, Region, Variants, __version__, encode
from pngr.errors import (
    ChangedError,
    CorruptError,
    Error,
    FileError,
    HttpError,
    LimitError,
    MissingFileError,
    Note,
    NotFoundError,
    UnsupportedError,
    UsageError,
)

open = Archive

# Not `open`, so that `from pngr import *` leaves the built-in alone.
__all__ = [
    "Archive",
    "ChangedError",
    "CorruptError",
    "Error",
    "FileError",
    "Graph",
    "Haplotype",
    "HttpError",
    "LimitError",
    "MissingFileError",
    "NotFoundError",
    "Note",
    "Region",
    "UnsupportedError",
    "UsageError",
    "Variants",
    "__version__",
    "encode",
]
