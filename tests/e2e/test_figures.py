"""`query --to svg`: what each drawing says, and that names stay text."""

import random
import re
from collections import Counter
from xml.etree import ElementTree

import pytest
from harness import CASES, EXAMPLE, FIXTURES, ROOT
from plain_regions import gfa_text, parse_steps

SVG = "{http://www.w3.org/2000/svg}"


class Figure:
    def __init__(self, source):
        self.source = source
        self.root = ElementTree.fromstring(source)
        self.description = self.root.findtext(SVG + "desc")
        self.texts = [(text.text, float(text.get("y"))) for text in self.root.iter(SVG + "text")]
        self.words = [words for words, _ in self.texts]
        self.rows = [tip.findtext(SVG + "title") for tip in self.root.iterfind(f"{SVG}g/{SVG}rect")]

    def beside(self, name):
        """The other words on a name's line."""
        line = next(y for words, y in self.texts if words == name)
        return [words for words, y in self.texts if abs(y - line) < 3 and words != name]


def changes(figure):
    return {"Inversion", "Duplication", "Deletion", "Insertion", "Replacement", "Substitution"} & set(figure.words)


@pytest.fixture
def draw(pngr):
    return lambda archive, region, *options: Figure(pngr("query", archive, region, "--to", "svg", *options).stdout)


@pytest.fixture
def graph(pngr, tmp_path):
    """An archive of random segments with these lengths, and walks by "sample [contig]". The first is the reference."""

    def make(lengths, walks):
        rng = random.Random(1)
        nodes = {name: "".join(rng.choices("ACGT", k=length)) for name, length in lengths.items()}
        paths = []
        for name, walk in walks.items():
            sample, _, contig = name.partition(" ")
            paths.append((f"{sample}#1#{contig or 'chr1'}", 0, parse_steps(walk)))
        pngr("encode", "-", tmp_path / "graph.pngr", "--force", input=gfa_text(nodes, paths))
        return tmp_path / "graph.pngr"

    return make


def test_samples_are_named_as_in_any_other_query(pngr, draw, encoded):
    archive, region = encoded(EXAMPLE), "chr1:100,000-101,000"
    chosen = draw(archive, region, "--samples", "S0001")
    assert "3 haplotypes" in chosen.description
    assert draw(archive, region, "--samples", "s0001").source == chosen.source
    options = [region, "--to", "svg", "--samples"]
    assert "no sample is named 'S9999'" in pngr.fails("query", archive, *options, "S9999")
    assert "format 2" in pngr.fails("query", encoded(EXAMPLE, "--format", 1), *options, "S0001")


def test_the_context_finds_the_same_haplotypes_as_in_any_other_query(pngr, draw, graph):
    archive = graph({"a": 50, "b": 300, "c": 20, "d": 300, "e": 50}, {"REF": ">a>b>c>d>e", "short": ">a>e"})
    region = "chr1:350-370"
    for context, rows in ((100, ["REF#1"]), (320, ["REF#1", "short#1"])):
        assert len(pngr("query", archive, region, "--to", "bed", "--context", context).stdout.splitlines()) == len(rows)
        figure = draw(archive, region, "--drawing", "rows", "--context", context)
        assert figure.rows == rows
        assert changes(figure) == ({"Deletion"} if "short#1" in rows else set())


def test_the_drawing_follows_the_scale(draw, encoded):
    archive = encoded(EXAMPLE, "--annotations", ROOT / "examples" / "example.gff3")
    assert "tubes are as thick" in draw(archive, "chr1:100,000-101,000").description
    rows = draw(archive, "chr1:100,000-120,000")
    assert {"REF#0#chr1:100,000-120,000", "110,000", "BIRCH1"} <= set(rows.words)
    assert {"BIRCH2", "Substitution", "S0001#1"} <= set(rows.words)
    assert len(rows.rows) == 90
    assert "or more" in draw(archive, "chr1").description
    assert "Variant sites" in draw(archive, "chr1", "--drawing", "summary").words


def test_a_tube_map_names_its_patterns_and_spells_its_bases(draw, encoded):
    figure = draw(encoded(CASES / "named-haplotypes.gfa"), "chr1:5-31")
    assert figure.beside("As the reference") == ["×2", "REF#0, ash#2"]
    assert figure.beside("Pattern 1") == ["×2", "ash#1, birch#1"]
    assert "CAGGCTAAGCTTGCATCCGTAGTCAG" in "".join(words for words in figure.words if words in "ACGT")


