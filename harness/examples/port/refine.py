"""A port's refining rule, checked against exported vectors. Usage: python3 refine.py refine.jsonl"""

import json
import sys

HOUSES = ["harkonnen", "atreides", "ordos", "fremen", "sardaukar", "mercenary"]
ATREIDES, FREMEN = 1, 3
State = dict[str, int]


class Bytes:
    """The game's byte generator."""

    def __init__(self, seed: int) -> None:
        self.feedback, self.history = seed & 255, (seed & 0xFF00) | (seed >> 16 & 255)

    def draw(self) -> int:
        fresh = (self.feedback ^ self.feedback >> 2 ^ ~self.history >> 15) & 1
        self.history = (self.history << 1 | self.feedback >> 1 & 1) & 0xFFFF
        self.feedback = fresh << 7 | self.feedback >> 1
        return self.feedback ^ self.history >> 8


def refine(state: State, refinery: str, full_health: int, random: Bytes) -> State:
    """The port's rule: the load, credits and tally after one step."""
    harvester = f"unit.{state.get(f'{refinery}.link', 0)}"
    load = state.get(f"{harvester}.load", 0)
    moved = min(load, max(1, state.get(f"{refinery}.hitpoints", 0) * 256 // full_health * 3 // 256 % 65536))
    if moved == 0:
        return {}
    player, owner = state.get("game.player", 0), state.get(f"{refinery}.owner", 0)
    pay = moved * (7 if state.get(f"{harvester}.owner", 0) == player else 6 + random.draw() % 4)
    allied = owner == player or {owner, player} == {ATREIDES, FREMEN}
    credits, tally = f"house.{HOUSES[owner]}.credits", f"game.harvested_{'allied' if allied else 'enemy'}"
    return {
        f"{harvester}.load": load - moved,
        credits: (state.get(credits, 0) + pay) % 65536,
        tally: min((state.get(tally, 0) + pay) % 65536, 65000),
    }


def main(path: str) -> int:
    checked = wrong = 0
    with open(path, encoding="utf-8") as lines:
        for number, vector in enumerate(map(json.loads, lines), 1):
            world, steps = vector["case"]["world"], vector["steps"]
            full_health = world.get("figures", {}).get("refinery", {}).get("hitpoints", 450)
            state: State = dict(steps[0]["changes"])
            random = Bytes(world.get("seed", 0))
            for action, step in zip(vector["case"]["actions"], steps[1:]):
                after = state | step["changes"]
                if action["do"] == "refine" and step["reply"] is not None:
                    ours = state | refine(state, f"structure.{action['structure']}", full_health, random)
                    for field in ours.keys() | after.keys():
                        if field.endswith(("load", "credits", "_allied", "_enemy")) and ours.get(field, 0) != after.get(field, 0):
                            print(f"line {number}: {field} is {ours.get(field, 0)}, and OpenDUNE has {after.get(field, 0)}")
                            wrong += 1
                    checked += 1
                elif step["random"] != steps[0]["random"]:
                    break  # An action that this port lacks may have drawn numbers.
                state = after
    print(f"{checked} steps checked, {wrong} fields wrong")
    return 0 if checked and not wrong else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else "usage: refine.py refine.jsonl")
