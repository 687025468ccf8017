// The OpenAPI page, drawn from /openapi.json. FastAPI's own would load scripts from the internet.

import { get, getFile, runPath, stream } from "./api.js";
import { $, el } from "./dom.js";

const spec = await get("/openapi.json");

const resolve = (schema) => spec.components.schemas[schema?.$ref?.split("/").pop()] ?? schema;

function typeOf(schema) {
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(" or ");
  return schema.enum?.join(", ") ?? schema.type ?? "any";
}

function fields(title, entries) {
  const row = ([name, schema]) => el(
    "tr",
    {},
    el("td", {}, el("code", {}, name)),
    el("td", { class: "hint" }, typeOf(schema)),
    el("td", {}, schema.description),
  );
  const table = el("table", {}, el("tbody", {}, entries.map(row)));
  return entries.length ? [el("h3", {}, title), el("div", { class: "scroll" }, table)] : [];
}

function bodyOf(message) {
  const [content] = Object.values(message?.content ?? {});
  return Object.entries(resolve(content?.schema)?.properties ?? {});
}

/** The latest run's id. If there is none, a task is planned, which does not move the robot. */
async function someRun() {
  const { runs } = await get("/api/runs");
  if (runs.length) return runs.at(-1).id;
  return (await stream({ task: "turn off the light", plan_only: true }, () => {})).run_id;
}

/** What stands in braces in an example, from the running console. */
const BLANKS = {
  "{run_id}": async () => encodeURIComponent(await someRun()),
  "{object_id}": async () => {
    const { objects } = await get("/api/simulator/map");
    return encodeURIComponent((objects.find((object) => object.portable) ?? objects[0]).id);
  },
};

async function filled(address) {
  const blank = Object.keys(BLANKS).find((name) => address.includes(name));
  return blank ? address.replace(blank, await BLANKS[blank]()) : address;
}

/** The example as a command, and a button that sends it and shows the answer as it arrives. */
function trial(method, path, { query = "", body = null } = {}) {
  const ofTrace = body === "{trace}";
  const value = query ? `${path}?${query}` : path;
  const address = el("input", { class: "code grow", value, "aria-label": "Path" });
  const editor = body && !ofTrace && (
    el("textarea", { class: "code", rows: 2, "aria-label": "Body" }, JSON.stringify(body))
  );
  const command = el("pre", { class: "code curl" });
  const output = el("pre", { class: "code answer" });
  const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  const showCommand = () => {
    command.textContent = [
      `curl -N -X ${method} ${quoted(location.origin + address.value)}`,
      editor && `-H 'Content-Type: application/json' -d ${quoted(editor.value)}`,
      ofTrace && "--data-binary @trace.jsonl",
    ].filter(Boolean).join(" \\\n  ");
  };
  const send = async () => {
    address.value = await filled(address.value);
    showCommand();
    const trace = ofTrace && await getFile(`${runPath(await someRun())}/trace`);
    const headers = { "content-type": "application/json" };
    const response = await fetch(address.value, { method, headers, body: trace || editor?.value });
    const kind = response.headers.get("content-type") ?? "";
    output.textContent = `${response.status} ${kind}\n`;
    if (kind.startsWith("image/")) {
      output.append(el("img", { src: URL.createObjectURL(await response.blob()), alt: "" }));
      return;
    }
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      output.append(part.value);
    }
  };
  const click = async ({ target }) => {
    if (method === "DELETE" && !confirm("Delete every past run?")) return;
    target.disabled = true;
    await send().catch((error) => { output.textContent = error.message; });
    target.disabled = false;
  };
  showCommand();
  return el(
    "div",
    { class: "trial", input: showCommand },
    el("h3", {}, "Example"),
    el("div", { class: "row" }, address, el("button", { type: "button", click }, "Send")),
    editor,
    command,
    output,
  );
}

const withCode = (text) => text.split("`").map((part, n) => (n % 2 ? el("code", {}, part) : part));

function operation(path, method, details) {
  const parameters = (details.parameters ?? []).filter(({ deprecated }) => !deprecated);
  const [summary, ...more] = details.description.split("\n\n");
  return el(
    "details",
    { class: "card" },
    el(
      "summary",
      {},
      el("span", { class: `pill ${method === "GET" ? "good" : "info"}` }, method),
      el("code", {}, path),
      el("span", { class: "hint" }, withCode(summary)),
    ),
    more.map((text) => el("p", {}, withCode(text))),
    fields("Parameters", parameters.map(({ name, schema }) => [name, schema])),
    fields("Request body", bodyOf(details.requestBody)),
    fields("Each event", bodyOf(details.responses[200])),
    trial(method, path, details["x-example"]),
  );
}

const groups = new Map();
for (const [path, methods] of Object.entries(spec.paths)) {
  for (const [method, details] of Object.entries(methods)) {
    const [tag] = details.tags;
    groups.set(tag, [...(groups.get(tag) ?? []), operation(path, method.toUpperCase(), details)]);
  }
}
$("reference").append(
  el("p", {}, `${spec.info.summary} Version ${spec.info.version}, OpenAPI ${spec.openapi}.`),
  el("p", {}, 'A refused request is answered with {"error_code": …, "message": …}. '
    + "In an example, Send fills in what stands in braces, and really sends the request. "
    + "The tasks and steps are the household's; in a domain of your own, type yours."),
  ...[...groups].flatMap(([tag, operations]) => [el("h2", {}, tag), ...operations]),
);
