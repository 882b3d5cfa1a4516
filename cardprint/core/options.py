"""House rules: the options that a game offers, and the values in force."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from cardprint.core.errors import CardprintError, either, misspelt, quoted
from cardprint.core.problems import Setting, house_rule

RuleValue = bool | int | str
HouseRules = Mapping[str, RuleValue]

YES_NO = (False, True)
MOST = 999_999
ANY_NUMBER = range(1, MOST + 1)
SYNONYMS = {"true": "yes", "on": "yes", "y": "yes", "false": "no", "off": "no", "n": "no"}


def spell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value)


@dataclass(frozen=True)
class Option:
    """One house rule. Deal codes hold a value's place in `values`, so new values go at the end."""

    name: str
    default: RuleValue
    values: Sequence[RuleValue]
    meaning: str

    @property
    def choices(self) -> str:
        if isinstance(self.values, range):
            return f"{self.values[0]} to {self.values[-1]}"
        return either(map(spell, self.values))

    def read(self, typed: RuleValue) -> RuleValue:
        word = spell(typed).strip().lower()
        word = SYNONYMS.get(word, word)
        problem = f"The house rule {self.name} can't be {quoted(spell(typed))}."
        parameter = f"rules.{self.name}"
        if isinstance(self.values, range):
            if word.isdecimal() and len(word) < 10 and int(word) in self.values:
                return int(word)
            raise CardprintError(f"{problem} Choose a whole number from {self.choices}.", parameter=parameter)
        spellings = {spell(value): value for value in self.values}
        if word not in spellings:
            raise misspelt(problem, word, spellings, parameter)
        return spellings[word]


def read_rules(texts: Iterable[str]) -> HouseRules:
    """House rules from texts like `OPTION=VALUE`."""
    rules: dict[str, str] = {}
    for rule in texts:
        option, equals, value = (part.strip() for part in rule.partition("="))
        if not equals:
            example = house_rule("reshuffles", 1)
            raise CardprintError(
                Setting("rules", quoted(rule)), " needs a value. Write it like ", example, "."
            )
        if rules.setdefault(option, value) != value:
            raise CardprintError(
                Setting("rules", quoted(option)), " is given twice, with different values. Keep one."
            )
    return rules


def option_name(typed: str) -> str:
    return typed.strip().lower().replace("_", "-")


def rules_in_force(options: Sequence[Option], chosen: HouseRules, game: str) -> HouseRules:
    """Every option's value: the chosen one where there is one, else the default."""
    by_name = {option.name: option for option in options}
    rules = {option.name: option.default for option in options}
    for typed, value in chosen.items():
        name = option_name(typed).removeprefix(f"{game}.")
        if name not in by_name:
            raise misspelt(f"{game} has no house rule {quoted(typed)}.", name, by_name, "rules")
        rules[name] = by_name[name].read(value)
    return rules


def departures(options: Sequence[Option], rules: HouseRules) -> HouseRules:
    """The rules in force that are not the default."""
    return {option.name: rules[option.name] for option in options if rules[option.name] != option.default}
