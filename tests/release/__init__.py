"""What the first release stored and offered. Later releases may add to it, and may break none of it.

The data files here were written by that release. Add to them, but never regenerate them. The tests use only
what a user has: `cardprint.api`, the command line and the templates. They pin neither the deals that a seed
selects nor the built-in wording.
"""

import json
from pathlib import Path

STORED = Path(__file__).parent


def stored(name):
    """A JSON file's value, or a list of a JSON Lines file's objects."""
    text = (STORED / name).read_text("utf-8")
    return [json.loads(line) for line in text.splitlines()] if name.endswith(".jsonl") else json.loads(text)


def records_file(*places, name="deals.jsonl"):
    """A file in the current folder with these of the stored records, which print with no search."""
    lines = (STORED / "records.jsonl").read_text("utf-8").splitlines()
    Path(name).write_text("".join(f"{lines[place]}\n" for place in places), "utf-8")
    return name


def holds(now, then):
    """Whether a JSON value says all that it used to. Objects may have gained fields."""
    if isinstance(then, dict):
        return isinstance(now, dict) and all(key in now and holds(now[key], then[key]) for key in then)
    if isinstance(then, list):
        return isinstance(now, list) and len(now) == len(then) and all(map(holds, now, then))
    return now == then
