// One run: its verdict, goal, plan, evidence and decisions.

import { runPath } from "./api.js";
import { $, el, seconds, words } from "./dom.js";

const TONES = {
  success: "good",
  approximate_success: "good",
  planned: "info",
  unverified: "warn",
  needs_clarification: "warn",
  canceled: "",
};
const MARKS = { done: ["✓", "good"], failed: ["✕", "bad"], running: ["", "info"], planned: [] };
const SOURCES = { ros: "sent by another node", trace: "from a trace" };

export const tone = (outcome) => TONES[outcome] ?? "bad";

/** `onAnswer` is given the user's reply, if the run ended in a question. */
export function showRun(run, onAnswer) {
  const { verdict } = run;
  const recorded = run.source === "trace";
  $("phase").hidden = Boolean(verdict);
  $("phase").className = "pill info";
  $("phase").textContent = words(run.phase);
  $("replay").hidden = $("export").hidden = !verdict || recorded;
  $("export").href = `${runPath(run.id)}/trace`;
  $("export").download = `pyplanner-${run.id}.jsonl`;

  const facts = [run.method, verdict?.metrics.model, run.scene, run.backend, SOURCES[run.source]];
  const sentence = run.goal && `${run.goal.charAt(0).toUpperCase()}${run.goal.slice(1)}.`;
  const parts = [
    el(
      "div",
      {},
      el("p", { class: "title" }, run.task || "An explicit goal or plan"),
      el("p", { class: "hint" }, facts.filter(Boolean).join(" · ")),
    ),
    verdict && conclusion(verdict, recorded ? null : onAnswer),
    section("Goal", sentence && el("p", { id: "goal" }, sentence)),
    section("Assumptions", list("ul", "assumptions", run.assumptions, item)),
    section("Plan", list("ol", "steps", run.steps, step), `Reward ${run.reward}`),
    section("Evidence", list("ul", "evidence", verdict?.evidence ?? [], evidence)),
    section("Decisions", list("ul", "decisions", run.decisions, item)),
    verdict?.metrics.method && el("p", { class: "hint" }, cost(verdict.metrics)),
  ];
  const body = $("run-body");
  body.replaceChildren(...parts.filter(Boolean));
  const running = body.querySelector(".running");
  if (running) body.scrollTop = running.offsetTop - body.offsetTop - body.clientHeight / 2;
  else if (verdict) body.scrollTop = 0;
}

const item = (text) => el("li", {}, text);

function list(tag, name, entries, render) {
  return entries.length > 0 && el(tag, { class: name }, entries.map(render));
}

function section(title, content, aside) {
  const heading = [el("h3", {}, title), aside && el("span", { class: "hint number" }, aside)];
  return content && el("section", {}, el("div", { class: "heading" }, heading), content);
}

function conclusion(verdict, onAnswer) {
  const code = verdict.error_code === "NONE" ? "" : verdict.error_code;
  const asks = verdict.outcome === "needs_clarification" && onAnswer;
  return el(
    "section",
    { class: `verdict ${tone(verdict.outcome) || "info"}`, role: "status" },
    el(
      "div",
      { class: "heading" },
      el("strong", { id: "outcome" }, words(verdict.outcome)),
      code && el("code", {}, code),
    ),
    el("p", { id: "message" }, verdict.message),
    asks && question(verdict.choices, onAnswer),
  );
}

function question(choices, onAnswer) {
  const button = (text) => el("button", { type: "button", click: () => onAnswer(text) }, text);
  const keydown = ({ key, target, isComposing }) => {
    if (key === "Enter" && !isComposing && target.value.trim()) onAnswer(target.value);
  };
  return [
    el("div", { id: "choices", class: "chips" }, choices.map(button)),
    el("input", { "aria-label": "Your answer", placeholder: "Or type, then Enter", keydown }),
  ];
}

function mark(sign, colour, meaning) {
  return el("span", { class: `mark ${colour}`, role: "img", "aria-label": meaning }, sign);
}

function step(record, index) {
  const [sign, colour = ""] = MARKS[record.status];
  const given = Object.entries(record.arguments ?? {}).map(([k, v]) => `${k}=${JSON.stringify(v)}`);
  const names = [record.object, record.target && `→ ${record.target}`, ...given];
  const details = [record.object_id, record.target_id, record.reason];
  return el(
    "li",
    { class: record.status, title: details.filter(Boolean).join("\n") },
    mark(sign || index + 1, colour, record.status),
    el(
      "div",
      {},
      el("p", {}, el("b", {}, record.action), ` ${names.filter(Boolean).join(" ")}`),
      record.observation && el("p", { class: "hint" }, record.observation),
    ),
    record.reward !== null && el("span", { class: "hint number" }, record.reward ? "+1" : "0"),
  );
}

function evidence({ condition, holds, detail, source }) {
  const observed = source === "observed";
  const [sign, colour] = observed ? MARKS[holds ? "done" : "failed"] : ["?", "warn"];
  const opinion = `A model's opinion, not proof: ${holds ? "done" : "not done"}. `;
  return el(
    "li",
    {},
    mark(sign, colour, holds ? "holds" : "unmet"),
    el("div", {}, el("p", {}, !observed && opinion, condition), el("p", { class: "hint" }, detail)),
  );
}

function cost(metrics) {
  const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
  const figures = [
    `Planned in ${seconds(metrics.latency_s)}`,
    count(metrics.llm_calls, "model call"),
    metrics.total_tokens > 0 && count(metrics.total_tokens, "token"),
    count(metrics.replans, "replan"),
  ];
  return `${figures.filter(Boolean).join(" · ")}. ${metrics.notes}`;
}
