"""Advice for each seat, and a sheet of the techniques for the whole table."""

from cardprint.core.options import HouseRules
from cardprint.games.eights.diagram import held
from cardprint.games.eights.player import Learnt, best_plays, by_precedence, lessons
from cardprint.games.eights.rules import EightsRules, Position, View
from cardprint.games.eights.techniques import techniques_for
from cardprint.kinds.sheet import Sheet
from cardprint.kinds.table.pictures import seat_name
from cardprint.kinds.technique import technique_panel
from cardprint.page.document import Block, FoldLine, Listing, Panel, Paragraph, Spring
from cardprint.page.text import Phrase, phrase
from cardprint.page.voice import Voice

MOST_TIPS = 3


def hint_sheet(rules: EightsRules, start: Position, say: Voice) -> Sheet:
    blocks: list[Block] = [Paragraph(say("hints.lead"))]
    for seat in range(len(start.hands)):
        view, leads = rules.view(start, seat), seat == start.turn
        opening = [phrase("hints.opening", starter=view.top, fits=held(view.fits))] if leads else []
        words = (
            Paragraph(say("hints.seat", seat=seat_name(seat), tips=opening)),
            Listing(tuple(map(say, tips(view, techniques_for(rules), leads=leads)))),
        )
        blocks += [Panel((FoldLine(say("page.cut"), say(seat_name(seat))), *words)), Spring()]
    return Sheet("hints.title", blocks, size=12)


def tips(view: View, learnt: Learnt, *, leads: bool) -> list[Phrase]:
    """What the techniques say of one hand. The seat that leads is first told why to play which card."""
    plays = best_plays(view, learnt) if leads else []
    said = {lesson.technique: lesson.remark for play in plays[:1] for lesson in lessons(view, play, learnt)}
    for technique in learnt:
        if technique not in said and (advice := technique.advice(view)):
            said[technique] = advice
    told = [phrase("hints.tip", technique=technique.title, words=words) for technique, words in said.items()]
    return told[:MOST_TIPS]


def ideas_sheet(rules: EightsRules, house_rules: HouseRules, say: Voice) -> Sheet:
    learnt = techniques_for(rules)
    blocks = (
        *say.blocks("hints.ideas_lead"),
        *(technique_panel(technique, house_rules, say, "hints.idea_heading") for technique in learnt),
        *say.blocks("hints.precedence", techniques=[technique.title for technique in by_precedence(learnt)]),
    )
    return Sheet("hints.ideas_title", blocks, size=12)
