"""Takes each run as it ends: keeps it, and shows the progress."""

import sys

from tqdm import tqdm

from ._errors import SweepError
from ._plan import Plan
from ._records import Failure, Job, Result
from ._store import Store
from ._table import label_rows, make_table

_FAILURES_SHOWN = 5


class Tally:
    def __init__(self, plan: Plan, store: Store | None, progress: bool) -> None:
        self.results = store.results(plan.rows) if store else {}
        self.failures: dict[str, Failure] = {}
        self._rows = plan.rows
        self._first_rows = {row.key: row for row in reversed(plan.rows)}
        self._store = store
        self._bar = tqdm(
            desc="sweep",
            unit="run",
            total=len(plan.jobs),
            initial=len(self.results),
            file=sys.stderr,
            disable=not progress,
            miniters=1,
            smoothing=0,  # Runs end in bursts, so only the mean rate foretells the end.
        )

    def done(self, job: Job, outcome: Result | Failure) -> None:
        if job.key in self.results:
            return
        if isinstance(outcome, Failure):
            # A mistake in a callback fails every run, and should not take the whole sweep to show.
            if not self.failures and not self._bar.disable:
                self._bar.write(f"failed: {self._first_rows[job.key]}: {outcome.error}", file=sys.stderr)
            self.failures[job.key] = outcome
        else:
            if self._store:
                self._store.save(self._first_rows[job.key], job, outcome)
            self.results[job.key] = outcome
        self._bar.set_postfix_str(f"{len(self.failures)} failed" if self.failures else "", refresh=False)
        self._bar.update()

    def note(self, text: str) -> None:
        """Shown until the next run ends."""
        self._bar.set_postfix_str(text)

    def close(self) -> None:
        self._bar.close()

    def warnings(self) -> list[str]:
        """In the table's order."""
        found = (self.results[row.key] for row in self._rows if row.key in self.results)
        return [message for result in found for message in result.warnings]

    def error(self) -> SweepError:
        failed = [row for row in self._rows if row.key in self.failures]
        errors = [self.failures[row.key].error for row in failed]
        lines = [f"{len(failed)} of {len(self._rows)} runs failed; this error's .table holds the others"]
        lines += [f"  {row}: {error}" for row, error in zip(failed[:_FAILURES_SHOWN], errors, strict=False)]
        if len(failed) > _FAILURES_SHOWN:
            lines.append(f"  and {len(failed) - _FAILURES_SHOWN} more, in .failures")
        failures = label_rows(failed).assign(error=errors).astype({"error": "string"})
        error = SweepError("\n".join(lines), make_table(self._rows, self.results), failures)
        if trace := self.failures[failed[0].key].traceback:
            error.add_note(f"\nIn the first of them:\n{trace}")
        return error
