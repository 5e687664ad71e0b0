import io
import json

import networkx as nx
import pytest
from scipy.io import mmwrite

from engine import InputError, read_graph
from engine.files.graphs import edge_columns
from tests.engine.files.test_tables import workbook

WEIGHTED = {("1", "2"): 2.5, ("2", "3"): 1, ("3", "1"): 4, ("3", "4"): 1}
MARKET = "%%MatrixMarket matrix coordinate real general\n% note\n4 4 4\n1 2 2.5\n2 3 1\n3 1 4\n3 4 1\n"
SPELLINGS = [
    "# Nodes: 4 Edges: 4\n1\t2\t2.5\n2 3 1\n3\t1\t4\n3\t4\t1\n",
    "Source,Target,Type,weight,book\r1,2,Directed,2.5,1\r2,3,Directed,1,1\r3,1,Directed,4,1\r3,4,Directed,1,1",
    "Roads;;\n\nweight;to;from\n2,5;2;1\n1;3;2\n4;1;3\n1;4;3\n",
    ",source,target,weight\n0,1,2,2.5\n1,2,3,1\n2,3,1,4\n3,3,4,1\n",
    "1 2 2,5\n2 3 1,0\n3 1 4,0\n3 4 1,0\n",
    "1 2 {'weight': 2.5}\n2 3 {}\n3 1 {'weight': 4}\n3 4 {}\n",
    "1 -> 2: 5/2\n2->3 → 4\n1 <- 3 (4)",
    "1 -> 2 2.5; 2 -> 3, 3 -> 4\n3 -> 1 4\n",
    "0 2.5 0 0\n0 0 1 0\n4 0 0 1\n0 0 0 0\n",
    "Our roads\n\n0 2.5 0 0\n0 0 1 0\n4 0 0 1\n0 0 0 0\n",
    " ,1,2,3,4\n1,0,2.5,0,0\n2,0,0,1,0\n3,4,0,0,1\n4,0,0,0,0\nTotal,4,2.5,1,1\n",
    " ,1,2,3,4\n1,0, 2.5 ,0,0\n2,0,0,1,0\n3,4,0,0,1\n4,0,0,0,0",
    "id;4;3;2;1\n1;;;2,5;\n2;;1;;\n3;1;;;4\n4;;;;\n",
    "% note\r\n*vertices 4\r\n*arcs\r\n1 2 2.5\r\n3 1 4 c Red\r\n*Arcslist\r\n2 3\r\n3 4\r\n",
    '*Vertices 4\n1 "1" 0.1 0.2 box\n*Matrix\n0 2.5 0 0\n0 0 1 0\n4 0 0 1\n0 0 0 0\n',
    MARKET,
    'Creator "x"\ngraph\n[ directed 1 node [id 1] node [id 2] node [id 3] node [id 9 label "4"]\n'
    "edge [source 1 target 2 value 25e-1] edge [source 2 target 3 value 1] edge [source 3 target 9]\n"
    "edge [source 3 target 1 value 1] edge [source 3 target 1 value 3] ]",
    "edges = [(1, 2, 2.5), (2, 3), ('3', '1', {'weight': 4}), (3, 4)]",
    "np.array([[0, 2.5, 0, 0],\n [0, 0, 1, 0],\n [4, 0, 0, 1],\n [0, 0, 0, 0]])",
    "[0 2.5 0 0; 0 0 1 0; 4 0 0 1; 0 0 0 0]",
    "{1: {2: 2.5}, 2: [3], 3: {1: 4, 4: 1}}",
    '// Our roads\n{"1": {"2": 2.5}, "2": [3], "3": {"1": 4, "4": 1}}',
    '{"nodes": [{"id": 1}, {"id": 2}], "links": [{"source": 1, "target": 2, "value": 2.5},\n'
    '{"source": 2, "target": 3}, {"source": 3, "target": 1, "value": 4}, {"source": 3, "target": 4}]}',
    'digraph { 1 -> 2 [label="2.5"]; 2 -> 3 -> 4; edge [weight=4] 3 -> 1 }',
    "1 1\n2 {'weight': 2.5}\n2 1\n3 {}\n3 2\n1 {'weight': 4}\n4 {}\n4 0\n",
    '<gexf><graph defaultedgetype="directed"><nodes><node id="1"/><node id="2"/><node id="3"/>'
    '<node id="x" label="4"/></nodes><edges><edge source="1" target="2" weight="2.5"/><edge source="2" target="3"/>'
    '<edge source="3" target="1" weight="4"/><edge source="3" target="x"/></edges></graph></gexf>',
]


