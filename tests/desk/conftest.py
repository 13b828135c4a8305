import re
import socket
import threading

import httpx
import pytest
import uvicorn
from fastapi import FastAPI, HTTPException, Request

from teller.desk.app import make_app
from teller.desk.forms import User


def identify(request: Request):
    """Airflow's own login has its test beside the DAGs'."""
    token = request.headers.get("authorization", "").removeprefix("Bearer ")
    if not (role := token or request.cookies.get("role")):
        raise HTTPException(401)
    return User(f"The {role}", role != "viewer", role == "chief", may_manage=role == "chief")


@pytest.fixture
def address(town):
    """The desk's pages on loopback, under a prefix as in Airflow."""
    app = FastAPI()
    app.mount("/teller", make_app(identify, lambda: None, lambda: town))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(app, log_level="warning"))
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/teller"
        server.should_exit = True
        thread.join()


@pytest.fixture
def visit(address):
    def request(role, path, form=None, **headers):
        with httpx.Client(cookies={"role": role}, trust_env=False, follow_redirects=True, timeout=60) as web:
            if form is None:
                return web.get(address + path)
            token = re.search(r'name="token" value="(\w+)"', web.get(f"{address}/check").text)
            return web.post(address + path, data={"token": token[1] if token else ""} | form, headers=headers)

    return request
