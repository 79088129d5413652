"""The commands' options and help. Each command's module is imported only when it runs."""

from __future__ import annotations

import argparse
import os
import warnings
from importlib import import_module

from .. import __version__
from .._backends.choice import NAMES
from .._errors import JumpBFSError, quote
from .._judge.stream import FORMATS
from .flag_values import board_size, cell, cost, flat_size, symbols, whole
from .output import print_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

# name: (module, function, what it does, an example)
_COMMANDS = {
    "solve": ("solve", "solve_files", "answer checkers or knight cases", "input.txt"),
    "map": (
        "map_path_count",
        "show_map",
        "the fewest moves, or the least cost, to every cell",
        "map --size 6x9 --rule knight --from 0,0",
    ),
    "path": (
        "map_path_count",
        "show_path",
        "a shortest route from a start to a goal",
        "path --size 6x9 --rule knight --from 0,0 --to 5,8",
    ),
    "count": (
        "map_path_count",
        "show_count",
        "how many cells are in reach",
        "count --size 100x200 --rule camel --from 50,50 --max-moves 3",
    ),
    "rules": ("rules", "show_rules", "list the named rules, or draw one", "rules horse"),
    "scenarios": (
        "scenarios",
        "run_scenarios",
        "solve Moving AI scenarios, and compare the lengths",
        "scenarios arena.map.scen",
    ),
    "generate": (
        "generate",
        "generate",
        "make checkers or knight input",
        "generate --cases 3 --size 7x10 --seed 1",
    ),
    "check": (
        "check",
        "check",
        "compare someone's answers to judge input with ours",
        "check input.txt answers.txt",
    ),
    "bench": ("bench", "bench", "time the fast back end beside the pure one", "bench input.txt"),
}
_LEGEND = {
    "--walls": "what is a wall; given alone, all else is floor",
    "--floor": "what is floor; given alone, all else is wall",
    "--pieces": "what is a piece",
    "--start-mark": "what marks a start",
    "--goal-mark": "what marks a goal",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise JumpBFSError(f"{message} (see {self.prog} --help)")

    def _print_message(self, message: str, file: object = None) -> None:
        # argparse would hide a full disk or a closed pipe.
        print_text(message)


def _add_cells(command: argparse.ArgumentParser, flag: str, name: str, mark: str) -> None:
    text = f"a {name}, counted from 0; may be repeated (default: each {mark} on the board)"
    command.add_argument(flag, dest=name, type=cell, action="append", metavar="R,C", help=text)


def _add_question(command: argparse.ArgumentParser) -> None:
    add = command.add_mutually_exclusive_group().add_argument
    add("file", nargs="?", metavar="FILE", help="a board file, or - for stdin")
    add("--size", type=board_size, metavar="ROWSxCOLS", help="an empty board; in 3-D, LxRxC")
    add = command.add_argument
    add("--costs", metavar="FILE", help="a grid of each cell's cost; may stand in for the board")
    paid = "for the cell that a move lands on (default), or the mean along its line, as in a GIS"
    add("--pay", choices=("landing", "mean"), default="landing", help=paid)
    edges = "rows: the last row joins the first"
    add("--wrap", choices=("all", "rows", "cols"), action="append", help=edges)
    add("--rule", required=True, action="append", help="such as knight; see jumpbfs rules")
    _add_cells(command, "--from", "start", "S")
    add("--open-ends", action="store_true", help="the cells of starts and goals count as empty")
    add = command.add_mutually_exclusive_group().add_argument
    add("--max-moves", type=whole, metavar="K", help="make no more moves than this")
    add("--max-cost", type=cost, metavar="X", help="pay no more than this")

    about = "Each S is characters, such as '#T', or numbers and ranges, such as 1,5..9."
    add = command.add_argument_group("how to read FILE", about).add_argument
    for flag, meaning in _LEGEND.items():
        add(flag, type=symbols, action="extend", metavar="S", help=meaning)
    add("--skip-lines", type=whole, metavar="N", help="drop N lines; the rest is one grid")


def _add_options(commands: dict[str, argparse.ArgumentParser]) -> None:
    add = commands["solve"].add_argument
    add("files", nargs="*", metavar="FILE", help="judge input (default: stdin, also given as -)")
    add("--format", choices=FORMATS, default="auto", help="default: each file's first case decides")
    add("-o", dest="output", metavar="FILE", help="write here, if the whole run succeeds")
    for name in ("solve", "check"):
        other = "for checkers input: another rule than hop2, such as knight"
        commands[name].add_argument("--rule", action="append", help=other)

    for name in ("map", "path", "count"):
        _add_question(commands[name])
    _add_cells(commands["path"], "--to", "goal", "G")
    closest = "if the goal is out of reach, go to the nearest cell that is not"
    commands["path"].add_argument("--closest", action="store_true", help=closest)
    commands["map"].add_argument("--reverse", action="store_true", help="moves to the start")
    for name, kinds in (("map", ".csv, .json, .npy, .tif"), ("path", ".json")):
        add = commands[name].add_argument
        add("--json", action="store_true", help="print JSON")
        add("-o", dest="output", metavar="FILE", help=f"save as {kinds}, .png or .svg")
    for name in ("solve", "map", "path", "count"):
        commands[name].add_argument("--backend", choices=NAMES, help="default: fast, if built")

    commands["rules"].add_argument("rule", nargs="?", metavar="RULE", help="a rule to draw")

    add = commands["scenarios"].add_argument
    add("file", metavar="FILE.scen", help="pairs of cells, each with its published length")
    add("--map", dest="map_file", metavar="FILE", help="default: the map of that name beside it")

    add = commands["generate"].add_argument
    add("--cases", type=whole, default=1, metavar="N", help="default: 1")
    add("--size", type=flat_size, metavar="ROWSxCOLS", help="default: sides up to 100, at random")
    kinds = "for checkers: mixed (default) has all kinds; on a deep board the mover gets far"
    add("--kind", choices=("mixed", "random", "deep", "snake"), default="mixed", help=kinds)
    add("--seed", type=int, metavar="S", help="the same seed gives the same cases")
    add("--format", choices=("checkers", "knight"), default="checkers", help="default: checkers")
    add("-o", dest="output", metavar="FILE", help="write here, if the whole run succeeds")

    add = commands["check"].add_argument
    add("file", metavar="INPUT", help="judge input, or - for stdin")
    add("answers", metavar="ANSWERS", help="the answers to check, or - for stdin")
    add("--format", choices=FORMATS, default="auto", help="default: the first case decides")
    add("-o", dest="output", metavar="FILE", help="save the first case that differs, if one does")

    add = commands["bench"].add_argument
    add("file", nargs="?", metavar="FILE", help="judge input (default: generated cases)")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="jumpbfs",
        description="How many moves to each cell? Without a command, jumpbfs solves judge input.",
        epilog="examples: jumpbfs input.txt; jumpbfs map --help",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"jumpbfs {__version__}")
    subparsers = parser.add_subparsers(dest="command", metavar="COMMAND")
    commands: dict[str, argparse.ArgumentParser] = {
        name: subparsers.add_parser(
            name,
            help=summary,
            description=f"{summary[0].upper()}{summary[1:]}.",
            epilog=f"example:\n  jumpbfs {example}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        for name, (_, _, summary, example) in _COMMANDS.items()
    }
    _add_options(commands)
    return parser


def _command_first(arguments: list[str]) -> list[str]:
    """Supply `solve`, which is the default; `--backend` may also stand before a command."""
    at = 0  # where a command would stand
    if arguments[0] == "--backend":
        at = 2
    elif arguments[0].startswith("--backend="):
        at = 1
    if at < len(arguments) and arguments[at] in _COMMANDS:
        return [arguments[at], *arguments[:at], *arguments[at + 1 :]]
    if arguments[0].isalpha() and not os.path.lexists(arguments[0]):
        from difflib import get_close_matches

        if close := get_close_matches(arguments[0].lower(), _COMMANDS, n=1):
            cause = f"no command or file is called {quote(arguments[0])}"
            raise JumpBFSError(f"{cause}; did you mean {close[0]}?")
    return arguments if arguments[0] in ("-h", "--help", "--version") else ["solve", *arguments]


def run_command(arguments: list[str]) -> int:
    namespace, extras = _parser().parse_known_args(_command_first(arguments))
    options = vars(namespace)
    command = options.pop("command")
    if command == "solve" and not any(word.startswith("-") and word != "-" for word in extras):
        options["files"] += extras  # files on both sides of an option
    elif extras:
        raise JumpBFSError(f"unexpected {quote(' '.join(extras))} (see jumpbfs {command} --help)")
    # Pillow warns of damaged metadata, which is ignored, and of a size that is then refused.
    warnings.filterwarnings("ignore", module=r"PIL\.")
    module, function, _, _ = _COMMANDS[command]
    status: int = getattr(import_module(f".{module}", __package__), function)(**options)
    return status