def json_writer(as_data, **options):
    return lambda graph, file: file.write(json.dumps(as_data(graph, **options)).encode())


JSON_WRITERS = [
    json_writer(nx.node_link_data, edges="edges"),
    json_writer(nx.node_link_data, edges="links"),
    json_writer(nx.adjacency_data),
    json_writer(nx.cytoscape_data),
]


def read(text, **options):
    return read_graph(text.encode(), "graph.txt", **options)[0]


def arcs(graph):
    return {(graph.nodes[a], graph.nodes[b]): w for (a, b), w in graph.adjacency.todok().items()}


@pytest.mark.parametrize("text", SPELLINGS)
def test_the_same_graph_in_every_format(text):
    graph = read(text)
    assert graph.directed and len(graph.nodes) == 4 and arcs(graph) == WEIGHTED


@pytest.mark.parametrize(
    "write", [nx.write_gml, nx.write_graphml, nx.write_gexf, nx.write_pajek, *JSON_WRITERS]
)
@pytest.mark.parametrize("directed", [True, False])
def test_reads_what_networkx_wrote(write, directed):
    original = nx.DiGraph() if directed else nx.Graph()
    original.add_weighted_edges_from([("New York", "007", 2.5), ("007", "NA", 1e-7), ("NA", "NA", 3)])
    original.add_node("alone")
    write(original, file := io.BytesIO())
    graph = read_graph(file.getvalue(), "")[0]
    assert graph.nodes == tuple(original) and graph.directed == directed
    assert (graph.adjacency.toarray() == nx.to_numpy_array(original)).all()


@pytest.mark.parametrize("dense", [True, False])
def test_reads_what_scipy_wrote(dense):
    matrix = nx.to_scipy_sparse_array(nx.karate_club_graph())
    mmwrite(file := io.BytesIO(), matrix.toarray() if dense else matrix, symmetry="symmetric")
    graph = read_graph(file.getvalue(), "")[0]
    assert not graph.directed and len(graph.edges) == 78 and (graph.adjacency != matrix).nnz == 0


@pytest.mark.parametrize("joint", [",", " ", "\t", " -> "])
def test_names_keep_their_text(joint):
    edges = (("NA", "007"), ("7", "<b>x</b>"), ("$x$", "=1+1"), ("a--b", "null"))
    edges = edges[:3] if joint == " -> " else edges
    assert read("\n".join(map(joint.join, edges))).edges == edges


def test_typed_text():
    graph = read('New York -- Rio\n"Paris, TX" -- Rio\nSan Marino')
    assert graph.nodes == ("New York", "Rio", "Paris, TX", "San Marino") and not graph.directed
    assert read("Page 1 -> Page 2").edges == (("Page 1", "Page 2"),)
    assert set(read("A -> B\nB -- C").edges) == {("A", "B"), ("B", "C"), ("C", "B")}
    assert read("A B\nC").nodes == read("A\nB\nC").nodes == ("A", "B", "C")
    assert read("#a,#b\nc,#a\n#b,c\n").nodes == ("#a", "#b", "c")


def test_direction_and_repeats():
    graph, notes = read_graph(b"a,b\nb,c\na,b\n", "")
    assert graph.edges == (("a", "b", 2), ("b", "c")) and "Merged 1 repeated edge" in notes[-1]
    assert read("a b\nb a\nb c\nc b\n", directed=False).edges == (("a", "b"), ("b", "c"))
    assert not read("# Undirected graph\n0 1\n1 2\n").directed
    assert read("a -- b", directed=True).edges == (("a", "b"), ("b", "a"))


def test_choosing_the_header_and_columns():
    text = "year,boss,clerk,hours\n2020,a,b,3\n2021,b,c,4\n"
    assert edge_columns(text.encode(), "") == ["year", "boss", "clerk", "hours"]
    assert read(text, columns=("clerk", "boss", "hours")).edges == (("b", "a", 3), ("c", "b", 4))
    assert read("boss,clerk\na,b\n", header=True).edges == (("a", "b"),)
    assert read("from,to\na,b\n", header=False).nodes == ("from", "to", "a", "b")
    assert read("a,b,year\nx,y,2020\ny,z,2021\n").edges == (("x", "y"), ("y", "z"))
    assert edge_columns(MARKET.encode(), "") == edge_columns(b"a -> b", "") == []


