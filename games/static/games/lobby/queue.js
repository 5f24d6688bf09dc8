// The ranked queues: the counts, and the buttons that take and give up tickets.

import { asApiError } from "../site/api.js";
import { byId, find, findAll, required, setAttributes } from "../site/dom.js";
import { act, follow } from "./tickets.js";

/** @import { HeldTicket, QueueLine } from "../site/answers.js" */

const DOUBLE_TAP_MS = 700; // the two buttons take each other's place

let pressedAt = 0;
const problem = byId("queue-error");

/** @param {string} method @param {string} path @param {object} [body] */
async function press(method, path, body) {
  if (Date.now() - pressedAt < DOUBLE_TAP_MS) return;
  pressedAt = Date.now();
  await send(method, path, body);
}

/** @param {string} method @param {string} path @param {object} [body] */
async function send(method, path, body) {
  problem.hidden = true;
  try {
    await act(method, path, body);
  } catch (error) {
    problem.textContent = asApiError(error).message;
    problem.hidden = false;
    problem.scrollIntoView({ block: "nearest" });
  }
}

/** @param {HTMLElement} line */
function mount(line) {
  const { game, pace } = line.dataset;
  /** @param {string} name */
  const part = (name) => find(line, `[data-part=${name}]`);
  /** @param {HeldTicket | QueueLine} each */
  const isHere = (each) => each.game === game && each.pace === pace;
  // A visitor has neither button.
  const [enter, leave] = ["enter", "leave"].map((name) => findAll(line, `[data-part=${name}]`).at(0));

  enter?.addEventListener("click", () => press("POST", "", { game, pace }).then(() => leave?.focus()));
  leave?.addEventListener("click", () => press("DELETE", `/${game}/${pace}`).then(() => enter?.focus()));
  const bots = findAll(line, "[data-part=bots]", HTMLInputElement).at(0);
  bots?.addEventListener("change", () => send("POST", "", { game, pace, bots: bots.checked }));

  follow(({ queues, tickets }) => {
    const { waiting } = required(queues.find(isHere));
    part("waiting").textContent = interpolate(ngettext("%s waiting", "%s waiting", waiting), [waiting]);
    part("waiting").classList.toggle("green", waiting > 0);
    part("waiting").hidden = false;
    if (!enter || !leave) return;
    const ticket = tickets.find(isHere);
    const queued = Boolean(ticket && !ticket.match && !ticket.from_table);
    enter.hidden = queued;
    if (bots && ticket) bots.checked = ticket.bots;
    leave.hidden = part("wait").hidden = !queued;
    if (ticket?.match) setAttributes(part("table"), { href: `/m/${ticket.match}/` });
    part("seated").hidden = !ticket?.match;
  });
}

findAll(document, ".queue-line").forEach(mount);
