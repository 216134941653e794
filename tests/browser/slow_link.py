"""A TCP proxy on loopback that puts a test's own server far away, or out of reach."""

import asyncio
import threading
import time
from contextlib import suppress


class SlowLink:
    """Stands in for a `Server`. A round trip takes `seconds`. Nothing passes while stalled."""

    def __init__(self, server, seconds):
        self.server, self.seconds = server, seconds
        self._is_stalled = self._is_cut = False
        self._stalling_word = None
        self._writers = set()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._listener = self._run(asyncio.start_server(self._connect, "127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"

    def __getattr__(self, name):
        return getattr(self.server, name)

    def stall_at(self, word):
        """Carry all that comes before this word, and then nothing until `mend`."""
        self._stalling_word = word.encode()

    def cut(self):
        """Drop every connection, and refuse new ones until `mend`."""
        self._is_cut = True
        self._run(self._drop_connections())

    def mend(self):
        self._stalling_word = None
        self._is_stalled = self._is_cut = False

    def close(self):
        self.mend()
        self.cut()
        self._run(self._finish())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _drop_connections(self):
        for writer in self._writers:
            writer.transport.abort()

    async def _finish(self):
        self._listener.close()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    async def _connect(self, from_browser, to_browser):
        writers = {to_browser}
        with suppress(OSError):
            if not self._is_cut:
                from_server, to_server = await asyncio.open_connection("127.0.0.1", self.port)
                writers.add(to_server)
                self._writers |= writers
                await asyncio.gather(
                    self._carry(from_browser, to_server), self._carry(from_server, to_browser)
                )
        self._writers -= writers
        for writer in writers:
            writer.close()

    async def _carry(self, reader, writer):
        in_flight = asyncio.Queue()

        async def send(data, due):
            while self._is_stalled or time.monotonic() < due:
                await asyncio.sleep(0.005)
            if not writer.is_closing():
                writer.write(data)

        async def deliver():
            while sent := await in_flight.get():
                due, data = sent
                if self._stalling_word and (at := data.find(self._stalling_word)) >= 0:
                    await send(data[:at], due)
                    self._is_stalled, data = self._stalling_word is not None, data[at:]
                await send(data, due)
            writer.close()

        delivery = asyncio.ensure_future(deliver())
        with suppress(OSError):
            while data := await reader.read(1 << 20):
                in_flight.put_nowait((time.monotonic() + self.seconds / 2, data))
        in_flight.put_nowait(None)
        await delivery
