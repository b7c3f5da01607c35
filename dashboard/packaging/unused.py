"""What the downloads leave out. The tests in tests/downloads/ show that Velada does without it."""

# Streamlit and the notebook API bring these. The browser tests' server runs without them.
PACKAGES = ("altair", "numpy", "pandas", "pyarrow", "pydeck")

FILES = (
    "**/__pycache__",
    # These serve for building extensions, for debugging, and as commands of their own.
    *("include", "libs", "compiler_compat", "x86_64-conda-linux-gnu", "Scripts", "Tools", "Library", "etc"),
    *("*.pdb", "lib/*.a", "lib/libpython3*", "lib/cmake", "lib/pkgconfig", "lib/python3.1", "bin/[!p]*"),
    *("bin/pydoc*", "bin/*-config", "share/man", "share/doc", "share/info", "lib/python3.*/config-*"),
    *("**/idlelib", "**/ensurepip", "**/lib2to3", "Lib/test"),
    # These need what runtime.LEFT_OUT names.
    *("**/tkinter", "**/turtledemo", "**/_tkinter.*", "**/lib-dynload/readline.*", "**/lib-dynload/_curses*"),
    # These are Jupyter's.
    *("**/site-packages/share", "**/site-packages/etc", "**/plotly/labextension", "**/widgetbundle.js"),
    # These name folders of the machine that built the download.
    *("**/site-packages/bin", "**/direct_url.json"),
)
