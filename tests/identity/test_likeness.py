from citeshift_graph.identity.likeness import Profile, clash
from citeshift_graph.loaders.records import Record


def test_a_title_without_words_does_not_make_two_printed_references_alike():
    texts = [
        "Protein measurement with the Folin phenol reagent, Journal of Biological Chemistry",
        "Nonparametric estimation from incomplete observations, American Statistical Association",
    ]
    assert clash(*(Profile(Record(title="—", text=text)) for text in texts))
