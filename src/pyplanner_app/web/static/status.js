// What is always in view: the connection, the running task, its verdict, Pause and Cancel.

import { post, runPath } from "./api.js";
import { $, button, el, say, words } from "./dom.js";
import { stepText, titleOf, tone } from "./run.js";

export const cancel = (id) => post(`${runPath(id)}/cancel`);

/** `run` is the one that has the robot, or else the last. */
export function showStatus(status, run) {
  const fallback = status.backend?.includes("fallback");
  const name = status.real_ai2thor ? "AI2-THOR" : status.backend ?? "no simulator";
  say("backend", status.ready ? name : "not ready", status.ready && !fallback ? "good" : "warn");
  say("mode", status.mode === "ros" ? "attached to ROS" : "in process");
  say("fault", status.message);

  const active = Boolean(run && !run.verdict);
  const step = active && run.steps.find((record) => record.status === "running");
  const doing = step && `${run.steps.indexOf(step) + 1}/${run.steps.length} ${step.action}`;
  $("now-task").textContent = run ? titleOf(run) : "No task yet";
  $("now-task").title = step ? `${step.action} ${stepText(step)}` : "";
  $("elapsed").textContent = run ? `${status.run.elapsed_s.toFixed(1)} s` : "";
  if (status.paused) say("phase", "Paused", "warn");
  else say("phase", active && [words(run.phase), doing].filter(Boolean).join(" "), "info");
  say("outcome", run?.verdict && words(run.verdict.outcome), tone(run?.verdict?.outcome));
  $("cancel").disabled = !active;
  $("pause").disabled = !status.ready;
  $("pause").textContent = status.paused ? "Resume" : "Pause";
  showQueue(status.waiting);
}

export function showDisconnected(message, run) {
  say("backend", "disconnected", "bad");
  say("fault", message);
  say("phase", run && !run.verdict && "Outcome unknown", "warn");
  $("cancel").disabled = $("pause").disabled = true;
  showQueue([]);
}

let listed = "";

function showQueue(waiting) {
  if (listed === JSON.stringify(waiting)) return;
  listed = JSON.stringify(waiting);
  $("queue").replaceChildren(...waiting.map((task, index) => el(
    "li",
    {},
    el("span", { class: "hint" }, index ? "Then" : "Next"),
    el("span", { class: "grow" }, titleOf(task)),
    button("Remove", () => cancel(task.id), "small"),
  )));
}
