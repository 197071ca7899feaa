"""Files that a user asks for: checked before the work, and written whole or not at all."""

import contextlib
import os
import secrets
import shutil
import tempfile
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import BinaryIO

from campaign.engine.errors import CampaignError, unknown


class Output:
    """A file to be written later. Making one refuses a place that cannot be written."""

    def __init__(self, name: str | os.PathLike[str], suffixes: Collection[str] = ()) -> None:
        if not isinstance(name, str | os.PathLike) or not os.fspath(name):
            raise CampaignError(f"expected the name of a file to write, not {name!r}")
        self.name, self.suffix = os.fspath(name), Path(name).suffix.lower()
        if suffixes and self.suffix not in suffixes:
            raise CampaignError(f"{self.name}: {unknown('file type', self.suffix, suffixes)}")
        with self.refusing():
            given = Path(os.path.expanduser(name))  # noqa: PTH111 (Path's own raises on "~x.csv")
            self.path = Path(os.path.realpath(given))
            if given.is_file():
                given.open("r+b").close()
            elif given.exists():
                raise CampaignError(f"{self.name}: cannot write: it is not an ordinary file")
            elif not self.path.parent.exists():
                raise CampaignError(f"{self.name}: cannot write: its folder does not exist")
            tempfile.TemporaryFile(dir=self.path.parent).close()

    @property
    def occupied(self) -> bool:
        """Whether there is anything in it to lose."""
        return self.path.exists() and self.path.stat().st_size > 0

    def kept(self, reason: str, name: str | None = None) -> CampaignError:
        """The refusal to write over what it holds, or what a named file that goes with it does."""
        advice = "choose another name, or delete the file"
        return CampaignError(f"{name or self.name}: {reason}; {advice}")

    @contextlib.contextmanager
    def replace(self, draft: Path | None = None) -> Iterator[BinaryIO]:
        """A new file, which takes this one's place if the block ends well."""
        draft = draft or self.path.with_name(f".{secrets.token_hex(8)}.draft")
        with self.refusing(), contextlib.ExitStack() as stack:
            stack.callback(draft.unlink, missing_ok=True)
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if self.path.exists():
                shutil.copymode(self.path, draft)
            draft.replace(self.path)

    @contextlib.contextmanager
    def refusing(self) -> Iterator[None]:
        """Turn the system's errors into refusals."""
        try:
            yield
        except OSError as error:
            raise CampaignError(f"{self.name}: cannot write: {error.strerror or error}") from None
