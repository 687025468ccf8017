// The comparison panel: figures by method and model, and then run by run.

import { $, el, seconds, words } from "./dom.js";
import { tone } from "./run.js";

const orDash = (value, format) => (value === null ? "–" : format(value));
const planner = (row) => [row.method, row.model && el("span", { class: "hint" }, ` ${row.model}`)];

const FIGURES = [
  ["Latency", (row) => seconds(row.latency_s), "number"],
  ["Calls", (row) => String(Number(row.llm_calls.toFixed(1))), "number"],
  ["Tokens/step", (row) => orDash(row.tokens_per_step, (n) => n.toFixed(0)), "number"],
  ["Parse rate", (row) => orDash(row.parse_rate, (n) => `${Math.round(100 * n)}%`), "number"],
];

function successes(row) {
  return `${row.successes}/${row.count}${row.approximate ? ` (+${row.approximate} approx.)` : ""}`;
}

function fillTable(table, columns, rows) {
  const head = columns.map(([title, , kind]) => el("th", { class: kind, scope: "col" }, title));
  const line = (row) => (
    el("tr", {}, columns.map(([, cell, kind]) => el("td", { class: kind }, cell(row))))
  );
  table.hidden = !rows.length;
  table.replaceChildren(el("thead", {}, el("tr", {}, head)), el("tbody", {}, rows.map(line)));
}

export function showComparison({ methods, runs }, onOpen) {
  const link = ({ id, task, scene, backend }) => el(
    "button",
    { type: "button", title: `${task} (${scene}, ${backend})`, click: () => onOpen(id) },
    task || id,
  );
  const outcome = (row) => el("span", { class: `pill ${tone(row.outcome)}` }, words(row.outcome));
  $("no-runs").hidden = runs.length > 0;
  const columns = [["Method", planner], ["Success", successes, "number"], ...FIGURES];
  fillTable($("by-method"), columns, methods);
  fillTable(
    $("by-run"),
    [["Run", link], ["Method", (row) => row.method], ["Outcome", outcome], ...FIGURES.slice(0, 2)],
    [...runs].reverse(),
  );
}
