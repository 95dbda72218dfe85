"""What pngr raises. Each error is also the built-in exception that fits it."""


class Error(Exception):
    """The base of all below. Its message says where, why and what to do."""


class UsageError(Error, ValueError):
    """A bad argument, such as an empty or ambiguous region."""


class NotFoundError(Error, LookupError):
    """No such path, gene or sample, or a region that no path covers."""


class CorruptError(Error, ValueError):
    """Bytes that break their format."""


class UnsupportedError(Error, ValueError):
    """A later version, or a request that the archive's format cannot answer."""


class LimitError(Error, ValueError):
    """Input past a stated limit."""


class FileError(Error, OSError):
    """The operating system refused."""


class MissingFileError(FileError, FileNotFoundError):
    """There is no such file or folder."""


class HttpError(Error, OSError):
    """A host refused, or does not serve ranges."""


class ChangedError(Error, OSError):
    """The archive was replaced while it was open."""


class Note(UserWarning):
    """What the command line would print beside a result, such as a gap in a region."""