def test_a_contig_on_the_other_strand_is_no_inversion(draw, encoded):
    figure = draw(encoded(CASES / "reverse-strand.gfa"), "chr1:107-116")
    assert figure.beside("Pattern 1") == ["×2", "hazel#1, hazel#2"]
    assert "Inverted" not in figure.words


@pytest.mark.parametrize(
    ("walk", "row", "tube"),
    [
        (">a<b>c", "Inversion", "Inverted"),
        (">a>b>b>c", "Duplication", "Loop: a node visited again"),
        (">a>c", "Deletion", "Pattern 1"),
        (">a>n>b>c", "Insertion", "Other allele"),
        (">a>n>c", "Replacement", "Other allele"),
    ],
)
def test_each_kind_of_change_is_told_apart(draw, graph, walk, row, tube):
    archive = graph({"a": 200, "b": 100, "c": 200, "n": 80}, {"REF": ">a>b>c", "one": walk})
    assert changes(draw(archive, "chr1", "--drawing", "rows")) == {row}
    assert tube in draw(archive, "chr1", "--drawing", "tubes").words


def test_copies_are_counted_whatever_the_reference_has(draw, graph):
    rng = random.Random(5)
    spell = lambda copies: ">l" + "".join(">u>x>v" if c == "long" else ">u>v" for c in copies) + ">r"  # noqa: E731
    for reference in (["long"], ["long", "short"], ["long"] * 3):
        truth = {f"s{i}": rng.choices(["long", "short"], k=rng.randint(1, 4)) for i in range(12)}
        walks = {"REF": spell(reference)} | {name: spell(copies) for name, copies in truth.items()}
        walks["cut"] = ">l>u>x>v>u>n"
        figure = draw(graph({"l": 3000, "u": 1500, "x": 1200, "v": 3000, "r": 3000, "n": 1}, walks), "chr1")
        for name, copies in truth.items():
            noun = "copy" if len(copies) == 1 else "copies"
            assert figure.beside(name + "#1") == [f"{len(copies)} {noun}: {', '.join(copies)}"]
        assert figure.beside("cut#1")[0].startswith("≥1 copy")


@pytest.mark.parametrize("walk", [">s>m>y>e", ">s>x>m>e", "<e<m<s"])
def test_a_few_bases_at_the_end_of_a_contig_show_no_deletion(draw, graph, walk):
    for stub, expected in [(5, set()), (30, {"Deletion"})]:
        archive = graph({"s": stub, "x": 300, "m": 3000, "y": 300, "e": stub}, {"REF": ">s>x>m>y>e", "one": walk})
        assert changes(draw(archive, "chr1", "--drawing", "rows")) == expected


@pytest.mark.parametrize("walk", [">v>u>v>r", "<r<v<u<v", ">l>u>v>u"])
def test_a_contig_that_ends_in_a_repeat_lacks_no_copy(draw, graph, walk):
    archive = graph({"l": 900, "u": 400, "v": 600, "r": 900}, {"REF": ">l" + ">u>v" * 4 + ">r", "one": walk})
    assert changes(draw(archive, "chr1", "--drawing", "rows")) == set()


def test_a_view_that_cuts_a_repeat_shows_the_changes_of_the_whole(draw, graph):
    lengths = {"l": 900, "u": 400, "v": 600, "r": 900}
    for copies, expected in [(4, {"Deletion"}), (6, set()), (7, {"Duplication"})]:
        archive = graph(lengths, {"REF": ">l" + ">u>v" * 6 + ">r", "one": ">l" + ">u>v" * copies + ">r"})
        for region in ("chr1", "chr1:4500-7500"):
            assert changes(draw(archive, region, "--drawing", "rows")) == expected


def test_copies_are_not_counted_in_rows_that_miss_the_repeat(draw, graph):
    lengths = {"l": 3000, "u": 3000, "r": 3000}
    walks = {"REF": ">l>u>r", "two": ">l>u>u>r", "none": ">l>r", "short": ">l"}
    figure = draw(graph(lengths, walks), "chr1", "--drawing", "lengths")
    assert [figure.beside(name) for name in ("none#1", "short#1")] == [["0 copies"], ["copies unknown"]]
    figure = draw(graph(lengths, walks | dict.fromkeys("abc", ">l")), "chr1", "--drawing", "lengths")
    assert "too little is aligned to count copies" in figure.description
    assert figure.beside("two#1") == ["12 kb"]


