"""A page in stock Firefox, driven over WebDriver BiDi, with the methods of Playwright's page that our tests use.

Playwright itself needs its own build of Firefox, or a newer one than the extended support release.
"""

import base64
import json
import re
import shutil
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
# The pages are local files, so Firefox gets no name lookups, telemetry, updates or other background requests.
PREFERENCES = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "toolkit.telemetry.enabled": False,
    "toolkit.telemetry.unified": False,
    "app.normandy.enabled": False,
    "app.update.auto": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "browser.region.update.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
}
TIMEOUT_SECONDS = 120
CONTROL_KEY = "\ue009"


@contextmanager
def firefox_page():
    from websocket import create_connection  # only the slow tests need it, and JupyterLab installs it for them

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in PREFERENCES.items()]
        Path(profile, "user.js").write_text("\n".join(lines))
        log = Path(profile, "firefox.log")
        command = [FIREFOX, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
        with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output) as browser:
            try:
                address = _address_in(log, browser)
                options = {"suppress_origin": True, "http_no_proxy": ["127.0.0.1"]}
                with closing(create_connection(f"{address}/session", TIMEOUT_SECONDS, **options)) as connection:
                    yield FirefoxPage(connection)
            finally:
                browser.terminate()


def _address_in(log, browser):
    """Firefox chooses a free port, and prints its address when it is ready."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not (found := re.search(r"BiDi listening on (ws://\S+)\n", log.read_text())):
        assert browser.poll() is None and time.monotonic() < deadline, log.read_text()
        time.sleep(0.1)
    return found[1]


class FirefoxPage:
    def __init__(self, connection):
        self.connection = connection
        self.ids = count()
        self.mouse = self.keyboard = self  # Playwright keeps their methods on two further objects
        self._send("session.new", capabilities={})
        self.context = self._send("browsingContext.create", type="tab")["context"]

    def _send(self, method, **params):
        self.connection.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        reply = json.loads(self.connection.recv())
        assert reply["type"] == "success", reply
        return reply["result"]

    def goto(self, url):
        self._send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def set_viewport_size(self, size):
        self._send("browsingContext.setViewport", context=self.context, viewport=size)

    def evaluate(self, script, argument=None):
        """Return the value of an expression, or of a function called with `argument`."""
        call = f"typeof value === 'function' ? value({json.dumps(argument)}) : value"
        expression = f"(async value => JSON.stringify(await ({call}) ?? null))({script})"
        reply = self._send(
            "script.evaluate", expression=expression, target={"context": self.context}, awaitPromise=True
        )
        assert reply["type"] == "success", reply["exceptionDetails"]["text"]
        return json.loads(reply["result"]["value"])

    def screenshot(self):
        return base64.b64decode(self._send("browsingContext.captureScreenshot", context=self.context)["data"])

    def pdf(self):
        return base64.b64decode(self._send("browsingContext.print", context=self.context)["data"])

    def move(self, x, y):
        self._perform("pointer", {"type": "pointerMove", "x": round(x), "y": round(y)})

    def down(self):
        self._perform("pointer", {"type": "pointerDown", "button": 0})

    def up(self):
        self._perform("pointer", {"type": "pointerUp", "button": 0})

    def press(self, shortcut):
        """Press a shortcut such as "Control+C"."""
        keys = [CONTROL_KEY, shortcut.removeprefix("Control+").lower()]
        downs = [{"type": "keyDown", "value": key} for key in keys]
        ups = [{"type": "keyUp", "value": key} for key in reversed(keys)]
        self._perform("key", *downs, *ups)

    def _perform(self, device, *actions):
        source = {"type": device, "id": device, "actions": actions}
        self._send("input.performActions", context=self.context, actions=[source])
