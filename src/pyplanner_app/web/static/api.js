// The server's routes. A failure is thrown with the server's own message.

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
export const getFile = async (path) => (await call(path)).blob();
export const post = async (path, body = {}) => (await call(path, sending(body))).json();
export const postFile = async (path, body) => (await call(path, { method: "POST", body })).json();
export const runPath = (id) => `/api/runs/${encodeURIComponent(id)}`;

/** Start a run and give each of its events. The server cancels the run if this page goes away. */
export async function stream(body, onEvent) {
  const response = await call("/api/runs", sending(body));
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  let ended = false;
  for (;;) {
    const { value, done } = await reader.read().catch(() => ({ done: true }));
    if (done) break;
    const lines = (rest + value).split("\n");
    rest = lines.pop();
    for (const event of lines.map((line) => JSON.parse(line))) {
      ended = event.terminal;
      onEvent(event);
    }
  }
  if (!ended) throw new Error("The connection was lost during the run, which cancels it.");
}
