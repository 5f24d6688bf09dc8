// What this browser saw and sent before a match, so that its proof need not be taken on trust.

/** @typedef {{ commitment: string, matchId?: string, seed?: string }} Note */

const KEY = "tapete.witness";
const MOST_NOTES = 400;
const SEED_BYTES = 32;

/**
 * Draws a seed to add to the shuffle behind `commitment`.
 * @param {string} commitment
 */
export function newSeed(commitment) {
  const bytes = crypto.getRandomValues(new Uint8Array(SEED_BYTES));
  const seed = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  note({ commitment, seed });
  return seed;
}

/**
 * Call it while a match is open or in play. Only the first sight counts.
 * @param {string} matchId
 * @param {string | null} commitment
 */
export function noteCommitment(matchId, commitment) {
  if (commitment && !commitmentSeen(matchId)) note({ matchId, commitment });
}

/** @param {string | null} matchId */
export const commitmentSeen = (matchId) =>
  notes().find((each) => each.matchId === matchId)?.commitment;

/** @param {string} commitment */
export const seedsSent = (commitment) =>
  notes().flatMap((each) => (each.commitment === commitment && each.seed ? [each.seed] : []));

// Storage may be switched off or full, which must never keep anyone from playing.
/** @returns {Note[]} */
function notes() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "[]");
  } catch {
    return [];
  }
}

/** @param {Note} entry */
function note(entry) {
  try {
    localStorage.setItem(KEY, JSON.stringify([...notes(), entry].slice(-MOST_NOTES)));
  } catch {
    // The check then says only what the record itself proves.
  }
}
