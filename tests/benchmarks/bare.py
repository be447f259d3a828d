"""The least that Flask and waitress can do, to compare a move with."""

from flask import Flask
from waitress import create_server

if __name__ == "__main__":
    app = Flask(__name__)
    app.get("/")(lambda: "Hello")
    server = create_server(app, host="127.0.0.1", port=0)
    print(f"http://127.0.0.1:{server.effective_port}/", flush=True)
    server.run()
