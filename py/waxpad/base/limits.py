"""The sizes past which input is refused."""

MAX_SOURCE_BYTES = 4 * 1024 * 1024
MAX_BINARY_BYTES = 16 * 1024 * 1024
MAX_NESTING = 500
