import pytest
from hypothesis import given
from hypothesis import strategies as st

from citeloom_query_api.answering.ask.plans import PLANS, asks_otherwise
from citeloom_query_api.answering.questions.examples import examples
from citeloom_query_api.answering.questions.interpretations import is_yes_or_no
from citeloom_query_api.answering.questions.parser import Question
from citeloom_query_api.retrieval.names.subjects import LibraryPaper
from citeloom_query_api.retrieval.names.titles import find_cited_forms, find_titles


def paper(key, title, author="Maren Oskeby", year=2021):
    fields = {"first_author": author, "has_coauthors": True, "document_id": key, "header_id": None, "owns": []}
    return LibraryPaper(id=key, title=title, year=year, **fields)


PAPERS = [
    paper("reeds", "Counting Reeds Twice: A Replication Study of Sedge Surveys"),
    paper("erratum", "Erratum: Counting Reeds Twice: A Replication Study of Sedge Surveys", year=2022),
    paper("peat", "Peat Drainage in Cold Winters and Its Effect on the Nesting of Bitterns", "Osric Thackwray"),
]


def test_every_question_type_has_examples_and_a_plan():
    assert examples().keys() == PLANS.keys()
    wordings = [wording for each in examples().values() for wording in each]
    assert len(set(wordings)) == len(wordings)


@pytest.mark.parametrize(
    ("question", "found"),
    [
        ("Who wrote Counting Reeds Twice?", {"Counting Reeds Twice": ["reeds"]}),
        ("who wrote counting reeds twice", {"counting reeds twice": ["reeds"]}),
        ("Who cites the replication study?", {"replication study": ["erratum", "reeds"]}),
        ("Summarise “Peat Drainage”.", {"Peat Drainage": ["peat"]}),
        ("Is Peat Drainage in the library?", {"Peat Drainage": ["peat"]}),
        ("How does peat drainage affect birds?", {}),
        ("Counting birds is hard", {}),
    ],
)
def test_a_title_is_named_by_its_start_unless_that_is_only_a_subject(question, found):
    assert {name.text: sorted(each.id for each in name.meanings) for name in find_titles(question, PAPERS)} == found


def test_a_paper_is_named_by_author_and_year():
    def meant(question):
        return [each.id for name in find_cited_forms(question, PAPERS) for each in name.meanings]

    assert meant("What did Oskeby et al. (2022) change?") == ["erratum"]
    assert meant("what did oskeby et al find?") == ["reeds", "erratum"]
    assert meant("Where does Oskeby work?") == []
    assert [str(each) for each in PAPERS] == [
        "“Counting Reeds Twice” (2021)",
        "“Erratum: Counting Reeds Twice” (2022)",
        "Thackwray et al. (2021)",
    ]


@pytest.mark.parametrize(
    ("wording", "expected"),
    [
        ("Does X cite Y?", True),
        ("isn't X better than Y", True),
        ("X says that it is best. Is that so?", True),
        ("Tell me whether X builds on Y.", True),
        ("Why does X cite Y?", False),
        ("Can you list the papers that cite X?", False),
        ("Which papers cite X, and do they agree?", False),
    ],
)
def test_only_a_yes_or_no_question_gets_a_verdict(wording, expected):
    assert is_yes_or_no(wording) is expected


@pytest.mark.parametrize(
    ("question_type", "rest", "expected"),
    [
        ("state_of_the_art", "Is   overclaiming?", True),
        ("state_of_the_art", "Is   the best or not?", False),
        ("cites", "Does   not cite  ?", True),
        ("cites", "Doesn't   cite  ?", False),
        ("disagreements", "Are the papers consistent?", True),
        ("disagreements", "Do the papers disagree, or are any inconsistent?", False),
        ("results", "Did   get 12.3 on  ?", True),
        ("results", "Does   report F1 on   3-hop?", False),
        ("gaps", "Is there a method that nobody has run on  ?", False),
        ("gaps", "Has every method been run on  ?", True),
    ],
)
def test_a_question_that_is_turned_round_gets_no_yes_or_no(question_type, rest, expected):
    assert asks_otherwise(Question("", question_type, rest=rest)) is expected


@given(st.lists(st.sampled_from([*PAPERS[0].title.split(), "et al.", "2021", "“", "?", "paper", "Oskeby", "\u0301"])))
def test_a_name_is_always_a_stretch_of_its_question(words):
    question = " ".join(words)
    for name in (*find_titles(question, PAPERS), *find_cited_forms(question, PAPERS)):
        assert name.meanings
        assert question[name.start : name.end] == name.text != ""
