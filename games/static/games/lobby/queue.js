// The queue page: the counts, and the buttons that take and give up tickets.

import { act, follow } from "./tickets.js";

const DOUBLE_TAP_MS = 700; // the two buttons take each other's place

let pressedAt = 0;
const problem = document.getElementById("queue-error");

async function send(method, path, body) {
  if (Date.now() - pressedAt < DOUBLE_TAP_MS) return;
  pressedAt = Date.now();
  problem.hidden = true;
  try {
    await act(method, path, body);
  } catch (error) {
    problem.textContent = error.message;
    problem.hidden = false;
    problem.scrollIntoView({ block: "nearest" });
  }
}

function mount(line) {
  const { game, pace } = line.dataset;
  const part = (name) => line.querySelector(`[data-part=${name}]`);
  const isHere = (each) => each.game === game && each.pace === pace;
  const [enter, leave] = [part("enter"), part("leave")]; // a visitor has neither

  enter?.addEventListener("click", () => send("POST", "", { game, pace }).then(() => leave.focus()));
  leave?.addEventListener("click", () => send("DELETE", `/${game}/${pace}`).then(() => enter.focus()));

  follow(({ queues, tickets }) => {
    const { waiting } = queues.find(isHere);
    part("waiting").textContent = interpolate(ngettext("%s waiting", "%s waiting", waiting), [waiting]);
    part("waiting").classList.toggle("green", waiting > 0);
    part("waiting").hidden = false;
    if (!enter) return;
    const ticket = tickets.find(isHere);
    const queued = Boolean(ticket && !ticket.match && !ticket.from_table);
    enter.hidden = queued;
    leave.hidden = part("wait").hidden = !queued;
    if (ticket?.match) part("table").href = `/m/${ticket.match}/`;
    part("seated").hidden = !ticket?.match;
  });
}

document.querySelectorAll(".queue-line").forEach(mount);
