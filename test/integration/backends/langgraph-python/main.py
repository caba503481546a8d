"""
The part of LangGraph's HTTP API that the adapter uses, around the graphs of graphs.py. LangGraph's own Python server is
not on conda-forge, so this one passes on what the library gives, in the shapes of that server's API reference.
"""

import json
import sys
import threading
from dataclasses import asdict, is_dataclass
from datetime import datetime, timezone
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit
from uuid import uuid4

from langgraph.types import Command

from graphs import GRAPHS

runs_of = {}


def encode(value):
    def plain(other):
        return asdict(other) if is_dataclass(other) else other.model_dump()

    return json.dumps(value, default=plain)


def state_record(state):
    fields = ("id", "name", "error", "interrupts", "result")
    return {
        "values": state.values,
        "next": state.next,
        "tasks": [{field: getattr(task, field) for field in fields} for task in state.tasks],
        "metadata": state.metadata,
        "checkpoint": state.config["configurable"],
        "parent_checkpoint": state.parent_config and state.parent_config["configurable"],
    }


def config_of(thread_id, checkpoint_id=None):
    place = {"checkpoint_id": checkpoint_id} if checkpoint_id else {}
    return {"configurable": {"thread_id": thread_id, "checkpoint_ns": "", **place}}


class Run:
    def __init__(self, thread_id, request):
        self.graph = GRAPHS[request["assistant_id"]]
        self.events = []
        self.changed = threading.Condition()
        config = config_of(thread_id, request.get("checkpoint_id"))
        self.record = {
            "run_id": str(uuid4()),
            "status": "running",
            "metadata": request.get("metadata", {}),
            "created_at": datetime.now(timezone.utc).isoformat(),
            # The graph changes the input that it is given.
            "kwargs": json.loads(encode({"input": request.get("input"), "command": request.get("command"), "config": config})),
        }
        given = Command(**request["command"]) if request.get("command") else request.get("input")
        threading.Thread(target=self.execute, args=(given, {**config, "metadata": {"run_id": self.record["run_id"]}})).start()

    def emit(self, event, data, status="running"):
        with self.changed:
            self.events.append(f"id: {len(self.events)}\nevent: {event}\ndata: {encode(data)}\n\n")
            self.record["status"] = status
            self.changed.notify_all()

    def execute(self, given, config):
        try:
            for mode, data in self.graph.stream(given, config, stream_mode=["values", "messages"]):
                self.emit(mode, data)
            self.emit("end", None, "success")
        except Exception as error:
            self.emit("error", {"error": type(error).__name__, "message": str(error)}, "error")

    def events_from(self, position):
        while True:
            with self.changed:
                self.changed.wait_for(lambda: position < len(self.events) or self.record["status"] != "running")
                if position >= len(self.events):
                    return
            yield self.events[position]
            position += 1


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def answer(self, pieces, status=200, content_type="application/json"):
        self.send_response(status)
        self.send_header("content-type", content_type)
        self.end_headers()
        for piece in pieces:
            self.wfile.write(piece.encode())

    def answer_json(self, value, status=200):
        self.answer([encode(value)], status)

    def route(self):
        length = int(self.headers.get("content-length") or 0)
        request = json.loads(self.rfile.read(length)) if length else {}
        thread_id, *path = urlsplit(self.path).path.split("/")[2:] or [None]
        runs = runs_of.setdefault(thread_id, [])
        graph = runs[-1].graph if runs else GRAPHS["agent"]
        find = lambda run_id: next(run for run in runs if run.record["run_id"] == run_id)
        match self.command, path:
            case "POST", []:
                self.answer_json(request)
            case "GET", ["state", *checkpoint]:
                self.answer_json(state_record(graph.get_state(config_of(thread_id, *checkpoint))))
            case "POST", ["history"] if not isinstance(request.get("before", {}), dict):
                self.answer_json({"detail": "before is not of type 'object'"}, 422)
            case "POST", ["history"]:
                states = graph.get_state_history(config_of(thread_id), before=request.get("before"), limit=request["limit"])
                self.answer_json([state_record(state) for state in states])
            case "POST", ["runs"]:
                runs.append(Run(thread_id, request))
                self.answer_json({**runs[-1].record, "status": "pending"})
            case "GET", ["runs"]:
                self.answer_json([run.record for run in runs])
            case "GET", ["runs", run_id]:
                self.answer_json(find(run_id).record)
            case "GET", ["runs", run_id, "stream"]:
                events = find(run_id).events_from(int(self.headers["last-event-id"]) + 1)
                self.answer(events, content_type="text/event-stream")
            case _:
                self.answer_json({"detail": "Not Found"}, 404)

    do_GET = do_POST = route


server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
threading.Thread(target=server.serve_forever, daemon=True).start()
print(f"http://127.0.0.1:{server.server_port}", flush=True)
# The server ends with the process that started it.
sys.stdin.read()
