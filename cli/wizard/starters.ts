// The handlers that the wizard writes for its user to edit.

export const starterModule = `// Called once for each job, in a thread of its own. Messages are untrusted input.
export async function handle({ message, signal }) {
  // Pass \`signal\` to slow calls, such as fetch.
  return { reply: \`You wrote \${[...message.payload.text].length} characters.\` };
}
`;

export const starterPython = `# Started once for each job. Messages are untrusted input.
import json
import sys

request = json.loads(sys.stdin.buffer.readline())
text = request["message"]["body"]["text"]

result = {"reply": f"You wrote {len(text)} characters."}

# Only this one line may go to stdout. Log to stderr.
print(json.dumps({"schemaVersion": 1, "jobKey": request["jobKey"], "result": result}))
`;
