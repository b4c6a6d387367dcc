import pytest
from hypothesis import given
from hypothesis import strategies as st

from citeshift_graph.change.groups import author_groups, is_self_citation


@pytest.mark.parametrize(
    "one, other",
    [
        ("Vale, Ronald D", "Vale, RD"),
        ("Vale, Ron", "VALE, RONALD"),
        ("Südhof, Thomas C.", "Sudhof, T. C."),
        ("Müller, Jürg", "Mueller, Juerg"),
        ("Sørensen, J-B", "Sorensen, Jakob"),
        ("de Lange, Titia", "DeLange, T"),
        ("Wang, Xiao-Dong", "Wang, Xiaodong"),
        ("Chen, Zhijian J", "Chen, Zhijian"),
    ],
)
def test_spellings_of_one_person(one, other):
    assert list(author_groups([["Adams, A", one], ["Baker, B", other]])) == [0, 0]
    assert is_self_citation([one, "Adams, A"], ["Baker, B", other])


@pytest.mark.parametrize(
    "one, other",
    [
        ("Vale, Ronald", "Vale, T"),
        ("Rossi, Maria", "Rossi, Michele"),
        ("Wang, Xiaodong", "Wang, Xiaoming"),
        ("Wang, Y", "Wang, Y"),
        ("Li, Wei", "Li, W"),
        ("[Anonymous]", "[Anonymous]"),
    ],
)
def test_people_who_may_differ(one, other):
    assert list(author_groups([[one], [other]])) == [0, 1]
    assert not is_self_citation([one, "Adams, A"], ["Baker, B", other])


def test_a_co_author_settles_bare_initials():
    lists = [["Okafor, N", "Wang, Y"], ["Okafor, Ngozi", "Wang, Yan"], ["Wang, Yi"], ["Berg, L", "Wang, Y"]]
    assert list(author_groups(lists)) == [0, 0, 1, 2]


def test_unknown_authors_share_nothing():
    assert list(author_groups([None, [], None])) == [0, 1, 2]
    assert not is_self_citation(None, ["Vale, RD"])
    assert not is_self_citation([], [])


def test_a_consortium_does_not_hide_the_last_person():
    lists = [["Vale, RD", "The Kinesin Consortium"], ["Vale, Ronald"], ["The Kinesin Consortium"]]
    assert list(author_groups(lists)) == [0, 0, 1]


def test_a_common_name_needs_more_to_be_a_self_citation():
    assert is_self_citation(["Li, Wei", "Wang, Yan", "Berg, L"], ["Wang, Y", "Li, W", "Adams, A"])
    assert is_self_citation(["Berg, L", "Wang, Yan"], ["Adams, A", "Wang, Y"])


names = st.sampled_from(
    ["Wang, Y", "Wang, Yan", "Wang, Yi", "Rossi, M", "Rossi, Maria", "Rossi, Michele", "A Team", ", ", "Li,"]
)


@given(st.lists(st.lists(names, max_size=3), max_size=8))
def test_groups_do_not_depend_on_the_order(lists):
    forth, back = author_groups(lists), author_groups(lists[::-1])[::-1]
    assert ((forth[:, None] == forth) == (back[:, None] == back)).all()


@given(st.lists(names | st.text(), max_size=3), st.lists(names | st.text(), max_size=3))
def test_sharing_an_author_is_mutual(one, other):
    assert is_self_citation(one, other) == is_self_citation(other, one)
