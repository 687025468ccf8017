// The server's routes. A failure is thrown with the server's own message.

const STATUS_TIMEOUT_MS = 4000;

async function call(path, options) {
  let response;
  try {
    response = await fetch(path, options);
  } catch {
    throw new Error("The console's server does not answer. Is pyplanner web still running?");
  }
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({}));
  throw new Error(problem.message ?? `The server answered with status ${response.status}.`);
}

const sending = (body) => ({
  method: "POST",
  headers: { "content-type": "application/json" },
  body: JSON.stringify(body),
});

export const get = async (path) => (await call(path)).json();
export const remove = async (path) => (await call(path, { method: "DELETE" })).json();
export const getFile = async (path) => (await call(path)).blob();
export const post = async (path, body = {}) => (await call(path, sending(body))).json();
export const postFile = async (path, body) => (await call(path, { method: "POST", body })).json();
export const runPath = (id) => `/api/runs/${encodeURIComponent(id)}`;

/** A server that hangs, or a network that drops, counts as lost too. */
export async function getStatus() {
  const signal = AbortSignal.timeout(STATUS_TIMEOUT_MS);
  return (await call("/api/simulator/status", { signal })).json();
}

/** Start a run, and give its last event. The server cancels the run if this page goes away. */
export async function stream(body, onNews) {
  const response = await call("/api/runs", sending(body));
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (;;) {
    const { value, done } = await reader.read().catch(() => ({ done: true }));
    if (done) throw new Error("The connection was lost during the run, which cancels it.");
    const lines = (rest + value).split("\n");
    rest = lines.pop();
    onNews();
    const last = lines.length > 0 && JSON.parse(lines.at(-1));
    if (last.terminal) return last;
  }
}
