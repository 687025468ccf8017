// The camera, the map and the target that a click in either sets.

import { get, getFile } from "./api.js";
import { $, button, el, guarded, option, words } from "./dom.js";
import { showFacts } from "./facts.js";
import { describe, drawMap } from "./map.js";

const HELP = "Click an object in the camera or on the map to say which one a task means.";

let scene = null;
let replaying = false;
let targetId = "";
let listed = "";
/** The target and the scene's objects as the close-up shows them. */
let photographed = "";

export const target = () => targetId;
export const hasPictures = () => scene?.mapped ?? false;
const closeUpKey = () => (targetId ? JSON.stringify([targetId, scene.objects]) : "");

function showPicture(image, file) {
  URL.revokeObjectURL(image.src);
  if (file) image.src = URL.createObjectURL(file);
  image.hidden = !file;
}

function showCamera(file, note = "") {
  showPicture($("camera"), file);
  $("camera-note").textContent = note;
}

/** With no picture, the reason stands in for it, and is thrown so that this is tried again. */
export async function refreshCamera() {
  try {
    const file = await getFile("/api/simulator/camera");
    if (!replaying) showCamera(file);
  } catch (error) {
    if (!replaying) showCamera(null, error.message);
    throw error;
  }
}

export async function refreshMap() {
  const next = await get("/api/simulator/map");
  if (replaying) return;
  scene = next;
  if (scene.objects.some((object) => object.id === targetId)) draw();
  else setTarget("");
}

/** Show a scene from a trace, or with `undefined` leave the replay. */
export function showRecorded(recorded) {
  replaying = recorded !== undefined;
  $("targeting").hidden = replaying || !hasPictures();
  if (!replaying) return;
  showCamera(null, "A trace holds states and no pictures.");
  if (recorded) show(recorded, "", () => {});
  else $("map").replaceChildren();
}

function show(shown, marked, onClick) {
  $("pictures").hidden = !shown.mapped;
  $("command").placeholder = shown.mapped ? "Place mug → CoffeeMachine" : "action argument …";
  showFacts(shown);
  if (!shown.mapped) return;
  const held = shown.objects.filter((object) => object.held).map((object) => object.type);
  const room = shown.rooms.length > 1 && `In the ${shown.robot.room}`;
  const about = [room, held.length > 0 && `Holding ${held.join(", ")}`];
  $("holding").textContent = about.filter(Boolean).join(" · ");
  drawMap(shown, marked, onClick);
}

const find = (id) => scene.objects.find((object) => object.id === id);

function draw() {
  show(scene, targetId, pointAt);
  listTargets();
  const object = find(targetId);
  $("targeting").hidden = !scene.mapped;
  $("target").value = targetId;
  $("targeted").hidden = !object;
  $("target-name").textContent = object?.name ?? "";
  $("target-help").textContent = object ? `${words(describe(object))}.` : HELP;
  $("close-up").classList.toggle("stale", photographed !== closeUpKey());
}

/** By the words that pick each out, and in a house room by room. */
function listTargets() {
  const named = scene.objects.map(({ id, name, room }) => ({ id, name, room }));
  if (listed === JSON.stringify(named)) return;
  listed = JSON.stringify(named);
  const kind = ({ id }) => find(id).type;
  named.sort((a, b) => kind(a).localeCompare(kind(b)) || a.name.localeCompare(b.name));
  const group = (room) => {
    const options = named.filter((one) => one.room === room).map((one) => option(one.id, one.name));
    return room ? el("optgroup", { label: words(room) }, options) : options;
  };
  const rooms = [...new Set(named.map((one) => one.room))].sort();
  $("target").replaceChildren(option("", "none"), ...rooms.flatMap(group));
}

/** Take the first of the things at one place of the map, and offer the others. */
function pointAt(ids) {
  setTarget(ids[0]);
  const instead = (id) => button(find(id).name, () => pointAt([...new Set([id, ...ids])]));
  $("beneath").replaceChildren(...ids.slice(1).filter(find).map(instead));
}

export function setTarget(id) {
  targetId = id;
  $("beneath").replaceChildren();
  showPicture($("close-up"), null);
  photographed = "";
  if (scene && !replaying) draw();
}

/** A robot that takes no close-ups shows none. */
export async function refreshCloseUp() {
  const [id, key] = [targetId, closeUpKey()];
  if (key === photographed) return;
  const path = `/api/simulator/close-up?${new URLSearchParams({ object_id: id })}`;
  const file = await getFile(path).catch(() => null);
  if (id !== targetId) return;
  photographed = key;
  showPicture($("close-up"), file);
  $("close-up").classList.toggle("stale", key !== closeUpKey());
}

$("target").addEventListener("change", () => setTarget($("target").value));
$("untarget").addEventListener("click", () => setTarget(""));
$("camera").addEventListener("click", guarded(async ({ offsetX, offsetY, target: image }) => {
  const share = (offset, size) => Math.min(1, Math.max(0, offset / size));
  const point = new URLSearchParams({
    x: share(offsetX, image.clientWidth),
    y: share(offsetY, image.clientHeight),
  });
  setTarget((await get(`/api/simulator/pick?${point}`)).object_id);
}));
