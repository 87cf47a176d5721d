"""Fail unless each module with a .pxd twin is loaded from its compiled build."""

from importlib import import_module
from pathlib import Path

import huarong

package = Path(huarong.__file__).parent
twins = sorted(package.rglob("*.pxd"))
assert twins, f"{package} has no .pxd files"
for twin in twins:
    module = import_module(".".join(twin.relative_to(package.parent).with_suffix("").parts))
    assert not module.__file__.endswith(".py"), f"{module.__name__} is not compiled"
print(f"{len(twins)} modules in {package} are compiled")
