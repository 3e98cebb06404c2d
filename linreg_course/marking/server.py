"""The marking page's routes, served on loopback."""

import logging
import mimetypes
import socket
from functools import lru_cache, partial
from typing import Any

import msgspec
import waitress
from flask import Blueprint, Flask, request, send_file
from werkzeug import Response

from .. import files
from ..errors import CourseError
from ..html import mathml
from .access import HOST, Access
from .desk import Desk, Mark
from .views import Views


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except (OSError, OverflowError) as error:
        raise CourseError(
            f"Cannot serve on port {port} ({error}). Choose another with --port."
        ) from None


def serve(desk: Desk, listening: socket.socket) -> None:
    """Until Ctrl-C."""
    access = Access(listening.getsockname()[1])
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = waitress.create_server(application(desk, access), sockets=[listening])
    print(f"\nMark at {access.address}\nKeep that address to yourself. Ctrl-C stops.", flush=True)
    server.run()


def application(desk: Desk, access: Access) -> Flask:
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise
    page = Blueprint("page", __name__, static_folder="static", url_prefix=access.path)
    views_of = lru_cache(maxsize=1)(partial(Views, desk))

    @page.get("/")
    def index() -> Response:
        return page.send_static_file("index.html")

    @page.get("/maths.ttf")
    def font() -> Response:
        return send_file(files.installed(mathml.FONT))

    @page.get("/piles")
    def piles() -> dict[str, Any]:
        return views_of(desk.assignment.solution).everything()

    @page.get("/cases/<case_id>")
    def details(case_id: str) -> dict[str, str]:
        views, case = views_of(desk.assignment.solution), desk.case(case_id)
        return {"numbers": views.numbers(case), "evidence": views.evidence(case)}

    @page.post("/marks")
    def save() -> dict[str, Any]:
        desk.save(msgspec.json.decode(request.get_data(), type=list[Mark]))
        return {}

    @page.post("/finish")
    def finish() -> dict[str, Any]:
        desk.publish()
        return piles()

    app = Flask(__name__, static_folder=None)
    app.register_blueprint(page)
    for kind, status in [(msgspec.DecodeError, 400), (CourseError, 409), (OSError, 500)]:
        app.register_error_handler(kind, partial(_problem, status))
    access.guard(app)
    return app


def _problem(status: int, error: Exception) -> Response:
    return Response(str(error).encode(errors="replace"), status, mimetype="text/plain")
