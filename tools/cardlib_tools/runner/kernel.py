"""Running a notebook's cells as a kernel would, but without the cost of starting one."""

import __future__

import ast
import re
import sys
from collections.abc import Callable
from functools import cached_property, partial
from inspect import CO_COROUTINE
from types import CodeType, ModuleType
from typing import Any, TypeVar

from cardlib_tools import patching

T = TypeVar("T")

# These reach outside the notebook, or wait for a person.
_SKIPPED_MAGICS = (
    "bash cmd conda debug edit mamba matplotlib micromamba pdb perl pinfo pinfo2 pip ruby script "
    "sh sx system uv"
)


class Kernel:
    """A namespace that cells run in. IPython is loaded only if a cell uses its syntax."""

    def __init__(self) -> None:
        self.module = ModuleType("__main__")
        self._flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        self.namespace = vars(self.module)
        self.namespace.update(display=lambda *_, **__: None, get_ipython=lambda: self._shell)
        self._uses_asyncio = False
        self._outputs: dict[int, object] = {}
        self._latest: dict[str, object] = dict.fromkeys(("_", "__", "___"), "")
        self.namespace.update(self._latest, Out=self._outputs)

    def run(
        self,
        source: str,
        number: int,
        may_run: Callable[[int], bool] = lambda _: True,
        count: int = 0,
    ) -> None:
        """Run a cell one statement at a time, for as long as may_run(its index) says yes.

        `count` is the number that the student's kernel gave it, and so its key in Out.
        """
        filename = f"cell {number}"
        try:
            tree = ast.parse(source, filename)
        except SyntaxError:
            from IPython.core.inputtransformer2 import TransformerManager

            source = TransformerManager().transform_cell(source)  # type: ignore[no-untyped-call]
            tree = ast.parse(source, filename)
        patching.remember_source(filename, source)
        self._uses_asyncio |= "asyncio" in source
        body = [part for statement in tree.body for part in _one_import_each(statement)]
        shows = bool(body) and isinstance(body[-1], ast.Expr) and not source.rstrip().endswith(";")
        statements = [self._compile(s, filename, shows and s is body[-1]) for s in body]
        not_here: Exception | None = None
        for index, code in enumerate(statements):
            if not may_run(index):
                break
            try:
                if code.co_flags & CO_COROUTINE:
                    result = self._event_loop.run(eval(code, self.namespace))
                else:
                    result = self.call(partial(eval, code, self.namespace))
                self._remember(result, count)
            except MemoryError:
                raise
            except Exception as error:
                # The student's computer may have that folder or package. Then the whole cell
                # ran there, and errors further down may be no more than the consequence.
                if not_here is None and not isinstance(error, OSError | ModuleNotFoundError):
                    raise
                not_here = not_here or error
        if not_here:
            raise not_here

    def call(self, work: Callable[[], T]) -> T:
        """In Jupyter all code runs inside an event loop. Only code that can tell pays for one."""

        async def in_loop() -> T:
            return work()

        if self._uses_asyncio and sys.platform != "emscripten":
            result: T = self._event_loop.run(in_loop())
            return result
        return work()

    @cached_property
    def _event_loop(self) -> Any:
        import asyncio

        # A browser's own loop is running already, and it has no other.
        return asyncio if sys.platform == "emscripten" else asyncio.Runner()

    def _remember(self, output: object, count: int) -> None:
        """As in IPython, _ is the last output unless the student has taken that name."""
        if output is None:
            return
        self._outputs[count] = self.namespace[f"_{count}"] = output
        if all(self.namespace.get(name, ours) is ours for name, ours in self._latest.items()):
            self._latest = {"_": output, "__": self._latest["_"], "___": self._latest["__"]}
            self.namespace.update(self._latest)

    def _compile(self, statement: ast.stmt, filename: str, is_output: bool) -> CodeType:
        if isinstance(statement, ast.ImportFrom) and statement.module == "google.colab":
            # Mounting a drive is no reason to lose the imports that follow it.
            names = " = ".join(alias.asname or alias.name for alias in statement.names)
            stand_in = f"{names} = __import__('unittest.mock').mock.MagicMock()"
            (statement,) = ast.parse("pass" if names == "*" else stand_in).body
        if is_output and isinstance(statement, ast.Expr):
            value = ast.Expression(statement.value)
            shown: CodeType = compile(value, filename, "eval", self._flags, dont_inherit=True)
            return shown
        module = ast.Module([statement], [])
        code: CodeType = compile(module, filename, "exec", self._flags, dont_inherit=True)
        self._flags |= code.co_flags & __future__.annotations.compiler_flag  # as IPython does
        return code

    @cached_property
    def _shell(self) -> Any:
        from IPython.core.interactiveshell import InteractiveShell
        from traitlets.config import Config

        config = Config({"HistoryManager": {"enabled": False}})
        kept = {name: self.namespace.get(name) for name in (*self._latest, "Out")}
        # Not the shared instance, which in a browser is the student's own.
        shell: Any = InteractiveShell(config=config, user_module=self.module)  # type: ignore[no-untyped-call]
        self.namespace.update(kept)  # a new shell starts these afresh
        shell.system = shell.getoutput = lambda *_, **__: []
        for name in _SKIPPED_MAGICS.split():
            shell.register_magic_function(lambda *_: None, "line_cell", name)
        timeit = shell.find_line_magic("timeit")

        def time_briefly(line: str, cell: str | None = None, local_ns: object = None) -> object:
            """%timeit only takes time, unless -o asks for its result. Then a run is one loop."""
            flags = "".join(re.findall(r"^(?:\s*-(?:[a-z]*[nrp]\s*\d+|[a-z]+))*", line))
            if "o" not in flags:
                return None
            return timeit(line if "n" in flags else f"-n 1 {line}", cell, local_ns)

        time_briefly.needs_local_scope = True  # type: ignore[attr-defined]
        shell.register_magic_function(time_briefly, "line_cell", "timeit")
        return shell


def _one_import_each(statement: ast.stmt) -> list[ast.stmt]:
    """In `import pandas, random`, a missing pandas must not take random with it."""
    if not isinstance(statement, ast.Import):
        return [statement]
    return [ast.copy_location(ast.Import([name]), statement) for name in statement.names]
