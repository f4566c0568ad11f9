"""citeloom session: what was asked, with insights and a reading list."""

from datetime import datetime
from typing import Annotated

import typer

from citeloom import Client
from citeloom_cli.commands.papers import PaperName, find_paper
from citeloom_cli.options import Output, command, group, time_option
from citeloom_cli.output import Columns, TableView, View, details, file, listing, report

app = group("Read, annotate and export the sessions of `citeloom ask --session`.")
Name = Annotated[str, typer.Argument(metavar="SESSION")]
Whose = Annotated[str | None, typer.Option("--user", "-u", help="Whose session it is, if it was asked with --user.")]
READING_COLUMNS: Columns = {"Read": "read", "Title": "title", "Note": "note"}


@command(app, "list")
def list_sessions(client: Client, user: Whose = None) -> View:
    """List the sessions, the latest first."""
    return listing(client.sessions(user_id=user), {"Id": "id", "Active": "active_at", "Title": "title"})


@command(app)
def show(client: Client, name: Name, user: Whose = None) -> View:
    """Show a session's questions, insights and reading list."""
    session = client.session(name, user_id=user)
    questions, insights, readings = list(session.questions()), list(session.insights()), list(session.reading_list())
    return details(
        {**session.describe(), "questions": questions, "insights": insights, "reading_list": readings},
        {"Title": "title", "Begun": "created_at"},
        TableView("Questions", questions, {"Asked": "asked_at", "Question": "question", "Answer": "answer.answer"}),
        TableView("Insights", insights, {"Id": "id", "Note": "text", "Facts": "facts.text"}),
        TableView("Reading list", readings, READING_COLUMNS),
    )


@command(app)
def export(client: Client, name: Name, user: Whose = None, output: Output = None) -> View:
    """Write a session as Markdown, with a footnote for each fact."""
    return file(client.session(name, user_id=user).export(), output)


@command(app)
def rename(client: Client, name: Name, title: str, user: Whose = None) -> View:
    """Give a session another title."""
    return report(client.session(name, user_id=user).rename(title), "Renamed.")


@command(app)
def note(client: Client, name: Name, text: str, user: Whose = None) -> View:
    """Save an insight in your own words."""
    session = client.session(name, user_id=user)
    session.start()
    return details(session.save_insight(text), {"Id": "id", "About": "about.name"})


@command(app)
def delete_note(client: Client, name: Name, insight_id: str, user: Whose = None) -> View:
    """Delete an insight."""
    client.session(name, user_id=user).delete_insight(insight_id)
    return report({"deleted": insight_id}, "Deleted.")


@command(app)
def reading(
    client: Client,
    name: Name,
    paper: PaperName,
    text: Annotated[str | None, typer.Option("--note")] = None,
    read: Annotated[bool | None, typer.Option("--read/--unread")] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Take it off the list.")] = False,
    user: Whose = None,
) -> View:
    """Put a paper on the session's reading list, or mark it as read."""
    session, paper_id = client.session(name, user_id=user), find_paper(client, paper)
    if remove:
        session.take_off_reading_list(paper_id)
    else:
        session.start()
        session.put_on_reading_list(paper_id, note=text, read=read)
    return listing(session.reading_list(), READING_COLUMNS, "The reading list is empty.")


@command(app)
def news(
    client: Client,
    name: Name,
    since: Annotated[datetime | None, time_option("By default, the last visit.")] = None,
    user: Whose = None,
) -> View:
    """List the documents that were added since, those that bear on the session first."""
    columns = {"Added": "added_at", "Title": "title", "Concerns": "concerns.name"}
    return listing(client.session(name, user_id=user).news(since), columns, "Nothing is new.")


@command(app)
def delete(client: Client, name: Name, user: Whose = None) -> View:
    """Delete a session with all that it holds."""
    client.session(name, user_id=user).delete()
    return report({"deleted": name}, "Deleted.")
