"""peak_memory.py FILE COMMAND... runs the command and adds its peak resident bytes to FILE."""

import os
import sys

_, status, usage = os.wait4(os.posix_spawnp(sys.argv[2], sys.argv[2:], os.environ), 0)
with open(sys.argv[1], "a") as peaks:
    print(usage.ru_maxrss * 1024, file=peaks)
sys.exit(os.waitstatus_to_exitcode(status))
