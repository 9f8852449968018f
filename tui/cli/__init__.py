"""The command `spielkiste`. Commands that show no screen do not import Textual."""

import logging
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from rules.notes import RefusalError
from tui.cli.context import Context, take_shared_flags


def main(arguments: Sequence[str] | None = None) -> int:
    """Whatever is refused ends as one line on standard error."""
    context = Context()
    try:
        rest = take_shared_flags(sys.argv[1:] if arguments is None else arguments, context)
        status = _run(rest, context)
        sys.stdout.flush()
    except RefusalError as refusal:
        context.warn_of_trouble()  # it may be why a game is missing
        print(context.words.refusal(refusal), file=sys.stderr)
        return 1
    except OSError as error:
        if not isinstance(error, BrokenPipeError):  # that is only `| head`
            print(context.words("refused.output-failed", reason=error.strerror), file=sys.stderr)
        with suppress(OSError):  # or Python would complain again when it closes the stream
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130
    except Exception:
        context.keep_log()
        logging.getLogger("spielkiste").exception("fault in a command")
        print(context.words("trouble.crash"), file=sys.stderr)
        return 1
    finally:
        context.close()
    return status


def _run(arguments: list[str], context: Context) -> int:
    if arguments or "_SPIELKISTE_COMPLETE" in os.environ:
        from tui.cli.commands import run

        return run(arguments, context)
    return context.open_app()  # the picker does not wait for the parser of commands
