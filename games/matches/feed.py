"""Turns pushes, which may be lost, late or doubled, into each event once and in order."""

from dataclasses import dataclass

from games.matches.pushes import Viewer
from games.site.broadcast import Payload


@dataclass
class Feed:
    viewer: Viewer
    seq: int  # of the last event sent
    revision: int = -1
    view_hash: int | None = None

    @property
    def user_id(self) -> int | None:
        return self.viewer.user_id

    def is_addressed_by(self, push: Payload) -> bool:
        """Says whether a message is for this viewer. With no `only_for`, it is for anyone."""
        is_meant = "only_for" not in push or self.user_id in push["only_for"]
        return is_meant and self.user_id not in push.get("hidden_from", ())

    def has_missed(self, push: Payload) -> bool:
        """Whether the push does not follow on, so that the log must fill the gap."""
        return bool(push["revision"] > self.revision and push.get("after") != self.seq)

    def is_undone_by(self, push: Payload) -> bool:
        """Whether the log has become shorter than what was sent, as only a restore makes it."""
        return bool(0 <= self.revision < push["revision"] and push["seq"] < self.seq)

    def message_for(self, push: Payload) -> str | None:
        """The text to send, or None when this viewer would learn nothing from it."""
        if push["revision"] <= self.revision:
            return None
        events, view = self.viewer.frame_in(push)
        # Even an unchanged view would tell others the moment at which an order was given.
        unchanged = hash(view) == self.view_hash
        self.seq, self.revision, self.view_hash = push["seq"], push["revision"], hash(view)
        return None if unchanged else f'{{"events":{events},"view":{view}}}'

    def forget_view(self) -> None:
        """Makes the next catching-up send the view, changed or not."""
        self.revision, self.view_hash = -1, None
