"""The difference between two states as a `StateUpdate`, and the later state from it."""

from __future__ import annotations

from collections.abc import Iterable

from pyplanner_msgs import msg as msgs

from pyplanner.world import WorldObject, WorldState
from pyplanner_ros.convert import world as convert
from pyplanner_ros.convert.cdr import plain
from pyplanner_ros.convert.fields import fill, take
from pyplanner_ros.convert.layout import layout_from_msg, layout_to_msg

EMPTY = WorldState()
"""The state with sequence number 0, from which a whole state is an update."""

_Update, _Object, _Fact = map(plain, (msgs.StateUpdate, msgs.ObjectState, msgs.Fact))


def update_to_msg(base: WorldState, world: WorldState, boot_id: str) -> msgs.StateUpdate:
    """What turns `base` into `world`, as a plain message. The caller sets the header's stamp."""
    old, new = base.by_id, world.by_id
    changed, visible, interactable = [], [], []
    for obj in [obj for key, obj in new.items() if old.get(key) is not obj]:
        before = old.get(obj.object_id)
        if before is None or convert.all_but_view(before) != convert.all_but_view(obj):
            changed.append(convert.object_to_msg(obj, world.agent.position, _Object))
            continue
        if before.visible != obj.visible:
            visible.append(obj.object_id)
        if before.is_interactable != obj.is_interactable:
            interactable.append(obj.object_id)
    msg = convert.fill_state(_Update(base=base.sequence, objects=changed), world, boot_id)
    msg.unknown, msg.trusted = _facts_to_msg(world.unknown), _facts_to_msg(world.trusted)
    if list(old) != list(new):
        fill(msg, removed=[key for key in old if key not in new])
        if [key for key in old | new if key in new] != list(new):
            fill(msg, order=list(new))
    if base.facts is not world.facts:
        msg.facts_added = _facts_to_msg(world.facts - base.facts)
        msg.facts_removed = _facts_to_msg(base.facts - world.facts)
    if base.layout is not world.layout and base.layout != world.layout:
        msg.layout_changed, msg.layout = True, layout_to_msg(world.layout)
    msg.visible_flipped, msg.interactable_flipped = visible, interactable
    return msg


def update_from_msg(base: WorldState, msg: msgs.StateUpdate) -> WorldState:
    """The later state, in which an unchanged object is the same Python object.

    Raises `KeyError` if the update speaks of an object that `base` lacks.
    """
    objects: dict[str, WorldObject] = base.by_id.copy()
    for key in msg.removed:
        del objects[key]
    for changed in msg.objects:
        objects[changed.object_id] = convert.object_from_msg(changed)
    visible, interactable = set(msg.visible_flipped), set(msg.interactable_flipped)
    for key in visible | interactable:
        obj = objects[key]
        objects[key] = convert.with_view(
            obj, obj.visible != (key in visible), obj.is_interactable != (key in interactable)
        )
    if msg.order:
        objects = {key: objects[key] for key in msg.order}
    facts = base.facts
    if msg.facts_added or msg.facts_removed:
        facts = facts - _facts_from_msg(msg.facts_removed) | _facts_from_msg(msg.facts_added)
    return WorldState(
        objects=tuple(objects.values()),
        agent=convert.agent_from_msg(msg.agent),
        epoch=msg.id.epoch,
        sequence=msg.id.sequence,
        facts=facts,
        unknown=_facts_from_msg(msg.unknown),
        trusted=_facts_from_msg(msg.trusted),
        layout=layout_from_msg(msg.layout) if msg.layout_changed else base.layout,
        **take(msg, convert.WORLD_FIELDS),
    )


def _facts_to_msg(facts: Iterable[tuple[str, ...]]) -> list[msgs.Fact]:
    return [_Fact(predicate=fact[0], args=fact[1:]) for fact in sorted(facts)]


def _facts_from_msg(facts: Iterable[msgs.Fact]) -> frozenset[tuple[str, ...]]:
    return frozenset((fact.predicate, *fact.args) for fact in facts)
