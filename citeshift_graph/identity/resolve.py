"""The one function that maps a block of entries to works. Its answer does not depend on their order."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from citeshift_graph.identity.entries import Entry
from citeshift_graph.identity.keys import ID_SLOTS, Slot
from citeshift_graph.identity.likeness import Profile, agreement, clash
from citeshift_graph.identity.names import HASH, Ruling
from citeshift_graph.identity.works import Member, Work, describe, precedence
from citeshift_graph.loaders.records import Kind

REASONS = ("PMID", "DOI", "PMCID", "source id", "author and place", "title or source")
# A key on thousands of records is judged against this many of them, so no block takes quadratic time.
_PANEL = 100
_Ids = dict[object, set[object]]


class _Candidate:
    """An entry on its way into a work."""

    def __init__(self, entry: Entry) -> None:
        self.entry = entry
        self.keys = list(entry.keys)
        self.reasons: list[str] = []
        self.group = _Group(self)

    @cached_property
    def profile(self) -> Profile:
        return Profile(self.entry.record)


class _Group:
    def __init__(self, first: _Candidate) -> None:
        self.members = [first]
        self.ids: _Ids = {}  # by scheme: two groups with other ids of one scheme stay apart
        self.soft_ids: _Ids = {}  # DOIs and PMCIDs: other ones only raise the bar for a join
        self.sides: set[tuple[int, bool]] = set()  # of "different" rulings

    def admits(self, other: "_Group", *, forced: bool = False) -> bool:
        if any((ruling, not side) in other.sides for ruling, side in self.sides):
            return False
        return forced or not _other_ids(self.ids, other.ids)


def resolve(block: Sequence[Entry], rulings: Sequence[Ruling] = ()) -> list[Work]:
    """Entries that PubMed has withdrawn, and the withdrawals, belong to no work."""
    standing = _standing(block)
    if len(standing) == 1 and not rulings:
        return [describe([Member(standing[0])], set())]
    candidates = [_Candidate(entry) for entry in sorted(standing, key=precedence)]
    for slot in ID_SLOTS:
        for carriers in _sharing(candidates, slot):
            for candidate in _contradicted(carriers):
                candidate.keys[slot] = 0
    _obey(candidates, rulings)
    for slot in Slot:
        for carriers in _sharing(candidates, slot):
            _join(carriers, slot)
    groups = dict.fromkeys(candidate.group for candidate in candidates)
    taken: set[str] = set()
    return [describe(_members(group), taken) for group in groups]


def _standing(block: Sequence[Entry]) -> Sequence[Entry]:
    withdrawn = {
        entry.record.pmid for entry in block if entry.account and entry.account.kind == Kind.DELETION
    }
    if not withdrawn:
        return block
    return [
        entry
        for entry in block
        if not (
            entry.account
            and entry.account.kind in (Kind.DELETION, Kind.PUBMED)
            and entry.record.pmid in withdrawn
        )
    ]


def _sharing(candidates: Iterable[_Candidate], slot: Slot) -> list[list[_Candidate]]:
    by_key = defaultdict(list)
    for candidate in candidates:
        if key := candidate.keys[slot]:
            by_key[key].append(candidate)
    return [carriers for carriers in by_key.values() if len(carriers) > 1]


def _contradicted(carriers: list[_Candidate]) -> list[_Candidate]:
    """Those who clash with at least half of the id's carriers, or with the work's own record if it is here."""
    described = [
        carrier
        for carrier in carriers
        if (record := carrier.entry.record).title or record.authors or record.text
    ]
    own = [carrier for carrier in described if carrier.entry.account]
    # Among own records the best one is right, so an article never loses its id to a stray claim on it.
    panel = own[:1] or described[:_PANEL]
    return [
        carrier
        for carrier in described
        if 2 * sum(clash(carrier.profile, other.profile) for other in panel if other is not carrier)
        >= len(panel)
        and not _another_version(carrier, panel[0])
    ]


def _another_version(a: _Candidate, b: _Candidate) -> bool:
    """Own records with one PMID, or one id and one first author, are one article however it was retitled."""
    return bool(a.entry.account and b.entry.account) and (
        a.entry.record.pmid == b.entry.record.pmid != "" or a.profile.surname == b.profile.surname != ""
    )


def _obey(candidates: list[_Candidate], rulings: Sequence[Ruling]) -> None:
    named = [
        [[candidate for candidate in candidates if name.fits(candidate.entry)] for name in sorted(ruling[:2])]
        for ruling in rulings
    ]
    for index, (ruling, (firsts, seconds)) in enumerate(zip(rulings, named, strict=True)):
        if ruling.same:
            continue
        # A record that carries both ids keeps the better one.
        weaker = max(ruling.first, ruling.second)
        for candidate in seconds:
            if candidate in firsts and weaker.slot != HASH:
                candidate.keys[weaker.slot] = 0
            else:
                candidate.group.sides.add((index, True))
        for candidate in firsts:
            candidate.group.sides.add((index, False))
    for candidate in candidates:
        _note_ids(candidate)
    for ruling, sides in zip(rulings, named, strict=True):
        if ruling.same and all(sides):
            first, second = (
                max(side, key=lambda candidate: name.slot == HASH or bool(candidate.keys[name.slot]))
                for name, side in zip(sorted(ruling[:2]), sides, strict=True)
            )
            if first.group is not second.group and first.group.admits(second.group, forced=True):
                _merge(first, second, "correction")


def _note_ids(candidate: _Candidate) -> None:
    record, group = candidate.entry.record, candidate.group
    if candidate.keys[Slot.PMID]:
        group.ids["pmid"] = {record.pmid}
    if candidate.keys[Slot.SOURCE]:
        group.ids[record.source_id.partition(":")[0]] = {record.source_id}
    group.soft_ids = {slot: {candidate.keys[slot]} for slot in (Slot.DOI, Slot.PMCID) if candidate.keys[slot]}


def _join(carriers: list[_Candidate], slot: Slot) -> None:
    """Each group joins the one earlier group that suits it best. Those that suit two equally keep together."""
    by_group = defaultdict(list)
    for carrier in carriers:
        by_group[carrier.group].append(carrier)
    if len(by_group) == 1:
        return
    by_id = slot in ID_SLOTS
    speakers = [max(members, key=lambda member: member.profile.detail) for members in by_group.values()]
    speakers.sort(
        key=lambda speaker: (bool(speaker.group.ids), bool(speaker.group.soft_ids), speaker.profile.detail),
        reverse=True,
    )
    apart: list[_Candidate] = []
    undecided: set[_Candidate] = set()
    for speaker in speakers:
        rivals = [other for other in apart[:_PANEL] if other.group.admits(speaker.group)]
        settled = by_id and len(rivals) == 1
        scores = [1] if settled else [by_id + _agreement(other, speaker) for other in rivals]
        best = max(scores, default=0)
        if best and (by_id or scores.count(best) == 1):
            _merge(rivals[scores.index(best)], speaker, REASONS[slot])
        elif alike := [
            other for other, score in zip(rivals, scores, strict=True) if score and other in undecided
        ]:
            _merge(alike[0], speaker, REASONS[slot])
        else:
            apart.append(speaker)
            if best:
                undecided.add(speaker)


def _agreement(a: _Candidate, b: _Candidate) -> int:
    return agreement(a.profile, b.profile, other_ids=_other_ids(a.group.soft_ids, b.group.soft_ids))


def _other_ids(a: _Ids, b: _Ids) -> bool:
    return any(ids.isdisjoint(b.get(scheme, ids)) for scheme, ids in a.items())


def _merge(anchor: _Candidate, joiner: _Candidate, reason: str) -> None:
    joiner.reasons.append(reason)
    small, large = sorted((joiner.group, anchor.group), key=lambda group: len(group.members))
    for member in small.members:
        member.group = large
    large.members += small.members
    large.sides |= small.sides
    for kept, added in [(large.ids, small.ids), (large.soft_ids, small.soft_ids)]:
        for scheme, ids in added.items():
            kept.setdefault(scheme, set()).update(ids)


def _members(group: _Group) -> list[Member]:
    return [
        Member(
            member.entry,
            "; ".join(member.reasons),
            tuple(slot for slot in ID_SLOTS if member.entry.keys[slot] != member.keys[slot]),
        )
        for member in sorted(group.members, key=lambda member: precedence(member.entry))
    ]
