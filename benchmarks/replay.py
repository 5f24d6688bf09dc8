"""How soon the replay of a long match opens, beside a short one's, and how soon a seek is drawn.

python -m benchmarks.replay [--runs 7] [--seeks 100] [--against FOLDER]

FOLDER is another version's source.
"""

import shutil
from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from random import Random
from statistics import median, quantiles

from playwright.sync_api import Browser, Page, sync_playwright

from tests.server import MANAGE, site_of

# (game, seats, options, events): each match is played until its log is that long, then resigned.
MATCHES = [
    (game, seats, options, events)
    for game, seats, options in (
        ("president", 10, {"hands": 30, "pack": 48}),
        ("drunkard", 8, {"max_battles": 5000, "style": "neighbour", "until": "one_left"}),
    )
    for events in (200, 10_000)
]

# From the start of navigation until the frame that shows the position has been painted.
OPENED = """
window.opened = new Promise((resolve) => {
  new MutationObserver((_, observer) => {
    if (document.getElementById("replay")?.inert !== false) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["inert"] });
});
"""
SEEK = """async (seq) => {
  const scrubber = document.getElementById("scrubber");
  await new Promise(requestAnimationFrame);
  const started = performance.now();
  scrubber.value = seq;
  scrubber.dispatchEvent(new Event("input"));
  // A message posted within a frame arrives once that frame has been laid out and painted.
  const { port1, port2 } = new MessageChannel();
  await new Promise((painted) => ((port1.onmessage = painted), port2.postMessage(null)));
  return performance.now() - started;
}"""


def play_slowly(table, events: int) -> None:
    while table.in_play and table.progress.seq < events:
        seat = table.position.to_act[0]
        legal = table.position.legal(seat)
        table.play(seat, legal[-1] if legal[-1]["type"] == "pass" else legal[0])
    while table.in_play:
        table.append({"type": "leave", "seat": table.position.contenders[0]})


def store_matches() -> None:
    """Runs in the site's own process, and prints each match's id."""
    from games.matches.commands import perform
    from tests.play import start_match

    for game, seats, options, events in MATCHES:
        table, play = None, partial(play_slowly, events=events)
        while table is None or table.progress.seq < events:  # chance may end one early
            table = perform(start_match(game, seats, options=options).match.pk, play)
        print(table.match.pk, table.progress.seq)


def opened(browser: Browser, address: str) -> tuple[Page, float]:
    """Opens it with an empty cache, as someone does who follows a shared link."""
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    page.add_init_script(OPENED)
    page.goto(address)
    return page, page.evaluate("() => window.opened")


def seek_about(page: Page, length: int, count: int) -> tuple[list[float], float]:
    """Gives each random seek's time, and their mean processor time, which is steadier."""
    devtools, random = page.context.new_cdp_session(page), Random(1)
    devtools.send("Performance.enable")

    def processor_seconds() -> float:
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "ThreadTime")

    started = processor_seconds()
    times = [page.evaluate(SEEK, random.randint(1, length)) for _ in range(count)]
    return times, 1000 * (processor_seconds() - started) / count


def measure(browser: Browser, manage_py: Path, runs: int, count: int) -> None:
    with site_of(manage_py) as server:
        script = "from benchmarks.replay import store_matches; store_matches()"
        stored = map(str.split, server.manage("shell", "-v0", "-c", script).splitlines())
        print("game       events  opens, ms  ratio   seek, ms: median  95%  worst  processor")
        short: dict[str, float] = {}
        for (game, *_), (match_id, length) in zip(MATCHES, stored, strict=True):
            address, times = f"{server.url}/m/{match_id}/replay/?at={int(length) * 9 // 10}", []
            for _ in range(runs):
                for context in browser.contexts:
                    context.close()
                page, milliseconds = opened(browser, address)
                times.append(milliseconds)
            opens = median(times)
            seeks, processor = seek_about(page, int(length), count)
            print(
                f"{game:10} {length:>6} {opens:10.0f} {opens / short.setdefault(game, opens):6.2f}"
                f" {median(seeks):18.1f} {quantiles(seeks, n=20)[-1]:4.0f} {max(seeks):6.0f}"
                f" {processor:10.1f}",
                flush=True,
            )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--seeks", type=int, default=100)
    parser.add_argument("--against", type=Path)
    arguments = parser.parse_args()
    others = [arguments.against.resolve() / "manage.py"] if arguments.against else []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for manage_py in [*others, MANAGE]:
            print(manage_py.parent.name)
            measure(browser, manage_py, arguments.runs, arguments.seeks)


if __name__ == "__main__":
    main()
