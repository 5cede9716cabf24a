"""The `minruler` command, which is the same code as the executable."""

import signal
import sys

from minruler import _native


def main() -> int:
    # The command leaves Ctrl-C alone if it finds it handled or ignored, so Python's own handler has to go.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command(["minruler", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
