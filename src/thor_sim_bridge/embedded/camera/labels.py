"""Names written on a picture, so that a person can tell one box from another."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from thor_sim_bridge.embedded.body import Body

_FONT = cv2.FONT_HERSHEY_SIMPLEX
_STRIDE = 3
_MOST_LABELS = 24
_UNNAMED = ("Floor", "SinkBasin", "BathtubBasin")
_STATES = {
    "isToggled": "on",
    "isOpen": "open",
    "isDirty": "dirty",
    "isCooked": "cooked",
    "isBroken": "broken",
    "isPickedUp": "held",
}


def write_labels(
    frame: NDArray[np.uint8], owners: NDArray[np.int32], bodies: Sequence[Body]
) -> None:
    """Name the objects that show, loose ones first, without one label covering another.

    `owners` gives each pixel's index in `bodies` plus one. Fixtures of one type and state are
    named once.
    """
    height, width = owners.shape
    coarse = owners[::_STRIDE, ::_STRIDE]
    flat, count = coarse.ravel(), len(bodies) + 1
    rows, columns = np.indices(coarse.shape).reshape(2, -1)
    areas = np.bincount(flat, minlength=count)
    xs, ys = (np.bincount(flat, v, count) / np.maximum(areas, 1) for v in (columns, rows))
    shown = [
        n for n in np.flatnonzero(areas >= 2).tolist() if n and bodies[n - 1].type not in _UNNAMED
    ]
    shown.sort(key=lambda n: (not bodies[n - 1]["pickupable"], -areas[n]))
    scale = max(0.3, min(width, height) / 1300)
    taken: list[tuple[int, int, int, int]] = []
    written = set()
    for n in shown:
        body, x, y = bodies[n - 1], int(xs[n]), int(ys[n])
        text = _caption(body)
        if len(taken) == _MOST_LABELS or (text in written and not body["pickupable"]):
            continue
        if coarse[y, x] != n:  # The middle of a table's pixels is between its legs.
            own = np.flatnonzero(flat == n)
            nearest = own[np.hypot(columns[own] - x, rows[own] - y).argmin()]
            x, y = int(columns[nearest]), int(rows[nearest])
        (long, tall), _ = cv2.getTextSize(text, _FONT, scale, 1)
        long, tall, x, y = long + 4, tall + 5, x * _STRIDE, y * _STRIDE
        # A label goes on a large object, and above a small one so as not to hide it.
        radius = int(_STRIDE * areas[n] ** 0.5 * 0.6)
        lift = radius + tall if radius < long / 2 else tall // 2
        left = min(max(x - long // 2, 0), width - long)
        for top in (y - lift, y - lift - tall - 1, y + radius + 1):
            place = (left, top, left + long, top + tall)
            if left >= 0 and 0 <= top <= height - tall and not _touches(place, taken):
                _write(frame, text, place, (x, y), scale)
                taken.append(place)
                written.add(text)
                break


def _caption(body: Body) -> str:
    states = [word for field, word in _STATES.items() if body[field]]
    if body["isFilledWithLiquid"]:
        states.append(str(body["fillLiquid"] or "full"))
    if body["pickupable"] and body["temperature"] != "RoomTemp":
        states.append(body["temperature"].lower())
    caption = f"{body.type} ({', '.join(states)})" if states else body.type
    return caption.encode("ascii", "replace").decode()


def _touches(place: tuple[int, int, int, int], taken: list[tuple[int, int, int, int]]) -> bool:
    x0, y0, x1, y1 = place
    return any(
        x0 <= right and left <= x1 and y0 <= low and top <= y1 for left, top, right, low in taken
    )


def _write(
    frame: NDArray[np.uint8],
    text: str,
    place: tuple[int, int, int, int],
    anchor: tuple[int, int],
    scale: float,
) -> None:
    x0, y0, x1, y1 = place
    if not y0 <= anchor[1] <= y1:
        edge = y1 if anchor[1] > y1 else y0
        cv2.line(frame, (anchor[0], edge), (anchor[0], (anchor[1] + edge) // 2), (30, 30, 30))
    frame[y0:y1, x0:x1] //= 3
    cv2.putText(frame, text, (x0 + 2, y1 - 4), _FONT, scale, (255, 255, 255), 1, cv2.LINE_AA)