def test_only_new_sequence_at_the_repeat_could_hide_a_copy(draw, graph):
    walks = {"REF": ">l>m>u>r", "two": ">l>m>u>u>r", "far": ">l>n>m>u>r", "near": ">l>m>u>n>r"}
    figure = draw(graph(dict.fromkeys("lmunr", 2000), walks), "chr1", "--drawing", "lengths")
    assert [figure.beside(name) for name in ("far#1", "near#1")] == [["1 copy"], ["≥1 copy"]]


def test_crowded_differences_are_binned(draw, graph):
    lengths = {f"{kind}{i}": 30 if kind == "m" else 1 for i in range(500) for kind in "mab"}
    spell = lambda allele: "".join(f">{allele}{i}>m{i}" for i in range(500))  # noqa: E731
    archive = graph(lengths, {"REF": spell("a"), "one": spell("b")})
    assert "or more" in draw(archive, "chr1", "--width", 400).description
    assert "or more" not in draw(archive, "chr1", "--width", 2000).description


def test_two_contigs_through_one_repeat_keep_their_own_counts(draw, graph):
    walks = {name: ">l" + ">u>v" * copies + ">r" for name, copies in [("REF", 9), ("one a", 8), ("one b", 2)]}
    figure = draw(graph({"l": 900, "u": 400, "v": 600, "r": 900}, walks), "chr1:5000-7500", "--drawing", "lengths")
    assert [figure.beside(f"one#1 ({row}/2)") for row in (1, 2)] == [["8 copies"], ["2 copies"]]


@pytest.mark.parametrize("seed", range(4))
def test_random_contigs_on_either_strand_show_just_their_own_variants(draw, graph, seed):
    rng = random.Random(seed)
    lengths = {f"{kind}{i}": rng.randint(20, 200) for i in range(30) for kind in "mab"}
    walks, variants = {"REF": "".join(f">m{i}>a{i}" for i in range(30))}, set()
    for sample in range(6):
        first, last = sorted(rng.sample(range(30), 2))
        alleles = {i: rng.choice([[f"a{i}"], [f"a{i}"], [f"b{i}"], []]) for i in range(first, last)}
        variants |= {(i, *allele) for i, allele in alleles.items() if allele != [f"a{i}"]}
        nodes = [node for i, allele in alleles.items() for node in (f"m{i}", *allele)] + [f"m{last}"]
        walks[f"s{sample}"] = rng.choice([">" + ">".join(nodes), "<" + "<".join(reversed(nodes))])
    assert (
        f"7 haplotypes · {len(variants)} variants"
        in draw(graph(lengths, walks), "chr1", "--drawing", "rows").description
    )


def test_similar_rows_are_neighbours(draw, graph):
    lengths = {f"{kind}{i}": 600 if kind == "m" else 1 for i in range(8) for kind in "mab"}
    spell = lambda alleles: "".join(f">{a}{i}>m{i}" for i, a in enumerate("a" + alleles))  # noqa: E731
    families = ["aaaaaab", "bbbaaaa", "aaabbba"]
    walks = {"REF": spell("a" * 7)} | {f"s{i}": spell(families[i % 3]) for i in range(9)}
    del lengths["b0"]
    order = [int(row[1]) % 3 for row in draw(graph(lengths, walks), "chr1").rows[1:]]
    assert sum(a != b for a, b in zip(order, order[1:], strict=False)) == 2


def test_real_repeats(shared, draw, encoded):
    c4 = draw(encoded(shared / "real" / "c4-pggb-90hap.gbz"), "grch38#0#chr6")
    assert "13 with 1 copy, 72 with 2 copies, 5 with 3 copies" in c4.description  # the 172 copies of C4
    assert c4.beside("grch38#0") == ["2 copies: long, long"]
    assert sorted({c4.beside(name)[0][0] for name in c4.rows[:20]}) == ["1", "2", "3"]  # all on the first screen
    lpa = draw(encoded(shared / "real" / "lpa-pggb.gbz"), "chm13#0#LPA_tig00000001")
    assert sum(bool(re.fullmatch(r"\d+ copies", words)) for words in lpa.words) == 13


