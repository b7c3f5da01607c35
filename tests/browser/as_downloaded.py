"""The `velada` command without the packages that the downloads leave out, so that no page can need one."""

import sys

from dashboard.cli import main
from dashboard.packaging.unused import PACKAGES


class Missing:
    @staticmethod
    def find_spec(name, *_):
        if name in PACKAGES:
            raise ModuleNotFoundError(f"The downloads leave out {name}.", name=name)


if __name__ == "__main__":
    sys.meta_path.insert(0, Missing)
    sys.exit(main())
