// Seats that change hands: asking for one, answering, taking one back, and showing that it happened.

import { playerName, withLocalNames } from "../matches/words.js";
import { asApiError, post, tryToGet } from "../site/api.js";
import { byId, find, html, refill } from "../site/dom.js";
import { button, strip } from "../site/fields.js";
import { closePopup } from "../site/popups.js";
import { preference } from "../site/preference.js";
import { fill, formatMoment } from "../site/text.js";

/** @import { Player, Setup, View } from "../matches/types.js" */
/** @import { Claims, ShownClaim } from "../site/answers.js" */

/** @param {HTMLElement} box @param {Setup} setup */
export function createClaims(box, { takesClaims, awaitsRematch, view: firstView, signedIn }) {
  if (!takesClaims) return null;
  const path = `/matches/${firstView.id}/claims`;
  const dialog = byId("claim-dialog", HTMLDialogElement);
  const dismissed = preference(`claims-seen-${firstView.id}`, /** @type {string[]} */ ([]));
  /** @type {View} */
  let view = withLocalNames(firstView);
  /** @type {Claims} */
  let state = { claims: [], may_take_back: [] }; // until the socket is open
  let problem = "";

  /** @param {string} route @param {object} body */
  async function send(route, body) {
    try {
      [state, problem] = [await post(route, body), ""];
    } catch (error) {
      problem = asApiError(error).message;
    }
    draw();
  }

  /** @param {string} mark */
  const dismiss = (mark) =>
    button(gettext("OK"), () => {
      dismissed.set([...dismissed.get(), mark]);
      draw();
    }, ".small");

  /** @param {ShownClaim} claim */
  const wordsOf = ({ seat, name, answered_by: by }) => ({
    seat: view.players[seat]?.name ?? "",
    name: playerName({ name }),
    by: playerName({ name: by ?? "" }),
  });

  /** @param {ShownClaim} claim */
  function handover(claim) {
    const text =
      claim.status === "agreed"
        ? gettext("%(name)s took over the seat of %(seat)s. %(by)s agreed.")
        : gettext("%(name)s held the seat of %(seat)s, and saw its cards, until it was taken back. %(by)s had agreed.");
    return fill(text, wordsOf(claim));
  }

  /** @param {ShownClaim} claim */
  function news(claim) {
    const mark = `${claim.at}:${claim.status}`;
    /** @param {boolean} agree */
    const answer = (agree) => () => send(`${path}/${encodeURIComponent(claim.name)}`, { agree });
    if (claim.may_answer) {
      const asks = view.players[claim.seat]?.guest
        ? gettext("Someone on another device says that they are %(seat)s. They would play as the guest %(name)s, and see that seat’s cards.")
        : gettext("%(name)s asks for the seat of %(seat)s, and would see its cards.");
      const text = fill(asks, wordsOf(claim));
      return strip(text, button(gettext("Agree"), answer(true), ".small"), button(gettext("Refuse"), answer(false), ".small"));
    }
    if (claim.status === "asked") {
      return strip(fill(gettext("You have asked for the seat of %(seat)s, as %(name)s. Tell the others, so that one of them agrees."), wordsOf(claim)));
    }
    if (dismissed.get().includes(mark) || state.may_take_back.includes(claim.seat)) return null;
    return strip(claim.status === "refused" ? gettext("You were not given that seat.") : handover(claim), dismiss(mark));
  }

  /** @param {number} seat */
  function takeBack(seat) {
    const text = fill(gettext("Your seat is now played by %(name)s."), { name: view.players[seat].played_by ?? "" });
    return strip(text, button(gettext("Take it back"), () => send(path, { seat }), ".small.primary"));
  }

  /** @param {Player} player */
  const isClaimable = ({ bot, keeper, left }) => !bot && !keeper && !(left && view.status === "playing");

  /** A visitor becomes a guest first, and then comes back to ask. */
  function openDialog() {
    /** @param {Player} player @param {number} seat */
    function row(player, seat) {
      const onclick = () => {
        if (signedIn) return send(path, { seat });
        return find(dialog, "[name=suggestion]", HTMLInputElement).setAttribute("value", player.name);
      };
      const attributes = { name: "next", value: `${location.pathname}#claim-${seat}`, formmethod: signedIn ? "dialog" : null };
      const label = player.guest ? gettext("This is me") : gettext("Stand in");
      const name = html("bdi.grow", { id: `claimable-${seat}` }, player.name);
      return html("li", name, html("button.button.small", attributes, { onclick, "aria-describedby": name.id }, label));
    }
    byId("claimable").replaceChildren(...view.players.flatMap((each, seat) => (isClaimable(each) ? row(each, seat) : [])));
    closePopup();
    dialog.showModal();
  }

  function draw() {
    const isBusy = state.may_take_back.length > 0 || state.claims.some((each) => each.is_mine && each.status === "asked");
    const mayAsk = view.seat === null && !isBusy && view.players.some(isClaimable);
    const isLikely = view.players.some((each) => each.guest && isClaimable(each)) && (view.private || !signedIn);
    const offers = mayAsk && isLikely && !(awaitsRematch && view.status === "open"); // its room asks by name
    const names = view.players.map((each) => [each.name, each.played_by]);
    refill(box, [state, offers, problem, dismissed.get(), names], () => [
      problem && strip(problem),
      state.may_take_back.map(takeBack),
      state.claims.map(news),
      offers && strip(gettext("Is one of these seats yours?"), button(gettext("This is me"), openDialog, ".small")),
    ]);
    const handovers = state.claims.filter(({ status }) => status === "agreed" || status === "taken_back");
    refill(byId("handovers"), [handovers, mayAsk], () => [
      handovers.map((each) => html("p.small", `${formatMoment(each.at)}: ${handover(each)}`)),
      mayAsk && button(gettext("Ask for a seat"), openDialog, ".small"),
    ]);
  }

  const [, asked] = location.hash.match(/^#claim(?:-(\d+))?$/) ?? [];
  if (location.hash.startsWith("#claim")) {
    history.replaceState(null, "", location.pathname);
    if (asked && signedIn) send(path, { seat: Number(asked) });
    else if (view.seat === null) openDialog();
  }
  draw();

  return {
    /** @param {View} latest */
    update(latest) {
      view = latest;
      draw();
    },
    async refresh() {
      state = /** @type {Claims | null} */ (await tryToGet(path)) ?? state;
      draw();
    },
  };
}
