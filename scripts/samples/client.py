"""Asks any version of Droidbay the same questions over HTTP. The generator and the tests share it."""

from typing import Any

from starlette.testclient import TestClient

from scripts.samples.facts import Data, facts_of

ADDRESS = "http://127.0.0.1:8866"


class Client(TestClient):
    def __init__(self, app: Any) -> None:
        super().__init__(app, base_url=ADDRESS, follow_redirects=False, client=("127.0.0.1", 50000))

    def join(self, link: str) -> None:
        self.cookies.clear()
        assert self.get(link).is_redirect

    def read(self, route: str, **query: Any) -> Data:
        answer = self.get(f"/api/{route}", params=query)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def attempt(self, step: Data) -> Any:
        """A step is an `action`, and perhaps its `roll`, `now` and idempotency `key`."""
        # A job that runs out of typed dice must wait, or the result would rest on random ones.
        query = {"roll": step.get("roll", []), "now": step.get("now", False), "stop_for": "all"}
        headers = {"Idempotency-Key": step["key"]} if "key" in step else {}
        return self.post(f"/api/actions/{step['action']['kind']}", json=step["action"], params=query, headers=headers)

    def take(self, step: Data) -> Data:
        answer = self.attempt(step)
        assert answer.status_code == 200, (step, answer.text)
        return answer.json()

    def do(self, kind: str, /, **fields: Any) -> Data:
        return self.take({"action": {"kind": kind, **fields}})

    def restore(self, backup: str) -> None:
        answer = self.post("/api/backups/restore", params={"backup": backup})
        assert answer.status_code == 200, answer.text

    def facts(self) -> Data:
        return facts_of(self.read("campaign"))

    def entries(self) -> list[Data]:
        return self.read("log", limit=100_000)["entries"]

    def everything_shown(self) -> str:
        return f"{self.read('campaign')} {self.entries()}"
