"""A model server on loopback that reads one kind of sentence perfectly, so that every verdict is known."""

import json
import math
import re
import threading
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

QUESTIONS = "version = 1\n" + "".join(
    f'[questions.{name}]\nmodel = "scripted"\nyes = "{name}"\nno = "not {name}"\npoints_to = "{side}"\n'
    + (
        f'setting = "evidence"\npassages = "strongest"\nstance = "{stance}"\ncontext = "{{background}}"\n'
        f'wording = "{name}? {{statement}}"\n'
        if stance
        else f'setting = "triage"\ncontext = "{{message}}"\nwording = "{name}?"\n'
    )
    for name, side, stance in (
        ("agrees", "true", "supports"),
        ("differs", "false", "contradicts"),
        ("odd", "false", None),
        ("loud", "false", None),
    )
)
"""A questions file for it. `odd` is about the figure, and `loud` is noise around `ScriptedModel.loudness`."""

_SENTENCE = re.compile(r"(\w+) council spent (\d+) million pounds on ([a-z ]+) in 2024")


def sentence(town: str, millions: int, thing: str) -> str:
    return f"{town} council spent {millions} million pounds on {thing} in 2024."


class ScriptedModel(ThreadingHTTPServer):
    loudness = -0.3
    answers_left = math.inf
    """After this many it hangs up on every request, as a server that has died does."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_: object) -> None:
        # Left serving a closed socket, its thread would spin and take a core for the rest of the process.
        self.shutdown()
        self.server_close()

    @property
    def settings(self) -> str:
        url = f"http://127.0.0.1:{self.server_port}/v1"
        return f'scripted = {{ kind = "server", name = "scripted", url = "{url}" }}\n'

    def atom(self, prompt: str) -> float:
        context, _, question = prompt.rpartition("\n\n")
        name, noise = question.partition("?")[0], zlib.crc32(prompt.encode()) / 2**32
        stated = {(town, thing): figure for town, figure, thing in _SENTENCE.findall(context)}
        if name == "loud":
            return self.loudness + 0.4 * (noise - 0.5)
        if name == "odd":
            return (0.7 + 0.2 * noise) * (1 if any(int(each) % 2 for each in stated.values()) else -1)
        found = (
            (stated[town, thing] == figure) == (name == "agrees")
            for town, figure, thing in _SENTENCE.findall(question)
            if (town, thing) in stated
        )
        return (0.999 - 0.001 * noise) * (1 if any(found) else -1)


class _Handler(BaseHTTPRequestHandler):
    server: ScriptedModel

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.server.answers_left <= 0:
            return
        self.server.answers_left -= 1
        yes = (1 + self.server.atom(request["messages"][0]["content"])) / 2
        likely = [{"token": word, "logprob": math.log(p)} for word, p in (("Yes", yes), ("No", 1 - yes))]
        choice = {
            "index": 0,
            "message": {"role": "assistant", "content": "Yes"},
            "logprobs": {"content": [likely[0] | {"top_logprobs": likely}]},
        }
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [choice]}).encode())

    def log_message(self, *_: object) -> None:
        pass
