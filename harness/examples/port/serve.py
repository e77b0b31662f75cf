"""A port of two rules, as a subject for dune-verify: verify --port "python3 serve.py"."""

import json
import sys
from typing import Any

ATREIDES, FREMEN, REFINERY, HARVESTER, RUBBLE = 1, 3, 12, 16, 33
EVERY_TILE = -1
OFFER = {
    "protocol": 2,
    "rules": ["refine", "harvest"],
    "actions": ["refine", "harvest"],
    "fields": ["reply", "unit.load", "house.credits", "game.harvested_*", "random.bytes"],
    "reads": [
        *("game.player", "structure.link", "structure.owner", "structure.hitpoints", "structure-table.hitpoints"),
        *("unit.kind", "unit.owner", "unit.x", "unit.y", "tile.ground", "tile.overlay", "tile.has_structure"),
    ],
    "draws": True,
}


class Game:
    """What the harness has told us, and what we answer to the action under way."""

    def __init__(self, fields: list[dict[str, Any]]) -> None:
        self.numbers = {field["name"]: number for number, field in enumerate(fields)}
        self.state: dict[tuple[int, int], int] = {}
        self.changes: list[int] = []
        self.draws: list[int] = []
        self.drawn = 0

    def get(self, field: str, index: int = 0, default: int = 0) -> int:
        return self.state.get((self.numbers[field], index), default)

    def put(self, field: str, index: int, value: int) -> None:
        self.changes += (self.numbers[field], index, value)

    def draw(self) -> int:
        self.drawn += 1
        return self.draws[self.drawn - 1]

    def refine(self, refinery: int) -> bool:
        harvester = self.get("structure.link", refinery)
        # A table's figure is sent only where a mod replaces it.
        full = self.get("structure-table.hitpoints", REFINERY, default=450)
        health = self.get("structure.hitpoints", refinery) * 256 // full
        load = self.get("unit.load", harvester)
        moved = min(load, max(1, health * 3 // 256 % 65536))
        if moved == 0:
            return False
        player, owner = self.get("game.player"), self.get("structure.owner", refinery)
        pay = moved * (7 if self.get("unit.owner", harvester) == player else 6 + self.draw() % 4)
        allied = owner == player or {owner, player} == {ATREIDES, FREMEN}
        tally = "game.harvested_allied" if allied else "game.harvested_enemy"
        self.put("unit.load", harvester, load - moved)
        self.put("house.credits", owner, (self.get("house.credits", owner) + pay) % 65536)
        self.put(tally, 0, min((self.get(tally) + pay) % 65536, 65000))
        return True

    def tile(self, field: str, index: int) -> int:
        return self.get(field, index, default=self.get(field, EVERY_TILE))

    def harvest(self, unit: int) -> bool:
        load, at = self.get("unit.load", unit), self.get("unit.y", unit) // 256 * 64 + self.get("unit.x", unit) // 256
        is_bare = self.tile("tile.overlay", at) != RUBBLE and not self.tile("tile.has_structure", at)
        on_spice = is_bare and 176 <= self.tile("tile.ground", at) < 208
        if self.get("unit.kind", unit) != HARVESTER or load >= 100 or not on_spice:
            return False
        self.put("unit.load", unit, load + self.draw() % 2)
        return self.draw() % 32 != 0

    def answer(self, request: dict[str, Any]) -> dict[str, Any]:
        if request["new"]:
            self.state = {}
        told = request["state"]
        self.state.update(zip(zip(told[0::3], told[1::3]), told[2::3]))
        self.changes, self.draws, self.drawn = [], request["draws"]["bytes"], 0
        action = request["action"]
        reply = self.refine(action["structure"]) if action["do"] == "refine" else self.harvest(action["unit"])
        return {"id": request["id"], "reply": int(reply), "changes": self.changes, "drawn": {"bytes": self.drawn}}


def main() -> None:
    sys.stdin.readline()
    print(json.dumps(OFFER), flush=True)
    game = Game(json.loads(sys.stdin.readline())["fields"])
    for line in sys.stdin:
        sys.stdout.write(json.dumps(game.answer(json.loads(line))) + "\n")
        sys.stdout.flush()


if __name__ == "__main__":
    main()
