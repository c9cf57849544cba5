"""The commands and their flags."""

import argparse
from collections.abc import Sequence
from contextlib import suppress
from difflib import get_close_matches
from itertools import dropwhile, takewhile
from typing import Any, NoReturn

from waxpad.cli.files import STANDARD_STREAM
from waxpad.cli.status import BAD_ARGUMENTS, Failure
from waxpad.cli.streams import LONGEST_WAIT_SECONDS
from waxpad.links import DEFAULT_BASE, DEFAULT_PORT
from waxpad.workspace.languages import LAMBDA, LANGUAGES, targets

_COMMANDS = {
    "convert": "convert between Wax, WAT and binary Wasm, or from OCaml (the default command)",
    "check": "report the errors and warnings in files",
    "format": "lay out files in the standard style",
    "run": "run a WASI command or call an exported function, on Waxpad's interpreter",
    "test": "run test scripts (.wast), and report each assertion that fails",
    "link": "print a link that opens a file or a lesson in the playground",
    "serve": "serve the playground on loopback",
    "lsp": "serve Wax and WAT to an editor, as a language server",
}
_CALLING = ("run", "link")
_SWITCHES = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Failure(f"{message} (see `{self.prog} --help`)", BAD_ARGUMENTS)


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        print(version())
        parser.exit()


def version() -> str:
    from importlib import metadata

    try:
        return metadata.version("waxpad")
    except metadata.PackageNotFoundError:
        return "dev"


def parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    named = bool(argv) and argv[0] in _COMMANDS
    command = argv[0] if named else "convert"
    others = "".join(f"\n  waxpad {name:9}{what}" for name, what in _COMMANDS.items())
    parser = _Parser(
        prog=f"waxpad {command}" if named else "waxpad",
        description=f"{_COMMANDS[command][0].upper()}{_COMMANDS[command][1:]}.",
        epilog=None if named else f"commands, each with its own --help:{others}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    _FLAGS[command](parser)
    # Operands are taken from what is left, so that they may stand between flags, and so that
    # `-1e9` and `-inf` can be arguments of a call.
    options, rest = parser.parse_known_args(argv[named:])
    flags_end = rest.index("--") if "--" in rest else len(rest)
    operands = rest[:flags_end] + rest[flags_end + 1 :]
    options.unknown_flags = list(filter(_is_flag, rest[:flags_end]))
    # After FILE they may be a WASI command's own, which only the file can tell.
    if options.unknown_flags and (command not in _CALLING or _is_flag(rest[0])):
        parser.error(f"unknown flag {options.unknown_flags[0]}")
    least, most = options.operand_count
    if len(operands) < least:
        parser.error("a file is needed; `-` is the standard input")
    if most is not None and len(operands) > most:
        if not named and (meant := get_close_matches(operands[0], _COMMANDS, 1)):
            parser.error(f"there is no command {operands[0]}; did you mean {meant[0]}?")
        parser.error(f"unexpected argument {operands[most]}")
    options.command, options.operands = command, operands
    if command in _CALLING:
        own_words = list(takewhile("--".__ne__, argv[1:]))
        options.after_file = list(dropwhile(operands[0].__ne__, own_words))[1:]
    return options


def folding(options: argparse.Namespace) -> bool | None:
    """What `--fold` and `--unfold` ask for; None if neither is given."""
    if options.fold and options.unfold:
        raise Failure("give --fold or --unfold, not both")
    return bool(options.fold) if options.fold or options.unfold else None


def _is_flag(word: str) -> bool:
    is_number = word[1:].lower().startswith((*"0123456789.", "inf", "nan"))
    return word.startswith("-") and word != STANDARD_STREAM and not is_number


def _operands(parser: _Parser, usage: str, least: int, most: int | None) -> None:
    parser.usage = f"%(prog)s [OPTION...] {usage}"
    parser.set_defaults(operand_count=(least, most))


def _convert(parser: _Parser) -> None:
    _operands(parser, "[INPUT]", 0, 1)
    add = parser.add_argument
    add("-o", "--output", metavar="FILE", help="by default, the standard output")
    outputs = (*targets(), LAMBDA.name)
    _format_flag(parser, "target", outputs, "the output's", "-f", "--format", "--output-format")
    _format_flag(parser, "language", (*LANGUAGES,), "the input's", "-i", "--input-format")
    add("-v", "--validate", action="store_true", help="also report warnings, and check a reprint")
    add("--desugar", action="store_true", help="write WAT with no Wax annotations")
    add("--source-map", action="store_true", help="also write FILE.map, for a binary")
    add("--faithful", action="store_true", help=argparse.SUPPRESS)  # refused, with the reason
    _component_flag(parser)
    _fold_flags(parser)
    _checking_flags(parser)


def _check(parser: _Parser) -> None:
    _operands(parser, "FILE...", 1, None)
    _language_flag(parser, (*LANGUAGES,))
    parser.add_argument("--all-errors", action="store_true", help="accepted; it is always so")
    _component_flag(parser)
    _checking_flags(parser)


def _format(parser: _Parser) -> None:
    _operands(parser, "[FILE...]", 0, None)
    add = parser.add_argument
    add("-i", "--inplace", action="store_true", help="rewrite the files")
    add("-c", "--check", action="store_true", help="only list the files that would change")
    _format_flag(parser, "language", targets(), "the files'", "-f", "--format", "--input-format")
    _fold_flags(parser)
    _reporting_flags(parser)
    parser.set_defaults(define=[], feature=[])


def _run(parser: _Parser) -> None:
    _operands(parser, "FILE [--call NAME] [ARG...]", 1, None)
    _call_flags(parser, (*LANGUAGES,))
    meaning = "a folder that a WASI program may read and change, by that name or by NAME"
    _repeatable(parser, "--dir", metavar="DIR[::NAME]", help=meaning)
    meaning = "stop the program after that long, with status 1"
    parser.add_argument("--timeout", metavar="SECONDS", type=_seconds, help=meaning)
    meaning = "count the instructions that it takes, and print the table to the standard error"
    parser.add_argument("--profile", action="store_true", help=meaning)
    _checking_flags(parser)


def _test(parser: _Parser) -> None:
    _operands(parser, "FILE.wast...", 1, None)
    meaning = "fail a directive whose code runs for longer; by default %(default)s"
    parser.add_argument("--timeout", metavar="SECONDS", type=_seconds, default=60, help=meaning)
    meaning = "switch an optional proposal"
    _repeatable(parser, "-X", "--feature", type=_feature, metavar="NAME[=on|off]", help=meaning)
    parser.set_defaults(error_format="human", color="auto")


def _link(parser: _Parser) -> None:
    _operands(parser, "FILE [--call NAME] [ARG...]", 1, None)
    parser.add_argument(
        "--base", metavar="URL", default=DEFAULT_BASE, help="by default %(default)s"
    )
    _call_flags(parser, (*LANGUAGES, "lesson"))
    _checking_flags(parser)


def _serve(parser: _Parser) -> None:
    _operands(parser, "", 0, 0)
    default = f"by default {DEFAULT_PORT}, or a free one if that is taken"
    parser.add_argument("--port", metavar="N", type=_port, help=default)


def _lsp(parser: _Parser) -> None:
    _operands(parser, "", 0, 0)
    parser.add_argument("--stdio", action="store_true", help="accepted; it is always so")
    _configuration_flags(parser)
    _warning_flag(parser)


_FLAGS = {
    "convert": _convert,
    "check": _check,
    "format": _format,
    "run": _run,
    "test": _test,
    "link": _link,
    "serve": _serve,
    "lsp": _lsp,
}


def _format_flag(
    parser: _Parser, dest: str, choices: tuple[str, ...], whose: str, *names: str
) -> None:
    meaning = f"{whose} format ({', '.join(choices)}); by default, by extension"
    parser.add_argument(*names, dest=dest, choices=choices, metavar="FORMAT", help=meaning)


def _language_flag(parser: _Parser, formats: tuple[str, ...]) -> None:
    _format_flag(parser, "language", formats, "the input's", "-f", "--format", "--input-format")


def _call_flags(parser: _Parser, formats: tuple[str, ...]) -> None:
    parser.add_argument(
        "--call", metavar="NAME", help="by default _start, main or the first export"
    )
    meaning = "a variable of a WASI program's environment"
    _repeatable(parser, "--env", type=_variable, metavar="NAME=VALUE", help=meaning)
    _language_flag(parser, formats)


def _component_flag(parser: _Parser) -> None:
    meaning = "of a component, the core module to read, by its number or name"
    parser.add_argument("--core-module", metavar="MODULE", help=meaning)


def _fold_flags(parser: _Parser) -> None:
    parser.add_argument("--fold", action="store_true", help="write WAT instructions nested")
    parser.add_argument("--unfold", action="store_true", help="write WAT instructions flat")


def _repeatable(parser: _Parser, *names: str, **settings: Any) -> None:
    parser.add_argument(*names, action="append", default=[], **settings)


def _checking_flags(parser: _Parser) -> None:
    strict = "in WAT, a function that ref.func names must be declared"
    parser.add_argument("-s", "--strict-validate", action="store_true", help=strict)
    _configuration_flags(parser)
    _reporting_flags(parser)


def _configuration_flags(parser: _Parser) -> None:
    meaning = "set a variable of #[if] and (@if)"
    _repeatable(parser, "-D", "--define", type=_define, metavar="NAME[=VALUE]", help=meaning)
    meaning = "switch an optional proposal"
    _repeatable(parser, "-X", "--feature", type=_feature, metavar="NAME[=on|off]", help=meaning)


def _warning_flag(parser: _Parser) -> None:
    levels = "make a warning, a group or `all` hidden, a warning or an error"
    _repeatable(parser, "-W", "--warn", metavar="NAME=LEVEL", help=levels)


def _reporting_flags(parser: _Parser) -> None:
    _warning_flag(parser)
    add = parser.add_argument
    add("--color", choices=("auto", "always", "never"), default="auto", help="of diagnostics")
    add("--error-format", choices=("human", "short", "json"), default="human")
    meaning = "print the time that each step takes"
    add("--debug", action="extend", default=[], type=_categories, metavar="timing", help=meaning)


def _categories(spelling: str) -> list[str]:
    categories = spelling.split(",")
    for category in categories:
        if category != "timing":
            raise argparse.ArgumentTypeError(f"unknown category {category!r}; there is timing")
    return categories


def _define(spelling: str) -> tuple[str, str]:
    name, equals, value = spelling.partition("=")
    if not name:
        raise argparse.ArgumentTypeError(f"{spelling!r} has no name")
    return name, value if equals else "true"


def _feature(spelling: str) -> tuple[str, bool]:
    from waxpad.wasm.module import GATED_FEATURES

    name, equals, value = spelling.partition("=")
    if name not in GATED_FEATURES:
        known = " and ".join(GATED_FEATURES)
        raise argparse.ArgumentTypeError(f"unknown feature {name!r}; there are {known}")
    if equals and value not in _SWITCHES:
        raise argparse.ArgumentTypeError(f"{value!r} is neither on nor off")
    return name, _SWITCHES[value] if equals else True


def _variable(spelling: str) -> tuple[str, str]:
    name, equals, value = spelling.partition("=")
    if not name or not equals:
        raise argparse.ArgumentTypeError(f"{spelling!r} is not NAME=VALUE")
    return name, value


def _seconds(spelling: str) -> float:
    with suppress(ValueError):
        if float(spelling) > 0:
            return min(float(spelling), LONGEST_WAIT_SECONDS)
    raise argparse.ArgumentTypeError(f"{spelling!r} is not a number of seconds above 0")


def _port(spelling: str) -> int:
    if not spelling.isdecimal() or int(spelling) > 65535:
        raise argparse.ArgumentTypeError(f"{spelling!r} is not a number from 0 to 65535")
    return int(spelling)