def test_format_1_shows_tiles_and_joins_nothing(draw, encoded):
    figure = draw(encoded(EXAMPLE, "--format", 1, "--path-membership"), "REF#chr1:95,000-105,000")
    assert "in 2 tiles, never joined" in figure.description
    assert Counter(name for row in figure.rows for name in row.split("\n")[1:])["S0001#1"] == 2


@pytest.mark.parametrize(("names", "count"), [("s1#1", 1), ("S1", 2), ("s1#1, x", 2), ("nobody", 0)])
def test_a_whole_name_highlights_no_longer_one(draw, graph, names, count):
    archive = graph({"a": 9, "b": 1, "c": 9}, {"REF": ">a>b>c", "S1": ">a>c", "AS1": ">a>c", "X": ">a>c"})
    figure = draw(archive, "chr1", "--drawing", "rows", "--highlight", names)
    marks = [path.get("d") for path in figure.root.iter(SVG + "path") if path.get("fill") == "#f0e442"]
    assert "".join(marks).count("M2 ") == count  # behind the names


def test_names_stay_text(draw, graph):
    name = "<b>&\"'=é"
    figure = draw(graph({"a": 9, "b": 1, "c": 9}, {"REF": ">a>b>c", name: ">a>c"}), "chr1", "--drawing", "rows")
    assert name + "#1" in figure.words


@pytest.mark.parametrize(
    "table",
    [
        "sample\tsize\tpop\nash\t1\tNorth, east\nbirch#2\t2\tSouth\n",
        '\ufeffMy samples\r\n\r\nsample,size,pop\r\n"ash",1,"North, east" \r\n# note\r\nbirch#2,2,South,,\r\n,,\r\n',
        "# made by hand\n#sample;size;pop\nash;1;North, east\nbirch#2;2;South",
        'sample   size  pop\nash      1     "North, east"\nbirch#2  2     South\n',
    ],
)
def test_tables_as_people_save_them_group_the_rows(draw, encoded, tmp_path, table):
    (tmp_path / "my tablé.txt").write_bytes(table.encode())
    options = ["--drawing", "rows", "--sort", "name", "--attributes", tmp_path / "my tablé.txt", "--group-by", "POP"]
    figure = draw(encoded(CASES / "named-haplotypes.gfa"), "chr1", *options)
    assert figure.rows == ["REF#0", "ash#1", "ash#2", "birch#2", "birch#1"]
    assert {"North, east (2)", "South (1)", "not in table (1)"} <= set(figure.words)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (b"sample\tpop\nash\tA\nash\tB\n", "line 3: 'ash' is listed before"),
        (b'sample,pop\nash,"A\n', "line 2: a quote"),
        (b"sample pop\nash North east\n", "line 2: it has 3 cells"),
        (b"sample\tpop\nash\tcaf\xe9\n", "line 2: this is not UTF-8"),
        (b"ash\n", "no row has two cells"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(pngr, encoded, table, cause):
    archive = encoded(CASES / "named-haplotypes.gfa")
    assert cause in pngr.fails("query", archive, "chr1", "--to", "svg", "--attributes", "-", input=table)


def test_a_figure_has_one_region(pngr, encoded):
    assert "one region" in pngr.fails("query", encoded(EXAMPLE), "chr1:1-9", "chr2:1-9", "--to", "svg", status=2)


@pytest.mark.parametrize(
    "name",
    [
        "cycles",
        "inversion-hairpin",
        "palindromic-reference",
        "reverse-reference",
        "fragmented-reference",
        "single-base",
        "tandem-5000",
        "coordinates-past-32-bits",
        "long-deletion",
        "long-insertion",
        "generic-paths-only",
    ],
)
def test_hard_graphs_are_drawn_within_the_frame(pngr, draw, encoded, name):
    for version in (1, 2):
        archive = encoded(FIXTURES / f"{name}.gbz", "--format", version)
        contig = pngr("inspect", archive, "--json").json()["references"][0]["contig"]
        for drawing in ("auto", "tubes", "rows", "lengths", "bins", "summary"):
            figure = draw(archive, contig, "--drawing", drawing, "--width", 400)
            assert not re.search(r"nan|inf", "".join(path.get("d") for path in figure.root.iter(SVG + "path")))
            assert all(0 < y < float(figure.root.get("height")) for _, y in figure.texts)
