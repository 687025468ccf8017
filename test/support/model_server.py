"""A scripted model server on loopback that speaks Ollama's, OpenAI's and Anthropic's protocols.

    with ScriptedServer({"steps": []}, Fault(503), Hang()) as server:
        model = connect(ModelSettings(provider="ollama", host=server.url))

Each request takes the next item of the script, and the last item repeats. An item is text, a JSON
value, an `Answer`, a `Fault`, a `Hang`, a `Drop`, or a function from the `Received` request to one.
"""

import importlib.util
import json
import select
import socket
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

HANG_LIMIT_S = 60


@dataclass(frozen=True)
class Answer:
    """A 200 reply. `stop` is "stop", "length" or "refusal"."""

    text: str
    stop: str = "stop"
    input_tokens: int = 11
    output_tokens: int = 7
    delay_s: float = 0.0
    reasoning: str = ""


@dataclass(frozen=True)
class Fault:
    """Any status. `body`, if given, is sent as it is in place of the protocol's error."""

    status: int
    message: str = "scripted fault"
    code: str = ""
    headers: dict = field(default_factory=dict)
    body: str | None = None


class Hang:
    """Never answer; set the server's `hung_up` when the client closes the connection."""


class Drop:
    """Close the connection without a reply."""


@dataclass(frozen=True)
class Received:
    path: str
    headers: dict
    body: dict
    at_s: float

    @property
    def prompt(self):
        """The text of all messages."""
        contents = [self.body.get("system", "")]
        contents += [message.get("content", "") for message in self.body["messages"]]
        return "\n".join(
            c if isinstance(c, str) else "\n".join(part.get("text", "") for part in c)
            for c in contents
        )


class ScriptedServer:
    def __init__(self, *script, port=0):
        if not importlib.util.find_spec("ollama"):  # Its client may be in another process.
            raise ModuleNotFoundError("No module named 'ollama'")
        self.script = list(script)
        self.requests = []
        self.asked = threading.Event()
        self.hung_up = threading.Event()
        self.closing = threading.Event()
        self._lock = threading.Lock()
        self._http = _Server(("127.0.0.1", port), _Handler)
        self._http.scripted = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._http.shutdown()
        self._http.server_close()

    def take(self, request):
        with self._lock:
            item = self.script[min(len(self.requests), len(self.script) - 1)]
            self.requests.append(request)
        self.asked.set()
        if callable(item):
            item = item(request)
        if isinstance(item, (dict, list)):
            item = json.dumps(item)
        return Answer(item) if isinstance(item, str) else item


def closed_url():
    """Return a loopback address on which nothing listens."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return f"http://127.0.0.1:{probe.getsockname()[1]}"


class _Server(ThreadingHTTPServer):
    request_queue_size = 64


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server.scripted
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        item = server.take(Received(self.path, headers, body, time.monotonic()))
        if isinstance(item, Hang):
            self._hang(server)
        elif isinstance(item, Fault):
            text = json.dumps(_error(self.path, item)) if item.body is None else item.body
            self._send(item.status, text, item.headers)
        elif isinstance(item, Answer):
            server.closing.wait(item.delay_s)
            self._send(200, json.dumps(_answer(self.path, body["model"], item)), {})

    def _hang(self, server):
        until = time.monotonic() + HANG_LIMIT_S
        while not server.closing.is_set() and time.monotonic() < until:
            if select.select([self.connection], [], [], 0.01)[0]:
                server.hung_up.set()
                return

    def _send(self, status, text, headers):
        data = text.encode()
        defaults = {"Content-Type": "application/json", "Content-Length": str(len(data))}
        try:
            self.send_response(status)
            for name, value in {**defaults, **headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(data)
        except ConnectionError:
            self.server.scripted.hung_up.set()

    def log_message(self, *_):
        pass


def _error(path, fault):
    if path.endswith("/api/chat"):
        return {"error": fault.message}
    return {"error": {"message": fault.message, "type": fault.code or "error", "code": fault.code}}


def _answer(path, model, answer):
    refused = answer.stop == "refusal"
    if path.endswith("/api/chat"):
        text = "" if refused else answer.text
        return {
            "model": model,
            "message": {"role": "assistant", "content": text, "thinking": answer.reasoning},
            "done": True,
            "done_reason": "stop" if refused else answer.stop,
            "prompt_eval_count": answer.input_tokens,
            "eval_count": answer.output_tokens,
        }
    if path.endswith("/messages"):
        return {
            "id": "msg_1",
            "type": "message",
            "role": "assistant",
            "model": model,
            "content": []
            if refused
            else [
                *[{"type": "thinking", "thinking": answer.reasoning}] * bool(answer.reasoning),
                {"type": "text", "text": answer.text},
            ],
            "stop_reason": {"stop": "end_turn", "length": "max_tokens"}.get(answer.stop, "refusal"),
            "usage": {"input_tokens": answer.input_tokens, "output_tokens": answer.output_tokens},
        }
    message = {"role": "assistant", "refusal" if refused else "content": answer.text}
    message["reasoning_content"] = answer.reasoning or None
    return {
        "id": "chatcmpl-1",
        "object": "chat.completion",
        "created": 0,
        "model": model,
        "choices": [
            {"index": 0, "message": message, "finish_reason": "stop" if refused else answer.stop}
        ],
        "usage": {"prompt_tokens": answer.input_tokens, "completion_tokens": answer.output_tokens},
    }
