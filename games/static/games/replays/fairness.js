// "Check the deals".

import { html } from "../site/dom.js";
import { fill } from "../site/text.js";
import { checkProof } from "./shuffle.js";
import { commitmentSeen, seedsSent } from "./witness.js";

export function wireDealCheck(button, output, { id, proof, pack, events }) {
  const deals = events.filter((event) => event.type === "deal").map((deal) => deal.cards);
  button.addEventListener("click", () => {
    const seen = commitmentSeen(id);
    const witness = {
      sameCommitment: seen && seen === proof.commitment,
      ownSeed: seedsSent(proof.commitment).some((seed) => proof.seeds.includes(seed)),
    };
    output.replaceChildren(verdict(checkProof(proof, pack, deals), witness));
  });
}

function verdict({ commitment, seats, deals }, { sameCommitment, ownSeed }) {
  const wrongDeal = (holds, index) =>
    !holds && fill(gettext("Deal %(number)s is not what the shuffle gives."), { number: index + 1 });
  const faults = [
    sameCommitment === false && gettext("The table showed this browser another commitment."),
    !commitment && gettext("The secret does not give the commitment."),
    !seats && gettext("The seats are not those that the shuffle gives."),
    ...deals.map(wrongDeal),
  ].filter(Boolean);
  if (faults.length) {
    const heading = html("strong", gettext("The proof fails."));
    return html("div.notice.error", heading, html("ul", faults.map((fault) => html("li", fault))));
  }
  const template = ngettext(
    "Your browser worked out the seats and %(count)s deal from the secret. They match.",
    "Your browser worked out the seats and all %(count)s deals from the secret. They match.",
    deals.length,
  );
  const findings = [
    fill(template, { count: deals.length }),
    sameCommitment && gettext("The commitment is the one that the table showed this browser."),
    ownSeed && gettext("The seed that this browser sent is part of the shuffle."),
  ];
  return html("p.notice.success", findings.filter(Boolean).join(" "));
}
