from support.checkout import checkout  # noqa: F401
