"""The errors that a user can act on. The command line prints each as one message."""


class Error(Exception):
    """The base of this package's errors."""


class InputError(Error, ValueError):
    """Bad data, or a bad learner, option or argument."""


class JavaError(Error, RuntimeError):
    """Java is missing, too old, out of memory, or cannot be used in this process."""


class NotFittedError(Error, ValueError, AttributeError):
    """The learner has not been trained. Like scikit-learn's, it is also an AttributeError."""


class InputWarning(UserWarning):
    """Something about the data that changes the result, such as a column that is left out."""
