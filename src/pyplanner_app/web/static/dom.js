// Building the page. Strings only ever become text nodes, so no user's or model's text is markup.

export const $ = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== undefined && value !== null) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

/** An element. A function among the attributes listens to the event of that name. */
export function el(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export const option = (value, text = value) => el("option", { value }, text);

export const button = (text, click, kind) => (
  el("button", { type: "button", class: kind, click: guarded(click) }, text)
);

/** Set a text, and hide the element that has none. */
export function say(id, text, tone) {
  if ($(id).textContent !== (text || "")) $(id).textContent = text || "";
  $(id).hidden = !text;
  if (tone !== undefined) $(id).className = `pill ${tone}`;
}

export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** "needs_clarification" as "Needs clarification". */
export const words = (name) => capitalised(name.replaceAll("_", " "));

export function seconds(value) {
  return value < 1 ? `${Math.round(value * 1000)} ms` : `${value.toFixed(1)} s`;
}

/** A listener that shows what goes wrong in it, instead of leaving it in the browser's log. */
export function guarded(action) {
  return async (...given) => {
    $("notice").hidden = true;
    try {
      await action(...given);
    } catch (error) {
      $("notice-text").textContent = error.message;
      $("notice").hidden = false;
    }
  };
}

// The second click of a double click would hit whatever the first has brought to that place.
document.addEventListener("click", (event) => {
  if (event.detail < 2 || !event.target.closest("button, a")) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });
