"""Set up and run Ensemble Lab from a clone: python tasks.py TASK [ARGUMENTS].

demo         open the canvas on the demo; with no screen, print its verdicts and save its plots
test         run the tests; further arguments go to pytest
check        run ruff, mypy and the import-layer check
benchmarks   time Ensemble Lab beside its peers
tutorials    write the sample data and the example workflows again
screenshots  take the manual's screenshots again, and rebuild the F1 help
libraries    print the Debian packages that Qt lacks on this machine

The tasks make the virtual environment .venv on first use.
"""

from __future__ import annotations

import ctypes
import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

#: The libraries that Qt's wheels link to on Linux, by the Debian package that holds them.
LIBRARIES = {
    "libasound2": "libasound.so.2",
    "libdbus-1-3": "libdbus-1.so.3",
    "libegl1": "libEGL.so.1",
    "libfontconfig1": "libfontconfig.so.1",
    "libgbm1": "libgbm.so.1",
    "libgl1": "libGL.so.1",
    "libglib2.0-0": "libglib-2.0.so.0",
    "libgssapi-krb5-2": "libgssapi_krb5.so.2",
    "libnss3": "libnss3.so",
    "libxcomposite1": "libXcomposite.so.1",
    "libxdamage1": "libXdamage.so.1",
    "libxkbcommon0": "libxkbcommon.so.0",
    "libxkbfile1": "libxkbfile.so.1",
    "libxrandr2": "libXrandr.so.2",
    "libxtst6": "libXtst.so.6",
}
#: Those that only a real window needs.
WINDOW_LIBRARIES = {
    "libxcb-cursor0": "libxcb-cursor.so.0",
    "libxcb-icccm4": "libxcb-icccm.so.4",
    "libxcb-image0": "libxcb-image.so.0",
    "libxcb-keysyms1": "libxcb-keysyms.so.1",
    "libxcb-randr0": "libxcb-randr.so.0",
    "libxcb-render-util0": "libxcb-render-util.so.0",
    "libxcb-shape0": "libxcb-shape.so.0",
    "libxcb-xkb1": "libxcb-xkb.so.1",
    "libxkbcommon-x11-0": "libxkbcommon-x11.so.0",
}
FONT = "fonts-dejavu-core"


def has_screen() -> bool:
    if os.environ.get("QT_QPA_PLATFORM") == "offscreen":
        return False
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def missing_packages(window: bool) -> dict[str, str]:
    """Return what Qt lacks here: Debian's package names, each with what dnf calls it."""
    if sys.platform != "linux":
        return {}
    wanted = {**LIBRARIES, **(WINDOW_LIBRARIES if window else {})}
    missing = {name: f"'{file}()(64bit)'" for name, file in wanted.items() if not loads(file)}
    if not any(Path("/usr/share/fonts").rglob("*.[ot]tf")):
        missing[FONT] = "dejavu-sans-fonts"
    if "libasound2" in missing and shutil.which("apt-cache"):
        renamed = subprocess.run(["apt-cache", "show", "libasound2t64"], capture_output=True)
        if renamed.stdout:  # As it is called since Debian 13 and Ubuntu 24.04.
            missing["libasound2t64"] = missing.pop("libasound2")
    return missing


def prepare(extras: str, window: bool = False) -> None:
    """Check the machine, and install the project into .venv unless that has been done."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Ensemble Lab needs Python 3.11 or newer. Run this with a newer Python.")
    if missing := missing_packages(window):
        sudo = "sudo " if os.geteuid() else ""
        command = f"{sudo}apt-get update && {sudo}apt-get install -y {' '.join(missing)}"
        if shutil.which("dnf"):
            command = f"{sudo}dnf install -y {' '.join(missing.values())}"
        sys.exit(f"Qt lacks system libraries. Install them, then try again:\n\n    {command}\n")
    stamp = VENV / f"installed-{extras}"
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "setup.py").read_bytes()).hexdigest()
    if not stamp.exists() or stamp.read_text() != wanted:
        print("Setting up .venv. The first time, this takes a few minutes.", flush=True)
        if not any(VENV.glob("installed-*")):
            run(sys.executable, "-m", "venv", VENV)
        python("pip", "install", "--quiet", "--disable-pip-version-check", "-e", f".[{extras}]")
        stamp.write_text(wanted)


def run(*command: str | Path) -> None:
    if status := subprocess.run([str(part) for part in command], cwd=ROOT).returncode:
        sys.exit(status)


def python(module: str, *arguments: str) -> None:
    run(PYTHON, "-m", module, *arguments)


def demo(*arguments: str) -> None:
    prepare("qt", window=has_screen())
    if has_screen():
        workflow = ROOT / "orangecontrib/ensemblelab/tutorials/0-demo.ows"
        python("Orange.canvas", "--no-welcome", *arguments, str(workflow))
    else:
        python("orangecontrib.ensemblelab.tutorials", *arguments)


def test(*arguments: str) -> None:
    prepare("qt,dev")
    python("pytest", "--numprocesses=2", "--dist=loadfile", *arguments)


def check() -> None:
    prepare("qt,dev")
    python("ruff", "check")
    python("ruff", "format", "--check")
    python("mypy")
    run(PYTHON.with_stem("lint-imports"))


def benchmarks(*arguments: str) -> None:
    prepare("qt,dev")
    python("benchmarks", *arguments)


def tutorials() -> None:
    prepare("qt,dev")
    python("scripts.sample_data")
    python("scripts.workflows")


def screenshots() -> None:
    prepare("qt,dev", window=has_screen())
    python("scripts.screenshots")
    python("scripts.help_pages")


def libraries() -> None:
    print(" ".join(missing_packages(has_screen())))


if __name__ == "__main__":
    every = (demo, test, check, benchmarks, tutorials, screenshots, libraries)
    tasks = {task.__name__: task for task in every}
    if len(sys.argv) < 2 or sys.argv[1] not in tasks:
        sys.exit(__doc__)
    tasks[sys.argv[1]](*sys.argv[2:])
