// The page of a puzzle. The server keeps the try, so it goes on after a reload or on another device.

import { moveName } from "../coach/words.js";
import { openExercise } from "../matches/exercise.js";
import { asApiError, del, get, post } from "../site/api.js";
import { byId, findAll, setText } from "../site/dom.js";
import { button } from "../site/fields.js";
import { fill } from "../site/text.js";

/** @import { Shown } from "../matches/exercise.js" */
/** @import { PuzzleTry, Solution } from "../site/answers.js" */

/** @type {PuzzleTry} */
let puzzle = JSON.parse(byId("setup").textContent);
const path = `/puzzles/${puzzle.id}`;
const [entrance, next] = [findAll(document, "#entrance > *"), findAll(document, "#next > *")];
let solution = "";
let table = open();

/** A try ends with the first player out, so the score is left out. */
function shown() {
  const { events, status } = puzzle;
  const end = status === "playing" ? events.length : events.findLastIndex(({ type }) => type === "out") + 1;
  return /** @type {Shown} */ ({ ...puzzle, events: events.slice(0, end) });
}

/** @returns {ReturnType<typeof openExercise>} */
function open() {
  drawRatings();
  return openExercise(byId("exercise"), {
    title: gettext("Go out first"),
    shown: shown(),
    known: puzzle.events.length,
    onMove: entrance.length ? undefined : (move) => act(post(`${path}/moves`, move), () => table.update(shown())),
    guide,
    buttons: (isStill) => [[isStill, puzzle.status, Boolean(solution)], () => isStill && buttons()],
  });
}

function guide() {
  const theme = puzzle.theme_name && fill(gettext("Theme: %(theme)s."), { theme: puzzle.theme_name });
  if (puzzle.status === "solved") return { text: gettext("Solved: you are out first."), detail: theme };
  if (puzzle.status === "failed") return { text: gettext("A rival went out first."), detail: theme };
  const task = gettext("One way goes out first, wherever the unseen cards lie.");
  return entrance.length ? { text: task } : { detail: solution || task };
}

function buttons() {
  if (entrance.length) return entrance;
  if (puzzle.status === "solved") return next;
  const answer = !solution && button(gettext("Solution"), showSolution, ".quiet");
  if (puzzle.status === "playing") return answer;
  return [button(gettext("Try again"), startAgain, ".primary"), answer, next];
}

const startAgain = () => act(del(`${path}/moves`), () => (table = open()));

async function showSolution() {
  const asking = post(`${path}/solution`).then((answer) => {
    const { moves } = /** @type {Solution} */ (answer);
    solution = fill(gettext("It starts with: %(move)s."), { move: moveName(moves[0]) });
    return del(`${path}/moves`);
  });
  await act(asking, () => (table = open()));
}

/** @param {Promise<unknown>} request @param {() => unknown} show @returns {Promise<unknown>} */
async function act(request, show) {
  try {
    puzzle = /** @type {PuzzleTry} */ (await request);
  } catch (error) {
    const { code, message } = asApiError(error);
    // Another device has moved, or an answer was lost on its way.
    return code === "conflict" ? act(get(path), () => (table = open())) : table.refuse(message);
  }
  drawRatings();
  show();
}

function drawRatings() {
  const { rating, player_rating: own, solved_first: solved } = puzzle;
  const parts = [
    rating !== null && fill(gettext("This puzzle’s rating: %(rating)s."), { rating }),
    own !== null && fill(gettext("Yours: %(rating)s."), { rating: own }),
    solved === true && gettext("You solved it at the first try."),
    solved === false && gettext("Your first try did not solve it."),
  ];
  setText(byId("ratings"), parts.filter(Boolean).join(" "));
}