def test_small_squares_say_how_they_were_read():
    graph, notes = read_graph(b"0 1 1\n0 0 1\n1 0 0\n", "")
    assert len(graph.edges) == 4 and "matrix or an edge list" in " ".join(notes)
    assert read("1 2\n2 3\n").edges == (("1", "2"), ("2", "3"))
    assert read("A B\nA 0 1\nB 0 0\n").edges == read("A,B\n0,1\n0,0\n").edges == (("A", "B"),)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("a,b,1\nb,c,-1\n", "from “b” to “c” has weight -1"),
        ("from,to,weight\na,b,1\nb,c,heavy\n", "line 3: “heavy”"),
        ("New York Boston\nBoston Rio\n", "names with spaces"),
        ("A -> B\nB ->", "each side"),
        ("A -> B, C", "comma"),
        ("Our roads\n(1, 2)\n(2, 3)\n", "“\\(1” would become the name"),
        ('"p;q"\n"q;r;s"\n', "“p;q” would become the name"),
        ("# Nodes: 3 Edges: 3\n0 1\n1 2\n", "announces 3 edges"),
        ("% asym unweighted\n% 3 3 3\n1 2\n", "announces 3 edges"),
        ("*Vertices 3\n1 a\n", "announces 3 vertices"),
        ("a 2\nb {}\n", "announces 2 neighbours"),
        (",A,B,C\nA,0,1,0\nB,1,0", "different names"),
        ("0 1 0 1\n1 0 0 0\n", "not a square"),
        (MARKET[:-6], "announces 4 entries"),
        ("% Our roads\n" + MARKET, "not valid Matrix Market"),
        (MARKET.replace("2.5", "2,5"), "not a Matrix Market entry"),
        (MARKET.replace("4 4 4", "999999999 999999999 4"), "100,000 nodes"),
        ("*Vertices 999999999\n", "100,000 nodes"),
        ("*Vertices 2\n*Arcs\n1 3\n", "not declared"),
        ("graph [ node [ id 1 ] node [", "never closed"),
        ("graph [ node [ id 1 ] edge [ source 1 ] ]", "“target” is missing"),
        ("graph [ node [ id 1 id 2 ] ]", "a second “id”"),
        ("graph [ node [ id 1 ] ] graph [ ]", "exactly one graph"),
        ("<graphml><graph><node id='a'/>", "not valid GraphML"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><graphml>&b;</graphml>', "entities"),
        ("digraph G {\na -> b\n", "not valid DOT"),
        ("a" * 201 + " b", "200 characters"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


@pytest.mark.slow
def test_the_limit_on_nodes():
    path = "".join(f"{node} {node + 1}\n" for node in range(99_999))
    assert len(read(path).nodes) == 100_000
    with pytest.raises(InputError, match="100,000 nodes"):
        read(path + "0 100000\n")


def listing(rows):
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


PATH = listing((node, node + 1) for node in range(1, 40))
FAN = listing((source, target) for source in (30, 31) for target in range(10, 25))
FIXED = listing((node, 1, f"{node / 8:.3f}") for node in range(1, 40))


@pytest.mark.parametrize("text", [PATH + "40 1", "*Vertices 40\n*Edges\n" + PATH + "40 4"])
def test_the_last_line_needs_no_line_break(text):
    assert len(read(text).edges) == 40


def test_gml_as_drawing_programs_write_it():
    graph = read(
        'graph [ # a ] comment\nnode [ id 0 label "R&D [&#233;]" graphics [ id 7 Line [ label "x" ] ] ]\n'
        'node [ graphics [ w 1.0 ] id 1 label "node [ &quot;b&quot;" ] node [ id 2 ]\n'
        "edge [ source 2 target 1 weight 1e-05 ] edge [ source 1 target 0 ] ]"
    )
    assert graph.nodes == ("R&D [é]", 'node [ "b"', "2") and not graph.directed
    assert graph.edges == (("2", 'node [ "b"', 0.00001), ('node [ "b"', "R&D [é]"))


@pytest.mark.parametrize("delimiter", [" ", ",", "\t"])
@pytest.mark.parametrize("write", [nx.write_adjlist, nx.write_multiline_adjlist, nx.write_edgelist])
@pytest.mark.parametrize("seed", range(3))
def test_reads_the_lists_that_networkx_wrote(write, delimiter, seed):
    original = nx.gnp_random_graph(8, 0.3, seed, directed=True)
    write(original, file := io.BytesIO(), delimiter=delimiter)
    graph = read_graph(file.getvalue(), "graph.txt")[0]
    assert set(graph.edges) == {(str(a), str(b)) for a, b in original.edges}


@pytest.mark.parametrize(
    "text",
    [
        *("(1,2),(2,3)", "[(1, 2), (2, 3)]", "(1, 2)\n(2, 3)\n", "E = {(1,2), (2,3)}", "[[1, 2], [2, 3]]"),
        *(
            "1-2\n2-3",
            "1-2, 2-3",
            "1-2 2-3",
            "1 - 2; 2 - 3",
            "1-2-3",
            "1: 2\n2: 3\n3:",
            '{"1": [2], "2": [3]}',
        ),
    ],
)
def test_pasted_pairs(text):
    assert read(text).edges == (("1", "2"), ("2", "3"))


def test_lists_of_neighbours():
    expected = {("p", "q"), ("q", "r"), ("q", "s"), ("t", "p"), ("t", "r"), ("t", "s")}
    assert (
        set(read("p;q\nq;r;s\nt;p;r;s\n").edges) == set(read("p: q\nq: r, s\nt: p, r, s").edges) == expected
    )
    assert read("Our roads\n\np;q\nq;r;s\nt;p;r;s\n").nodes == ("p", "q", "r", "s", "t")
    assert read_graph(b"1 2 3\n2 3\n", "lists.adjlist")[0].edges == (("1", "2"), ("1", "3"), ("2", "3"))


@pytest.mark.parametrize(
    ("text", "option", "edge_counts"),
    [
        ("follower,followee\nann,bo\nbo,cy\n", "header", {True: 2, False: 3}),
        ("1 2 3\n2 3\n3 1\n4 1 3\n", "layout", {"neighbours": 6, "edges": 4}),
        ("a-b,b-c\nc-d,d-a\n", "layout", {"arrows": 4, "edges": 2}),
    ],
)
def test_what_cannot_be_told_is_asked(text, option, edge_counts):
    with pytest.raises(InputError) as asked:
        read(text)
    assert asked.value.field == option
    assert {answer: len(read(text, **{option: answer}).edges) for answer in edge_counts} == edge_counts


def test_the_two_sides_of_a_bipartite_graph_stay_apart():
    graph = read("% bip unweighted\n% 4 3 2\n1 1\n2 1\n2 2\n3 2\n")
    assert len(graph.nodes) == 5 and not graph.directed and graph.edges[0] == ("left 1", "right 1")


def test_a_matrix_with_an_unnamed_node():
    graph = read(";Ash;;Elm\nAsh;0;2;1\n;2;0;3\nElm;1;3;0\n")
    assert not graph.directed and [edge[2] for edge in graph.edges] == [2, 1, 3]


def test_dot_as_people_and_graphviz_write_it():
    graph = read(
        """/* roads */ strict Digraph "my roads" {
        graph [bb="0,0,54,180"]; rankdir=LR  // a comment
        node [label="\\N", shape=box];
        a [label="New York", pos="27,162"]; alone
        a:east -> {b "c \\"d\\""} -> é [color=red; label="fast"]
        subgraph cluster_0 { label=<<b>inner</b>>; edge [weight=2]; b -> a }
        a -> b; é -> b
        }"""
    )
    assert graph.nodes == ("New York", "alone", "b", 'c "d"', "é")
    assert arcs(graph) == {("b", "New York"): 2} | dict.fromkeys(
        [("New York", "b"), ("New York", 'c "d"'), ("b", "é"), ('c "d"', "é"), ("é", "b")], 1
    )
    assert not read("graph { a -- b }").directed


@pytest.mark.parametrize("encoding", ["utf-16", "iso-8859-7"])
def test_xml_states_its_own_encoding(encoding):
    text = f'<?xml version="1.0" encoding="{encoding}"?><graphml><graph><node id="Αθήνα"/></graph></graphml>'
    assert read_graph(text.encode(encoding), "")[0].nodes == ("Αθήνα",)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_gexf_is_undirected_unless_it_says_otherwise(encoding):
    text = '<gexf><graph><nodes><node id="a"/></nodes><edges><edge source="a" target="a"/></edges></graph></gexf>'
    assert not read_graph(text.encode(encoding), "")[0].directed


def test_a_graph_on_the_chosen_sheet():
    book = workbook(nodes=[["Id"], ["a"]], edges=[["Source", "Target"], ["a", "b"]])
    assert read_graph(book, "", sheet="edges")[0].edges == (("a", "b"),)
    assert edge_columns(book, "", sheet="edges") == ["Source", "Target"]
