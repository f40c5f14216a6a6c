#!/usr/bin/env python3
"""Answers each question in Turkish upper case. The protocol is in docs/process-abi.md."""
import json
import sys

# Bytes in and bytes out, so that the locale cannot change the encoding.
request = json.loads(sys.stdin.buffer.readline())
reply = request["message"]["body"]["text"].replace("i", "İ").upper()

result = {"usage": {"modelCalls": 0, "inputTokens": 0, "outputTokens": 0}}
if len(reply.encode()) <= 16000:
    result["reply"] = reply
else:
    result["fail"] = "In upper case the text is too long for a reply"

response = {"schemaVersion": 1, "jobKey": request["jobKey"], "result": result}
sys.stdout.buffer.write(json.dumps(response, ensure_ascii=False).encode() + b"\n")
