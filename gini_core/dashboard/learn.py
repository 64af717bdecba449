"""The Learn page."""


def page() -> None:
    raise NotImplementedError
