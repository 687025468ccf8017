// The scene from above, in metres. AI2-THOR's z points up the page, so it is drawn as -y.

import { $, svg } from "./dom.js";

const CELL = 0.25;
const MARGIN = 0.2;
const SAME_PLACE = 0.12;
const SIGHT = 1.1;

const area = (object) => object.width * object.depth;

export function describe(object) {
  const states = [...object.states, object.held && "held", object.shut_in && "shut in"];
  const said = states.filter(Boolean).join(", ");
  return said ? `${object.name} (${said})` : object.name;
}

/** `onClick` gets the ids of all that lies under the pointer, the one drawn last first. */
export function drawMap(scene, targetId, onClick) {
  const objects = scene.objects.filter((object) => object.type !== "Floor").map((o) => ({ ...o }));
  const rooms = scene.rooms.length > 1 ? scene.rooms : [];
  spreadStacks(objects);
  const { x, z, heading } = scene.robot;
  const across = [x, ...objects.flatMap((o) => [o.x - o.width / 2, o.x + o.width / 2])];
  const along = [z, ...objects.flatMap((o) => [o.z - o.depth / 2, o.z + o.depth / 2])];
  for (const [cellX, cellZ] of [...scene.floor, ...rooms.flatMap((room) => room.outline)]) {
    across.push(cellX);
    along.push(cellZ);
  }
  const [left, top] = [Math.min(...across) - MARGIN, Math.max(...along) + MARGIN];
  const [width, height] = [Math.max(...across) + MARGIN - left, top - Math.min(...along) + MARGIN];
  const unit = Math.max(width, height) / 100;
  const dot = Math.min(1.5 * unit, 0.12);

  const shape = (object) => {
    const classes = {
      object: true,
      fixed: !object.portable,
      portable: object.portable,
      "shut-in": object.shut_in,
      active: object.states.includes("on") || object.states.includes("open"),
      targeted: object.id === targetId,
    };
    const attributes = {
      class: Object.keys(classes).filter((name) => classes[name]).join(" "),
      "data-id": object.id,
      click: ({ clientX, clientY }) => {
        const beneath = document.elementsFromPoint(clientX, clientY).map((one) => one.dataset.id);
        onClick([...new Set([object.id, ...beneath.filter(Boolean)])]);
      },
      pointerenter: () => { $("pointed").textContent = describe(object); },
      pointerleave: () => { $("pointed").textContent = ""; },
    };
    if (object.portable) {
      return svg("circle", { ...attributes, cx: object.x, cy: -object.z, r: dot });
    }
    const rectangle = ([x0, z0, x1, z1]) => {
      const [w, d] = [Math.max(x1 - x0, dot), Math.max(z1 - z0, dot)];
      return `M${(x0 + x1 - w) / 2} ${-(z0 + z1 + d) / 2}h${w}v${d}h${-w}z`;
    };
    return svg("path", { ...attributes, d: object.parts.map(rectangle).join("") });
  };
  // Small things are drawn last, so that they can be clicked.
  objects.sort((a, b) => a.portable - b.portable || b.shut_in - a.shut_in || area(b) - area(a));
  const cell = ([cx, cz]) => `M${cx - CELL / 2} ${-cz - CELL / 2}h${CELL}v${CELL}h${-CELL}z`;
  const line = (points) => points.map(([a, b]) => `${a},${-b}`).join(" ");
  const door = ({ x: cx, z: cz, width: wide, shut }) => (
    svg("circle", { class: shut ? "door shut" : "door", cx, cy: -cz, r: wide / (shut ? 5 : 2.5) })
  );
  const edge = SIGHT * Math.SQRT1_2;

  $("pointed").textContent = "";
  $("map").setAttribute("viewBox", `${left} ${-top} ${width} ${height}`);
  $("map").replaceChildren(
    ...rooms.map((room) => svg("polygon", { class: "room", points: line(room.outline) })),
    svg("path", { class: "floor", d: scene.floor.map(cell).join("") }),
    ...scene.doors.map(door),
    ...objects.filter((object) => !object.portable).map(shape),
    svg(
      "g",
      { class: "overlay" },
      labels(objects, 3.2 * unit),
      rooms.map((room) => text(room.name, room, 4 * unit, "room-name")),
      svg("polyline", { class: "path", points: line(scene.path) }),
      svg(
        "g",
        { transform: `translate(${x} ${-z}) rotate(${heading})` },
        svg("path", {
          class: "sight",
          d: `M0 0L${-edge} ${-edge}A${SIGHT} ${SIGHT} 0 0 1 ${edge} ${-edge}z`,
        }),
        svg("circle", { class: "robot", r: Math.min(3 * unit, 0.25) }),
      ),
    ),
    ...objects.filter((object) => object.portable).map(shape),
  );
}

/** Things that stand one above the other, such as drawers, share their place: the top one first. */
function spreadStacks(objects) {
  const alike = (a, b) => a.type === b.type && Math.hypot(a.x - b.x, a.z - b.z) < SAME_PLACE;
  const left = new Set(objects.filter((object) => !object.portable && object.parts.length === 1));
  for (const first of left) {
    const stack = [...left].filter((other) => alike(first, other)).sort((a, b) => b.y - a.y);
    const [[x0, z0, x1, z1]] = first.parts;
    const depth = (z1 - z0) / stack.length;
    stack.forEach((object, n) => {
      object.parts = [[x0, z1 - (n + 1) * depth, x1, z1 - n * depth]];
      left.delete(object);
    });
  }
}

/** Browsers round a font that is a fraction of a unit high, so a larger one is scaled down. */
function text(words, { x, z }, size, kind) {
  const transform = `translate(${x} ${-z}) scale(${size / 16})`;
  return svg("text", { class: kind, transform, "font-size": 16 }, words);
}

/** The names of furniture, where they fit and cover nothing else. */
function labels(objects, size) {
  const taken = objects.filter((o) => o.portable).map((o) => ({ x: o.x, z: o.z, half: size / 2 }));
  const named = objects.filter((o) => !o.portable && !["Cabinet", "Drawer"].includes(o.type));
  return named.flatMap((object) => {
    const cover = ([x0, z0, x1, z1]) => (x1 - x0) * (z1 - z0);
    const [x0, z0, x1, z1] = object.parts.reduce((a, b) => (cover(b) > cover(a) ? b : a));
    const name = object.type.replace(/.*(Table)$/, "$1");
    const [x, middle] = [(x0 + x1) / 2, (z0 + z1) / 2];
    const half = name.length * size * 0.29;
    const free = (z) => taken.every(
      (other) => Math.abs(other.x - x) > other.half + half || Math.abs(other.z - z) > size,
    );
    const reach = (z1 - z0) / 2 - size * 0.7;
    const z = [middle, middle - reach, middle + reach].find(free);
    if (z === undefined || 2 * half > x1 - x0 || reach < size / 2) return [];
    taken.push({ x, z, half });
    return text(name, { x, z }, size);
  });
}
