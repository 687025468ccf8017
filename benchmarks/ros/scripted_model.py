"""A model server in a process of its own, to be killed and frozen: scripted_model.py PORT."""

import json
import signal
import sys

from rig import Answer, ScriptedServer

TASK = "open the fridge"
PLAN = {"steps": [{"action": action, "object": "Fridge"} for action in ("Navigate", "Open")]}

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    with ScriptedServer(Answer(json.dumps(PLAN), delay_s=0.2), port=int(sys.argv[1])):
        signal.pause()
