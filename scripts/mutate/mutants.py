"""Every small change that can be made to the rules' numbers and comparisons."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

SWAPS = {"<": "<=", "<=": "<", ">": ">=", ">=": ">", "==": "!=", "!=": "==", "min": "max", "max": "min"}
_COMPARISON = re.compile(rb"[<>]=?|[=!]=")
_TOML_TOKEN = re.compile(rb'"[^"\n]*"|#.*|(?P<number>(?<![\w-])-?[0-9][0-9.]*)')


@dataclass(frozen=True)
class Mutant:
    file: Path
    line: int
    column: int
    """In bytes, as `ast` counts."""
    old: str
    new: str

    def applied_to(self, source: bytes) -> bytes:
        lines = source.splitlines(keepends=True)
        line = lines[self.line - 1]
        lines[self.line - 1] = line[: self.column] + self.new.encode() + line[self.column + len(self.old) :]
        return b"".join(lines)

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column + 1}: {self.old} to {self.new}"


def mutants_of(file: Path, source: bytes) -> list[list[Mutant]]:
    """For each place in the file, the changes that can be made there."""
    places = _in_toml(source) if file.suffix == ".toml" else _in_python(source)
    return [[Mutant(file, line, column, old, new) for new in _instead_of(old)] for line, column, old in sorted(places)]


def _instead_of(old: str) -> list[str]:
    if old in SWAPS:
        return [SWAPS[old]]
    number = ast.literal_eval(old)
    near = (number + 1, number - 1) if isinstance(number, int) or not number else (number * 2, number / 2)
    return [repr(each) for each in near]


def _in_toml(source: bytes) -> Iterator[tuple[int, int, str]]:
    for number, line in enumerate(source.splitlines(), 1):
        yield from ((number, each.start(), each[0].decode()) for each in _TOML_TOKEN.finditer(line) if each["number"])


def _in_python(source: bytes) -> Iterator[tuple[int, int, str]]:
    lines = source.splitlines()
    for node in _rule_nodes(ast.parse(source)):
        match node:
            case ast.Constant(value=bool()):
                pass
            case ast.Constant(value=int() | float()) | ast.Name(id="min" | "max"):
                yield (
                    node.lineno,
                    node.col_offset,
                    lines[node.lineno - 1][node.col_offset : node.end_col_offset].decode(),
                )
            case ast.Compare():
                for left, sign in zip([node.left, *node.comparators], node.ops, strict=False):
                    found = _COMPARISON.search(lines[left.end_lineno - 1], left.end_col_offset)
                    if found and not isinstance(sign, ast.In | ast.NotIn | ast.Is | ast.IsNot):
                        yield left.end_lineno, found.start(), found[0].decode()


def _rule_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Leaves out wording and the caps on what may be typed, which are no rules."""
    is_cap = isinstance(node, ast.keyword) and node.arg in ("max_length", "le")
    if not is_cap and not isinstance(node, ast.JoinedStr):
        yield node
        for child in ast.iter_child_nodes(node):
            yield from _rule_nodes(child)
