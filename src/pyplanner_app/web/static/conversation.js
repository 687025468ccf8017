// The Run panel: the turns since the scene was loaded, or aside from them one past run.

import { get, runPath } from "./api.js";
import { $, el } from "./dom.js";
import { asks, turn } from "./run.js";

const EMPTY = "Say what to do, or pick a task. Later you can ask what the robot saw, or go on "
  + "with “now put it back”.";

/** By id, in order: each run, its revision, and its element with what that was drawn from. */
let turns = new Map();
let handlers = {};
let droppedQuestion = "";
let aside = false;
let lost = false;

export function setUpConversation(given) {
  handlers = given;
}

export const runOf = (id) => turns.get(id)?.run;

/** The run whose question the next sentence answers, if there is one. */
export function openQuestion() {
  const run = [...turns.values()].at(-1)?.run;
  return asks(run) && run.id !== droppedQuestion && !lost ? run : null;
}

export function dropQuestion() {
  droppedQuestion = openQuestion()?.id ?? droppedQuestion;
  draw();
}

/** Fetch the runs that have changed. */
export async function showConversation(briefs) {
  const current = async ({ id, revision }) => {
    const known = turns.get(id);
    return [id, known?.revision === revision ? known : { revision, run: await get(runPath(id)) }];
  };
  turns = new Map(await Promise.all(briefs.map(current)));
  lost = false;
  draw();
}

export function showLost() {
  lost = true;
  draw();
}

/** Show one run in place of the conversation, or with null go back. */
export function showAside(run, label = "") {
  aside = Boolean(run);
  $("aside").textContent = label;
  $("aside").hidden = $("live").hidden = !aside;
  if (!run) draw();
  else fill([turn(run, { latest: true, onReplay: run.source !== "trace" && handlers.onReplay })]);
}

const placeholder = el("p", { class: "empty" }, EMPTY);

function draw() {
  const question = openQuestion();
  $("answering").hidden = !question;
  if (aside) return;
  const nodes = [...turns.values()].map((entry, index) => {
    const latest = index === turns.size - 1;
    const key = [latest, lost, entry.run === question].join();
    if (entry.key !== key) {
      const onAnswer = entry.run === question && handlers.onAnswer;
      entry.node = turn(entry.run, { latest, lost, onAnswer, onReplay: handlers.onReplay });
      entry.key = key;
    }
    return entry.node;
  });
  fill(nodes.length ? nodes : [placeholder]);
}

function fill(nodes) {
  const body = $("run-body");
  const same = (node, index) => node === body.children[index];
  if (nodes.length === body.children.length && nodes.every(same)) return;
  body.replaceChildren(...nodes);
  scroll();
}

/** To the running step, or else to the verdict. */
function scroll() {
  const body = $("run-body");
  const running = body.querySelector(".running");
  body.scrollTop = running ? running.offsetTop - body.clientHeight / 2 : body.scrollHeight;
}

new ResizeObserver(scroll).observe($("run-body"));
