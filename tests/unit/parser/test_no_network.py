"""Reading a file contacts nobody, and needs no language model."""

import os
import subprocess
import sys

from tests.support.office import deck, saved, word_file

# In a new process, since unstructured would report as it is imported. The hook stops a connection before it is made.
READ_WATCHED = """
import sys, threading
from pathlib import Path

attempts = []

def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto", "urllib.Request"):
        attempts.append(event)
        raise OSError("no network")

sys.addaudithook(refuse)
sys.modules["en_core_web_sm"] = None
from citeloom_parser.readers import read_file

for path in map(Path, sys.argv[1:]):
    print(read_file(path, path.name, max_pages=9).text.splitlines()[-1])
for thread in set(threading.enumerate()) - {threading.current_thread()}:
    thread.join(5)
print(attempts)
"""
SENTENCE = "The heron waited by the sluice until the water had fallen."


def test_no_format_reaches_for_the_network(tmp_path):
    files = {
        "a.docx": saved(word_file("Notes", SENTENCE)),
        "a.pptx": saved(deck(("Notes", SENTENCE))),
        "a.html": f'<link rel="stylesheet" href="fen.css"><img src="heron.png"><p>{SENTENCE}</p>'.encode(),
        "a.md": SENTENCE.encode(),
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    environment = {
        name: value for name, value in os.environ.items() if name not in ("DO_NOT_TRACK", "SCARF_NO_ANALYTICS")
    }

    result = subprocess.run(
        [sys.executable, "-c", READ_WATCHED, *files], cwd=tmp_path, env=environment, capture_output=True, text=True
    )

    assert (result.stdout.splitlines(), result.stderr) == ([SENTENCE] * len(files) + ["[]"], "")
