"""A build hook: an editable install gets bytecode, as pip gives it to an ordinary one.

Where Python may not write bytecode as it runs, each command would otherwise start twice as slowly.
"""

import compileall
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Bytecode(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            compileall.compile_dir(Path(self.root, "pacproofs"), quiet=1)
