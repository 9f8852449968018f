"""With `--tiny` a benchmark only shows that it still runs to its end. Its figures then mean nothing."""

import sys

TINY = "--tiny" in sys.argv
ARGUMENTS = [argument for argument in sys.argv[1:] if argument != "--tiny"]


def sized(full, tiny):
    return tiny if TINY else full


def exit_status(target_is_met):
    return 0 if target_is_met or TINY else 1
