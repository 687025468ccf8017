// The OpenAPI page, drawn from /openapi.json. FastAPI's own would load scripts from the internet.

import { get } from "./api.js";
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

/** Send the request for real, and show the answer as it arrives. */
function trial(method, path, example) {
  const address = el("input", { class: "code grow", value: path, "aria-label": "Path" });
  const body = el("textarea", { class: "code", rows: 3, "aria-label": "Body" }, example);
  const output = el("pre", { class: "code", hidden: "" });
  const click = async () => {
    output.hidden = false;
    try {
      const headers = { "content-type": "application/json" };
      const options = method === "GET" ? {} : { method, headers, body: body.value };
      const response = await fetch(address.value, options);
      const kind = response.headers.get("content-type") ?? "";
      output.textContent = `${response.status} ${kind}\n`;
      if (kind.startsWith("image/")) return;
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      for (let part = await reader.read(); !part.done; part = await reader.read()) {
        output.append(part.value);
      }
    } catch (error) {
      output.textContent = error.message;
    }
  };
  const send = el("button", { type: "button", click }, "Send");
  return [el("div", { class: "row" }, address, send), method !== "GET" && body, output];
}

function operation(path, method, details) {
  const parameters = (details.parameters ?? []).map(({ name, schema }) => [name, schema]);
  const [summary, ...more] = details.description.split("\n\n");
  const asked = bodyOf(details.requestBody);
  const example = asked.some(([name]) => name === "task") ? '{"task": "make coffee"}' : "{}";
  return el(
    "details",
    { class: "card" },
    el(
      "summary",
      {},
      el("span", { class: `pill ${method === "GET" ? "good" : "info"}` }, method),
      el("code", {}, path),
      el("span", { class: "hint" }, summary),
    ),
    more.map((text) => el("p", {}, text)),
    fields("Parameters", parameters),
    fields("Request body", asked),
    fields("Each event", bodyOf(details.responses[200])),
    trial(method, path, example),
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
  ...[...groups].flatMap(([tag, operations]) => [el("h2", {}, tag), ...operations]),
);
