"""Build the Windows download: a zip with cardprint, its own Python and a file to double-click.

It needs micromamba and the internet. Nothing that is made for Windows is run, so any system can build it."""

import argparse
import json
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from importlib.metadata import distributions
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

HERE = Path(__file__).resolve().parent
PYTHON = "3.11"
MOST_MEGABYTES = 200
# Windows stops at 259 characters for a whole path. This leaves 139 for the folder that it is unpacked in.
LONGEST_NAME = 119
FOR_THE_USER = ("Read me.txt", "Open cardprint.bat")

# What Python brings for installing, for drawing windows and for testing itself.
UNUSED_PACKAGES = {"ca-certificates", "packaging", "pip", "setuptools", "tk", "tzdata", "vc", "wheel"}
UNUSED_LIBRARY = ("ensurepip", "idlelib", "lib2to3", "test", "tkinter", "turtledemo", "venv", "__pycache__")
BINARY = re.compile(r"python\.exe|(Library/bin/)?[^/]+\.dll|DLLs/(?!_tkinter|.*_test|xx)[^/]+\.pyd")
LICENCE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


def build(target: Path, scratch: Path) -> None:
    download, tools = scratch / "download", scratch / "tools"
    program, licences = download / "program", download / "licences"
    libraries = program / "Lib" / "site-packages"
    # Bytecode must be compiled by the version of Python that will run it.
    create(tools, "uv")
    create(scratch / "windows", "--platform", "win-64")
    add_python(scratch / "windows", program, licences)
    add_libraries(tools, libraries)
    add_library_licences(libraries, licences)
    shutil.copy(HERE / "start.py", program)
    for name in FOR_THE_USER:
        (download / name).write_text((HERE / name).read_text("ascii"), "ascii", newline="\r\n")
    # Unpacking changes the files' times, by which Python would otherwise judge the bytecode to be stale.
    compiling = ("-I", "-m", "compileall", "-q", "--invalidation-mode", "unchecked-hash", "-s", download)
    run_tool(tools, "python", *compiling, program / "Lib")
    pack(download, scratch / "download.zip")
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.move(scratch / "download.zip", target)


def create(prefix: Path, *more: str) -> None:
    command = ["micromamba", "create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge"]
    subprocess.run([*command, "--prefix", str(prefix), f"python={PYTHON}", *more], check=True)


def run_tool(tools: Path, *command: str | Path) -> None:
    subprocess.run(["micromamba", "run", "--prefix", tools, *command], check=True)


def add_python(prefix: Path, program: Path, licences: Path) -> None:
    """Every DLL goes beside python.exe, where Windows looks before it looks at what is installed."""
    unused = shutil.ignore_patterns("site-packages", *UNUSED_LIBRARY)
    shutil.copytree(prefix / "Lib", program / "Lib", ignore=unused)
    for record in (prefix / "conda-meta").glob("*.json"):
        package = json.loads(record.read_bytes())
        if package["name"] in UNUSED_PACKAGES:
            continue
        for name in filter(BINARY.fullmatch, package["files"]):
            shutil.copy(prefix / name, program)
        # SQLite is in the public domain, and comes with no text.
        if package["name"] != "libsqlite":
            texts = Path(package["extracted_package_dir"], "info", "licenses")
            shutil.copytree(texts, licences / f"{package['name']}-{package['version']}")
    # With this file, Python looks nowhere else: not in the registry, PYTHONPATH or the user's own packages.
    (program / "python._pth").write_text(".\nLib\nLib\\site-packages\n")


def add_libraries(tools: Path, libraries: Path) -> None:
    """uv, unlike pip, also follows the dependencies that only the other system has."""
    for_windows = ("--python", tools, "--python-platform", "x86_64-pc-windows-msvc", "--only-binary", ":all:")
    run_tool(tools, "uv", "build", "--quiet", "--wheel", "--python", tools, "--out-dir", tools, HERE.parent)
    (wheel,) = tools.glob("cardprint-*.whl")
    run_tool(tools, "uv", "pip", "install", *for_windows, "--link-mode", "copy", "--target", libraries, wheel)
    # Windows unpacks slowly, file by file, and has no use for these.
    for tests in [*libraries.glob("numpy/**/tests"), *libraries.glob("numba/**/tests")]:
        shutil.rmtree(tests)
    # These name folders on the computer that builds.
    shutil.rmtree(libraries / ("Scripts" if (libraries / "Scripts").exists() else "bin"))
    next(libraries.glob("cardprint-*/direct_url.json")).unlink()


def add_library_licences(libraries: Path, licences: Path) -> None:
    for library in distributions(path=[str(libraries)]):
        if library.name == "cardprint":
            continue
        texts = [file for file in library.files or () if LICENCE.search(str(file)) and file.suffix != ".py"]
        if not texts:
            sys.exit(f"{library.name} {library.version} comes with no licence, so it can't go in the zip.")
        (licences / f"{library.name}-{library.version}.txt").write_bytes(
            b"".join(f"==== {file} ====\n\n".encode() + file.read_binary() + b"\n\n" for file in texts)
        )


def pack(download: Path, target: Path) -> None:
    with ZipFile(target, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name in names_in(download):
            if len(name) > LONGEST_NAME:
                sys.exit(f"{name} is over {LONGEST_NAME} characters, so Windows might not unpack it.")
            archive.write(download / name, name)
    if target.stat().st_size > MOST_MEGABYTES * 10**6:
        sys.exit(f"The zip would be over {MOST_MEGABYTES} MB.")


def names_in(download: Path) -> Iterator[str]:
    """The file to double-click comes last, so that an unpacking which stops early doesn't offer it."""
    for path in sorted(download.glob("*/**/*")):
        if path.is_file():
            yield path.relative_to(download).as_posix()
    yield from FOR_THE_USER


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    usual = HERE.parent / "dist" / "cardprint-windows.zip"
    parser.add_argument("zip", nargs="?", type=Path, default=usual, help="where to write it; else in dist/")
    target = parser.parse_args().zip
    if target.suffix != ".zip":
        parser.error(f"{target} doesn't end in .zip.")
    if not shutil.which("micromamba"):
        sys.exit("This needs micromamba, which fetches the Python for Windows. Install it, and try again.")
    try:
        with TemporaryDirectory() as scratch:
            build(target, Path(scratch))
    except subprocess.CalledProcessError:
        sys.exit("No zip was written, because of the error above.")
    print(f"{target}: {target.stat().st_size / 10**6:.0f} MB")


if __name__ == "__main__":
    main()
