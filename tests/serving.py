"""Running `cardprint serve` as an organiser does."""

import os
import subprocess
import sys
from pathlib import Path

import cardprint


class Server:
    def __init__(self, folder):
        self.folder = folder

    def __enter__(self):
        command = [sys.executable, "-m", "cardprint", "serve", "--no-browser"]
        environment = {**os.environ, "PYTHONPATH": str(Path(cardprint.__file__).parent.parent)}
        self.process = subprocess.Popen(
            command, cwd=self.folder, env=environment, stdout=subprocess.PIPE, text=True
        )
        self.address = self.process.stdout.readline().strip()
        assert self.address.startswith("http://127.0.0.1:")
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()

    def restart(self):
        self.__exit__()
        self.__enter__()
