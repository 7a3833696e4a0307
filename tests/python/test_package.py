"""The command, the imports, the manuals' examples and the frozen API."""

import inspect
import re
import signal
import subprocess
import sys
import typing
from pathlib import Path

import pytest
from helpers import ALGORITHMS, COMMAND, run_python
from numpy.typing import NDArray

import gpugraph as gg
from gpugraph import _core

RECORD = Path(__file__).with_name("api.txt")


@pytest.mark.parametrize(
    ("arguments", "status"), [(["--version"], 0), (["bfs", "absent.mtx"], 1), (["bfs", "--what"], 2)]
)
def test_the_command_keeps_the_exit_status(arguments, status):
    for command in (COMMAND, [sys.executable, "-m", "gpugraph"]):
        assert subprocess.run([*command, *arguments], capture_output=True, check=False).returncode == status


def test_the_command_imports_no_numpy():
    done = subprocess.run(
        [COMMAND[0], "-X", "importtime", *COMMAND[1:], "--version"], capture_output=True, text=True, check=True
    )
    assert gg.__version__ in done.stdout
    assert "_gpugraph_command" in done.stderr
    assert "numpy" not in done.stderr


def test_a_closed_pipe_ends_the_command_as_it_does_the_program():
    statuses = []
    for command in (COMMAND, [Path(gg.__file__).with_name("gpugraph")]):
        with subprocess.Popen([*command, "bfs", "grid:18", "--quiet", "-o", "-"], stdout=subprocess.PIPE) as process:
            process.stdout.read(1)
            process.stdout.close()
        statuses.append(process.returncode)
    assert statuses == [-signal.SIGPIPE] * 2


def test_only_numpy_is_imported():
    program = """
    import sys, gpugraph
    gpugraph.from_table({"from": ["a"], "to": ["b"]}).pagerank().to_dict()
    print(sys.modules.keys() & {"networkx", "pandas", "pyarrow", "scipy"})
    """
    assert run_python(program) == "set()"


def test_the_stub_names_what_the_extension_has():
    stub = Path(_core.__file__).with_name("_core.pyi").read_text()
    declared = set(re.findall(r"^(?:def |class |(?=[a-z]+:))(\w+)", stub, re.MULTILINE))
    assert declared == {name for name in vars(_core) if name[0] != "_"}


@pytest.mark.parametrize("name", ALGORITHMS)
def test_the_values_have_their_declared_type(karate, name):
    result = getattr(karate, name)()
    declared = typing.get_type_hints(type(result))["values"]
    assert declared == NDArray[result.values.dtype.type]


@pytest.mark.parametrize("record", [gg.GraphInfo, gg.Order, gg.Report, gg.Strategy])
def test_a_reported_back_end_has_a_type_that_calls_take(record):
    assert typing.get_type_hints(record)["backend"] | None == typing.get_type_hints(gg.Execution)["backend"]


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_examples_run(page, root, tmp_path, monkeypatch, capsys):
    """A print() with the comment `# prints TEXT` has to."""
    source = "".join(re.findall(r"^```python\n(.*?)^```", (root / page).read_text(), re.MULTILINE | re.DOTALL))
    assert source, f"{page} has no Python example"
    (tmp_path / "datasets").symlink_to(root / "datasets")
    monkeypatch.chdir(tmp_path)
    exec(compile(source, page, "exec"), {"__name__": "__main__"})
    printed = capsys.readouterr().out.splitlines()
    for promise in re.findall(r"^\s*print\(.*\)\s+# prints (.*)$", source, re.MULTILINE):
        assert promise in printed


def describe_function(name, function):
    """A line for each parameter, so that one can be added."""
    yield f"{name}()"
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        if parameter.name != "self":
            where = f" at {place}" if parameter.kind is parameter.POSITIONAL_OR_KEYWORD else ""
            yield f"{name}({parameter.replace(annotation=parameter.empty)}){where}"


def describe_class(name, kind):
    if issubclass(kind, BaseException):
        yield from (f"{name} is a {base.__name__}" for base in kind.__mro__[1:-3])
    for base in kind.__mro__:
        if base.__module__.startswith("gpugraph") and not (base is gg.Result and kind is not base):
            yield from (f"{name}.{field}" for field in base.__annotations__ if field[0] != "_")
            for member, value in vars(base).items():
                if isinstance(value, property):
                    yield f"{name}.{member}"
                elif inspect.isfunction(value) and (
                    member[0] != "_" or member in ("__len__", "__contains__", "__enter__", "__array__")
                ):
                    yield from describe_function(f"{name}.{member}", value)


def describe_package():
    for name in gg.__all__:
        value = getattr(gg, name)
        if inspect.isclass(value):
            yield name
            yield from describe_class(name, value)
        else:
            yield from describe_function(name, value) if callable(value) else [f"{name} = {value}"]


def test_the_api_is_as_recorded():
    present, recorded = set(describe_package()), set(RECORD.read_text().splitlines())
    assert recorded - present == set(), "these are promised to users"
    assert present - recorded == set(), f"add these to {RECORD.name}"
    assert {name for name in vars(gg) if name[0] != "_"} == set(gg.__all__)
