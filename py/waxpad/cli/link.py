"""`waxpad link`: an address that opens a file in the playground."""

import re
from argparse import Namespace
from functools import partial

from waxpad.base.limits import MAX_SOURCE_BYTES, spell_limit
from waxpad.cli.compiler import Compiler
from waxpad.cli.files import Input, as_bytes, language_of, read_input
from waxpad.cli.handout import private_line, without_comments
from waxpad.cli.invocation import check_flags, takes_words
from waxpad.cli.status import OK, REJECTED, Failure
from waxpad.links import MAX_LESSON_BYTES, lesson_link, playground_link
from waxpad.running.plan import default_export
from waxpad.running.preview import packed_preview_of_text
from waxpad.workspace import Workspace
from waxpad.workspace.languages import WAT

_LESSON = re.compile(rb"(\xef\xbb\xbf)?\s*(---\s|<!--|# +[^\s\[!])")  # No Wax begins so.


def main(options: Namespace) -> int:
    path, *arguments = options.operands
    compiler = Compiler(options)
    source = read_input(path, options.language)
    is_lesson = _is_lesson(source, options.language)
    is_command = bool(arguments) and not is_lesson and _is_command(source, options)
    check_flags(options, source, is_command)
    if is_lesson:
        if arguments or options.call or options.define or options.env:
            raise Failure(
                "a lesson makes its own calls: leave out --call, -D, --env and any arguments"
            )
        print(lesson_link(options.base, _handout(compiler.text_of(source), source)))
        return OK
    # Text is not checked: a link is also the way to ask about an error.
    if source.language.is_binary:
        language, text = WAT.name, compiler.emit(source, compiler.compile(source).snapshot, WAT)
    else:
        language, text = source.language.name, compiler.text_of(source)
    data = _within(MAX_SOURCE_BYTES, text, source)
    defines = dict(options.define)
    values, words = ((), arguments) if is_command else (arguments, ())
    variables = [f"{name}={value}" for name, value in options.env]
    print(
        playground_link(
            options.base,
            data,
            language,
            options.call,
            values,
            defines,
            words=words,
            environment=variables,
            preview=partial(packed_preview_of_text, data.decode(), language, defines, options.call),
        )
    )
    return OK


def _handout(markdown: str | bytes, source: Input) -> bytes:
    text = _within(MAX_LESSON_BYTES, markdown, source).decode()
    if line := private_line(text):
        raise Failure(
            f"line {line} of {source.name} may mark something private, which goes in no link. "
            "Open the file in the playground, whose Share leaves private blocks out",
            REJECTED,
        )
    return without_comments(text).encode()


def _is_command(source: Input, options: Namespace) -> bool:
    if source.is_ocaml and options.call is None:
        return True
    snapshot = Workspace().compile(
        source.data, language=source.language.name, defines=dict(options.define)
    )
    if (module := snapshot.module) is None:
        return False
    return takes_words([module], default_export(module) if options.call is None else options.call)


def _is_lesson(source: Input, language: str | None) -> bool:
    if language or language_of(source.path):
        return language == "lesson"
    return source.path.lower().endswith(".md") or bool(_LESSON.match(source.data))


def _within(limit: int, text: str | bytes, source: Input) -> bytes:
    data = as_bytes(text)
    if len(data) > limit:
        size = spell_limit(limit)
        raise Failure(f"the text of {source.name} is over a link's limit of {size}", REJECTED)
    return data
