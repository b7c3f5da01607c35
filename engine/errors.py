"""The one error that users are meant to see."""


class VeladaError(Exception):
    """A refusal. `key` names its text under `[error]` in the catalogues and `values` fill it in."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key, *(f"{name}={value}" for name, value in values.items()))
        self.key = key
        self.values = values
