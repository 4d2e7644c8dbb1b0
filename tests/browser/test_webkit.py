"""An iPhone's browsers are all WebKit. This drives WebKitGTK, by the WebDriver protocol."""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from http.client import HTTPConnection

import pytest

from tests.browser.reader import PARTS

pytestmark = pytest.mark.browser

NEEDS = ("xvfb-run", "WebKitWebDriver")


def eventually(holds):
    deadline = time.monotonic() + 30
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.05)


class Session:
    def __init__(self, port):
        self.port, self.path = port, "/session"
        self.path += "/" + self.send("", capabilities={})["sessionId"]

    def send(self, command, method="POST", **body):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        connection.request(method, self.path + command, json.dumps(body))
        with connection.getresponse() as response:
            value = json.load(response)["value"]
        connection.close()
        assert response.status == 200, value
        return value

    def value(self, expression):
        return self.send("/execute/sync", script=f"return {expression}", args=[])

    def text(self, selector):
        return self.value(f"document.querySelector({json.dumps(selector)}).innerText")

    def _element(self, selector):
        [id] = self.send("/element", using="css selector", value=selector).values()
        return f"/element/{id}"

    def click(self, selector):
        self.send(f"{self._element(selector)}/click")

    def type(self, selector, text):
        self.send(f"{self._element(selector)}/value", text=text)


@pytest.fixture
def webkit():
    if not all(map(shutil.which, NEEDS)):
        pytest.skip(f"needs {' and '.join(NEEDS)}")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    with subprocess.Popen(command, start_new_session=True) as driver:
        try:
            eventually(listening)
            session = Session(port)
            yield session
            session.send("", "DELETE")
        finally:
            os.killpg(driver.pid, signal.SIGTERM)


def test_the_demo_can_be_read_and_searched_in_webkit(webkit, demo_file):
    webkit.send("/url", url=demo_file.as_uri())
    assert webkit.text("#year") == "485"
    webkit.value("document.querySelector('[data-place=\"506\"]').scrollIntoView()")
    eventually(lambda: webkit.text("#year") == "506")
    webkit.send("/refresh")
    assert webkit.text("#year") == "506"

    webkit.click("#to-latest")
    assert webkit.text("#detail") == "the latest"
    for part in PARTS[1:]:
        webkit.click(f'nav a[href="#{part}"]')
        assert webkit.value(f"document.getElementById('{part}').offsetHeight") > 0
        assert webkit.value("document.documentElement.scrollWidth <= innerWidth")

    webkit.click('nav a[href="#map"]')
    webkit.click('[data-hex="0910"]:not(.absent)')
    assert "The Red Seam" in webkit.text(".hex.open")

    webkit.type("#search", "cadfan family gwladys")
    webkit.click("#matches button")
    assert "Gwladys" in webkit.text("#sheet .sought")
    webkit.send("/back")
    eventually(lambda: webkit.value("document.getElementById('results').offsetHeight"))
