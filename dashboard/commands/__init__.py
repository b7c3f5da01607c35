"""The subcommands of `velada`. Each module offers `add_parsers`, and imports little until it runs."""
