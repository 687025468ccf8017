// The camera, the map and the target that a click in either sets.

import { get, getFile } from "./api.js";
import { $, guarded, option } from "./dom.js";
import { describe, drawMap } from "./map.js";

const HELP = "Click an object in the camera or on the map to say which one a task means.";

let scene = null;
let replaying = false;
let targetId = "";
let listed = "";
/** Of the picture on show. The element itself reports 0 by 0 while the next one loads. */
let cameraSize = {};

export const target = () => targetId;

function showPicture(image, file) {
  URL.revokeObjectURL(image.src);
  if (file) image.src = URL.createObjectURL(file);
  image.hidden = !file;
}

function showCamera(file, note = "") {
  showPicture($("camera"), file);
  $("camera-note").textContent = note;
}

/** A robot without a camera is no fault of the page, so the reason stands in for the picture. */
export function refreshCamera() {
  return getFile("/api/simulator/camera").then(
    (file) => replaying || showCamera(file),
    (error) => replaying || showCamera(null, error.message),
  );
}

export async function refreshMap() {
  const next = await get("/api/simulator/map");
  if (replaying) return;
  const kept = next.scene === scene?.scene && next.objects.some((o) => o.id === targetId);
  scene = next;
  if (kept) draw();
  else await setTarget("");
}

/** Show a scene from a trace, or with `undefined` leave the replay. */
export function showRecorded(recorded) {
  replaying = recorded !== undefined;
  $("targeting").hidden = replaying;
  if (!replaying) return;
  showCamera(null, "A trace holds states and no pictures.");
  if (recorded) show(recorded, "", () => {});
  else $("map").replaceChildren();
}

function show(shown, marked, onClick) {
  const held = shown.objects.filter((object) => object.held).map((object) => object.type);
  $("holding").textContent = held.length ? `Holding ${held.join(", ")}` : "";
  drawMap(shown, marked, onClick);
}

function draw() {
  show(scene, targetId, guarded(setTarget));
  const ids = scene.objects.filter((o) => o.type !== "Floor").map((object) => object.id).sort();
  if (listed !== ids.join()) {
    listed = ids.join();
    $("target").replaceChildren(option("", "none"), ...ids.map((id) => option(id)));
  }
  const object = scene.objects.find((known) => known.id === targetId);
  $("target").value = targetId;
  $("untarget").hidden = !object;
  $("target-help").textContent = object ? `${describe(object)}. Tasks will mean this one.` : HELP;
}

export async function setTarget(id) {
  targetId = id;
  if (scene) draw();
  showPicture($("close-up"), null);
  if (!id) return;
  const file = await getFile(`/api/simulator/close-up?${new URLSearchParams({ object_id: id })}`);
  if (id === targetId) showPicture($("close-up"), file);
}

$("target").addEventListener("change", guarded(() => setTarget($("target").value)));
$("untarget").addEventListener("click", guarded(() => setTarget("")));
$("camera").addEventListener("load", ({ target: image }) => {
  cameraSize = { width: image.naturalWidth, height: image.naturalHeight };
});
$("camera").addEventListener("click", guarded(async ({ offsetX, offsetY, target: image }) => {
  const share = (offset, size) => Math.min(1, Math.max(0, offset / size));
  const point = new URLSearchParams({
    x: share(offsetX, image.clientWidth),
    y: share(offsetY, image.clientHeight),
    ...cameraSize,
  });
  await setTarget((await get(`/api/simulator/pick?${point}`)).object_id);
}));
