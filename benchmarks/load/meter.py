"""A loopback relay that counts what a server sends: headers, bodies and socket frames, as compressed."""

import select
import socket
import threading
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer

from benchmarks.load.servers import LOOPBACK


class _Relay(BaseRequestHandler):
    def handle(self):
        with suppress(ConnectionError), socket.create_connection((LOOPBACK, self.server.behind)) as server:
            other = {server: self.request, self.request: server}
            while True:
                for source in select.select(list(other), [], [])[0]:
                    if not (chunk := source.recv(65536)):
                        return
                    if source is server:
                        self.server.chunks.append(len(chunk))
                    other[source].sendall(chunk)


class Meter(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, behind):
        super().__init__((LOOPBACK, 0), _Relay)
        self.behind, self.port, self.chunks = behind, self.server_address[1], []

    @property
    def total(self):
        return sum(self.chunks)


@contextmanager
def metered(port):
    with Meter(port) as meter:
        threading.Thread(target=meter.serve_forever, daemon=True).start()
        try:
            yield meter
        finally:
            meter.shutdown()
