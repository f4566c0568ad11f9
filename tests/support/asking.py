"""Asking, with the checks that hold for every answer."""

import re


async def ask(library, question, **fields):
    answer = await library.call("POST", "/ask", json={"question": question, **fields})
    assert {int(n) for n in re.findall(r"\[(\d+)\](?=\[|\n|$)", answer["answer"])} <= {f["n"] for f in answer["facts"]}
    return answer


def assert_grounded(answer, texts):
    """`texts` are the sources by their ids. Markdown's marks are no part of a quote."""
    assert answer["facts"], answer["answer"]
    for fact in answer["facts"]:
        assert fact["evidence"], fact
        assert fact["queries"], fact
        assert all(answer["queries"][position]["cypher"] for position in fact["queries"])
        for evidence in fact["evidence"]:
            words = " ".join(re.findall(r"\w+", evidence["quote"]))
            assert words in " ".join(re.findall(r"\w+", texts[evidence["document_id"]])), evidence
