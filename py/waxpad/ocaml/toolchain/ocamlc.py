"""Finds and calls OCaml's bytecode compiler."""

import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

_OLDEST, _NEWEST = (4, 14), (5, 3)
_VERSIONS = "OCaml {}.{} to {}.{}".format(*_OLDEST, *_NEWEST)
_REQUIRED = re.compile(r"^Unit name: ([^\r\n]*)(?s:.*?)^Required \w+:\r?\n((?:\t.*\n)*)", re.M)


class ToolchainError(Exception):
    """OCaml or a source is missing or cannot be used. The message is one line."""


class ProgramError(Exception):
    """The program is refused. The message may be all that ocamlc printed."""


class Dump(NamedTuple):
    text: str
    warnings: str


class Ocamlc(NamedTuple):
    command: str
    version: str
    library: Path

    @classmethod
    def on_path(cls) -> "Ocamlc":
        if not (found := shutil.which("ocamlc")):
            raise ToolchainError(f"there is no `ocamlc` on the path: install {_VERSIONS}")
        command = os.path.abspath(found)
        lines = os.fsdecode(_call(command, ["-config"], None).stdout).splitlines()
        config = dict(line.partition(": ")[::2] for line in lines)
        if not {"version", "standard_library"} <= config.keys():
            raise ToolchainError(f"{command} does not work: `ocamlc -config` gives no version")
        version, library = config["version"], Path(config["standard_library"]).absolute()
        if not _OLDEST <= tuple(map(int, re.findall("[0-9]+", version)[:2])) <= _NEWEST:
            raise ToolchainError(f"{command} is OCaml {version}, and Waxpad needs {_VERSIONS}")
        if not (library / "stdlib.cmi").is_file():
            raise ToolchainError(
                f"OCaml's standard library is not in {library}: set OCAMLLIB to its folder"
            )
        return cls(command, version, library)

    def run(self, folder: Path, *arguments: str) -> subprocess.CompletedProcess[bytes]:
        done = _call(self.command, list(arguments), folder)
        if done.returncode:
            raise ProgramError(_text(done.stderr).rstrip() or "ocamlc stopped without a message.")
        return done

    def dump(self, source: Path, *flags: str) -> Dump:
        """Compiles the file in its folder, which is one of ours."""
        flags += ("-dlambda", "-dump-into-file", "-c", "-impl", source.name)
        warnings = self.run(source.parent, *flags).stderr
        return Dump(_text(source.with_suffix(".cmo.dump").read_bytes()), _text(warnings))

    def requirements(self, *compiled: Path) -> dict[str, list[str]]:
        """The units in these files, in order, each with those that ocamlc would link for it.

        A dump does not tell, since it does not say which unit declares an external.
        """
        command = shutil.which("ocamlobjinfo", path=os.path.dirname(self.command)) or "ocamlobjinfo"
        done = _call(command, [str(file) for file in compiled], None)
        if done.returncode:
            reason = " ".join(_text(done.stderr or done.stdout).split())
            raise ToolchainError(f"{command} does not work: {reason}")
        return {unit: names.split() for unit, names in _REQUIRED.findall(_text(done.stdout))}


def _call(
    command: str, arguments: list[str], folder: Path | None
) -> subprocess.CompletedProcess[bytes]:
    # Flags from OCAMLPARAM would end up in the cache.
    environment = {name: value for name, value in os.environ.items() if name != "OCAMLPARAM"}
    environment |= {"OCAML_COLOR": "never", "OCAML_ERROR_STYLE": "short"}
    try:
        return subprocess.run(
            [command, *arguments],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
        )
    except OSError as error:
        raise ToolchainError(f"cannot run {command}: {error.strerror}") from None


def _text(output: bytes) -> str:
    return output.decode(errors="replace")
