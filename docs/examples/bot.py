"""A bot that keeps its large tiles in the bottom left corner, and else takes any legal move."""

import json
import sys

PREFERRED: list[str] = ["down", "left", "right", "up"]


def choose(board: list[list[int]], legal: list[str]) -> str:
    order = PREFERRED
    if 0 in board[-1]:  # sliding right would pull the bottom row out of its corner
        order = ["left", "down", "up", "right"]
    return next((move for move in order if move in legal), legal[0])


for line in sys.stdin:
    event = json.loads(line)
    if event.get("legal"):  # only there when it is our turn
        print(choose(event["board"], event["legal"]), flush=True)
