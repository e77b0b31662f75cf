"""A port of two rules, as a subject for dune-verify: verify --port "python3 serve.py"."""

import json
import sys
from typing import Any

HOUSES = ["harkonnen", "atreides", "ordos", "fremen", "sardaukar", "mercenary"]
ATREIDES, FREMEN, HARVESTER, RUBBLE = 1, 3, 16, 33
OFFER = {
    "protocol": 1,
    "rules": ["refine", "harvest"],
    "actions": ["refine", "harvest"],
    "fields": ["reply", "unit.load", "house.credits", "game.harvested_*", "random.bytes"],
    "draws": True,
}


class Game:
    """What the harness has told us, and what we answer to the action under way."""

    def __init__(self, tables: dict[str, int]) -> None:
        self.tables = tables
        self.world: dict[str, Any] = {}
        self.state: dict[str, int] = {}
        self.changes: dict[str, int] = {}
        self.draws: list[int] = []
        self.drawn = 0

    def get(self, field: str) -> int:
        return self.state.get(field, 0)

    def tile(self, x: int, y: int, name: str) -> int:
        return self.state.get(f"tile.{x},{y}.{name}", self.get(f"default-tile.{name}"))

    def draw(self) -> int:
        self.drawn += 1
        return self.draws[self.drawn - 1]

    def refine(self, structure: int) -> bool:
        refinery = f"structure.{structure}"
        harvester = f"unit.{self.get(f'{refinery}.link')}"
        figures = self.world.get("figures", {}).get("refinery", {})
        full = figures.get("hitpoints", self.tables["structure-table.refinery.hitpoints"])
        health = self.get(f"{refinery}.hitpoints") * 256 // full
        load = self.get(f"{harvester}.load")
        moved = min(load, max(1, health * 3 // 256 % 65536))
        if moved == 0:
            return False
        player, owner = self.get("game.player"), self.get(f"{refinery}.owner")
        pay = moved * (7 if self.get(f"{harvester}.owner") == player else 6 + self.draw() % 4)
        allied = owner == player or {owner, player} == {ATREIDES, FREMEN}
        credits = f"house.{HOUSES[owner]}.credits"
        tally = f"game.harvested_{'allied' if allied else 'enemy'}"
        self.changes[f"{harvester}.load"] = load - moved
        self.changes[credits] = (self.get(credits) + pay) % 65536
        self.changes[tally] = min((self.get(tally) + pay) % 65536, 65000)
        return True

    def harvest(self, slot: int) -> bool:
        kind, load, x, y = (self.get(f"unit.{slot}.{name}") for name in ("kind", "load", "x", "y"))
        ground, overlay, built_on = (
            self.tile(x // 256, y // 256, name) for name in ("ground", "overlay", "has_structure")
        )
        on_spice = 176 <= ground < 208 and overlay != RUBBLE and not built_on
        if kind != HARVESTER or load >= 100 or not on_spice:
            return False
        self.changes[f"unit.{slot}.load"] = load + self.draw() % 2
        return self.draw() % 32 != 0

    def answer(self, request: dict[str, Any]) -> dict[str, Any]:
        if "world" in request:
            self.world, self.state = request["world"], {}
        self.state.update(request["state"])
        self.changes, self.draws, self.drawn = {}, request["draws"]["bytes"], 0
        action = request["action"]
        reply = self.refine(action["structure"]) if action["do"] == "refine" else self.harvest(action["unit"])
        return {"id": request["id"], "reply": int(reply), "changes": self.changes, "drawn": {"bytes": self.drawn}}


def main() -> None:
    game = Game(json.loads(sys.stdin.readline())["tables"])
    print(json.dumps(OFFER), flush=True)
    for line in sys.stdin:
        print(json.dumps(game.answer(json.loads(line))), flush=True)


if __name__ == "__main__":
    main()
