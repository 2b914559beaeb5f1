"""A model on loopback that speaks OpenAI's and Anthropic's protocols, for tests and benchmarks."""

import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "sk-made-up-0123456789"


@dataclass
class Say:
    """One response. With a status other than 200, `text` is the error message."""

    text: str = ""
    status: int = 200
    headers: dict = field(default_factory=dict)
    delay: float = 0.0
    drop: bool = False
    truncated: bool = False
    finish_reason: str = "stop"
    model: str | None = None
    input_tokens: int | None = None
    cached_tokens: int = 0
    output_tokens: int = 100


@dataclass
class Call:
    body: dict
    prompt: str
    number: int
    at: float


class Endpoint(ThreadingHTTPServer):
    """`respond(call)` returns a Say, or just the reply's text. Use it in a `with` block."""

    request_queue_size = 512

    def __init__(self, respond):
        super().__init__(("127.0.0.1", 0), Handler)
        self.respond = respond
        self.calls = []
        self.in_flight = 0
        self.peak = 0
        self.lock = threading.Condition()
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.variables = {
            "OPENAI_API_BASE": f"{self.url}/v1",
            "OPENAI_BASE_URL": f"{self.url}/v1",
            "OPENAI_API_KEY": KEY,
            "ANTHROPIC_API_BASE": self.url,
            "ANTHROPIC_BASE_URL": self.url,
            "ANTHROPIC_API_KEY": KEY,
        }

    def wait_for_peak(self, calls):
        """For `respond`: hold this call until so many are in flight, or clearly never will be."""
        with self.lock:
            self.lock.wait_for(lambda: self.peak >= calls, timeout=20)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        # Clients get killed here on purpose.
        with suppress(ConnectionError, json.JSONDecodeError):
            super().handle()

    def log_message(self, *arguments):
        pass

    def do_POST(self):
        server = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        content = body["messages"][-1]["content"]
        if not isinstance(content, str):
            content = "".join(block.get("text", "") for block in content)
        with server.lock:
            call = Call(body, content, len(server.calls), time.monotonic())
            server.calls.append(call)
            server.in_flight += 1
            server.peak = max(server.peak, server.in_flight)
            server.lock.notify_all()
        try:
            say = server.respond(call)
            say = Say(say) if isinstance(say, str) else say
            time.sleep(say.delay)
        finally:
            with server.lock:
                server.in_flight -= 1
        if say.drop:
            self.close_connection = True
        elif say.status != 200:
            self.send(say, json.dumps({"error": {"type": "error", "message": say.text}}))
        elif "/messages" not in self.path:
            self.send(say, json.dumps(openai_reply(call, say)))
        elif body.get("stream"):
            self.send(say, anthropic_stream(anthropic_reply(call, say)), "text/event-stream")
        else:
            self.send(say, json.dumps(anthropic_reply(call, say)))

    def send(self, say, text, kind="application/json"):
        data = text.encode()
        self.send_response(say.status)
        headers = {"Content-Type": kind, "Content-Length": len(data), **say.headers}
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)


def input_tokens(call, say):
    return len(call.prompt) // 4 if say.input_tokens is None else say.input_tokens


def openai_reply(call, say):
    message = {"role": "assistant", "content": say.text}
    ending = "length" if say.truncated else say.finish_reason
    return {
        "id": f"chatcmpl-{call.number}",
        "object": "chat.completion",
        "created": 1,
        "model": say.model or call.body["model"],
        "choices": [{"index": 0, "message": message, "finish_reason": ending}],
        "usage": {
            "prompt_tokens": input_tokens(call, say),
            "completion_tokens": say.output_tokens,
            "total_tokens": input_tokens(call, say) + say.output_tokens,
            "prompt_tokens_details": {"cached_tokens": say.cached_tokens},
        },
    }


def anthropic_reply(call, say):
    return {
        "id": f"msg_{call.number}",
        "type": "message",
        "role": "assistant",
        "model": say.model or call.body["model"],
        "content": [{"type": "text", "text": say.text}],
        "stop_reason": "max_tokens" if say.truncated else "end_turn",
        "usage": {
            "input_tokens": input_tokens(call, say) - say.cached_tokens,
            "cache_read_input_tokens": say.cached_tokens,
            "cache_creation_input_tokens": 0,
            "output_tokens": say.output_tokens,
        },
    }


def anthropic_stream(reply):
    text = reply["content"][0]["text"]
    events = {
        "message_start": {"message": {**reply, "content": [], "stop_reason": None}},
        "content_block_start": {"index": 0, "content_block": {"type": "text", "text": ""}},
        "content_block_delta": {"index": 0, "delta": {"type": "text_delta", "text": text}},
        "content_block_stop": {"index": 0},
        "message_delta": {"delta": {"stop_reason": reply["stop_reason"]}, "usage": reply["usage"]},
        "message_stop": {},
    }
    return "".join(
        f"event: {name}\ndata: {json.dumps({'type': name, **data})}\n\n"
        for name, data in events.items()
    )
