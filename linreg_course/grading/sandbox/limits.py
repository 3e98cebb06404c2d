"""What one submission may use."""

MEMORY_BYTES = 2 * 2**30  # of address space, beyond what the libraries take
SCRATCH_BYTES = 128 * 2**20
SCRATCH_FILES = 2000
SIDE_FILES_BYTES = 64 * 2**20
REPORT_BYTES = 32 * 2**20
REPORT_LINE_BYTES = 4 * 2**20
TIMEOUTS_IN_ALL = 30  # a whole notebook's time, as a multiple of one cell's
LEAST_SECONDS_IN_ALL = 120
MOST_TRIES = 100
