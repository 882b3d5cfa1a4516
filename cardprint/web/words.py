"""The page's words for games, dates and lists, and for the advice that the command line gives in flags."""

import datetime
import re
from collections.abc import Iterable, Mapping

FONT = "Choose {} under “Font”, in Your club · Name and logo."
RANKING = "in “How it is ranked”"
RETYPE = "type its scores into a club night."
# Advice that has no field of the same name beside it. Each is tried in turn.
ADVICE = {
    r'(?<="\w") \(U\+[^)]*\)': "",
    r"Name a TrueType font that has it with --font FILE\.": FONT.format("a TrueType file that has it"),
    r"Give --font ([^\n]*?)\.(?=\s|$)": FONT.format(r"\1"),
    r"Check --font\.": FONT.format("it again"),
    r"run: cardprint rules --as test-page": "print the test page, in Your club · Paper and ink.",
    r"To make one, run: cardprint init": "Start one in Your club.",
    r'"cardprint init", in an empty folder, writes an example\.': "Plan its weeks in Your club · Programme.",
    r"run: cardprint tournament .*": "open it in Club night, and choose “Arrivals and leavers”.",
    r"To deal it afresh, delete the folder .*": "To replace them, deal it afresh on that week’s own page.",
    r"try: cardprint scorepad \S+ --csv": "start a club night, and download its workbook.",
    r'rank them with "cardprint standings \S+"': "add the file to the league",
    r"Try: cardprint deal \S+": "Try “Extra deals”.",
    r"try: cardprint puzzle [\w-]*": "try “Puzzles”",
    r", or use another --out": "",
    r'add --same "(.*)"': rf"type \1 under “Same person”, {RANKING}",
    r"add --count-unfinished": f"tick “Count unfinished games”, {RANKING}",
    r"--copies is for --as cards": "That number is for pocket cards",
    r"add --rule ([\w-]+)=": r"set the house rule --rules.\1 to ",
    r"--rule ([\w-]+)=": r"the house rule --rules.\1 set to ",
    r'(?<!")--rule\b': "the house rule",
    r"so give --shape \S+ for (.*) or --shape \S+ for (.*)\.": rf"as \1 or as \2. Instead, {RETYPE}",
    r"add --shape \S+": f"untick the file, and {RETYPE}",
    r"--names says which are players": "take out any that are not players",
    r"give --names\.": "take it out of the file.",
    r" Give --names to list them\.": "",
    r"Leave --([a-z-]+) out": r"Leave --\1 empty",
    r"add --rounds": "make --rounds",
    r"more time with --seconds": "more “Seconds to search”",
}


def spoken(message: object, labels: Mapping[str, str] = {}) -> str:
    """A message with the page's words in place of commands, and the form's `labels` in place of flags."""

    def label(flag: re.Match[str]) -> str:
        known = labels.get(flag[1]) or labels.get(flag[1].replace("-", "_"))
        return f"“{known or titled(flag[1].removeprefix('rules.'))}”"

    text = str(message)
    for said, meant in ADVICE.items():
        text = re.sub(said, meant, text)
    return re.sub(r'(?<![\w"-])(?<!cardprint init )--((?:rules\.)?[a-z][a-z-]*)', label, text)


def titled(name: str) -> str:
    return name.replace("-", " ").capitalize()


def game_title(name: str) -> str:
    return name.replace("-", " ").title()


def dated(day: datetime.date) -> str:
    return f"{day.day} {day:%B %Y}"


def listed(things: Iterable[object]) -> str:
    *others, last = map(str, things)
    return f"{', '.join(others)} and {last}" if others else last
