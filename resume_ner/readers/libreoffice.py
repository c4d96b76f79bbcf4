"""Conversion to docx by LibreOffice, where it is installed."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from resume_ner.errors import InputError
from resume_ner.limits import MAX_CONVERSION_SECONDS

_USUAL_PLACES = (
    "/Applications/LibreOffice.app/Contents/MacOS/soffice",
    r"C:\Program Files\LibreOffice\program\soffice.exe",
)
# Naming the filter keeps a file from being opened as any other of LibreOffice's many formats.
_FILTERS = {"doc": "MS Word 97", "rtf": "Rich Text Format", "odt": "writer8"}
_SCRIPTING = "/org.openoffice.Office.Common/Security/Scripting"
_SETTINGS = (
    (_SCRIPTING, "DisableMacrosExecution", "true"),
    (_SCRIPTING, "MacroSecurityLevel", "3"),
    (_SCRIPTING, "DisableActiveContent", "true"),
    (_SCRIPTING, "BlockUntrustedRefererLinks", "true"),
)


def find_libreoffice() -> str | None:
    return next(filter(None, map(shutil.which, ("soffice", "libreoffice", *_USUAL_PLACES))), None)


def to_docx(content: bytes, name: str, kind: str) -> bytes:
    program = find_libreoffice()
    if program is None:
        raise InputError(
            f"{name}: an old .doc or .wps file; install LibreOffice, "
            "or open it in Word or WPS and save it as .docx"
        )
    with tempfile.TemporaryDirectory(prefix="resume-ner-", ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        source = folder / f"resume.{kind}"
        source.write_bytes(content)
        command = [
            program,
            f"-env:UserInstallation={_private_profile(folder).as_uri()}",
            *("--headless", "--norestore", "--nolockcheck", f"--infilter={_FILTERS[kind]}"),
            *("--convert-to", "docx:MS Word 2007 XML", "--outdir", scratch, str(source)),
        ]
        try:
            _run(command, scratch)
            return source.with_suffix(".docx").read_bytes()
        except subprocess.TimeoutExpired:
            cause = f"LibreOffice did not convert it in {MAX_CONVERSION_SECONDS} seconds"
        except OSError:
            cause = "LibreOffice cannot open it, so it may be damaged or have a password"
    raise InputError(f"{name}: {cause}; open it in Word or WPS and save it as .docx")


def _private_profile(folder: Path) -> Path:
    """The user's own may allow macros, and is locked while their LibreOffice is open."""
    items = "".join(
        f'<item oor:path="{path}"><prop oor:name="{key}"><value>{value}</value></prop></item>'
        for path, key, value in _SETTINGS
    )
    user = folder / "profile" / "user"
    user.mkdir(parents=True)
    (user / "registrymodifications.xcu").write_text(
        f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">{items}</oor:items>', "utf-8"
    )
    return user.parent


def _run(command: list[str], scratch: str) -> None:
    process = subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env={**os.environ, "TMPDIR": scratch},
        start_new_session=True,
    )
    try:
        process.wait(MAX_CONVERSION_SECONDS)
    except BaseException:
        _end_with_children(process.pid)
        process.wait()
        raise


def _end_with_children(pid: int) -> None:
    """soffice is only a launcher, and the work is done in its child."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError):
            os.killpg(pid, signal.SIGKILL)
