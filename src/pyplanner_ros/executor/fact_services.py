"""The services `get_facts` and `update_facts`, which do what PlanSys2's problem expert does."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from pyplanner_msgs.srv import GetFacts, UpdateFacts

from pyplanner.errors import ErrorCode, PlannerError, invalid
from pyplanner_ros.convert.fields import fill
from pyplanner_ros.convert.records import error_to_msg
from pyplanner_ros.executor.fact_store import Fact, FactStore, fact_text, parse_fact, spelled
from pyplanner_ros.executor.state_publisher import StatePublisher


class FactServices:
    """Both answer at once, even during a step. `require_active` raises if the node is not."""

    def __init__(
        self,
        node: Any,
        states: StatePublisher,
        store: FactStore | None,
        require_active: Callable[[], None],
    ) -> None:
        self._states, self._store, self._require_active = states, store, require_active
        node.create_service(GetFacts, "get_facts", self._guarded(self._get))
        node.create_service(UpdateFacts, "update_facts", self._guarded(self._update))

    def _guarded(self, serve: Callable[[Any, Any], object]) -> Callable[[Any, Any], Any]:
        def callback(request: Any, response: Any) -> Any:
            try:
                self._require_active()
                with self._store.lock if self._store else self._states.lock:
                    serve(request, response)
                    response.state = self._states.latest.to_msg()
            except PlannerError as error:
                error_to_msg(response, error)
            return response

        return callback

    def _get(self, request: Any, response: Any) -> None:
        store, wanted = self._store, request.predicate.strip()
        world = store.state() if store else self._states.observed
        if store and wanted:
            wanted = spelled(wanted, store.model.predicates, "predicate")

        def texts(facts: Iterable[Fact]) -> list[str]:
            return [fact_text(fact) for fact in sorted(facts) if wanted in ("", fact[0])]

        fill(
            response,
            facts=texts(world.facts),
            unknown=texts(world.unknown),
            trusted=texts(world.trusted),
            objects=[f"{obj.object_id} - {obj.object_type}" for obj in world.objects],
        )

    def _update(self, request: Any, response: Any) -> None:
        if not self._store:
            why = (
                "This executor's state comes from its own sensors or simulator, and cannot be set."
            )
            raise PlannerError(ErrorCode.UNSUPPORTED, why)
        self._store.update(
            add=map(parse_fact, request.add),
            remove=map(parse_fact, request.remove),
            add_objects=dict(map(_typed_name, request.add_objects)),
            remove_objects=[name.strip() for name in request.remove_objects],
        )


def _typed_name(text: str) -> tuple[str, str]:
    words = [word for word in text.split() if word != "-"]
    if len(words) not in (1, 2):
        raise invalid(f"{text[:200]!r} is not an object and its type, such as 'box9 - box'.")
    return words[0], (*words, "object")[1]
