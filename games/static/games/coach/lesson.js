// The first lesson. The page holds every step, so it needs no account and no connection.

import { isSameMove, openExercise } from "../matches/exercise.js";
import { byId, findAll } from "../site/dom.js";
import { button } from "../site/fields.js";
import { fill } from "../site/text.js";

/** @import { Shown } from "../matches/exercise.js" */
/** @import { Move } from "../matches/types.js" */

/** @typedef {Shown & { tip: string, ifWrong: string, wanted: Move }} Turn */
/** @typedef {{ title: string, moral: string, known: number, turns: Turn[], end: Shown }} Step */

/** @type {Step[]} */
const steps = JSON.parse(byId("steps").textContent);
const onward = findAll(document, "#onward > *");

/** @param {number} index */
function open(index) {
  const { title, moral, known, turns, end } = steps[index];
  let made = 0;
  history.replaceState(null, "", `#${index + 1}`);
  const table = openExercise(byId("exercise"), {
    title: fill(gettext("%(number)s of %(count)s: %(title)s"), { number: index + 1, count: steps.length, title }),
    shown: turns[0],
    known,
    onMove(move) {
      const { wanted, ifWrong, tip } = turns[made];
      if (!isSameMove(move, wanted)) return table.refuse(ifWrong || `${gettext("Not this time.")} ${tip}`);
      table.update(turns[++made] ?? end);
    },
    guide: () => ({ text: turns[made]?.tip ?? moral }),
    buttons(isStill) {
      const done = isStill && made === turns.length;
      const next = () => (index + 1 < steps.length ? button(gettext("Next"), () => open(index + 1), ".primary") : onward);
      return [done, () => done && next()];
    },
  });
}

/** The address keeps the step, so that a reload does not start the lesson again. */
function openAsAddressed() {
  const asked = Number(location.hash.slice(1)) - 1;
  open(steps[asked] ? asked : 0);
}

addEventListener("hashchange", () => /^#\d+$/.test(location.hash) && openAsAddressed());
openAsAddressed();
