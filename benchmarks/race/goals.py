"""What our time should be."""

from dataclasses import dataclass

FASTER_PEER = "the faster peer"
OUR_COMMAND = "our command"
BARE_JVM = "a bare JVM"


@dataclass(frozen=True)
class Goal:
    """At most `ratio` times the time of `over`, or `seconds` where that is more."""

    ratio: float
    over: str = FASTER_PEER
    seconds: float = 0

    def verdict(self, ours: float, times: dict[str, float]) -> str:
        outcome = "met" if ours <= max(self.ratio * times[self.over], self.seconds) else "missed"
        if self.over == FASTER_PEER:
            return f"{self.ratio}: {outcome}"
        floor = f", or {self.seconds} s" if self.seconds else ""
        return f"{self.ratio} over {self.over}{floor}: {outcome} at {ours / times[self.over]:.2f}"
