"""Folders in which Numba and Jinja keep what they have compiled.

Neither notices a damaged file, nor a change to anything but the one source file. So a folder is named after
everything that went into it, and its files are used only while they match the checksum that seals them.
"""

import os
import shutil
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from platformdirs import user_cache_path

SEAL = "seal"
# Other versions of a folder are cleared out when they are this many seconds old.
STALE = 30 * 24 * 3600


class CacheFolder:
    def __init__(self, name: str, made_from: bytes) -> None:
        self.root = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("cardprint", appauthor=False))
        self.path = self.root / name / sha256(made_from).hexdigest()[:16]

    def open(self) -> bool:
        """Whether it is full. If not it is left empty. Raises `OSError` if it can't be written."""
        self.path.mkdir(parents=True, exist_ok=True)
        # On Windows, `tempfile` would try name after name in a folder that is forbidden.
        (self.path / "trial").write_bytes(b"")
        if self._is_sealed():
            return True
        for file in self._files():
            file.unlink(missing_ok=True)
        return False

    def seal(self) -> None:
        if self._is_sealed():
            return
        with suppress(OSError):
            (self.path / SEAL).write_bytes(self._checksum())
            for version in self.path.parent.iterdir():
                if version != self.path and version.stat().st_mtime < time.time() - STALE:
                    shutil.rmtree(version)

    def _is_sealed(self) -> bool:
        try:
            return (self.path / SEAL).read_bytes() == self._checksum()
        except OSError:
            return False

    def _files(self) -> list[Path]:
        return sorted(path for path in self.path.rglob("*.*") if path.is_file())

    def _checksum(self) -> bytes:
        return sha256(b"".join(map(Path.read_bytes, self._files()))).digest()
