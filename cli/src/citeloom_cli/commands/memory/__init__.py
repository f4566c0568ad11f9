"""citeloom memory."""

from citeloom_cli.commands.memory import consolidation, entities, episodes, facts, users
from citeloom_cli.options import group

app = group("Add to, read, correct and erase long-term memory. `citeloom recall` searches it.")
for subject in (episodes, facts, entities, consolidation, users):
    app.add_typer(subject.app)
