"""Running a notebook's cells as a kernel would, but without the cost of starting one."""

import __future__

import ast
import linecache
from collections.abc import Callable
from functools import cached_property
from inspect import CO_COROUTINE
from types import CodeType, ModuleType
from typing import Any

# These reach outside the notebook, wait for a person, or only take time.
_SKIPPED_MAGICS = (
    "bash cmd conda debug edit mamba matplotlib micromamba pdb perl pinfo pinfo2 pip ruby script "
    "sh sx system timeit uv"
)


class Kernel:
    """A namespace that cells run in. IPython is loaded only if a cell uses its syntax."""

    def __init__(self) -> None:
        self.module = ModuleType("__main__")
        self._flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        self.namespace = vars(self.module)
        self.namespace.update(display=lambda *_, **__: None, get_ipython=lambda: self._shell)

    def run(
        self, source: str, number: int, may_run: Callable[[int], bool] = lambda _: True
    ) -> None:
        """Run a cell one statement at a time, for as long as may_run(its index) says yes."""
        filename = f"cell {number}"
        try:
            tree = ast.parse(source, filename)
        except SyntaxError:
            from IPython.core.inputtransformer2 import TransformerManager

            source = TransformerManager().transform_cell(source)  # type: ignore[no-untyped-call]
            tree = ast.parse(source, filename)
        linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
        statements = [self._compile(statement, filename) for statement in tree.body]
        for index, code in enumerate(statements):
            if not may_run(index):
                return
            result = eval(code, self.namespace)
            if code.co_flags & CO_COROUTINE:
                import asyncio

                asyncio.run(result)

    def _compile(self, statement: ast.stmt, filename: str) -> CodeType:
        if isinstance(statement, ast.ImportFrom) and statement.module == "google.colab":
            # Mounting a drive is no reason to lose the imports that follow it.
            names = " = ".join(alias.asname or alias.name for alias in statement.names)
            stand_in = f"{names} = __import__('unittest.mock').mock.MagicMock()"
            (statement,) = ast.parse("pass" if names == "*" else stand_in).body
        module = ast.Module([statement], [])
        code: CodeType = compile(module, filename, "exec", self._flags, dont_inherit=True)
        self._flags |= code.co_flags & __future__.annotations.compiler_flag  # as IPython does
        return code

    @cached_property
    def _shell(self) -> Any:
        from IPython.core.interactiveshell import InteractiveShell
        from traitlets.config import Config

        config = Config({"HistoryManager": {"enabled": False}})
        # Not the shared instance, which in a browser is the student's own.
        shell: Any = InteractiveShell(config=config, user_module=self.module)  # type: ignore[no-untyped-call]
        shell.system = shell.getoutput = lambda *_, **__: []
        for name in _SKIPPED_MAGICS.split():
            shell.register_magic_function(lambda *_: None, "line_cell", name)
        return shell
