// Stepping through a trace. The robot is not touched.

import { postFile } from "./api.js";
import { showAside } from "./conversation.js";
import { $, seconds } from "./dom.js";
import { showRecorded } from "./scene.js";

const FRAME_MS = 600;

let trace = null;
let timer = null;

export const isReplaying = () => trace !== null;

export async function startReplay(file) {
  trace = await postFile("/api/replay", file);
  $("player").hidden = false;
  $("frame").max = trace.frames.length - 1;
  show(0);
  play(true);
}

export function stopReplay() {
  if (!trace) return;
  play(false);
  trace = null;
  $("player").hidden = true;
  showRecorded(undefined);
}

const atEnd = () => $("frame").valueAsNumber === trace.frames.length - 1;

function show(index) {
  const { run, scene, walked, time_s: time } = trace.frames[index];
  $("frame").value = index;
  $("clock").textContent = seconds(time) + (atEnd() && !trace.complete ? ", cut short" : "");
  showAside(run, "Replay");
  showRecorded(scene && { ...scene, floor: trace.floor, path: trace.path.slice(0, walked) });
}

function play(on) {
  clearInterval(timer);
  const advance = () => (atEnd() ? play(false) : show($("frame").valueAsNumber + 1));
  timer = on ? setInterval(advance, FRAME_MS) : null;
  $("play").textContent = on ? "Pause" : "Play";
}

$("play").addEventListener("click", () => {
  if (!timer && atEnd()) show(0);
  play(!timer);
});
$("frame").addEventListener("input", () => {
  play(false);
  show($("frame").valueAsNumber);
});
