"""A real server on a free port of this machine, and its links as a page would use them."""

import json
import re
import signal
import subprocess
from html import unescape
from itertools import count
from urllib.parse import urlsplit

import httpx

from tests.player import PROGRAM

KNIGHTS = ("Sir Rodric", "Dame Elen", "Sir Cadoc")
_SHEET = (
    "--age 24 --set glory=1200 --set SIZ=14 --set DEX=11 --set STR=13 --set CON=14 --set APP=10 "
    "--set Sword=12 --set Lance=11 --set Battle=10 --set Horsemanship=10 --set Awareness=8 "
    "--set Courtesy=6 --set Hunting=5 --set Valorous=15 --set Just=12 --set Honor=15"
)
_TICKETS = count()
_CLIENT = httpx.Client(trust_env=False, timeout=20, limits=httpx.Limits(max_connections=None))


def with_three_knights(player):
    player(*(f'knight add "{name}" {_SHEET}' for name in KNIGHTS))
    return player


class Server:
    def __init__(self, path, *options, port=0, program=(PROGRAM,)):
        self._command = [*program, "serve", "--json", "-f", path, *options]
        self.port = port
        self.start()

    def start(self):
        """On the port that it had before."""
        command = [*self._command, "--port", str(self.port)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        ready = self.process.stdout.readline()
        assert ready, self.process.stderr.read()
        self.printed = json.loads(ready)
        self.gm = Link(self.printed["gm"])
        self.players = {name: Link(it) for name, it in self.printed["players"].items()}
        self.port = urlsplit(self.gm.url).port or self.port

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def stop(self):
        """As by Ctrl-C. Gives its status, and whatever it has complained of."""
        self.process.send_signal(signal.SIGINT)
        _, complaints = self.process.communicate(timeout=20)
        return self.process.returncode, complaints.decode()


class Link:
    def __init__(self, url):
        self.url = url

    def request(self, method, route="", **options):
        return _CLIENT.request(method, self.url + route, **options)

    def page(self):
        reply = self.request("GET")
        assert reply.status_code == 200, reply.text
        return reply.text

    def form(self, **fields):
        """With a new ticket, from a page that has just been loaded."""
        seen = re.search(r'data-version="([0-9]+)"', self.page())[1]
        return {"ticket": f"t{next(_TICKETS)}", "seen": int(seen), **fields}

    def tries(self, deed, **fields):
        return self.request("POST", deed, json=self.form(**fields))

    def does(self, deed, **fields):
        reply = self.tries(deed, **fields)
        assert reply.status_code == 200, reply.text
        return reply.text

    def questions(self):
        """Each one's id and default."""
        asked = r'data-question="(\w+)".*?value="([^"]*)" data-default'
        return {id: unescape(it) for id, it in re.findall(asked, self.page(), re.DOTALL)}

    def changes(self):
        """The parts that each event brings, until the server ends the stream."""
        with _CLIENT.stream("GET", f"{self.url}changes") as stream:
            stream.raise_for_status()
            for line in stream.iter_lines():
                if line.startswith("data: "):
                    yield json.loads(line.removeprefix("data: "))["parts"]
