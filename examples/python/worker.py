"""A thread that answers requests. Each request brings the port for its own reply."""

import asyncio
import threading

import niso


def serve(requests: niso.MessagePort) -> None:
    for event in requests:  # ends when the other end closes
        with event.data["reply"] as reply:
            for word in event.data["text"].split():
                reply.post_message({"word": word, "length": len(word)})


async def ask(server: niso.MessagePort, text: str) -> None:
    replies = niso.MessageChannel()
    server.post_message({"text": text, "reply": replies.port2}, transfer=[replies.port2])
    async for event in replies.port1:
        print(event.data["word"], event.data["length"])


def main() -> None:
    channel = niso.MessageChannel()
    worker = threading.Thread(target=serve, args=[channel.port2])
    worker.start()
    with channel.port1 as server:
        asyncio.run(ask(server, "ports carry ports"))
    worker.join()


if __name__ == "__main__":
    main()
