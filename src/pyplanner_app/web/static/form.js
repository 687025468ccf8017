// The example tasks and the planner's settings. A typed key lives in its field and nowhere else.

import { $, el, option, words } from "./dom.js";

const STORAGE_KEY = "pyplanner-planner-1";

let choices;
/** The panel as it was left: each method's options, and each provider's model and host. */
const kept = { options: {}, servers: {}, ...recall() };

function recall() {
  try {
    return JSON.parse(localStorage.getItem(STORAGE_KEY));
  } catch {
    return null;
  }
}

function remember() {
  const changed = ({ value, dataset }) => value && value !== dataset.usual;
  const own = [...$("options").querySelectorAll("[name]")].filter(changed);
  const host = /[@?]/.test($("host").value) ? "" : $("host").value; // It may hold a password.
  kept.options[kept.method] = Object.fromEntries(own.map(({ name, value }) => [name, value]));
  kept.servers[kept.provider] = { model: $("model").value, host };
  kept.rivals = rivals();
  localStorage.setItem(STORAGE_KEY, JSON.stringify(kept));
}

function choose(id, ...wanted) {
  const offered = [...$(id).options].map(({ value }) => value);
  $(id).value = wanted.find((value) => offered.includes(value));
}

export function setUpForm(offered, onPick) {
  choices = offered;
  const { defaults, methods, providers, tasks } = choices;
  const rooms = [...new Set(tasks.map((task) => task.room))];
  const showRoom = (room) => {
    for (const tab of $("rooms").children) tab.setAttribute("aria-pressed", tab.value === room);
    const chip = (task) => el(
      "button",
      { type: "button", title: `In ${task.scene}`, click: () => onPick(task) },
      task.task.replace(/\.$/, ""),
    );
    $("tasks").replaceChildren(...tasks.filter((task) => task.room === room).map(chip));
  };
  $("rooms").replaceChildren(...rooms.map((room) => (
    el("button", { type: "button", value: room, click: () => showRoom(room) }, words(room))
  )));
  showRoom(rooms[0]);
  $("planner").hidden = false;
  $("examples").hidden = !tasks.length;
  $("scenes").hidden = !choices.scenes.length;

  $("scene").replaceChildren(...choices.scenes.map((scene) => option(scene)));
  $("method").replaceChildren(...methods.map((method) => option(method.name)));
  choose("method", kept.method, defaults.method);
  $("provider").replaceChildren(
    ...(defaults.provider ? [] : [option("", "default")]),
    ...Object.keys(providers).map((name) => option(name)),
  );
  choose("provider", kept.provider, defaults.provider);
  const ticked = kept.rivals ?? [defaults.method];
  $("rivals").replaceChildren(...methods.map(({ name }) => {
    const checked = ticked.includes(name) ? "" : null;
    return el("label", {}, el("input", { type: "checkbox", value: name, checked }), name);
  }));
  showMethod();
  showProvider();
}

function showMethod() {
  kept.method = $("method").value;
  const method = choices.methods.find((known) => known.name === kept.method);
  $("method-help").textContent = method.description;
  $("options").replaceChildren(...method.options.map(field));
}

function field(spec) {
  const listed = spec.type === "bool" ? ["true", "false"] : spec.choices;
  const numeric = { type: "number", min: spec.minimum, max: spec.maximum };
  const control = listed.length
    ? el("select", {}, listed.map((value) => option(value)))
    : el("input", spec.type === "str" ? {} : { ...numeric, step: spec.type === "int" ? 1 : "any" });
  control.name = spec.name;
  control.dataset.usual = String(spec.default);
  control.value = kept.options[kept.method]?.[spec.name] ?? control.dataset.usual;
  return el("label", { title: spec.help }, words(spec.name), control);
}

/** A model, a host and a key belong to one provider, so none is carried over to the next. */
function showProvider() {
  const { defaults, providers } = choices;
  kept.provider = $("provider").value;
  const models = providers[kept.provider] ?? [];
  const configured = kept.provider === defaults.provider;
  $("models").replaceChildren(...models.map((name) => option(name)));
  $("model").placeholder = configured ? defaults.model || "default" : models[0];
  for (const id of ["model", "host"]) $(id).value = kept.servers[kept.provider]?.[id] ?? "";
  $("key").value = "";
}

export function showMode(attached) {
  $("host").disabled = $("key").disabled = attached;
  $("key").placeholder = $("host").value && !attached ? "none" : "the server's";
  $("key-help").textContent = attached
    ? "Attached to ROS, the planner's own host and key apply."
    : "A key stays in memory. A host typed here gets only the key typed here.";
}

/** The methods that are ticked for a comparison. */
export const rivals = () => [...$("rivals").querySelectorAll(":checked")].map(({ value }) => value);

/** The fields of a request that say who plans. */
export function planner(method = $("method").value) {
  const typed = (id) => ($(id).disabled ? "" : $(id).value.trim());
  return {
    method,
    provider: $("provider").value,
    model: typed("model"),
    host: typed("host"),
    api_key: typed("key"),
    options: kept.options[method] ?? {},
  };
}

$("method").addEventListener("input", showMethod);
$("provider").addEventListener("input", showProvider);
for (const id of ["planner", "rivals"]) $(id).addEventListener("input", remember);
