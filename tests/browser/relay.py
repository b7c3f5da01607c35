"""A stretch of Wi-Fi between a screen and the test's own server, which can be cut or left hanging."""

import select
import socket
import threading
import time
from contextlib import contextmanager, suppress
from queue import SimpleQueue


class Relay:
    def __init__(self, server):
        self.folder, self.output, self._port = server.folder, server.output, server.port
        self._door = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._door.getsockname()[1]}"
        self._pairs, self._hanging, self._cut, self._over = {}, [], False, False
        self._lock, self._thread = threading.Lock(), threading.Thread(target=self._carry, daemon=True)

    def cut(self):
        """Both ends see their connections close, and new ones are turned away."""
        with self._lock:
            self._cut = True
            for end in self._pairs:
                end.close()
            self._pairs = {}

    def mend(self):
        self._cut = False

    def freeze(self):
        """As after a phone has locked: what was open carries nothing, and nobody is told."""
        with self._lock:
            self._hanging += [end for end in self._pairs if end in self._sockets]
            self._pairs = {a: b for a, b in self._pairs.items() if a not in self._sockets}

    def _carry(self):
        self._sockets = set()  # the ends of websockets
        while not self._over:
            with suppress(OSError, ValueError):  # an end was closed under the select
                ready = select.select([self._door, *list(self._pairs)], [], [], 0.1)[0]
                with self._lock:
                    for end in ready:
                        self._accept() if end is self._door else self._pass_on(end)

    def _accept(self):
        near = self._door.accept()[0]
        if self._cut:
            near.close()
        else:
            far = socket.create_connection(("127.0.0.1", self._port))
            self._pairs |= {near: far, far: near}

    def _pass_on(self, end):
        if other := self._pairs.get(end):
            with suppress(OSError):
                if data := end.recv(1 << 20):
                    if b"Upgrade: websocket" in data[:2000]:
                        self._sockets |= {end, other}
                    other.sendall(data)
                    return
            for each in (end, other):
                del self._pairs[each]
                each.close()

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._over = True
        self._thread.join()
        self.cut()
        for end in (self._door, *self._hanging):
            end.close()


@contextmanager
def delaying(port, seconds):
    """A port that leads to this one, with every byte that much later in each direction."""

    def carry(source, target):
        on_the_way = SimpleQueue()

        def deliver():
            with suppress(OSError), target:
                for due, data in iter(on_the_way.get, None):
                    time.sleep(max(0, due - time.monotonic()))
                    target.sendall(data)
                target.shutdown(socket.SHUT_RDWR)

        threading.Thread(target=deliver, daemon=True).start()
        with suppress(OSError):
            while data := source.recv(1 << 20):
                on_the_way.put((time.monotonic() + seconds, data))
        on_the_way.put(None)

    def pass_on(near):
        try:
            far = socket.create_connection(("127.0.0.1", port))
        except OSError:  # Nothing listens there yet.
            near.close()
            return
        for pair in ((near, far), (far, near)):
            pair[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            threading.Thread(target=carry, args=pair, daemon=True).start()

    def accept():
        with suppress(OSError):
            while True:
                pass_on(listener.accept()[0])

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=accept, daemon=True).start()
        yield listener.getsockname()[1]
