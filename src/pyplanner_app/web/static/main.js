// Ties the panels together, and follows the server's status.

import { get, getFile, getStatus, post, remove, runPath, stream } from "./api.js";
import { showComparison } from "./comparison.js";
import * as conversation from "./conversation.js";
import { $, guarded, option } from "./dom.js";
import { forgetFacts } from "./facts.js";
import { planner, rivals, setUpForm, showMode } from "./form.js";
import { isReplaying, startReplay, stopReplay } from "./replay.js";
import {
  hasPictures, refreshCamera, refreshCloseUp, refreshMap, setTarget, target,
} from "./scene.js";
import { cancel, showDisconnected, showStatus } from "./status.js";

const BUSY_POLL_MS = 150;
const IDLE_POLL_MS = 500;
/** Each run holds a connection, of which a browser has six for one server. */
const MAX_OPEN_RUNS = 4;

let status = null;
let connected = false;
let openRuns = 0;
/** Whether a scene is loading or a comparison is under way. No task may come in between. */
let reserved = false;
let lastTask = "";
let wake = () => {};
/** What each panel last showed, so that it is fetched again only after a change. */
let drawn = {};

const comparedTask = () => $("task").value.trim() || lastTask;

function showControls() {
  const unready = !connected || !drawn.choices || reserved;
  const busy = status?.busy || openRuns > 0;
  for (const id of ["start", "plan", "send"]) $(id).disabled = unready;
  for (const id of ["scene", "reset", "compare"]) $(id).disabled = unready || busy;
  const queues = connected && (busy || status.paused) && status.queue_limit > 0;
  $("start").textContent = conversation.openQuestion() ? "Answer" : queues ? "Queue" : "Run";
  const compared = comparedTask() ? `“${comparedTask()}”` : "the typed task";
  $("compare-help").textContent = `Runs ${compared} with each ticked method, and loads the scene `
    + "afresh for each.";
}

/** Send a task, and give its last event. */
async function start(request) {
  if (openRuns === MAX_OPEN_RUNS) throw new Error("This page can queue no more. Wait for a task.");
  backToLive();
  openRuns += 1;
  try {
    return await stream({ ...request, queue: true }, () => wake());
  } finally {
    openRuns -= 1;
    wake();
  }
}

async function reserve(action) {
  if (reserved) return;
  backToLive();
  reserved = true;
  showControls();
  try {
    await action();
  } finally {
    reserved = false;
    wake();
  }
}

function answer(text, more) {
  return start({ ...planner(), reply_to: conversation.openQuestion().id, answer: text, ...more });
}

/** What was typed goes back into the box if the server did not take it. */
async function sendTyped(more) {
  const text = $("task").value;
  const answers = conversation.openQuestion() && text.trim();
  if (!answers) lastTask = text.trim();
  $("task").value = "";
  try {
    if (answers) await answer(text, more);
    else await start({ task: text, ...planner(), target_object_id: target(), ...more });
  } catch (error) {
    $("task").value ||= text;
    throw error;
  }
}

function sendCommand() {
  $("command").select();
  return start({ command: $("command").value || " ", target_object_id: target() });
}

const compare = () => reserve(async () => {
  const [task, { scene }] = [comparedTask(), status];
  if (!rivals().length) throw new Error("Tick the methods to compare.");
  for (const request of rivals().map((method) => planner(method))) {
    const { result } = await start({ task, scene, ...request });
    if (result.outcome === "canceled") break;
  }
});

const load = (scene) => reserve(async () => {
  drawn.scene = null;
  await post("/api/simulator/scene", { scene });
});

/** An example does what it says only in its own scene, as that loads. */
async function pickTask({ task, scene }) {
  $("task").value = task;
  $("task").focus();
  await load(scene);
}

function backToLive() {
  if (isReplaying()) drawn.map = drawn.camera = null;
  stopReplay();
  conversation.showAside(null);
  wake();
}

async function openRun(id) {
  backToLive();
  conversation.showAside(await get(runPath(id)), "A past run");
  $("run").scrollIntoView({ block: "nearest" });
}

const underWay = new Set();

/**
 * Run `refresh` if `key` is not what the panel last showed. A panel that is slow or fails holds up
 * no other, and is tried again at the next poll.
 */
function onChange(panel, key, refresh) {
  if (drawn[panel] === key || underWay.has(panel)) return;
  underWay.add(panel);
  Promise.resolve().then(refresh)
    .then(() => { drawn[panel] = key; }, () => {})
    .finally(() => { underWay.delete(panel); showControls(); });
}

function showScene() {
  const known = [...$("scene").options].some(({ value }) => value === status.scene);
  if (status.scene && !known) $("scene").append(option(status.scene));
  $("scene").value = status.scene;
}

const sceneOf = (given) => [given?.backend, given?.scene, given?.epoch].join();

async function follow() {
  const next = await getStatus();
  await conversation.showConversation(next.conversation);
  if (sceneOf(next) !== sceneOf(status)) {
    setTarget("");
    forgetFacts();
  }
  // A planner that starts again has forgotten its question.
  if (!next.ready) conversation.dropQuestion();
  [status, connected] = [next, true];
  showStatus(status, conversation.runOf(status.run?.id));
  showMode(status.mode === "ros");
  onChange("choices", `${status.mode} ${status.backend}`, async () => {
    setUpForm(await get("/api/agent/choices"), guarded(pickTask));
    showScene();
  });
  if (!reserved) onChange("scene", status.scene, showScene);
  onChange("history", status.history, async () => {
    showComparison(await get("/api/runs"), guarded(openRun));
  });
  if (!status.backend || isReplaying()) return;
  onChange("map", status.state, refreshMap);
  if (hasPictures()) onChange("camera", `${status.state} ${status.ready}`, refreshCamera);
  // A close-up has to wait for the running step.
  if (target() && (!status.busy || status.paused)) onChange("close-up", {}, refreshCloseUp);
}

async function poll() {
  for (;;) {
    const woken = new Promise((resolve) => { wake = resolve; });
    try {
      if (!document.hidden || !status) await follow();
    } catch (error) {
      connected = false;
      drawn = { choices: drawn.choices };
      conversation.showLost();
      showDisconnected(error.message, conversation.runOf(status?.run?.id));
    }
    showControls();
    const pause = connected && status.busy ? BUSY_POLL_MS : IDLE_POLL_MS;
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
  start: () => sendTyped({}),
  plan: () => sendTyped({ plan_only: true }),
  send: sendCommand,
  compare,
  reset: () => load(""),
  cancel: () => cancel(status.run.id),
  pause: () => post("/api/simulator/pause", { paused: !status.paused }),
  forget: () => confirm("Delete every past run and the comparison?") && remove("/api/runs"),
  open: () => $("file").click(),
  live: backToLive,
  "drop-question": conversation.dropQuestion,
  "notice-close": () => {},
};
for (const [id, action] of Object.entries(actions)) {
  $(id).addEventListener("click", guarded(async () => {
    await action();
    wake();
  }));
}
conversation.setUpConversation({
  onAnswer: answer,
  onReplay: async (run) => startReplay(await getFile(`${runPath(run.id)}/trace`)),
});
$("task").addEventListener("input", showControls);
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
