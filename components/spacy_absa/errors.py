"""The error for a problem that the user can fix."""


class AbsaError(ValueError):
    """Names the cause and the fix. The command line prints it without a traceback."""
