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

/** "needs_clarification" as "Needs clarification". */
export function words(name) {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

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
