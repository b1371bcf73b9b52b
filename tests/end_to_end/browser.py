"""Headless Chromium, driven through its DevTools pipe as a person would drive it."""
import base64
import fcntl
import json
import os
import select
import shutil
import subprocess

from harness import IS_ROOT, TIMEOUT_S

FLAGS = [
    "--headless",
    "--remote-debugging-pipe",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-back-forward-cache",
    *(["--no-sandbox"] if IS_ROOT else []),
]
KEY_CODES = {"Enter": 13, "Escape": 27, "ArrowLeft": 37, "ArrowRight": 39}
COMMANDS_FD, ANSWERS_FD = 3, 4


def place_pipes(commands, answers):
    """In the child. Either end may already have the number that the other is to get."""
    moved = [fcntl.fcntl(end, fcntl.F_DUPFD, ANSWERS_FD + 1) for end in (commands, answers)]
    os.dup2(moved[0], COMMANDS_FD)
    os.dup2(moved[1], ANSWERS_FD)


class Browser:
    """One tab. `complaints` gathers script errors, and what the page's policy refused."""

    def __init__(self, profile):
        commands, self.commands = os.pipe()
        self.answers, answers = os.pipe()
        self.process = subprocess.Popen(
            [shutil.which("chromium"), *FLAGS, f"--user-data-dir={profile}"],
            preexec_fn=lambda: place_pipes(commands, answers),
            close_fds=False,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        os.close(commands)
        os.close(answers)
        self.unread = b""
        self.sent = 0
        self.loaded = set()
        self.complaints = []
        self.session = {}
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **tab)
        for domain in ("Page", "Runtime", "Log"):
            self.call(f"{domain}.enable")
        self.call("Page.setLifecycleEventsEnabled", enabled=True)

    def close(self):
        """Chromium ends when its pipe does."""
        os.close(self.commands)
        os.close(self.answers)
        self.process.wait(TIMEOUT_S)

    def receive(self):
        while b"\0" not in self.unread:
            assert select.select([self.answers], [], [], TIMEOUT_S)[0], "Chromium does not answer"
            more = os.read(self.answers, 1 << 20)
            assert more, "Chromium has ended"
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        if message.get("method") in ("Runtime.exceptionThrown", "Log.entryAdded"):
            self.complaints.append(message["params"])
        if message.get("method") == "Page.lifecycleEvent" and message["params"]["name"] == "load":
            self.loaded.add(message["params"]["loaderId"])
        return message

    def call(self, method, **params):
        self.sent += 1
        command = {"id": self.sent, "method": method, "params": params, **self.session}
        os.write(self.commands, json.dumps(command).encode() + b"\0")
        while (answer := self.receive()).get("id") != self.sent:
            pass
        assert "error" not in answer, answer
        return answer["result"]

    def open(self, path, width=1280, scripts=True, media="screen", scheme="light"):
        self.call("Emulation.setScriptExecutionDisabled", value=not scripts)
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=900,
                  deviceScaleFactor=1, mobile=False)
        self.call("Emulation.setEmulatedMedia", media=media,
                  features=[{"name": "prefers-color-scheme", "value": scheme}])
        self.scripts = scripts
        # The page before it, even the blank one, may only now be saying that it has loaded.
        loader = self.call("Page.navigate", url=path.as_uri())["loaderId"]
        while loader not in self.loaded:
            self.receive()
        self.settle()

    def evaluate(self, expression):
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True,
                           awaitPromise=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def visible(self, selector):
        """An expression for the elements that match and can be seen."""
        every = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return f"{every}.filter((element) => element.checkVisibility())"

    def texts(self, selector):
        texts = self.evaluate(f"{self.visible(selector)}.map((element) => element.innerText)")
        return [text.strip() for text in texts]

    def settle(self):
        """Lets the page see the events that an action has queued."""
        if self.scripts:
            self.evaluate("new Promise((go) => requestAnimationFrame(() => setTimeout(go)))")

    def back(self):
        """To the document before this one, which is loaded afresh."""
        history = self.call("Page.getNavigationHistory")
        entry = history["entries"][history["currentIndex"] - 1]
        loads = len(self.loaded)
        self.call("Page.navigateToHistoryEntry", entryId=entry["id"])
        while len(self.loaded) == loads:
            self.receive()
        self.settle()

    def in_view(self, selector):
        """The texts of the elements that match, are inside the window and are not covered."""
        return self.evaluate(f"""{self.visible(selector)}.filter((element) => {{
            const box = element.getBoundingClientRect();
            const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
            return element.contains(top);
        }}).map((element) => element.innerText.trim())""")

    def printed_text(self):
        """What is on the paper, read back from a PDF."""
        pdf = base64.b64decode(self.call("Page.printToPDF", preferCSSPageSize=True)["data"])
        return subprocess.run(["pdftotext", "-layout", "-", "-"], input=pdf, check=True,
                              capture_output=True, timeout=TIMEOUT_S).stdout.decode()

    def click(self, selector):
        x, y = self.evaluate(f"""{{
            const [element] = {self.visible(selector)};
            element.scrollIntoView({{block: "center"}});
            const box = element.getBoundingClientRect();
            [box.x + box.width / 2, box.y + box.height / 2];
        }}""")
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)
        self.settle()

    def press(self, key):
        for kind in ("keyDown", "keyUp"):
            self.call("Input.dispatchKeyEvent", type=kind, key=key,
                      windowsVirtualKeyCode=KEY_CODES[key], text="\r" if key == "Enter" else "")
        self.settle()

    def fill(self, selector, value):
        self.evaluate(f"""{{
            const [field] = {self.visible(selector)};
            field.value = {json.dumps(value)};
            field.dispatchEvent(new Event("input", {{bubbles: true}}));
        }}""")
