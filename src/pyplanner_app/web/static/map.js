// The room from above, in metres. AI2-THOR's z points up the page, so it is drawn as -y.

import { $, svg } from "./dom.js";

const CELL = 0.25;
const MARGIN = 0.2;
const SIGHT = 1.1;

const area = (object) => object.width * object.depth;

export function describe(object) {
  const states = [...object.states, object.held && "held", object.shut_in && "shut in"];
  const said = states.filter(Boolean).join(", ");
  return said ? `${object.type} (${said})` : object.type;
}

export function drawMap(scene, targetId, onClick) {
  const objects = scene.objects.filter((object) => object.type !== "Floor");
  const { x, z, heading } = scene.robot;
  const across = [x, ...objects.flatMap((o) => [o.x - o.width / 2, o.x + o.width / 2])];
  const along = [z, ...objects.flatMap((o) => [o.z - o.depth / 2, o.z + o.depth / 2])];
  for (const [cellX, cellZ] of scene.floor) {
    across.push(cellX);
    along.push(cellZ);
  }
  const [left, top] = [Math.min(...across) - MARGIN, Math.max(...along) + MARGIN];
  const [width, height] = [Math.max(...across) + MARGIN - left, top - Math.min(...along) + MARGIN];
  const unit = Math.max(width, height) / 100;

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
      click: () => onClick(object.id),
      pointerenter: () => { $("pointed").textContent = describe(object); },
      pointerleave: () => { $("pointed").textContent = ""; },
    };
    if (object.portable) {
      return svg("circle", { ...attributes, cx: object.x, cy: -object.z, r: 1.5 * unit });
    }
    const [w, d] = [Math.max(object.width, 2 * unit), Math.max(object.depth, 2 * unit)];
    const box = { x: object.x - w / 2, y: -object.z - d / 2, width: w, height: d, rx: unit / 2 };
    return svg("rect", { ...attributes, ...box });
  };
  // Small things are drawn last, so that they can be clicked.
  objects.sort((a, b) => a.portable - b.portable || b.shut_in - a.shut_in || area(b) - area(a));
  const cell = ([cx, cz]) => `M${cx - CELL / 2} ${-cz - CELL / 2}h${CELL}v${CELL}h${-CELL}z`;
  const points = scene.path.map(([a, b]) => `${a},${-b}`).join(" ");
  const edge = SIGHT * Math.SQRT1_2;

  $("map").setAttribute("viewBox", `${left} ${-top} ${width} ${height}`);
  $("map").replaceChildren(
    svg("path", { class: "floor", d: scene.floor.map(cell).join("") }),
    ...objects.filter((object) => !object.portable).map(shape),
    svg(
      "g",
      { class: "overlay" },
      labels(objects, 3.2 * unit),
      svg("polyline", { class: "path", points }),
      svg(
        "g",
        { transform: `translate(${x} ${-z}) rotate(${heading})` },
        svg("path", {
          class: "sight",
          d: `M0 0L${-edge} ${-edge}A${SIGHT} ${SIGHT} 0 0 1 ${edge} ${-edge}z`,
        }),
        svg("circle", { class: "robot", r: 3 * unit }),
      ),
    ),
    ...objects.filter((object) => object.portable).map(shape),
  );
}

/** The names of furniture, where they fit and cover nothing else. */
function labels(objects, size) {
  const taken = objects.filter((o) => o.portable).map((o) => ({ x: o.x, z: o.z, half: size / 2 }));
  const named = objects.filter((o) => !o.portable && !["Cabinet", "Drawer"].includes(o.type));
  return named.flatMap((object) => {
    const [text, x] = [object.type.replace(/.*(Table)$/, "$1"), object.x];
    const half = text.length * size * 0.29;
    const free = (z) => taken.every(
      (other) => Math.abs(other.x - x) > other.half + half || Math.abs(other.z - z) > size,
    );
    const reach = object.depth / 2 - size * 0.7;
    const z = [object.z, object.z - reach, object.z + reach].find(free);
    if (z === undefined || 2 * half > object.width || reach < size / 2) return [];
    taken.push({ x, z, half });
    // Browsers round a font that is a fraction of a unit high, so a larger one is scaled down.
    const transform = `translate(${x} ${-z}) scale(${size / 16})`;
    return svg("text", { transform, "font-size": 16 }, text);
  });
}
