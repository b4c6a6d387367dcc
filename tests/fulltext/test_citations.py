"""Citing sentences of JATS articles. In these tests, {3:text} is an xref to r3 that prints `text`."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from citeshift_graph.errors import InputError


def linked(text):
    return re.sub(r"\{(\d+):(.*?)\}", r'<xref rid="r\1">\2</xref>', text)


def spans(context):
    return [context.text[a:b] for a, b in dict.fromkeys(zip(context.starts, context.ends, strict=True))]


def by_author(*surnames):
    return "".join(
        f'<ref id="r{n}"><element-citation><name><surname>{surname}</surname></name><year>2001</year>'
        "<source>J</source></element-citation></ref>"
        for n, surname in enumerate(surnames, 1)
    )


@pytest.mark.parametrize(
    ("markup", "printed", "numbers"),
    [
        ("[{2:2}-{4:4}]", ["2-4"], [2, 3, 4]),
        ("[{2:2} − {4:4}]", ["2 − 4"], [2, 3, 4]),
        ("{2:[2]}–{4:[4]}", ["[2]–[4]"], [2, 3, 4]),
        ("[{2:2–}{4:4}]", ["2–4"], [2, 3, 4]),
        ("[{2:2},–{4:4}]", ["2,–4"], [2, 3, 4]),
        ("[{2:2}–4]", ["2–4"], [2, 3, 4]),
        ("{2:<sup>2</sup>}<sup>–</sup>{4:<sup>4</sup>}", ["2–4"], [2, 3, 4]),
        ("[{2:2}{3:}{4:4}]", ["2–4"], [2, 3, 4]),
        ("[{2:2}–{3:}{4:4}]", ["2–4"], [2, 3, 4]),
        ("[{2:2–4}{3:}{4:}]", ["2–4"], [2, 3, 4]),
        ("[{1:1}{2:}, {5:5}]", ["1", "5"], [1, 2, 5]),
        ("[{1:1, 3}–{5:5}]", ["1, 3–5"], [1, 3, 4, 5]),
        ("({2:refs. 2–4})", ["refs. 2–4"], [2, 3, 4]),
        ('[<xref rid="r2 r4">2–4</xref>]', ["2–4"], [2, 3, 4]),
        ("{2:}–{4:}", ["[2–4]"], [2, 3, 4]),
        ("[{7:7(3-5)}]", ["7(3-5)"], [7]),
        ("{7:}", ["[7]"], [7]),
        ("[{4:4}–{2:2}]", ["4", "2"], [4, 2]),
        ("({1:Lee 1996}–{5:1998})", ["Lee 1996", "1998"], [1, 5]),
        ("{2:2}-fold", ["2"], [2]),
    ],
)
def test_ranges(read, article, markup, printed, numbers):
    [document] = read(article(linked(f"<p>Moths hum {markup} at dusk.</p>")))
    [context] = document.contexts
    assert spans(context) == printed
    assert [int(document.references[ref].pmid) for ref in context.refs] == numbers


def test_lettered_entries_belong_to_their_blank_heading(read, article):
    entries = [("1", "\xa0"), ("1a", "PMID: 11"), ("1b", "PMID: 12"), ("2", "PMID: 20"), ("3", "PMID: 30")]
    refs = "".join(
        f'<ref id="r{n}"><label>{label}</label><mixed-citation>{text}</mixed-citation></ref>'
        for n, (label, text) in enumerate(entries, 1)
    )
    [document] = read(article(linked("<p>All {1:[1]}. One {3:[1b]}. Range [{1:1}–{5:3}].</p>"), refs))
    cited = [[document.references[ref].pmid for ref in context.refs] for context in document.contexts]
    assert cited == [["11", "12"], ["12"], ["11", "12", "20", "30"]]


@pytest.mark.parametrize(
    ("markup", "printed"),
    [
        ("As Lee <italic>et al</italic>. ({1:2001}) saw", ["Lee et al. (2001)"]),
        ("As seen (Lee and Müller, {1:2001}; van Dam {2:2001a})", ["Lee and Müller, 2001", "van Dam 2001a"]),
        ("As seen (Lee, Ng, &amp; Roe, {1:2001}, {2:2003})", ["Lee, Ng, & Roe, 2001", "2003"]),
        ("In Lee’s {1:(2001)} view", ["Lee’s (2001)"]),
        ("As Lée et al. ({1:2001}) saw", ["Lée et al. (2001)"]),
        ("Lee worked in Paris ({1:2001})", ["2001"]),
    ],
)
def test_a_span_takes_in_the_names_before_a_year(read, article, markup, printed):
    [document] = read(article(linked(f"<p>{markup}.</p>"), by_author("Lee", "van Dam")))
    assert spans(document.contexts[0]) == printed


def test_places(read, article):
    body = """<p>First.</p><sec><title>2. Methods</title><sec><title>Mice</title>
        <p>Fed {1:[1]}. Weighed {2:[2]} (<xref rid="f">Figure 1</xref>).</p>
        <table-wrap><caption><title>Diet {3:[3]}</title><p>Oats {4:[4]}.</p></caption>
        <table><tr><td>No</td><td><p>Yes {5:[5]}</p></td></tr></table></table-wrap></sec></sec>"""
    meta = "<abstract><sec><title>Aim</title><p>Why {9:[9]}.</p></sec></abstract>"
    after = '<floats-group><fig id="f"><caption><p>Cage {6:[6]}.</p></caption></fig></floats-group>'
    [document] = read(linked(article(body, meta=meta, after=after)))
    assert [(c.text, c.section, c.paragraph, c.position) for c in document.contexts] == [
        ("Why [9].", "Abstract", 0, 0),
        ("Fed [1].", "Methods", 2, 1),
        ("Weighed [2] (Figure 1).", "Methods", 2, 2),
        ("Diet [3]", "Methods", 3, 3),
        ("Oats [4].", "Methods", 3, 4),
        ("Yes [5]", "Methods", 5, 5),
        ("Cage [6].", "Methods", 6, 6),
    ]


def test_text_reads_as_printed(read, article):
    tex = r"<tex-math>\documentclass{minimal}\begin{document}$$\mathrm{x}^{2}$$\end{document}</tex-math>"
    body = f"<p>We\n  took\xa010<sup>3</sup> cells<break/>at <inline-formula>{tex}</inline-formula> in 2010"
    [document] = read(article(body + linked("<sup>{1:1}</sup>.</p>")))
    assert document.contexts[0].text == "We took 10³ cells at x^2 in 2010 1."


def test_other_sentences_are_kept_on_request(read, article):
    content = article(linked("<p>Moths hum {1:[1]}. Nobody knows why.</p><p>We listened.</p>"))
    assert read(content)[0].sentences is None
    assert read(content, all_sentences=True)[0].sentences == ["Nobody knows why.", "We listened."]


def test_a_review_with_5000_references_and_the_limit_on_mentions(read, article):
    refs = by_author(*["Lee"] * 5000)
    sentence = linked("All agree [{1:1}–{5000:5000}]. ")
    assert read(article(f"<p>{sentence}</p>", refs))[0].contexts[0].refs == list(range(5000))
    with pytest.raises(InputError, match="1,000,000 in-text citations"):
        read(article(f"<p>{sentence * 201}</p>", refs))


FRAGMENTS = ["Moths hum", "et al.", ". ", " ", "\n", "(", ")", "[", "]", ", ", "–", "<sup>2</sup>", "Lee "]


@given(st.lists(st.sampled_from([*FRAGMENTS, "{1:1}", "{4:4}", "{2:}", "{3:2001}", "{5:[5]}"]), max_size=25))
def test_every_link_is_found_and_spans_never_overlap(read, article, pieces):
    [document] = read(article(linked(f"<p>{''.join(pieces)}</p>")))
    cited = {document.references[ref].pmid for context in document.contexts for ref in context.refs}
    assert cited >= {piece[1] for piece in pieces if piece[0] == "{"}
    for context in document.contexts:
        edges = [
            edge for span in dict.fromkeys(zip(context.starts, context.ends, strict=True)) for edge in span
        ]
        assert edges == sorted(edges)
        assert all(spans(context))
        assert context.text == " ".join(context.text.split())
