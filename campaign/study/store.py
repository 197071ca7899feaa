"""The `out` of a batch that is being played: what it already holds, and each chunk as it comes."""

import contextlib
import os
import tempfile
from typing import Self

import numpy as np

from campaign.engine.errors import CampaignError
from campaign.engine.output import Output
from campaign.study import journal
from campaign.study.header import Header, UnusableError
from campaign.study.plan import Plan
from campaign.study.reading import SUFFIXES, explained, read_file, read_journal
from campaign.study.results import frame
from campaign.study.table import Chunk, Table

_SPOT_CHECKS = 4


class Store:
    """A file that may already hold some of this batch's runs, but nothing else.

    Chunks go to its journal. If the `with` block ends well, the whole batch takes the file's place.
    """

    def __init__(self, name: str | os.PathLike[str], plan: Plan, runs: int) -> None:
        self._output, self._plan, self._runs = Output(name, SUFFIXES), plan, runs
        self._about = plan.header.to_dict() | {"runs": runs}
        self._journal_name = self._output.name + journal.SUFFIX
        self._begun = self._has_rows = False

    def __enter__(self) -> Self:
        with self._output.refusing():
            self._journal = journal.Journal(journal.beside(self._output.path))
        try:
            self._found = self._state()
            self._read()
            self._spot_check()
        except BaseException:
            self._journal.close(remove=not self._journal.path.stat().st_size)
            raise
        self.table.errors.clear()  # What failed is tried again, as its cause may have passed.
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        try:
            if error is None:
                self._finish()
        except BaseException as late:
            error = late
            raise
        finally:
            if error is not None and self._has_rows:
                error.add_note(
                    f"What has been played is kept in {self._journal_name}"
                    f" ({self.table.count:,} of {self._runs:,} runs). Repeat the batch to go on."
                )
            self._journal.close(remove=error is None or not self._has_rows)

    def put(self, chunk: Chunk) -> None:
        with self._output.refusing():
            if not self._begun:
                self._journal.add(self._about)
                self._begun = True
            self._journal.add(journal.to_record(chunk))
            self._has_rows |= len(chunk.runs) > 0
            self.table.put(chunk)

    def _read(self) -> None:
        output = self._output
        with output.refusing():
            scratch = tempfile.TemporaryFile(buffering=0, dir=output.path.parent)  # noqa: SIM115
            self.table = Table(self._runs, len(self._plan.header.measures), scratch)
            if output.occupied:
                with explained(output.kept):
                    read_file(output.path, output.suffix, self._receive_file)
            self._in_file = self.table.count
            with explained(lambda reason: output.kept(reason, self._journal_name)):
                read_journal(self._journal.records(), self._receive)
        self._has_rows = self.table.count > self._in_file

    def _receive(self, header: Header, _runs: int) -> Table:
        self._plan.header.check(header)
        return self.table

    def _receive_file(self, header: Header, runs: int) -> Table:
        table = self._receive(header, runs)
        if runs > self._runs:
            raise UnusableError(f"it holds {runs:,} runs of this batch, more than {self._runs:,}")
        return table

    def _spot_check(self) -> None:
        """Play a few stored runs again, to catch what no hash sees, such as a policy's own file."""
        stored = np.flatnonzero(self.table.ended)
        places = np.linspace(0, len(stored) - 1, min(len(stored), _SPOT_CHECKS), dtype=int)
        for run in stored[places].tolist():
            again = self._plan.play([run])
            if again.errors or (again.measures != self.table.chunk(run, run + 1).measures).any():
                outcome = f"raises {again.errors[run]}" if again.errors else "is another game"
                name = self._output.name if self._in_file else self._journal_name
                raise self._output.kept(f"its run {run} {outcome} when played again", name)

    def _finish(self) -> None:
        if self._in_file == self._runs:
            return
        from campaign.study import formats

        table, output = self.table, self._output
        failures = dict(sorted(table.errors.items()))
        about = self._about | {"failures": failures, "checksum": table.checksum()}
        rows = (frame(self._plan.header, chunk) for chunk in table.chunks())
        # The journal's lock covers this name too, so a draft that a kill left is simply reused.
        with output.replace(self._journal.path.with_suffix(".partial-draft")) as file:
            formats.write(file, output.suffix, about, rows)
            if self._state() != self._found:
                raise CampaignError(
                    f"{output.name}: something else has written to it meanwhile; move it away"
                )

    def _state(self) -> tuple[int, int] | None:
        """What would show that the file has been touched."""
        with contextlib.suppress(FileNotFoundError):
            status = self._output.path.stat()
            return status.st_mtime_ns, status.st_size
        return None
