// The comparison panel: the evaluation's figures for each method, and then run by run.

import { $, el, seconds, words } from "./dom.js";
import { tone } from "./run.js";

const orDash = (value, format) => (value === null ? "–" : format(value));
const percent = (share) => `${Math.round(100 * share)}%`;
const note = (text) => text && el("p", { class: "hint" }, text);

function planner({ method, model, options, backend }) {
  const given = Object.entries(options).filter(([name]) => name !== "model");
  const about = [model, ...given.map((pair) => pair.join("=")), backend];
  return [method, note(about.filter(Boolean).join(", "))];
}

const FIGURES = [
  ["Latency", (row) => seconds(row.latency_s), "number"],
  ["Calls", (row) => String(Number(row.llm_calls.toFixed(1))), "number"],
  ["Tokens/step", (row) => orDash(row.tokens_per_step, (n) => n.toFixed(0)), "number"],
  ["Parse rate", (row) => orDash(row.parse_rate, percent), "number"],
];

function successes(row) {
  return [
    `${row.successes}/${row.count}`,
    note(row.interval.map(percent).join("–")),
    note(row.false_successes > 0 && `${row.false_successes} falsely claimed`),
  ];
}

function fillTable(table, columns, rows) {
  const head = columns.map(([title, , kind]) => el("th", { class: kind, scope: "col" }, title));
  const line = (row) => (
    el("tr", {}, columns.map(([, cell, kind]) => el("td", { class: kind }, cell(row))))
  );
  table.hidden = !rows.length;
  table.replaceChildren(el("thead", {}, el("tr", {}, head)), el("tbody", {}, rows.map(line)));
}

export function showComparison({ methods, caveats, runs }, onOpen) {
  const link = ({ id, title, scene, backend }) => el(
    "button",
    { type: "button", title: `${title} (${scene}, ${backend})`, click: () => onOpen(id) },
    title || "A task",
  );
  const outcome = (row) => el("span", { class: `pill ${tone(row.outcome)}` }, words(row.outcome));
  const counted = (row) => [
    row.not_counted ? "No" : "Yes",
    note(row.not_counted || row.cause),
  ];
  $("forget").hidden = !runs.length;
  $("caveats").textContent = caveats.join(" ");
  const columns = [["Method", planner, "words"], ["Success", successes, "number"], ...FIGURES];
  fillTable($("by-method"), columns, methods);
  fillTable(
    $("by-run"),
    [
      ["Run", link],
      ["Method", (row) => [row.method, note(row.model)], "words"],
      ["Outcome", outcome],
      ["Counted", counted, "words"],
    ],
    [...runs].reverse(),
  );
}
