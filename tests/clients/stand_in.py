"""Runs a real agent against a stand-in for its model. It is started in a network namespace of its own.

Usage: stand_in.py CLIENT PROMPT SCRIPT REQUESTS. SCRIPT is a JSON list of the tool calls that the model makes, after
which it only says that it is done. Every request that the model gets is written to the file REQUESTS.
With a fifth argument, `haive-lint review --with CLIENT` starts the client, and the model ends with that answer.
"""

import fcntl
import json
import os
import socket
import struct
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

SET_INTERFACE_FLAGS, UP = 0x8914, 0x1
PATIENCE = 150

GEMINI_SETTINGS = {
    "model": {"name": "gemini-2.5-flash"},
    "security": {"auth": {"selectedType": "gemini-api-key"}},
    "privacy": {"usageStatisticsEnabled": False},
    "telemetry": {"enabled": False},
    "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
}
CODEX_CONFIG = """\
model_provider = "stand-in"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
otel = {exporter = "none", metrics_exporter = "none", trace_exporter = "none"}
model_providers.stand-in = {name = "stand-in", base_url = "URL/v1", env_key = "KEY", wire_api = "responses"}

[features]
apps = false
plugins = false
remote_plugin = false
daemon_auto_start = false
daemon_updates = false
in_app_updates = false
unbounded_connection_retries = false
"""


def gemini_events(call, number, words):
    part = {"functionCall": call} if call else {"text": words}
    return [{"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}]


def codex_events(call, number, words):
    if call:
        script = f"text(await tools.{call['name']}({json.dumps(call['args'])}))"
        item = {"type": "custom_tool_call", "call_id": f"call{number}", "name": "exec", "input": script}
    else:
        item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": words}]}
    return [
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {"id": f"response{number}"}},
    ]


def gemini_command(url, prompt):
    write_at_home(".gemini/settings.json", json.dumps(GEMINI_SETTINGS))
    os.environ.update(GEMINI_API_KEY="made-up", GOOGLE_GEMINI_BASE_URL=url)
    return ["env", "GEMINI_CLI_TRUST_WORKSPACE=true", "gemini", "--approval-mode", "yolo", "-p", prompt]


def codex_command(url, prompt):
    write_at_home(".codex/config.toml", CODEX_CONFIG.replace("URL", url))
    os.environ.update(KEY="made-up")
    trust = ["--trust", "--dangerously-bypass-hook-trust"]
    return ["codex", "exec", *trust, "-s", "workspace-write", "--add-dir", ".git", prompt]


def write_at_home(path, text):
    file = Path(os.environ["HOME"], path)
    file.parent.mkdir(parents=True)
    file.write_text(text)


def start_loopback():
    interfaces = [name for _, name in socket.if_nameindex()]
    assert interfaces == ["lo"], f"this must run with loopback alone, but has {interfaces}"
    with socket.socket() as control:
        fcntl.ioctl(control, SET_INTERFACE_FLAGS, struct.pack("16sH14x", b"lo", UP))


def main(client, prompt, script, requests_file, answer=None):
    events_for, command_for = {"gemini": (gemini_events, gemini_command), "codex": (codex_events, codex_command)}[
        client
    ]
    calls, requests = iter(json.loads(script)), []

    class Model(BaseHTTPRequestHandler):
        def do_POST(self):
            requests.append(self.rfile.read(int(self.headers["Content-Length"])).decode())
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream")
            self.end_headers()
            for event in events_for(next(calls, None), len(requests), answer or "Done."):
                self.wfile.write(f"data: {json.dumps(event)}\n\n".encode())

    start_loopback()
    server = HTTPServer(("127.0.0.1", 0), Model)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    command = command_for(f"http://127.0.0.1:{server.server_port}", prompt)
    command = ["haive-lint", "review", "--with", client] if answer else command
    done = subprocess.run(command, stdin=subprocess.DEVNULL, timeout=PATIENCE, check=False)
    Path(requests_file).write_text(json.dumps(requests))
    return done.returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
