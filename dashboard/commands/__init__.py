"""The subcommands of `velada`. Each module offers `add_parsers`.

Every start loads all these modules, so a command imports what does its work only when it runs.
"""
