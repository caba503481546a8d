"""The site, the widget's routes and the desk. Usage: python3 server.py [PORT]"""

import json
import re
import sys
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from string import Template
from urllib.parse import parse_qs, unquote, urlsplit

import streams
from assistant import PAGES
from conversations import Conversation, changes, conversations

HERE = Path(__file__).parent
FOLDERS = {"/ghost/": "node_modules/@ghost-ui/core/dist/cdn", "/desk/": "desk", "/": "site"}
REPLY_PATH = re.compile("/api/chat/([^/]+)/stream")


def render(page):
    layout, content, widget = (file.read_text("utf-8") for file in (HERE / "layout.html", page, HERE / "widget.html"))
    return Template(layout).substitute(title=re.search("<h1>(.*)</h1>", content)[1], content=content, widget=widget)


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        if url.path in PAGES:
            self.respond(200, "text/html; charset=utf-8", render(PAGES[url.path]))
        elif match := REPLY_PATH.fullmatch(url.path):
            conversation = conversations.get(unquote(match[1]))
            chunks = conversation and conversation.chunks
            self.stream(chunks and streams.reply(chunks))
        elif url.path == "/api/feed":
            conversation = conversations.get(parse_qs(url.query).get("threadId", [""])[0])
            self.stream(conversation and conversation.is_with_person and streams.feed(conversation))
        elif url.path == "/desk/events":
            self.stream(streams.desk())
        else:
            super().do_GET()

    def do_POST(self):
        routes = {"/api/chat": self.chat, "/desk/reply": self.desk_reply, "/desk/typing": self.desk_typing}
        if self.path not in routes:
            return self.send_error(404)
        try:
            body = json.loads(self.rfile.read(int(self.headers["content-length"])))
            with changes:
                events = routes[self.path](body)
                changes.notify_all()
        except (LookupError, TypeError, ValueError) as error:
            return self.respond(400, "text/plain", f"The request could not be read: {error!r}")
        if events:
            self.stream(events)
        else:
            self.respond(202)

    def do_DELETE(self):
        """The visitor has pressed Stop."""
        match = REPLY_PATH.fullmatch(self.path)
        if match and (conversation := conversations.get(unquote(match[1]))):
            with changes:
                conversation.chunks = None
        self.respond(204 if match else 404)

    def chat(self, body):
        conversation = conversations.setdefault(body["id"], Conversation(body["id"]))
        chunks = conversation.receive(body["messages"], body["page"])
        return chunks and streams.reply(chunks)

    def desk_reply(self, body):
        conversations[body["threadId"]].add("Support", body["text"], body["id"])
        conversations[body["threadId"]].set_typing(False)

    def desk_typing(self, body):
        conversations[body["threadId"]].set_typing(True)

    def respond(self, status, content_type=None, text=""):
        self.send_response(status)
        if content_type:
            self.send_header("content-type", content_type)
        self.end_headers()
        self.wfile.write(text.encode())

    def stream(self, events):
        """Sends one of `streams`, or 204 if there is none."""
        if not events:
            return self.respond(204)
        self.respond(200, "text/event-stream")
        try:
            while True:
                with changes:
                    due = next(events)
                    if not due:
                        changes.wait(timeout=1)
                # A comment is written too, because only a write shows that the browser has gone.
                self.wfile.write(("".join(due) or ":\n").encode())
        except (StopIteration, ConnectionError):
            pass

    def end_headers(self):
        self.send_header("content-security-policy", "default-src 'self'; require-trusted-types-for 'script'")
        super().end_headers()

    def translate_path(self, path):
        prefix = next((prefix for prefix in FOLDERS if path.startswith(prefix)), "/")
        self.directory = str(HERE / FOLDERS[prefix])
        return super().translate_path(path.removeprefix(prefix))

    def log_request(self, *_):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 64


if __name__ == "__main__":
    server = Server(("127.0.0.1", int(sys.argv[1]) if sys.argv[1:] else 8000), Handler)
    print(f"http://127.0.0.1:{server.server_port} is the site, and /desk/ is the desk.", flush=True)
    server.serve_forever()
