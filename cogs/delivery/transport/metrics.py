"""What the bot times and counts as it talks to Discord. No label names a person or a place."""

from prometheus_client import CollectorRegistry, Counter, Histogram


class Metrics:
    """The Prometheus histograms and counters of one bot."""

    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        self.answer = Histogram(
            "satti_answer_seconds",
            "From hearing a command or tap until Discord has taken the first answer",
            buckets=(0.025, 0.05, 0.1, 0.2, 0.5, 1, 2, 3),
            registry=self.registry,
        )
        self.table_lag = Histogram(
            "satti_table_lag_seconds",
            "From the oldest change that a public table did not show until it showed it",
            buckets=(0.25, 0.5, 1, 2, 5, 15, 30, 60),
            registry=self.registry,
        )
        self._requests = Counter(
            "satti_requests",
            "Requests to Discord, by whether they count against the bot's limit",
            ["counted", "status"],
            registry=self.registry,
        )
        self._limited = Counter(
            "satti_rate_limited", "Requests that Discord answered with 429", registry=self.registry
        )

    def note_request(self, *, counted: bool, status: int | None) -> None:
        """Count a request. Its `status` is None if no answer came."""
        self._requests.labels(str(counted).lower(), status or "none").inc()
        if status == 429:
            self._limited.inc()
