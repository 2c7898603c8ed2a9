"""The peer for a tap: a Litestar route that does one equally durable insert and nothing else."""

import json
import socket
import sqlite3
import sys
from typing import Any

import uvicorn
from litestar import Litestar, post

from ledger.store.engines import make_durable

connection = sqlite3.connect(sys.argv[1], check_same_thread=False, isolation_level=None)
make_durable(connection, None)
connection.execute("CREATE TABLE events (position INTEGER PRIMARY KEY, body TEXT)")


@post("/api/v1/events", sync_to_thread=True)
def insert(data: dict[str, Any]) -> dict[str, Any]:
    connection.execute("INSERT INTO events (body) VALUES (?)", (json.dumps(data),))
    return data


listener = socket.create_server(("127.0.0.1", 0))
listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
print(f"127.0.0.1:{listener.getsockname()[1]}", flush=True)
uvicorn.Server(uvicorn.Config(Litestar([insert]), log_level="warning")).run([listener])
