"""The recipe for the Windows download, on small stand-ins for what it fetches."""

import json
from zipfile import ZipFile

import pytest

from windows import build


def fill(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(name)


def test_pythons_binaries_lie_side_by_side_with_their_licences_and_no_tools(tmp_path):
    prefix, download = tmp_path / "prefix", tmp_path / "download"
    packages = {
        "python": ["python.exe", "python.pdb", "DLLs/_ctypes.pyd", "DLLs/_tkinter.pyd", "Lib/os.py"],
        "libffi": ["Library/bin/ffi-8.dll"],
        "tk": ["Library/bin/tk86t.dll", "Lib/tkinter/ttk.py", "Lib/site-packages/pip.py"],
    }
    for name, files in packages.items():
        fill(prefix, *files, f"conda-meta/{name}.json", f"{name}/info/licenses/LICENSE")
        record = {"name": name, "version": "1", "files": files, "extracted_package_dir": str(prefix / name)}
        (prefix / f"conda-meta/{name}.json").write_text(json.dumps(record))
    build.add_python(prefix, download / "program", download / "licences")
    assert set(build.names_in(download)) == {
        *(
            f"program/{name}"
            for name in ("python.exe", "python._pth", "_ctypes.pyd", "ffi-8.dll", "Lib/os.py")
        ),
        *(f"licences/{name}-1/LICENSE" for name in ("python", "libffi")),
        *build.FOR_THE_USER,
    }


def test_the_launcher_is_packed_last_and_a_name_too_long_for_windows_is_refused(tmp_path):
    download, target = tmp_path / "download", tmp_path / "download.zip"
    fill(download, *build.FOR_THE_USER, "program/".ljust(119, "x"))
    build.pack(download, target)
    with ZipFile(target) as archive:
        assert archive.namelist()[-1] == "Open cardprint.bat"
    fill(download, "program/".ljust(120, "x"))
    with pytest.raises(SystemExit, match="over 119 characters"):
        build.pack(download, target)
