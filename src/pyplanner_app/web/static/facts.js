// The state of a domain that has facts and no geometry, predicate by predicate.

import { $, el } from "./dom.js";

const written = (fact) => `(${fact.join(" ")})`;

const NOTHING = { text: "", facts: new Set() };
let before = NOTHING;

/** The scene has been loaded again, so no step brought its facts about. */
export function forgetFacts() {
  before = NOTHING;
}

/** Facts that the latest change brought about stand out. */
export function showFacts({ mapped, epoch, facts, unknown, trusted }) {
  $("facts").hidden = mapped && !facts.length;
  const text = JSON.stringify([epoch, facts, unknown, trusted]);
  if (text === before.text) return;
  // A map from before a reset can still arrive after `forgetFacts`.
  const follows = before.text && before.epoch === epoch;
  const onTrust = new Set(trusted.map(written));
  const line = (fact) => el(
    "li",
    { class: follows && !before.facts.has(written(fact)) ? "good" : null },
    written(fact),
    onTrust.has(written(fact)) && el("span", { class: "hint" }, " not observed"),
  );
  const section = (title, lines) => el("section", {}, el("h3", {}, title), el("ul", {}, lines));
  const group = (name) => section(name, facts.filter((fact) => fact[0] === name).map(line));
  const unseen = unknown.map((fact) => el("li", { class: "warn" }, written(fact)));
  $("facts").replaceChildren(
    ...[...new Set(facts.map((fact) => fact[0]))].map(group),
    unseen.length ? section("Unknown", unseen) : "",
    facts.length ? "" : el("p", { class: "hint" }, "No fact is known to hold."),
  );
  before = { text, epoch, facts: new Set(facts.map(written)) };
}
