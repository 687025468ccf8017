// The example tasks and the planner's settings. A typed key lives in its field and nowhere else.

import { $, el, option, words } from "./dom.js";

let choices;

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

  $("scene").replaceChildren(...choices.scenes.map((scene) => option(scene)));
  $("method").replaceChildren(...methods.map((method) => option(method.name)));
  $("method").value = defaults.method;
  $("provider").replaceChildren(
    ...(defaults.provider ? [] : [option("", "default")]),
    ...Object.keys(providers).map((name) => option(name)),
  );
  $("provider").value = defaults.provider;
  $("method").onchange = showMethod;
  $("provider").onchange = showProvider;
  showMethod();
  showProvider();
}

function showMethod() {
  const method = choices.methods.find((known) => known.name === $("method").value);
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
  control.value = control.dataset.usual = String(spec.default);
  return el("label", { title: spec.help }, words(spec.name), control);
}

/** A model, a host and a key belong to one provider, so none is carried over to the next. */
function showProvider() {
  const { defaults, providers } = choices;
  const models = providers[$("provider").value] ?? [];
  const configured = $("provider").value === defaults.provider;
  $("models").replaceChildren(...models.map((name) => option(name)));
  $("model").placeholder = configured ? defaults.model || "default" : models[0];
  for (const id of ["model", "host", "key"]) $(id).value = "";
}

export function showMode(attached) {
  $("host").disabled = $("key").disabled = attached;
  $("key-help").textContent = attached
    ? "Attached to ROS, the planner's own host and key apply."
    : "A key stays in memory. A host typed here gets only the key typed here.";
}

/** The fields of a request that say who plans. */
export function planner() {
  const changed = ({ value, dataset }) => value && value !== dataset.usual;
  const own = [...$("options").querySelectorAll("[name]")].filter(changed);
  const typed = (id) => ($(id).disabled ? "" : $(id).value.trim());
  return {
    method: $("method").value,
    provider: $("provider").value,
    model: typed("model"),
    host: typed("host"),
    api_key: typed("key"),
    options: Object.fromEntries(own.map((control) => [control.name, control.value])),
  };
}
