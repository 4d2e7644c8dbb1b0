"""Facts into sentences. All the grammar is here, and a game gives only phrases.

A phrase is a sentence in the past tense, with no capital or stop, and with slots:

    {who} {whom} {what} {using} {where} {amount} {rounds}    a fact's terms, as a list
    {whom:they} {who:them} {who:their}    a person as subject, object or owner
    {who:own}            `his`, of the sentence's own subject
    {who:name}           never a pronoun, and with no introduction
    {who:was|were}       agrees with it; `{who:| each}` gives nothing for one
    {where:the}          `the well`
    {where:once}         counts as unfilled if the paragraph's last `where` was the same
    {amount:words}       `three`
    {amount:more}        `another 50`, just after the same people had some
    {why} {why:for}      the player's reason, with the preposition to use if it is a thing
    [ at {amount}]       left out unless its slots are filled

Of the phrases whose slots a fact can fill, those that say the most of it are the alternatives.
A reason goes at the end if none has a place for it.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from zlib import crc32

from msgspec.structs import replace

from rollbook.domain.names import listed
from rollbook.projections.story import english
from rollbook.projections.story.facts import SLOTS, Fact, Kind, Noun, Person, Quote, Term
from rollbook.projections.story.reasons import fitted

_SLOT = re.compile(r"\{(\w+)(?::([^}]*))?\}")
_OPTIONAL = re.compile(r"\[([^]]*)\]")
_CASES = ("they", "them", "their")
_PRONOUNS = {"male": ("he", "him", "his"), "female": ("she", "her", "her")}
_PRONOUNS["beast"] = ("it", "it", "its")
_SUBJECT = "{who} "
_LEADS = re.compile(r"(?:[^,]*, )?\{who\} ")
"""`who` is the subject of the main clause."""
_AGAIN = (" once more", " yet again")
MOST_PRONOUNS_IN_A_ROW = 2


@cache
def _alternatives(kind: Kind, filled: frozenset[str], has_reason: bool) -> list[str]:
    def slots(phrase: str) -> set[str]:
        return {found[1] for found in _SLOT.finditer(phrase)} - {"why"}

    def settled(phrase: str) -> str:
        return _OPTIONAL.sub(lambda part: part[1] if slots(part[1]) <= filled else "", phrase)

    def fit(phrase: str) -> tuple[int, bool]:
        return len(slots(phrase)), has_reason and "{why" in phrase

    possible = [it for it in map(settled, kind.phrases) if slots(it) <= filled]
    best = max(map(fit, possible), default=None)
    return [it if "{why" in it else f"{it}{{why}}" for it in possible if fit(it) == best]


def _pronouns(people: Sequence[Term]) -> tuple[str, str, str]:
    one = people[0]
    gender = one.gender if len(people) == 1 and isinstance(one, Person) else ""
    return _PRONOUNS.get(gender, _CASES)


def _could_be_taken_for(other: Person, person: Person) -> bool:
    """Any pronoun might mean someone whose gender is not known."""
    genders = {other.gender, person.gender}
    is_unclear = len(genders) == 1 or not genders <= _PRONOUNS.keys()
    return other.id != person.id and is_unclear


class Speaker:
    """Words one chapter, and remembers whom it has named. `facts` are all that it will say.

    A reason that is the chapter's `title` goes without saying.
    """

    def __init__(self, facts: Iterable[Fact] = (), title: str = "") -> None:
        self._title = title.casefold()
        people = {it.id: it for fact in facts for it in fact.people()}
        self._has_company = len(people) > 1
        self._namesakes = Counter(
            english.short_name(it.name) for it in people.values() if not it.common
        )
        self._known: set[tuple[str, str]] = set()
        self._creatures: dict[str, list[str]] = {}
        self._last: Fact | None = None
        self._said: Counter[Fact] = Counter()
        self._last_phrases: dict[Kind, str] = {}
        self._plural: dict[str, bool] = {}
        self.new_paragraph()

    def new_paragraph(self) -> None:
        self._before: list[Person] = []
        self._now: list[Person] = []
        self._subject: tuple[Term, ...] = ()
        self._where: tuple[Term, ...] = ()
        self._pronouns_in_a_row = 0
        self._is_crowded = self._was_crowded = False
        """Someone may have been mentioned who is no `Person`, as in a player's words."""
        self._joint = ""
        """What would join a clause to the last sentence, if it can take one."""

    def say(self, fact: Fact, *, may_run_on: bool = False) -> tuple[str, bool]:
        """A sentence with no stop; or, with True, a clause that goes on the end of the last."""
        understood = (self._title, self._last.why.casefold() if self._last else "")
        why = "" if fact.why.casefold() in understood else fact.why
        phrase = self._phrase(fact, bool(why))
        runs_on = may_run_on and bool(self._joint) and fact.who == self._subject
        runs_on = runs_on and phrase.startswith(_SUBJECT) and not _has_clauses(phrase, fact)
        if runs_on:
            phrase = f"{self._joint}{phrase.removeprefix(_SUBJECT)}"
        else:
            self._before, self._now, self._plural = self._now, [], {}
            self._was_crowded, self._is_crowded = self._is_crowded, False
        text = _SLOT.sub(lambda slot: self._slot(fact, why, slot), phrase)
        text += f" {english.how_often(fact.times)}" if fact.times > 1 else ""
        text += self._again(fact) if fact.kind.recurs else ""
        leads = _LEADS.match(phrase)
        main = text.partition(", ")[2] if leads and "," in leads[0] else text
        is_plain = leads and not why and not re.search("[,:;?]", main)
        self._joint = (", and " if re.search(" and | who ", main) else " and ") if is_plain else ""
        self._subject = fact.who if leads or runs_on else ()
        self._last, self._where = fact, fact.where or self._where
        return (text if runs_on else text[0].upper() + text[1:]), runs_on

    def _again(self, fact: Fact) -> str:
        """For what this chapter has already told in the same terms."""
        gist = replace(fact, rounds=(), sources=())
        before = self._said[gist]
        self._said[gist] += 1
        return _AGAIN[(before - 1) % 2] if before and fact.times == 1 and not fact.why else ""

    def _follows_its_like(self, fact: Fact) -> bool:
        last = self._last
        return bool(last and last.kind is fact.kind and {*fact.who} <= {*last.who})

    def _phrase(self, fact: Fact, has_reason: bool) -> str:
        """By a hash of what it says, so that a what-if or an excerpt words it the same way."""
        filled = frozenset(it for it in SLOTS if fact.terms(it))
        if fact.where == self._where and "{where:once}" in fact.kind.phrases[0]:
            filled -= {"where"}
        phrases = _alternatives(fact.kind, filled, has_reason)
        if (
            fact.kind.climax
            and self._last
            and self._last.who == fact.who
            and self._last.using == fact.using
        ):
            # The weapon has just been named.
            phrases = _alternatives(fact.kind, filled - {"using"}, has_reason) or phrases
        if len(phrases) == 1:
            return phrases[0]
        place = crc32(ascii((fact.year, sorted(fact.ids()), fact.what, fact.why)).encode())
        if phrases[place % len(phrases)] == self._last_phrases.get(fact.kind):
            place += 1
        self._last_phrases[fact.kind] = phrase = phrases[place % len(phrases)]
        return phrase

    def _slot(self, fact: Fact, why: str, slot: re.Match[str]) -> str:
        name, form = slot[1], slot[2] or ""
        if name == "why":
            self._is_crowded |= bool(why)
            is_doer = slot.string.startswith((_SUBJECT, " and ", ", and ")) and not fact.whom
            return fitted(why, form, _pronouns(fact.who)[0] if is_doer else "") if why else ""
        terms = fact.terms(name)
        if "|" in form:
            is_verb = not form.startswith("|")
            return form.split("|")[_are_several(terms) or (is_verb and name in self._plural)]
        if form == "own":
            return _pronouns(terms)[2]
        if form == "more":
            return "another " * self._follows_its_like(fact) + self._term(terms[0], "")
        form = form or ("they" if name == "who" else "them")
        if form in _CASES and (pronoun := self._pronoun(terms, form, opens=slot.start() == 0)):
            self._plural |= {name: True} if pronoun == "they" else {}
            return pronoun
        words = self._band(terms) or self._fellows(terms)
        words = words or listed([self._term(it, form) for it in terms])
        return f"{words}'s" if form == "their" else words

    def _pronoun(self, terms: tuple[Term, ...], case: str, *, opens: bool) -> str:
        """Only for the last subject, or someone in this sentence, and only if it fits no other."""
        person = terms[0]
        if len(terms) > 1 or not isinstance(person, Person):
            return ""
        is_here = any(it.id == person.id for it in self._now)
        around = self._now if is_here else [*self._before, *self._now]
        if person.gender not in _PRONOUNS and self._has_company:
            return ""  # `they` might mean any of them together
        is_clear = not (self._is_crowded or any(_could_be_taken_for(it, person) for it in around))
        if not is_here:
            is_clear &= self._subject == terms and not self._was_crowded
            is_clear &= self._pronouns_in_a_row < MOST_PRONOUNS_IN_A_ROW
        if opens:
            self._pronouns_in_a_row = self._pronouns_in_a_row + 1 if is_clear else 0
        if not is_clear:
            return ""
        self._now.append(person)
        return _pronouns(terms)[_CASES.index(case)]

    def _band(self, terms: tuple[Term, ...]) -> str:
        """`three Saxons` or `three more` where all are new; else `both`, or `two of them`."""
        band = [it for it in terms if isinstance(it, Person) and it.common]
        if len(band) != len(terms) or len(band) < 2 or len({it.name for it in band}) > 1:
            return ""
        name, known = band[0].name, self._creatures.get(band[0].name, [])
        met, others = sum(it.id in known for it in band), len(known)
        if 0 < met < len(band):
            return ""
        for it in band:
            self._named(it, introduce=False)
        many, plural = english.number_word(len(band)), english.plural(name)
        if not met:
            return f"{many} more {plural}" if others else f"{many} {plural}"
        if met < others:
            return f"{many} of the {plural}"
        return f"both {plural}" if met == 2 else f"all {many} {plural}"

    def _fellows(self, terms: tuple[Term, ...]) -> str:
        """`the thugs Ilya and Stoat`, where all are new."""
        new = [it for it in terms if isinstance(it, Person) and not self._knows(it) and not it.of]
        roles = {it.role for it in new}
        if len(new) != len(terms) or len(new) < 2 or len(roles) > 1 or not all(roles):
            return ""
        names = listed([self._named(it, introduce=False) for it in new])
        return f"the {english.plural(new[0].role)} {names}"

    def _knows(self, person: Person) -> bool:
        return (person.id, person.name) in self._known

    def _term(self, term: Term, form: str) -> str:
        match term:
            case Person():
                return self._named(term, introduce=form != "name")
            case Noun():
                return english.definite(term.word) if form == "the" else english.quantity(term)
            case Quote():
                self._is_crowded = True
                return f"“{term.text}”"
            case int():
                return english.number_word(term) if form == "words" else f"{term:,}"
        return english.definite(term) if form == "the" else term

    def _named(self, person: Person, *, introduce: bool) -> str:
        short = english.short_name(person.name)
        is_known, is_unique = self._knows(person), self._namesakes[short] < 2
        words = short if is_known and is_unique else person.name
        if person.common:
            words = self._creature(person, is_known)
        elif introduce and person.of and not (is_known and is_unique):
            whose = self._pronoun((person.of,), "their", opens=False)
            whose = whose or f"{self._named(person.of, introduce=False)}'s"
            words = f"{whose} {person.role} {person.name}"
        elif introduce and person.role and not is_known and person.role not in words.lower():
            words = f"{words} the {person.role}"
        self._known.add((person.id, person.name))
        self._now.append(person)
        return words

    def _creature(self, it: Person, is_known: bool) -> str:
        fellows = self._creatures.setdefault(it.name, [])
        fellows += [] if is_known else [it.id]
        is_alone = len(fellows) == 1 or (is_known and self._lately_named(it.name) == {it.id})
        noun = (
            it.name if is_alone else f"{english.ordinal_word(fellows.index(it.id) + 1)} {it.name}"
        )
        return f"the {noun}" if is_known else english.with_article(noun)

    def _lately_named(self, name: str) -> set[str]:
        return {it.id for it in (*self._before, *self._now) if it.name == name}


def _has_clauses(phrase: str, fact: Fact) -> bool:
    """A string may be a clause too, as a rules file's words are."""
    clauses = (it for it in (*fact.what, *fact.using) if isinstance(it, str))
    return any(re.search(", | and ", it) for it in (phrase, *clauses))


def _are_several(terms: tuple[Term, ...]) -> bool:
    return len(terms) > 1 or (isinstance(terms[0], Noun) and terms[0].number != 1)


def ended(sentence: str) -> str:
    """Players' words may end a sentence with a stop of their own."""
    if re.search(r"://\S*$", sentence) and not sentence.endswith((")", "”")):
        return sentence
    return sentence if sentence.rstrip("\"'”’").endswith((".", "!", "?", "…")) else f"{sentence}."


def alone(fact: Fact) -> str:
    """A sentence that needs no other."""
    return ended(Speaker().say(fact)[0])
