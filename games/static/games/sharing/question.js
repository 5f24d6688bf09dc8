// "What would you play?": the friend chooses, and is then told the move that was made.

import { moveName } from "../coach/words.js";
import { isSameMove, openExercise } from "../matches/exercise.js";
import { byId } from "../site/dom.js";
import { button } from "../site/fields.js";
import { fill } from "../site/text.js";

/** @import { Shown } from "../matches/exercise.js" */
/** @import { Move } from "../matches/types.js" */
/** @import { Question } from "../site/answers.js" */

/** @type {Question & Shown} */
const question = JSON.parse(byId("setup").textContent);
const { made, coach } = question;
const players = question.players.map((name) => ({ name }));
const { name } = players[question.view.seat ?? 0];
const table = { title: gettext("What would you play?"), shown: question, known: question.events.length, players };

function ask() {
  openExercise(byId("exercise"), { ...table, onMove: tell, guide: () => ({}), buttons: () => [true, () => null] });
}

/** @param {Move} chosen */
function tell(chosen) {
  const text = isSameMove(chosen, made)
    ? gettext("%(name)s chose as you did: %(made)s.")
    : gettext("You chose: %(chosen)s. %(name)s chose: %(made)s.");
  const verdict = coach && fill(gettext("The coach’s choice: %(move)s."), { move: moveName(coach.best_move) });
  openExercise(byId("exercise"), {
    ...table,
    shown: { ...question, view: { ...question.view, legal: [] } },
    guide: () => ({
      text: fill(text, { name, chosen: moveName(chosen), made: moveName(made) }),
      detail: [verdict, coach?.reason].filter(Boolean).join(" "),
    }),
    buttons: () => [true, () => button(gettext("Try again"), ask)],
  });
}

ask();
