// One turn of the conversation: what was said, the goal, the plan, the evidence and the verdict.

import { runPath } from "./api.js";
import { button, capitalised, count, el, seconds, words } from "./dom.js";

const TONES = {
  success: "good",
  approximate_success: "good",
  planned: "info",
  answered: "info",
  unverified: "warn",
  needs_clarification: "warn",
  canceled: "",
};
const MARKS = {
  done: ["✓", "good"],
  failed: ["✕", "bad"],
  running: ["", "info"],
  unknown: ["?", "warn"],
  planned: [],
};
const SOURCES = { ros: "sent by another node", trace: "from a trace" };

export const tone = (outcome) => TONES[outcome] ?? "bad";
export const titleOf = (run) => run.title || run.task || "A task";
export const asks = (run) => run?.verdict?.outcome === "needs_clarification";

/** What follows a step's action. That of a user's domain has all its `args` in its text. */
export function stepText({ action, text = "", object, target, arguments: given = {} }) {
  const names = text.slice(action.length).trim() || [object, target].filter(Boolean).join(" -> ");
  const named = Object.entries(given).filter(([name]) => name !== "args");
  const pairs = named.map(([name, value]) => `${name}=${JSON.stringify(value)}`);
  return [names.replace("->", "→"), ...pairs].join(" ").trim();
}

/**
 * Only the `latest` turn is unfolded. `onAnswer` is given if its question is still open. With the
 * server `lost`, nothing is known of a step that was running.
 */
export function turn(run, { latest, lost, onAnswer, onReplay }) {
  const { verdict } = run;
  const about = [
    run.reply_to && "an answer",
    run.plan_only && "plan only",
    run.target_object_id && `target: ${run.target_object_id.split("|")[0]}`,
    run.method,
    verdict?.metrics.model,
    SOURCES[run.source],
  ];
  const said = el(
    "div",
    { class: "said" },
    el("p", { class: "title" }, run.task || titleOf(run)),
    el("p", { class: "hint" }, about.filter(Boolean).join(" · ")),
  );
  const folded = el("details", {}, el("summary", {}, count(run.steps.length, "step")));
  const unfold = () => folded.append(el("div", {}, details(run, lost, onReplay)));
  folded.addEventListener("toggle", unfold, { once: true });
  return el(
    "article",
    { class: latest ? "turn latest" : "turn" },
    said,
    latest ? details(run, lost, onReplay) : run.steps.length > 0 && folded,
    verdict && conclusion(verdict, onAnswer),
    !verdict && lost && el("p", { class: "verdict warn" }, "What became of this task is unknown."),
  );
}

function details(run, lost, onReplay) {
  const { goal, verdict } = run;
  const unsure = (record) => lost && record.status === "running";
  const steps = run.steps.map((one) => (unsure(one) ? { ...one, status: "unknown" } : one));
  const figures = [run.replans > 0 && count(run.replans, "replan"), `Reward ${run.reward}`];
  const file = { href: `${runPath(run.id)}/trace`, download: `pyplanner-${run.id}.jsonl` };
  return [
    section("Goal", goal && el("p", { class: "goal" }, `${capitalised(goal)}.`)),
    section("Assumptions", list("ul", "assumptions", run.assumptions, item)),
    section("Plan", list("ol", "steps", steps, step), figures.filter(Boolean).join(" · ")),
    section("Decisions", list("ul", "decisions", run.decisions, item)),
    section("Evidence", list("ul", "evidence", verdict?.evidence ?? [], evidence)),
    verdict && el(
      "div",
      { class: "row" },
      el("p", { class: "hint grow" }, cost(run)),
      onReplay && button("Replay", () => onReplay(run), "small"),
      onReplay && el("a", { class: "button small", ...file }, "Export"),
    ),
  ];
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
  const choice = (text) => button(text, () => onAnswer(text));
  return el(
    "section",
    { class: `verdict ${tone(verdict.outcome) || "info"}` },
    el(
      "div",
      { class: "heading" },
      el("strong", {}, words(verdict.outcome)),
      code && el("code", {}, code),
    ),
    el("p", { class: "message" }, verdict.message),
    onAnswer && el("div", { id: "choices", class: "chips" }, verdict.choices.map(choice)),
  );
}

function mark(sign, colour, meaning) {
  return el("span", { class: `mark ${colour}`, role: "img", "aria-label": meaning }, sign);
}

function step(record, index) {
  const [sign, colour = ""] = MARKS[record.status];
  const hidden = [record.object_id, record.target_id, record.reason];
  return el(
    "li",
    { class: record.status, title: hidden.filter(Boolean).join("\n") },
    mark(sign || index + 1, colour, record.status),
    el(
      "div",
      {},
      el("p", {}, el("b", {}, record.action), ` ${stepText(record)}`),
      record.observation && el("p", { class: "hint" }, record.observation),
    ),
    record.reward !== null && el("span", { class: "hint number" }, record.reward ? "+1" : "0"),
  );
}

function evidence({ condition, holds, detail, source }) {
  const observed = source === "observed";
  const [sign, colour] = observed ? MARKS[holds ? "done" : "failed"] : ["?", "warn"];
  const origin = source === "model_opinion" ? "A model's opinion" : "Not observed";
  const opinion = `${origin}, so no proof: ${holds ? "done" : "not done"}. `;
  return el(
    "li",
    {},
    mark(sign, colour, holds ? "holds" : "unmet"),
    el("div", {}, el("p", {}, !observed && opinion, condition), el("p", { class: "hint" }, detail)),
  );
}

function cost({ verdict: { metrics }, scene, backend }) {
  const figures = [
    scene,
    backend,
    metrics.method && `planned in ${seconds(metrics.latency_s)}`,
    metrics.llm_calls > 0 && count(metrics.llm_calls, "model call"),
    metrics.total_tokens > 0 && count(metrics.total_tokens, "token"),
    metrics.notes,
  ];
  return figures.filter(Boolean).join(" · ");
}
