// Ties the panels together, and follows the server's status.

import { get, getFile, post, runPath, stream } from "./api.js";
import { showComparison } from "./comparison.js";
import { $, guarded, option } from "./dom.js";
import { planner, setUpForm, showMode } from "./form.js";
import { isReplaying, startReplay, stopReplay } from "./replay.js";
import { showRun } from "./run.js";
import { refreshCamera, refreshMap, setTarget, target } from "./scene.js";

const BUSY_POLL_MS = 120;
const IDLE_POLL_MS = 600;
const emptyRun = [...$("run-body").children];

let status = {};
let shownRun = null;
let ownRunId = null;
let working = false;
let wake = () => {};
/** What each panel last showed, so that it is fetched again only after a change. */
const drawn = {};

function show(run) {
  shownRun = run;
  if (isReplaying()) return;
  const reply = (answer) => start({ task: run.task, ...planner(), reply_to: run.id, answer });
  showRun(run, guarded(reply));
}

const activeRunId = () => ownRunId ?? (status.busy ? status.run.id : null);

function showControls() {
  $("cancel").hidden = !activeRunId();
  const busy = working || status.busy || !drawn.choices;
  for (const id of ["start", "plan", "send", "scene", "reset"]) $(id).disabled = busy;
}

function showStatus() {
  const attached = status.mode === "ros";
  const fallback = status.backend?.includes("fallback");
  $("backend").textContent = status.real_ai2thor ? "AI2-THOR" : status.backend ?? "no simulator";
  $("backend").className = `pill ${status.ready && !fallback ? "good" : "warn"}`;
  $("mode").textContent = attached ? "attached to ROS" : "in process";
  $("mode").hidden = false;
  showFault(status.message);
  showMode(attached);
}

function showFault(message) {
  $("fault").textContent = message;
  $("fault").hidden = !message;
}

/** Do something that holds the robot. */
async function work(action) {
  if (working) throw new Error("The robot is busy. Wait for its task to end, or cancel that.");
  backToLive();
  working = true;
  showControls();
  wake();
  try {
    await action();
  } finally {
    working = false;
    ownRunId = null;
    wake();
  }
}

const start = (request) => work(() => stream(request, ({ run, run_id: id, terminal }) => {
  ownRunId = terminal ? null : id;
  if (terminal) status.busy = false;
  if (run) show(run);
  showControls();
}));

function startTask(more) {
  return start({ task: $("task").value, ...planner(), target_object_id: target(), ...more });
}

async function sendCommand() {
  await start({ command: $("command").value || " ", target_object_id: target() });
  $("command").select();
}

const load = (scene) => work(async () => {
  drawn.scene = null;
  await post("/api/simulator/scene", { scene });
  await setTarget("");
});

async function pickTask({ task, scene }) {
  $("task").value = task;
  $("task").focus();
  if (scene !== status.scene) await load(scene);
}

function backToLive() {
  if (!isReplaying()) return;
  stopReplay();
  drawn.map = drawn.camera = null;
  $("phase").hidden = true;
  if (shownRun) show(shownRun);
  else $("run-body").replaceChildren(...emptyRun);
  wake();
}

async function openRun(id) {
  backToLive();
  show(await get(runPath(id)));
}

/** Run `refresh` if `key` is not what the panel last showed. */
async function onChange(panel, key, refresh) {
  if (drawn[panel] === key) return;
  await refresh();
  drawn[panel] = key;
}

const underWay = new Set();

/** Likewise, without waiting: a slow picture must not hold up the plan, nor be asked for twice. */
function inBackground(panel, key, refresh) {
  if (underWay.has(panel)) return;
  underWay.add(panel);
  onChange(panel, key, refresh)
    .catch((error) => showFault(error.message))
    .finally(() => underWay.delete(panel));
}

async function follow() {
  status = await get("/api/simulator/status");
  showStatus();
  const { run, scene, state, busy } = status;
  await onChange("choices", status.mode + /^ai2thor/.test(status.backend), async () => {
    setUpForm(await get("/api/agent/choices"), guarded(pickTask));
    drawn.scene = null;
  });
  await onChange("scene", scene, () => {
    const known = [...$("scene").options].some(({ value }) => value === scene);
    if (scene && !known) $("scene").append(option(scene));
    $("scene").value = scene;
  });
  if (status.backend && !isReplaying()) {
    inBackground("map", state, refreshMap);
    inBackground("camera", state, refreshCamera);
  }
  if (run && !working) {
    await onChange("run", `${run.id} ${run.revision}`, async () => {
      const latest = await get(runPath(run.id));
      // Drawing an ended run again would wipe an answer that is being typed.
      if (!working && !(shownRun?.id === latest.id && shownRun.verdict)) show(latest);
    });
  }
  if (!busy) {
    await onChange("runs", run?.id ?? "", async () => {
      showComparison(await get("/api/runs"), guarded(openRun));
    });
  }
}

async function poll() {
  for (;;) {
    const woken = new Promise((resolve) => { wake = resolve; });
    try {
      if (!document.hidden || !drawn.choices) await follow();
    } catch (error) {
      showFault(status.message || error.message);
      $("backend").className = "pill warn";
      drawn.map = drawn.camera = null;
    }
    showControls();
    const pause = working || status.busy ? BUSY_POLL_MS : IDLE_POLL_MS;
    await Promise.race([woken, new Promise((resolve) => { setTimeout(resolve, pause); })]);
  }
}

function onEnter(id, wanted, button) {
  $(id).addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !wanted(event)) return;
    event.preventDefault();
    $(button).click();
  });
}

const actions = {
  start: () => startTask({}),
  plan: () => startTask({ plan_only: true }),
  send: sendCommand,
  reset: () => load(""),
  cancel: () => post(`${runPath(activeRunId())}/cancel`),
  replay: async () => startReplay(await getFile(`${runPath(shownRun.id)}/trace`)),
  open: () => $("file").click(),
  live: backToLive,
  "notice-close": () => {},
};
for (const [id, action] of Object.entries(actions)) {
  $(id).addEventListener("click", guarded(action));
}
$("scene").addEventListener("change", guarded(() => load($("scene").value)));
$("file").addEventListener("change", guarded(async () => {
  const [file] = $("file").files;
  $("file").value = "";
  if (file) await startReplay(file);
}));
onEnter("task", (event) => !event.shiftKey, "start");
onEnter("command", (event) => event.ctrlKey || event.metaKey, "send");
showControls();
poll();
