import asyncio

import pytest
from support import WATCHDOG, in_thread, pair

import niso


def test_async_for_reads_a_thread_to_its_end():
    a, b = pair()

    def produce():
        with a:
            for n in range(500):
                a.post_message(n)

    async def main():
        asyncio.get_running_loop().call_soon(in_thread, produce)
        return [event.data async for event in b]

    assert asyncio.run(main()) == list(range(500))


def test_timeout_and_cancelling_lose_no_message():
    a, b = pair()

    async def main():
        with pytest.raises(TimeoutError):
            await b.receive_async(0.001)
        task = asyncio.create_task(b.receive_async())
        await asyncio.sleep(0)
        a.post_message("kept")
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task
        return await b.receive_async(0)

    assert asyncio.run(main()).data == "kept"


def test_tasks_share_a_port():
    a, b = pair()

    async def main():
        tasks = [asyncio.create_task(b.receive_bytes_async(WATCHDOG)) for _ in range(3)]
        await asyncio.sleep(0)
        a.post_bytes(b"1")
        a.post_bytes(b"2")
        a.close()
        return await asyncio.gather(*tasks, return_exceptions=True)

    results = asyncio.run(main())
    assert sorted(event.data for event in results if not isinstance(event, niso.ClosedError)) == [b"1", b"2"]


def test_a_flood_lets_other_tasks_run():
    a, b = pair()

    async def main():
        asyncio.get_running_loop().call_soon(a.close)
        a.post_message(0)
        async for event in b:
            a.post_message(event.data + 1)

    asyncio.run(main())
    assert a.closed


def test_run_async_calls_handlers_and_raises_what_they_raise():
    a, b = pair()
    b.onmessage = lambda event: (b.close(), 1 / event.data)

    async def main():
        asyncio.get_running_loop().call_soon(a.post_message, 0)
        await niso.run_async(WATCHDOG)

    with pytest.raises(ZeroDivisionError):
        asyncio.run(main())
