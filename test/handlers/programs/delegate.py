"""Asks the agent that its argument names, twice in turn, and replies with all that it was told."""
import json
import sys

request = json.load(sys.stdin)
heard = request.get("state", []) + [answer["reply"] for answer in request.get("answers", [])]
step = request.get("step", 1)

if step <= 2:
    result = {"ask": [{"to": sys.argv[1], "text": f"step {step}"}], "state": heard}
else:
    result = {"reply": ", ".join(heard)}
print(json.dumps({"schemaVersion": 1, "jobKey": request["jobKey"], "result": result}))
