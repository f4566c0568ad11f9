"""citeloom ask and citeloom search."""

import textwrap
from typing import Annotated, Any

import typer

from citeloom import types
from citeloom_cli.options import AsJson, Collections, DataDir, Tags, Url, WorkspaceName, connect
from citeloom_cli.output import TEXT_WIDTH, file, say, say_json
from citeloom_common.process.terminal import announce
from citeloom_common.settings import load_settings
from citeloom_domain.ids import DEFAULT_WORKSPACE

QUOTES_SHOWN = 2


def ask(
    question: Annotated[list[str], typer.Argument(help="In your own words.")],
    session: Annotated[str | None, typer.Option("--session", "-s", help="Keep it in this session.")] = None,
    user: Annotated[str | None, typer.Option(help="Whose session and insights are meant.")] = None,
    save: Annotated[bool, typer.Option("--save", help="Save the answer's facts as an insight of the session.")] = False,
    all_quotes: Annotated[bool, typer.Option("--all-quotes", help="Show every quote of each fact.")] = False,
    cypher: Annotated[bool, typer.Option("--cypher", help="Show the queries that found the facts.")] = False,
    model: Annotated[bool, typer.Option(help="Let a configured language model word the answer.")] = True,
    workspace: WorkspaceName = DEFAULT_WORKSPACE,
    url: Url = None,
    data_dir: DataDir = None,
    as_json: AsJson = False,
    collection: Collections = None,
    tag: Tags = None,
    markdown: Annotated[
        bool, typer.Option("--markdown", help="Print Markdown, with a footnote for each fact.")
    ] = False,
) -> None:
    """Answer a question from the library, with the page and quote of each fact."""
    if save and not session:
        raise typer.BadParameter("an insight is kept in a session, so name one with --session.", param_hint="--save")
    if markdown and (save or as_json or cypher):
        raise typer.BadParameter("it cannot be used with --save, --json or --cypher.", param_hint="--markdown")
    options: dict[str, Any] = {
        "session_id": session,
        "user_id": user,
        "use_model": model,
        "collections": collection,
        "tags": tag,
    }
    with connect(load_settings(url=url, data_dir=data_dir), workspace) as client:
        if markdown:
            file(client.export_answer(" ".join(question), **options), None).print_text()
            return
        answer = client.ask(" ".join(question), **options)
        if as_json:
            say_json(answer)
        else:
            _show(answer, None if all_quotes else QUOTES_SHOWN, cypher, session)
        if save and session:
            if can_save := any(fact["evidence"] for fact in answer["facts"]):
                client.session(session, user_id=user).save_insight(question_id=answer["question_id"])
            announce("Saved." if can_save else "This answer has no facts to save.")


def _show(answer: types.Answer, quotes: int | None, cypher: bool, session: str | None) -> None:
    for warning in answer["warnings"]:
        announce(warning["message"])
    for line in answer["answer"].splitlines():
        say(_wrapped(line, "", "  "))
    if answer["clarification"] and (choices := answer["clarification"]["choices"]):
        announce("Ask again with its number." if session else f"For the first, ask: {choices[0]['question']}")
    for fact in (fact for fact in answer["facts"] if fact["evidence"]):
        _show_evidence(fact, quotes)
    for query in answer["queries"] if cypher else ():
        say(f"\n// {query['name']}\n{query['cypher']}\n// with")
        say_json(query["params"])


def _show_evidence(fact: types.AnswerFact, quotes: int | None) -> None:
    say()
    shown = fact["evidence"][:quotes]
    for position, evidence in enumerate(shown):
        mark = "" if position else f"[{fact['n']}]"
        say(_wrapped(f"{evidence['title']}, page {evidence['page']}: “{evidence['quote']}”", f"{mark:5}", " " * 7))
    if more := len(fact["evidence"]) - len(shown):
        say(f"     and {more} more")


def _wrapped(text: str, first: str, rest: str) -> str:
    return textwrap.fill(text, TEXT_WIDTH, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False)


def search(
    query: Annotated[list[str], typer.Argument(help="What to look for.")],
    k: Annotated[int, typer.Option("-k", "--limit", help="How many passages to show.")] = 5,
    document: Annotated[list[str] | None, typer.Option(metavar="ID", help="Only in this document.")] = None,
    year_from: Annotated[int | None, typer.Option(help="Only in documents of this year or later.")] = None,
    year_to: Annotated[int | None, typer.Option(help="Only in documents of this year or earlier.")] = None,
    workspace: WorkspaceName = DEFAULT_WORKSPACE,
    url: Url = None,
    data_dir: DataDir = None,
    as_json: AsJson = False,
    collection: Collections = None,
    tag: Tags = None,
) -> None:
    """Find passages by meaning and by keywords."""
    with connect(load_settings(url=url, data_dir=data_dir), workspace) as client:
        result = client.search(
            " ".join(query),
            k=k,
            document_ids=document,
            year_from=year_from,
            year_to=year_to,
            collections=collection,
            tags=tag,
        )
    if as_json:
        say_json(result)
        return
    for warning in result["warnings"]:
        announce(warning["message"])
    for number, hit in enumerate(result["items"], 1):
        year = f" ({hit['year']})" if hit["year"] else ""
        say(f"{number}. {hit['title'] or hit['filename']}{year}, page {hit['page']}  [{hit['document_id']}]")
        say(textwrap.fill(hit["text"], TEXT_WIDTH, initial_indent="   ", subsequent_indent="   ") + "\n")
    if not result["items"]:
        say("Nothing was found.")
