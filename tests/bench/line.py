"""A slow line between the browser and a site, which all of its downloads share."""

import threading
import time

_PACKET = 8 * 1460


class Line:
    """In the server, since the browser's own throttling gives each worker a line to itself."""

    def __init__(self, bits_per_second, round_trip_seconds):
        self._bytes_per_second = bits_per_second / 8
        self._round_trip = round_trip_seconds
        self._lock = threading.Lock()
        self._free_at = 0.0

    def wait_for_round_trip(self):
        time.sleep(self._round_trip)

    def carry(self, source, socket):
        """Downloads take turns, a few packets each."""
        arrival = time.monotonic()
        while packets := source.read(_PACKET):
            with self._lock:
                # Counted from when the last packets were due, so a late wake-up costs nothing.
                start = max(self._free_at, arrival, time.monotonic() - 0.005)
                arrival = self._free_at = start + len(packets) / self._bytes_per_second
            time.sleep(max(arrival - time.monotonic(), 0))
            socket.write(packets)
