"""Input files, named by their SHA-256: where the client finds them, and where a worker keeps them."""

import hashlib
import io
import os
import shutil
import uuid
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from boulevard import InputError

# Bounds the memory that a large map takes on its way through the scheduler.
PIECE_BYTES = 8 << 20


@dataclass(frozen=True)
class Piece:
    digest: str
    transfer: str  # Keeps apart two clients that send one file at once.
    data: bytes
    last: bool


class Sources:
    """The client's files. Each is hashed once, however many runs read it."""

    def __init__(self) -> None:
        self._digests: dict[Path, str] = {}
        self._origins: dict[str, Path | bytes] = {}

    def add(self, inputs: Mapping[str, Path]) -> dict[str, str]:
        """The digest of each file by its name. A folder, which is a timetable, gives those in it."""
        files = {}
        for name, path in inputs.items():
            try:
                if path.is_dir():
                    for member in filter(Path.is_file, sorted(path.rglob("*"))):
                        files[f"{name}/{member.relative_to(path).as_posix()}"] = self._digest(member)
                else:
                    files[name] = self._digest(path)
            except OSError as error:
                raise InputError(f"{error.filename or path}: {error.strerror}") from None
        return files

    def add_bytes(self, content: bytes) -> str:
        digest = hashlib.sha256(content).hexdigest()
        self._origins[digest] = content
        return digest

    def pieces(self, digest: str) -> Iterator[Piece]:
        """The last piece comes only if the file still has this digest."""
        origin, transfer, hasher = self._origins[digest], uuid.uuid4().hex, hashlib.sha256()
        try:
            with origin.open("rb") if isinstance(origin, Path) else io.BytesIO(origin) as file:
                while data := file.read(PIECE_BYTES):
                    hasher.update(data)
                    yield Piece(digest, transfer, data, last=False)
        except OSError as error:
            raise InputError(f"{origin!s}: {error.strerror}") from None
        if hasher.hexdigest() != digest:
            raise InputError(f"{origin!s}: the file changed during the sweep; start the sweep again")
        yield Piece(digest, transfer, b"", last=True)

    def _digest(self, path: Path) -> str:
        if path not in self._digests:
            with path.open("rb") as file:
                self._digests[path] = hashlib.file_digest(file, "sha256").hexdigest()
            self._origins[self._digests[path]] = path
        return self._digests[path]


class Cache:
    """A worker's copies. A file has its digest for a name only once it is whole."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)

    def lacking(self, digests: Iterable[str]) -> list[str]:
        return sorted({digest for digest in digests if not (self.folder / digest).exists()})

    def receive(self, piece: Piece) -> None:
        partial = self.folder / f"{piece.transfer}.partial"
        with partial.open("ab") as file:
            file.write(piece.data)
        if piece.last:
            partial.replace(self.folder / piece.digest)

    def read(self, digest: str) -> bytes:
        return (self.folder / digest).read_bytes()

    def lay_out(self, files: Mapping[str, str], folder: Path) -> None:
        """Puts the files in a folder under the names that their scenario uses."""
        for name, digest in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            try:
                os.link(self.folder / digest, folder / name)
            except OSError:
                shutil.copyfile(self.folder / digest, folder / name)
